import random
import re

import numpy as np
import pytest

from amiga.core.registers import DMACON, DSKLEN, INTREQ, NAMES
from amiga.devices import Input
from amiga.media.disk import Disk
from tests.amiga.devices.floppy import ADF, WRITE, motor_on, transfer
from tests.amiga.devices.rig import BUFFER, FIELD, Rig, rom_of

WRITTEN = [n for n, name in NAMES.items() if re.fullmatch(r"AUD.*|DSK(PTL|LEN|SYNC)|SER...|POTGO|JOYTEST|ADKCON", name)]
READ = [n for n, name in NAMES.items() if re.fullmatch(r"(JOY|POT).DAT|ADKCONR|POTGOR|SERDATR|DSKBYTR", name)]
INPUTS = [
    Input("drive", 0, "insert", (Disk.from_adf(ADF),)),
    Input("keyboard", 0, "type", ("Hello",)),
    Input("mouse", 0, "move", (400, -300)),
    Input("serial", 0, "send", (b"x" * 300, True)),
]


def random_program(seed):
    """Extreme and arbitrary values for every register of the peripherals, over and over."""
    r = random.Random(seed)
    code = "\tmove.l\t#BUFFER,dskpt(a6)\n" + motor_on(2) + "again\n"
    for _ in range(400):
        value = r.choice([0, 1, 2, 130, 0xFFFF, r.getrandbits(16), r.getrandbits(16), 0x8000 | r.getrandbits(10)])
        register = r.choice([*WRITTEN, DMACON, DMACON, DSKLEN, INTREQ])
        cia, number = r.choice(["a3", "a4"]), r.randrange(1, 16)
        code += r.choice(
            [
                f"\tpoke\t{value & 0x821F if register == DMACON else value},{register}\n" * r.randint(1, 2),
                f"\tmove.b\t#{value & 0xFF},{(number if number != 2 else 14) << 8}({cia})\n",
                f"\tadd.b\t{number << 8}({cia}),d0\n\tadd.w\t{r.choice([*READ, 0x1E])}(a6),d0\n",
                f"\trol.l\t#1,d0\n\tlines\t{r.randint(1, 3)}\n",
            ]
        )
    return rom_of(code + "\tbra\tagain")


def started(rom):
    rig = Rig(rom=rom)
    rig.chip[BUFFER:] = np.frombuffer(ADF, np.uint8)[: len(rig.chip) - BUFFER]
    for given in INPUTS:
        rig.apply(given)
    return rig


def outcome(rig):
    state, disk = rig.state, rig.drives[0].disk
    return bytes(state.peripherals), list(state.bus.cpu.r), rig.chip.tobytes(), rig.serial.output, disk.mfm.tobytes()


@pytest.mark.parametrize("seed", range(8))
def test_slicing_and_forking_a_run_changes_nothing(seed):
    rom, end = random_program(seed), 8 * FIELD
    whole, sliced = started(rom).run(7).run_to(end), started(rom)
    sound = []
    for slot in [*sorted(random.Random(seed).sample(range(1, end), 6)), end]:
        sound.append(sliced.run_to(slot).audio.samples)
        sliced = sliced.fork()
    assert outcome(sliced) == outcome(whole)
    assert np.array_equal(np.concatenate(sound), whole.audio.samples)


def test_a_snapshot_in_the_middle_of_a_write_keeps_its_disk_while_both_machines_write_on():
    rig = started(rom_of(motor_on(0) + transfer(WRITE | 4000))).run(3)
    disk, fork = rig.devices.snapshot().disks[0], rig.fork()
    before = disk.mfm.copy()
    assert outcome(rig.run(5)) == outcome(fork.run(5))
    assert np.array_equal(disk.mfm, before)
    assert not np.array_equal(rig.drives[0].disk.mfm, before)


def test_listeners_hear_each_valid_input_as_plain_data():
    rig, heard = Rig(), []
    rig.listeners.append(heard.append)
    rig.joystick.press("up")
    with pytest.raises(ValueError, match="fire"):
        rig.joystick.press("jump")
    rig.mice[1].move(np.int64(3), 4)
    assert heard == [("joystick", 1, "press", ("up",)), ("mouse", 1, "move", (3, 4))]


@pytest.mark.parametrize(
    ("given", "valid"),
    [(Input("pen", 0, "press"), "keyboard"), (Input("mouse", 2, "move"), "0 1"), (Input("mouse", 0, "type"), "move")],
)
def test_an_unknown_device_unit_or_action_is_refused_with_the_valid_ones(given, valid):
    with pytest.raises(ValueError, match=valid):
        Rig().apply(given)
