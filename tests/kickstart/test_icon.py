"""icon.library, on .info files in a folder."""

import struct

import pytest

from tests.kickstart.guest import finish

INCLUDES = "workbench/workbench workbench/icon_lib dos/dos dos/dos_lib"
WBDISK, WBDRAWER, WBTOOL = 1, 2, 3
NOT_FOUND, WRONG_TYPE = 205, 212
FREE = " moveq #0,d1\n LINKLIB _LVOAvailMem,4.w\n REPORT d0\n"
ERROR = " LINKLIB _LVOIoErr,a5\n REPORT d0\n"


def text(value):
    return struct.pack(">I", len(value) + 1) + value + b"\0"


def image(width, height, depth):
    planes = bytes(index % 251 for index in range((width + 15) // 16 * 2 * height * depth))
    return struct.pack(">5hI2BI", 0, 0, width, height, depth, 1, 3, 0, 0) + planes


def info():
    """A drawer's icon of release 2.0, with every part. Each pointer is 1."""
    gadget = struct.pack(">I7H5IHI", 0, 5, 6, 17, 3, 6, 3, 1, 1, 1, 0, 0, 0, 0, 1)
    head = struct.pack(">HH", 0xE310, 1) + gadget + struct.pack(">Bx7I", WBDRAWER, 1, 1, 11, 12, 1, 1, 8000)
    types = struct.pack(">I", 12) + text(b"SPEED=fast|loud") + text(b"DONOTWAIT")
    tail = text(b"C:More") + types + text(b"CON:") + b"\0\0\0\2\0\1"
    return head + bytes(range(56)) + image(17, 3, 2) + image(16, 2, 1) + tail


def start(guest, code, data="", **options):
    opening = ' OPENLIB "dos.library"\n move.l a6,a5\n OPENLIB "icon.library"\n'
    return guest.start(opening + code, data, INCLUDES, **options)


def string(amiga, address):
    return bytes(amiga.memory[address : address + 40]).partition(b"\0")[0].decode() if address else None


def test_an_icon_is_read_written_and_freed(guest, tmp_path):
    (tmp_path / "old.info").write_bytes(info())
    code = f"""
{FREE} NAME a0,"old"
 CALL GetDiskObject
 move.l d0,a2
 REPORT do_StackSize(a2)
 move.l do_ToolTypes(a2),a0
 REPORT 8(a0)
 move.l do_DrawerData(a2),a0
 REPORT dd_Flags(a0)
 move.l do_Gadget+gg_SelectRender(a2),a0
 move.l ig_ImageData(a0),a1
 REPORT (a1)
 LINKLIB _LVOTypeOfMem,4.w
 and.l #MEMF_CHIP,d0
 REPORT d0
 NAME a0,"new"
 move.l a2,a1
 CALL PutDiskObject
 REPORT d0
 move.l a2,a0
 CALL FreeDiskObject
{FREE}"""
    before, *found, after = finish(start(guest, code, keep_writes=True))
    assert (found, after) == ([8000, 0, 2, 0x00010203, 2, 1], before)
    written = (tmp_path / "new.info").read_bytes()
    pointers = {start + index for start in (22, 26, 50, 54, 66, 70, 144, 188) for index in range(4)}
    assert len(written) == len(info())
    assert {index for index, byte in enumerate(info()) if written[index] != byte} <= pointers


def test_a_file_that_is_missing_cut_short_or_no_icon_fails_and_leaves_nothing(guest, tmp_path):
    damaged = [info()[:size] for size in (0, 50, 100, 160, 210, 225, 250)] + [b"text" * 100]
    for index, content in enumerate(damaged):
        (tmp_path / f"{index}.info").write_bytes(content)
    code = "".join(f' NAME a0,"{name}"\n CALL GetDiskObject\n REPORT d0\n{ERROR}' for name in range(len(damaged) + 1))
    before, *found, after = finish(start(guest, FREE + code + FREE))
    assert (found, after) == ([0, WRONG_TYPE] * len(damaged) + [0, NOT_FOUND], before)


def test_things_without_an_icon_get_a_default(guest, tmp_path):
    (tmp_path / "folder").mkdir()
    report = " move.l d0,a0\n moveq #0,d0\n move.b do_Type(a0),d0\n REPORT d0\n REPORT do_DrawerData(a0)\n"
    code = "".join(f' NAME a0,"{name}"\n CALL GetDiskObjectNew\n{report}' for name in (":", "folder", "guest.s"))
    *found, absent = finish(start(guest, code + ' NAME a0,"absent"\n CALL GetDiskObjectNew\n REPORT d0'))
    assert (found[::2], [*map(bool, found[1::2])], absent) == ([WBDISK, WBDRAWER, WBTOOL], [True, True, False], 0)


def test_an_icon_can_be_deleted(guest, tmp_path):
    (tmp_path / "old.info").write_bytes(info())
    code = "".join(f' NAME a0,"old"\n CALL {call}DiskObject\n REPORT d0\n' for call in ("Delete", "Get", "Delete"))
    assert [*map(bool, finish(start(guest, code)))] == [True, False, False]


def test_tool_types_are_found_and_matched_in_any_case(guest):
    names = {"filetype": "a|bb|c", "FILE": None, "Wait": "", "WAITING": None}
    values = {"A": 1, "bb": 1, "c": 1, "b": 0, "a|bb": 0, "": 0}
    code = "".join(f' lea Types,a0\n NAME a1,"{name}"\n CALL FindToolType\n REPORT d0\n' for name in names)
    code += "".join(f' lea First+9,a0\n NAME a1,"{value}"\n CALL MatchToolValue\n REPORT d0\n' for value in values)
    amiga = start(guest, code, 'Types: dc.l First,Second,0\nFirst: dc.b "FILETYPE=a|bb|c",0\nSecond: dc.b "WAIT",0')
    found = finish(amiga)
    assert [string(amiga, address) for address in found[:4]] + found[4:] == [*names.values(), *values.values()]


@pytest.mark.parametrize(
    "name, copy",
    [
        ("foo", "copy_of_foo"),
        ("copy_of_foo", "copy_2_of_foo"),
        ("copy_199_of_foo", "copy_200_of_foo"),
        ("copy foo", "copy_of_copy foo"),
        ("copy_0_of_foo", "copy_1_of_foo"),
        ("copy_7up", "copy_of_copy_7up"),
        ("012345678901234567890123456789", "copy_of_0123456789012345678901"),
    ],
)
def test_the_name_of_a_copy(guest, name, copy):
    amiga = start(guest, f' lea SCRATCH,a0\n NAME a1,<"{name}">\n CALL BumpRevision\n REPORT d0')
    assert string(amiga, *finish(amiga)) == copy
