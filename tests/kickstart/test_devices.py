import random

import numpy as np
import pytest

from tests.kickstart.guest import SCRATCH, finish, reports

TIMER = "devices/timer devices/timer_lib"
TRACKDISK = "devices/trackdisk"
TRACK = 11 * 512


def _wait(micros):
    return f" clr.l IOTV_TIME(a2)\n move.l #{micros},IOTV_TIME+TV_MICRO(a2)\n COMMAND TR_ADDREQUEST\n"


@pytest.mark.parametrize("unit, micros, slack", [(0, 3000, 2000), (0, 250_000, 3000), (1, 200_000, 21_000)])
def test_a_timer_request_takes_its_time(guest, unit, micros, slack):
    now = " COMMAND TR_GETSYSTIME\n REPORT IOTV_TIME+TV_MICRO(a2)\n"
    code = f' OPENDEV "timer.device",{unit}\n{_wait(1)}{now}{_wait(micros)}{now}'
    before, after = guest.run(code, includes=TIMER)
    assert abs(after - before - micros) < slack


def test_a_timer_request_can_be_aborted(guest):
    code = """
 OPENDEV "timer.device",UNIT_MICROHZ
 move.w #TR_ADDREQUEST,IO_COMMAND(a2)
 move.l #60,IOTV_TIME(a2)
 move.l a2,a1
 CALL SendIO
 CALL CheckIO
 REPORT d0
 CALL AbortIO
 move.l a2,a1
 CALL WaitIO
 REPORT d0
"""
    assert guest.run(code, includes=TIMER) == [0, -2]


def test_a_cia_timer_interrupts_through_the_resource(guest):
    code = """
 NAME a1,"ciab.resource"
 CALL OpenResource
 move.l d0,a6
 rept 2
 lea Handler,a1
 moveq #CIAICRB_TA,d0
 CALL AddICRVector
 REPORT d0
 endr
 move.b #CIACRAF_RUNMODE,$bfd000+ciacra
 move.b #1,$bfd000+ciatahi
Spin: tst.b Flag
 beq.s Spin
"""
    data = "Handler: ds.b LN_SIZE\n dc.l Flag,Code\nCode: st (a1)\n rts\nFlag: dc.w 0"
    first, second = guest.run(code, data, "hardware/cia resources/cia_lib")
    assert first == 0 and second != 0


@pytest.fixture
def listener(guest):
    """A machine whose input handler reports each key and mouse event as class and code, qualifiers, X and Y."""
    code = ' OPENDEV "input.device",0\n COMMAND IND_ADDHANDLER,#Handler,0\n moveq #0,d0\n CALL Wait'
    data = """
Handler: ds.b LN_SIZE
 dc.l 0,Code
Code: cmp.b #IECLASS_TIMER,ie_Class(a0)
 beq.s Pass
 move.w ie_Class(a0),d0
 or.w ie_Code(a0),d0
 REPORTW d0
 REPORTW ie_Qualifier(a0)
 REPORT ie_X(a0)
Pass: move.l a0,d0
 rts
"""
    amiga = guest.start(code, data, "devices/input devices/inputevent")
    amiga.run(frames=10)
    return amiga


def _events(amiga, frames=8):
    amiga.run(frames=frames)
    return np.reshape(reports(amiga), (-1, 3)).tolist()


def test_handlers_get_keys_with_their_qualifiers_and_the_last_that_went_down(listener):
    listener.keyboard.press("lshift")
    listener.keyboard.press("a")
    listener.keyboard.release("a")
    listener.keyboard.release("lshift")
    assert _events(listener) == [[0x160, 1, 0], [0x120, 1, 0], [0x1A0, 1, 0x20010000], [0x1E0, 0, 0x20010000]]


def test_a_held_key_repeats_until_released(listener):
    listener.keyboard.press("a")
    assert _events(listener, 52)[:2] == [[0x120, 0, 0], [0x120, 0x200, 0]]
    listener.keyboard.release("a")
    assert _events(listener, 30)[-1] == [0x1A0, 0, 0x20000000]


def test_handlers_get_mouse_motion_and_buttons(listener):
    listener.mouse.move(5, 3)
    assert sum(motion for *_, motion in _events(listener)) == 5 << 16 | 3
    listener.mouse.press("right")
    assert _events(listener)[-1] == [0x269, 0xA000, 0]
    listener.mouse.release("right")
    assert _events(listener)[-1] == [0x2E9, 0x8000, 0]


def test_the_key_matrix_shows_what_is_down(guest):
    code = ' OPENDEV "keyboard.device",0\nPoll: COMMAND KBD_READMATRIX,#SCRATCH,13\n tst.b SCRATCH+8\n beq.s Poll'
    amiga = guest.start(code, includes="devices/keyboard")
    amiga.run(frames=10)
    amiga.keyboard.press("esc")
    finish(amiga)
    assert int.from_bytes(amiga.memory[SCRATCH : SCRATCH + 16], "little") == 1 << 0x45


def test_the_gameport_reports_the_joystick(guest):
    read = " COMMAND GPD_READEVENT,#SCRATCH,ie_SIZEOF\n REPORTW SCRATCH+ie_Code\n REPORT SCRATCH+ie_X\n"
    code = ' OPENDEV "gameport.device",1\n COMMAND GPD_SETCTYPE,#Type,1\n COMMAND GPD_SETTRIGGER,#Trigger,8\n'
    data = "Type: dc.b GPCT_ABSJOYSTICK,0\nTrigger: dc.w GPTF_DOWNKEYS,0,1,1"
    amiga = guest.start(code + read * 3, data, "devices/gameport devices/inputevent")
    for name in ("right", "up", "fire"):
        amiga.run(frames=6)
        amiga.joystick.press(name)
    assert finish(amiga) == [0xFF, 0x10000, 0xFF, 0x1FFFF, 0x68, 0x1FFFF]


def test_trackdisk_writes_what_the_host_reads_back(guest):
    payload = random.Random(3).randbytes(4 * TRACK)
    disk = guest.disk("", payload)
    target, size = 20 * TRACK - 512, TRACK + 1024
    code = f"""
 OPENDEV "trackdisk.device",0
 COMMAND CMD_READ,#SCRATCH,{size},1024
 REPORT d0
 COMMAND CMD_WRITE,#SCRATCH,{size},{target}
 REPORT d0
 COMMAND CMD_UPDATE
 REPORT d0
 COMMAND TD_MOTOR,#0,0
 REPORT IO_ACTUAL(a2)
"""
    expected = bytearray(disk.to_adf())
    expected[target : target + size] = payload[:size]
    amiga = guest.start(code, includes=TRACKDISK)
    amiga.insert_disk(disk)
    assert finish(amiga) == [0, 0, 0, 1]
    assert amiga.drives[0].disk.to_adf() == expected
    assert not amiga.drives[0].motor


def test_trackdisk_names_what_is_wrong(guest):
    code = """
 OPENDEV "trackdisk.device",2
 REPORT d0
 OPENDEV "trackdisk.device",0
 COMMAND CMD_READ,#SCRATCH,512,0
 REPORT d0
 OPENDEV "trackdisk.device",1
 COMMAND CMD_READ,#SCRATCH,512,901120
 REPORT d0
 COMMAND CMD_WRITE,#SCRATCH,512,0
 REPORT d0
 COMMAND CMD_READ,#SCRATCH,512,0
 REPORT SCRATCH
"""
    disk = guest.disk("")
    disk.write_protected = True
    assert guest.run(code, includes=TRACKDISK, disks=[disk]) == [32, 29, -4, 28, int.from_bytes(b"DOS\0")]


def test_a_change_interrupt_fires_as_a_disk_goes_out_and_in(guest):
    code = """
 OPENDEV "trackdisk.device",0
 move.w #TD_ADDCHANGEINT,IO_COMMAND(a2)
 move.l #Changed,IO_DATA(a2)
 move.l a2,a1
 CALL SendIO
Spin: cmp.w #2,Count
 bne.s Spin
 COMMAND TD_REMCHANGEINT
 COMMAND TD_CHANGENUM
 REPORT IO_ACTUAL(a2)
 COMMAND TD_CHANGESTATE
 REPORT IO_ACTUAL(a2)
"""
    disk = guest.disk("")
    data = "Changed: ds.b LN_SIZE\n dc.l Count,Code\nCode: addq.w #1,(a1)\n rts\nCount: dc.w 0"
    amiga = guest.start(code, data, TRACKDISK)
    amiga.insert_disk(disk)
    amiga.run(frames=20)
    amiga.drives.eject()
    assert amiga.run(frames=60).reason == "frames"
    amiga.insert_disk(disk)
    assert finish(amiga) == [2, 0]


def test_the_mouse_can_be_moved_to_the_other_port(guest):
    code = ' OPENDEV "input.device",0\n COMMAND IND_SETMPORT,#Port,1\n REPORT d0\n'
    for unit in (0, 1):
        code += f' OPENDEV "gameport.device",{unit}\n COMMAND GPD_ASKCTYPE,#Kind+3,1\n REPORT Kind\n'
    assert guest.run(code, "Kind: dc.l 0\nPort: dc.b 1,0", "devices/input devices/gameport") == [0, 0, 1]
