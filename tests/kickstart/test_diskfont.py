import struct

import numpy as np
import pytest

from tests.kickstart.graphics.canvas import INCLUDES, Canvas, call
from tests.kickstart.guest import SCRATCH, finish

NAMES = INCLUDES + " libraries/diskfont libraries/diskfont_lib dos/dos dos/dos_lib"
OPEN = ' OPENLIB "diskfont.library"\n'


def font_file(height):
    """A load file of a font with no glyphs, 5 pixels wide."""
    header = struct.pack(">HH14xHH4x32x", 0x70FF, 0x4E75, 0xF80, 0)
    code = header + struct.pack(">20xHBBH26x", height, 0, 0x40, 5) + bytes(2)
    longs = len(code) // 4
    return struct.pack(">8I", 0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs) + code + struct.pack(">I", 0x3F2)


def contents(name, heights):
    entries = (struct.pack(">256sHBB", f"{name}/{height}".encode(), height, 0, 0x42) for height in heights)
    return struct.pack(">HH", 0xF00, len(heights)) + b"".join(entries)


@pytest.fixture(autouse=True)
def fonts(tmp_path):
    for path, heights in {"fonts/pearl": (7, 12), "fonts/topaz": (11,), "data/own": (20,)}.items():
        folder = tmp_path / path
        folder.mkdir(parents=True)
        folder.with_suffix(".font").write_bytes(contents(folder.name, heights))
        for height in heights:
            (folder / str(height)).write_bytes(font_file(height))
    (tmp_path / "fonts/bad.font").write_bytes(b"not a font")


def open_font(name, height):
    code = f' NAME a0,"{name}"\n move.l #{height}<<16,-(sp)\n move.l a0,-(sp)\n move.l sp,a0\n CALL OpenDiskFont\n'
    return code + " addq.l #8,sp\n REPORT d0\n"


@pytest.mark.parametrize(
    "name, asked, given",
    [
        ("pearl", 12, 12),
        ("pearl", 8, 7),
        ("topaz", 8, 8),
        ("topaz", 11, 11),
        ("data/own", 20, 20),
        ("SYS:data/own", 9, 20),
    ],
)
def test_the_nearest_size_in_memory_or_on_disk_opens_once(guest, name, asked, given):
    amiga = guest.start(OPEN + open_font(f"{name}.font", asked) * 2, includes=NAMES)
    font, again = finish(amiga)
    assert font == again and struct.unpack(">20xH8xH", amiga.memory[font : font + 32]) == (given, 2)


@pytest.mark.parametrize("name", ["none.font", "bad.font", "nowhere:pearl.font"])
def test_a_font_that_is_not_there_does_not_open(guest, name):
    assert guest.run(OPEN + open_font(name, 8), includes=NAMES) == [0]


def test_avail_fonts_says_how_much_room_it_lacks_and_then_lists_them(guest):
    ask = " lea SCRATCH,a0\n moveq #AFF_MEMORY!AFF_DISK,d1\n CALL AvailFonts\n REPORT d0\n"
    amiga = guest.start(OPEN + " moveq #20,d0\n" + ask + " add.l #20,d0\n" + ask, includes=NAMES)
    assert finish(amiga) == [2 + 5 * (10 + 11) - 20, 0]
    entries = struct.iter_unpack(">HIH2x", amiga.memory[SCRATCH + 2 : SCRATCH + 52])
    found = {(kind, amiga.memory[name : name + 11], height) for kind, name, height in entries}
    pearl, topaz = b"pearl.font\0", b"topaz.font\0"
    assert found == {(1, topaz, 8), (1, topaz, 9), (2, topaz, 11), (2, pearl, 7), (2, pearl, 12)}


def test_contents_are_made_from_a_fonts_directory(guest):
    code = (
        ' OPENLIB "dos.library"\n NAME a0,"FONTS:"\n move.l a0,d1\n moveq #ACCESS_READ,d2\n CALL Lock\n move.l d0,d2\n'
    )
    code += OPEN + ' move.l d2,a0\n NAME a1,"pearl.font"\n CALL NewFontContents\n REPORT d0'
    amiga = guest.start(code, includes=NAMES)
    (made,) = finish(amiga)
    assert amiga.memory[made : made + 4 + 2 * 260] in (contents("pearl", (7, 12)), contents("pearl", (12, 7)))


def test_a_font_scaled_to_twice_its_height_has_every_pixel_four_times(guest):
    code = ' include "libraries/diskfont.i"\n include "libraries/diskfont_lib.i"\n include "dos/dos_lib.i"\n'
    words = ' NAME a0,"Ag!"\n' + call("Text", 3)
    code += call("Move", 0, 6) + words + " move.l a6,a4\n" + OPEN + " move.l rp_Font(a5),a0\n lea Attr,a1\n"
    code += " CALL NewScaledDiskFont\n move.l d0,a3\n move.l a4,a6\n lea dfh_TF(a3),a0\n" + call("SetFont")
    code += call("Move", 0, 21) + words + ' OPENLIB "dos.library"\n move.l dfh_Segment(a3),d1\n CALL UnLoadSeg'
    pixels = Canvas(guest).draw(code, "Attr: dc.l 0,16<<16")
    assert pixels.any() and np.array_equal(pixels[8:, :48], pixels[:8, :24].repeat(2, axis=0).repeat(2, axis=1))
