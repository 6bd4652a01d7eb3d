import numpy as np
import pytest

from amiga.media.disk import Disk
from tests.amiga.devices.floppy import ADF, READ, drive_lines, motor_on, select, steps, transfer
from tests.amiga.devices.rig import BUFFER, Rig

CHNG, WPRO, TK0, RDY = 0x04, 0x08, 0x10, 0x20
STATUS = "\tmove.b\t(a3),d0\n\tnot.b\td0\n\tand.w\t#$3c,d0\n\tlog\td0\n"
INWARD, OUTWARD = 0x75, 0x77


@pytest.fixture(scope="module")
def disk():
    return Disk.from_adf(ADF)


def test_an_empty_drive_is_changed_protected_and_never_ready():
    code = motor_on(2) + "\tlines\t313*25\n" + STATUS
    assert Rig(code).run(27).log == [CHNG | WPRO]


def test_a_step_clears_the_change_and_the_motor_takes_380_ms(disk):
    rig = Rig(motor_on(0) + STATUS + steps(1, INWARD) + "\tlines\t313*18\n" + STATUS + "\tlines\t313*2\n" + STATUS)
    rig.drives.insert(disk)
    assert rig.run(22).log == [CHNG | TK0, 0, RDY]
    assert rig.drives[0].motor


def test_the_head_stops_at_both_ends():
    rig = Rig(select(0, True) + steps(90, INWARD) + "\tlines\t313\n" + steps(90, OUTWARD))
    assert rig.run().drives[0].cylinder == 83
    assert rig.run(2).drives[0].cylinder == 0


def test_steps_too_close_together_are_ignored():
    assert Rig(select(0, True) + drive_lines(*[INWARD - 1, INWARD] * 2)).run().drives[0].cylinder == 1


def test_only_a_connected_external_drive_identifies_itself(disk):
    rig = Rig("".join(select(unit, False) + STATUS for unit in range(3)))
    rig.drives.insert(disk, 2)
    assert [status & RDY for status in rig.run().log] == [0, 0, RDY]


def test_an_external_drive_reads_its_own_disk(disk):
    rig = Rig(motor_on(0, unit=3) + transfer(READ | 65, True))
    rig.drives.insert(Disk.from_tracks([]), 0)
    rig.drives.insert(disk, 3)
    assert rig.run(3).chip[BUFFER:][:128].tobytes() in disk.mfm[0].tobytes()
    assert rig.chip[BUFFER:][:2].tobytes() == b"\x44\x89"


def test_a_swap_leaves_the_drive_empty_for_two_seconds(disk):
    rig = Rig(select(0, True) + "again\tawait\t$20\n" + steps(1, OUTWARD) + STATUS + "\tbra\tagain")
    rig.drives.insert(disk)
    rig.run(5).drives.insert(disk)
    assert [status & CHNG for status in rig.run(110).log] == [0] * 5 + [CHNG] * 100 + [0] * 10


def test_ejecting_in_the_middle_of_a_read_returns_the_disk_and_reads_zeros(disk):
    rig = Rig(motor_on(0) + transfer(READ | 3000) + "\tlog\t#1")
    rig.drives.insert(disk)
    assert rig.run().drives.eject() is disk
    assert rig.run(5).log == [1]
    assert rig.drives[0].disk is None
    assert not rig.chip[BUFFER + 2000 :][:4000].any()


def test_malformed_disks_and_unknown_drives_are_refused(disk):
    drives = Rig().drives
    for bad in (Disk(disk.mfm[:80], disk.bits), Disk(disk.mfm, np.zeros_like(disk.bits))):
        with pytest.raises(ValueError, match=r"disk needs|bit cells"):
            drives.insert(bad)
    with pytest.raises(ValueError, match="0 1 2 3"):
        drives.insert(disk, 4)
