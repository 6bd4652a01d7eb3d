"""trackdisk.device's queue, and the one disk that it and DOS see."""

import pytest

from amiga.media.disk import Disk
from amiga.media.filesystem import Volume, VolumeEditor
from tests.kickstart.guest import finish

INCLUDES = "devices/trackdisk dos/dos dos/dos_lib"
ABORTED = -2

SENT_WHILE_STOPPED = """
 OPENDEV "trackdisk.device",1
 move.l a2,a3
 OPENDEV "trackdisk.device",1
 COMMAND CMD_STOP
 move.w #TD_GETNUMTRACKS,IO_COMMAND(a3)
 move.l a3,a1
 CALL SendIO
 move.l a3,a1
 CALL CheckIO
 REPORT d0
"""
WAIT = " move.l a3,a1\n CALLEXEC WaitIO\n REPORT d0\n"


@pytest.fixture
def disk():
    editor = VolumeEditor.blank("Data", dos_type=1)
    editor.add("save", b"old!")
    return Disk.from_adf(editor.image())


@pytest.mark.parametrize(
    ("then", "error", "tracks"),
    [
        ("COMMAND CMD_START", 0, 160),
        ("COMMAND CMD_FLUSH", ABORTED, 0),
        ("COMMAND CMD_RESET", ABORTED, 0),
        ("move.l a3,a1\n CALL AbortIO", ABORTED, 0),
    ],
)
def test_a_stopped_unit_holds_its_requests(guest, disk, then, error, tracks):
    code = f"{SENT_WHILE_STOPPED} {then}\n{WAIT} REPORT IO_ACTUAL(a3)"
    assert guest.run(code, includes=INCLUDES, disks=[disk]) == [0, error, tracks]


def test_a_stopped_unit_does_not_hold_up_another(guest, disk):
    code = f'{SENT_WHILE_STOPPED} OPENDEV "trackdisk.device",0\n COMMAND TD_GETNUMTRACKS\n REPORT IO_ACTUAL(a2)'
    assert guest.run(code, includes=INCLUDES, disks=[disk]) == [0, 160]


def on_save(function, buffer):
    """Read or write the first four bytes of the file through DOS."""
    return f"""
 OPENLIB "dos.library"
 NAME a0,"df1:save"
 move.l a0,d1
 move.l #MODE_OLDFILE,d2
 CALL Open
 move.l d0,d4
 move.l d0,d1
 move.l #{buffer},d2
 moveq #4,d3
 CALL {function}
 move.l d4,d1
 CALL Close
"""


def data_offset(disk):
    return disk.sectors().index(b"old!")


def saved(amiga):
    volume = Volume(amiga.disk(1).sectors())
    return volume.read(volume.find("save"))


def test_dos_and_the_device_see_each_others_writes_through_the_track_buffer(guest, disk):
    sector = f"#SCRATCH,512,{data_offset(disk)}"
    code = f"""
 OPENDEV "trackdisk.device",1
 COMMAND CMD_READ,{sector}
{on_save("Write", "Text")}
 COMMAND CMD_READ,{sector}
 REPORT SCRATCH
 move.l #"disk",SCRATCH
 COMMAND CMD_WRITE,{sector}
{on_save("Read", "SCRATCH+512")}
 REPORT SCRATCH+512
{on_save("Write", "Text")}
 COMMAND CMD_UPDATE
"""
    amiga = guest.start(code, 'Text: dc.b "dos!"', INCLUDES, disks=[disk])
    assert [value.to_bytes(4) for value in finish(amiga)] == [b"dos!", b"disk"]
    assert saved(amiga) == b"dos!"


@pytest.mark.parametrize("command", ["CMD_READ", "CMD_UPDATE"])
def test_a_write_by_dos_is_not_lost_under_a_transfer_of_the_same_track(guest, disk, command):
    offset = data_offset(disk)
    code = f"""
 OPENDEV "trackdisk.device",1
 COMMAND CMD_READ,#SCRATCH,512,{offset}
 COMMAND {"CMD_CLEAR" if command == "CMD_READ" else "CMD_WRITE"}
 move.w #{command},IO_COMMAND(a2)
 move.l a2,a1
 CALL SendIO
 OPENLIB "dos.library"
 moveq #9,d1
 CALL Delay
{on_save("Write", "Text")}
 move.l a2,a1
 CALLEXEC WaitIO
 COMMAND CMD_READ,#SCRATCH,512,{offset}
 REPORT SCRATCH
"""
    amiga = guest.start(code, 'Text: dc.b "dos!"', INCLUDES, disks=[disk])
    assert (finish(amiga)[0].to_bytes(4), saved(amiga)) == (b"dos!", b"dos!")
