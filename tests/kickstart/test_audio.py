"""audio.device: who gets a channel, and what is heard."""

from itertools import groupby

import numpy as np
import pytest

from tests.kickstart.guest import finish

ABORTED, NO_ALLOCATION, ALLOC_FAILED, STOLEN = -2, -10, -11, -12
PENDING = "pending"
_PENDING = 99
PERIOD = 400
CYCLE = 40 * PERIOD / 3_546_895  # seconds
HIGH_PASS = 5.1  # Hz

# Levels that tell the samples apart when they are heard. Each takes 40 periods.
SAMPLES = """
 section samples,data_c
Silent: dcb.b 40,0
Low: dcb.b 40,40
Middle: dcb.b 40,80
High: dcb.b 40,120
"""


class Script:
    """Builds a program from requests. Each request is a copy of the one that opened the device."""

    def __init__(self):
        self.code, self.data, self._count = ' OPENDEV "audio.device",0\n clr.w ioa_AllocKey(a2)\n', "", 0

    def send(self, command, like=None, flags=0, **fields):
        """`like` is the request whose key and channels this one has."""
        self._count += 1
        name = f"Request{self._count}"
        self.data += f"{name}: ds.b ioa_SIZEOF\n"
        self.code += f" {f'lea {like}' if like else 'move.l a2'},a0\n lea {name},a1\n moveq #ioa_Data,d0\n"
        self.code += f" CALL CopyMem\n lea {name},a1\n move.w #{command},IO_COMMAND(a1)\n"
        self.code += f" move.b #{flags},IO_FLAGS(a1)\n"
        for field, value in fields.items():
            size = {"LN_PRI": "b", "ioa_Cycles": "w", "ioa_Period": "w", "ioa_Volume": "w"}.get(field, "l")
            self.code += f" move.{size} #{value},{field}(a1)\n"
        self.code += " BEGINIO\n"
        return name

    def allocate(self, precedence, *choices, flags=0):
        label = f"Choices{self._count}"
        self.data += f"{label}: dc.b {','.join(map(str, choices))}\n even\n"
        return self.send("ADCMD_ALLOCATE", flags=flags, LN_PRI=precedence, ioa_Data=label, ioa_Length=len(choices))

    def write(self, owner, sample, cycles, flags="ADIOF_PERVOL", **fields):
        fields |= {"ioa_Data": sample, "ioa_Length": 40, "ioa_Period": PERIOD, "ioa_Volume": 64, "ioa_Cycles": cycles}
        return self.send("CMD_WRITE", owner, flags, **fields)

    def call(self, function, request):
        self.code += f" lea {request},a1\n CALL {function}\n"

    def pause(self, cycles):
        self.code += f" move.w #{int(cycles * 40 * PERIOD / 5)},d0\n dbf d0,*\n"

    def report(self, *requests):
        for request in requests:
            self.call("CheckIO", request)
            self.code += f" moveq #{_PENDING},d1\n tst.l d0\n beq.s *+8\n move.b {request}+IO_ERROR,d1\n"
            self.code += f" ext.w d1\n ext.l d1\n REPORT d1\n REPORT {request}+IO_UNIT\n"

    def run(self, guest):
        """Gives for each report the error, or else the channels."""
        self.amiga = guest.start(self.code, self.data + SAMPLES, "devices/audio")
        found = finish(self.amiga)
        pairs = zip(found[::2], found[1::2], strict=True)
        return [PENDING if error == _PENDING else error or unit for error, unit in pairs]


@pytest.fixture
def script():
    return Script()


def test_free_channels_are_preferred_and_then_the_lowest_precedence_is_stolen(guest, script):
    first, second, third = script.allocate(10, 3, 12), script.allocate(-5, 3, 12), script.allocate(20, 1, 4)
    refused = script.allocate(10, 1, 4, flags="ADIOF_NOWAIT")
    script.report(first, second, third, refused, script.send("CMD_CLEAR", first), script.send("CMD_CLEAR", second))
    assert script.run(guest) == [3, 12, 4, ALLOC_FAILED, 3, NO_ALLOCATION]


def test_stealing_aborts_what_the_owner_had_asked_for(guest, script):
    owner = script.allocate(0, 1)
    pending = [script.write(owner, "Low", 0), script.write(owner, "Low", 1), script.send("ADCMD_WAITCYCLE", owner)]
    script.report(script.allocate(1, 1), *pending, script.write(owner, "Low", 1))
    assert script.run(guest) == [1, ABORTED, ABORTED, ABORTED, NO_ALLOCATION]


@pytest.mark.parametrize("command", ["ADCMD_FREE", "ADCMD_SETPREC"])
def test_allocations_wait_and_the_highest_is_served_first(guest, script, command):
    owner, low, high = script.allocate(50, 15), script.allocate(1, 2), script.allocate(2, 2)
    script.report(low, high)
    script.send(command, owner, LN_PRI=0)
    script.report(low, high)
    script.call("AbortIO", low)
    script.report(low)
    assert script.run(guest) == [PENDING, PENDING, PENDING, 2, ABORTED]


def test_a_lock_is_told_of_a_thief_who_waits_until_it_is_freed(guest, script):
    owner = script.allocate(0, 3)
    lock = script.send("ADCMD_LOCK", owner)
    script.report(lock)
    thief = script.allocate(1, 1, flags="ADIOF_NOWAIT")
    script.report(lock, thief)
    script.send("ADCMD_FREE", owner)
    script.report(thief)
    assert script.run(guest) == [PENDING, STOLEN, PENDING, 1]


def test_a_lock_is_replied_when_its_last_channel_is_freed(guest, script):
    owner = script.allocate(0, 3)
    lock = script.send("ADCMD_LOCK", owner)
    for channel in 1, 2:
        script.send("ADCMD_FREE", owner, IO_UNIT=channel)
        script.report(lock)
    assert script.run(guest) == [PENDING, 0]


def test_opening_allocates_without_waiting_and_closing_frees(guest):
    opening = " move.l #Choice,ioa_Data(a2)\n move.l #1,ioa_Length(a2)\n clr.w ioa_AllocKey(a2)\n move.l a2,a1\n"
    opening += ' NAME a0,"audio.device"\n CALL OpenDevice\n REPORT d0\n REPORT IO_UNIT(a2)\n'
    new = ' OPENDEV "audio.device",0\n'
    code = f"{new}{opening} move.l a2,a3\n{new}{opening} move.l a3,a1\n CALL CloseDevice\n{opening}"
    assert guest.run(code, "Choice: dc.b 9", "devices/audio") == [0, 9, ALLOC_FAILED, 0, 0, 9]


def heard(script, guest):
    """The reports, and each level that the left side held after the first silence, in cycles. High must be one."""
    script.pause(6)
    found = script.run(guest)
    sound, rate = script.amiga.audio[:, 0].astype(float), script.amiga.sound.rate
    levels = sound + np.cumsum(sound) * 2 * np.pi * HIGH_PASS / rate
    steps = np.rint(levels / np.percentile(levels[levels > 0.9 * levels.max()], 50) * 3).astype(int)
    runs = [(step, round(len([*run]) / rate / CYCLE, 1)) for step, run in groupby(steps.tolist())]
    names = ["Silent", "Low", "Middle", "High"]
    return found, [(names[step], cycles) for step, cycles in runs[1:-1] if cycles > 0.2]


def test_queued_writes_follow_one_another_without_a_gap(guest, script):
    owner = script.allocate(0, 1)
    script.send("CMD_STOP", owner)
    writes = [script.write(owner, *write) for write in (("Low", 2), ("High", 1), ("Middle", 3), ("Silent", 1))]
    script.pause(1)
    script.report(writes[0])
    script.send("CMD_START", owner)
    script.call("WaitIO", writes[-1])
    script.report(*writes)
    assert heard(script, guest) == ([PENDING, 1, 1, 1, 1], [("Low", 2), ("High", 1), ("Middle", 3)])


def test_finishing_at_the_end_of_a_cycle_and_aborting_a_queued_write(guest, script):
    owner = script.allocate(0, 1)
    writes = [script.write(owner, *write) for write in (("High", 0), ("Low", 1), ("Middle", 1), ("Silent", 1))]
    script.call("WaitIO", script.send("ADCMD_WAITCYCLE", owner))
    script.send("ADCMD_FINISH", owner, "ADIOF_SYNCCYCLE")
    script.call("AbortIO", writes[1])
    script.call("WaitIO", writes[-1])
    script.report(*writes)
    assert heard(script, guest) == ([1, ABORTED, 1, 1], [("High", 2), ("Middle", 1)])


def test_finishing_at_once_starts_the_next_sample_from_its_beginning(guest, script):
    owner = script.allocate(0, 1)
    writes = [script.write(owner, *write) for write in (("High", 0), ("Low", 2), ("Silent", 1))]
    script.send("ADCMD_FINISH", owner)
    script.call("WaitIO", writes[-1])
    _, [(first, short), second] = heard(script, guest)
    assert (first, second) == ("High", ("Low", 2))
    assert short < 1


def test_a_change_of_volume_can_wait_for_the_end_of_the_cycle(guest, script):
    owner = script.allocate(0, 1)
    script.write(owner, "High", 3)
    script.send("ADCMD_PERVOL", owner, "ADIOF_SYNCCYCLE", ioa_Period=PERIOD * 2, ioa_Volume=21)
    script.call("WaitIO", script.write(owner, "Silent", 1, flags=0))
    assert heard(script, guest)[1] == [("High", 1), ("Low", pytest.approx(4, abs=0.15))]


def test_a_write_can_be_read_back_and_announces_its_start(guest, script):
    owner = script.allocate(0, 1)
    script.write(owner, "Low", 1)
    second = script.write(owner, "Low", 0, "ADIOF_WRITEMESSAGE")
    state = f" REPORT #0\n moveq #0,d0\n move.b {second}+ioa_WriteMsg+LN_TYPE,d0\n REPORT d0\n"
    script.code += state
    script.pause(1.5)
    script.code += state
    read = script.send("CMD_READ", owner)
    script.code += f" REPORT #0\n cmp.l #{second},{read}+ioa_Data\n seq d0\n and.l #1,d0\n REPORT d0\n"
    unsent, replied, is_second = script.run(guest)
    assert (unsent, bool(replied), is_second) == (0, True, 1)
