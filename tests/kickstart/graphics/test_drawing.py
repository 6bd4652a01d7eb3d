import random

import numpy as np
import pytest

from tests.kickstart.graphics.canvas import FREE, Canvas, call
from tests.kickstart.guest import SCRATCH


@pytest.mark.parametrize("width", [96, 1200])
def test_overlapping_blits_move_rectangles_exactly(guest, width):
    canvas, rng = Canvas(guest, width), random.Random(4)
    start = canvas.noise()
    expected, code = start.copy(), ""
    for _ in range(40):
        w, h = rng.choice([width - 1, width, rng.randint(1, width)]), rng.randint(1, 12)
        sx, dx = rng.randint(0, width - w), rng.randint(0, width - w)
        sy = rng.randint(0, 24 - h)
        dy = sy if width > 1000 else rng.choice([sy, rng.randint(0, 24 - h)])
        expected[dy : dy + h, dx : dx + w] = expected[sy : sy + h, sx : sx + w].copy()
        code += " lea Bitmap,a0\n" + call("BltBitMapRastPort", sx, sy, dx, dy, w, h, 0xC0)
    assert np.array_equal(canvas.draw(code, pixels=start), expected)


def test_fills_and_scrolls_touch_only_their_rectangle(guest):
    canvas = Canvas(guest)
    start = canvas.noise()
    code = call("SetAPen", 2) + call("RectFill", 3, 1, 40, 4) + call("SetDrMd", 2) + call("RectFill", 30, 2, 33, 7)
    code += call("SetBPen", 1) + call("ScrollRaster", 3, -2, 10, 10, 59, 19)
    expected = start.copy()
    expected[1:5, 3:41] = 2
    expected[2:8, 30:34] ^= 3
    expected[10:20, 10:60] = 1
    expected[12:20, 10:57] = start[10:18, 13:60]
    assert np.array_equal(canvas.draw(code, pixels=start), expected)


def test_masks_and_templates_paint_only_where_their_bits_are(guest):
    canvas = Canvas(guest)
    start = canvas.noise()
    code = " lea Bitmap,a0\n lea SCRATCH,a2\n" + call("BltMaskBitMapRastPort", 2, 0, 21, 8, 40, 6, 0xE0)
    code += call("SetAPen", 2) + call("SetDrMd", "RP_JAM1!RP_INVERSVID")
    code += " lea SCRATCH,a0\n" + call("BltTemplate", 2, 12, 7, 16, 40, 6)
    code += call("SetDrMd", "RP_JAM1") + " lea SCRATCH,a0\n" + call("BltPattern", 66, 16, 85, 21, 12)
    source, expected = start[:6, 2:42], start.copy()
    expected[16:22, 66:86] = np.where(start[:6, :20] & 1, 2, start[16:22, 66:86])
    expected[8:14, 21:61] = np.where(source & 1, source, start[8:14, 21:61])
    expected[16:22, 7:47] = np.where(source & 1, start[16:22, 7:47], 2)
    assert np.array_equal(canvas.draw(code, pixels=start), expected)


def test_set_rast_and_blt_clear_cover_what_they_are_given(guest):
    pixels = Canvas(guest).draw(call("SetRast", 3) + " lea SCRATCH,a1\n move.l #12*20,d0\n moveq #1,d1\n CALL BltClear")
    assert (pixels[:20] == 2).all() and (pixels[20:] == 3).all()


def test_lines_join_their_ends_in_every_octant(guest):
    ends = [(40 + x * a, 12 + y * b) for x, y in ((30, 5), (4, 11)) for a in (1, -1) for b in (1, -1)]
    canvas = Canvas(guest)
    code = call("SetAPen", 1) + "".join(call("Move", 40, 12) + call("Draw", *end) for end in ends)
    code += call("SetAPen", 2) + call("WritePixel", 95, 0) + call("ReadPixel", 95, 0) + " REPORT d0"
    pixels = canvas.draw(code)
    assert all(pixels[y, x] == 1 for x, y in ends)
    assert 140 < np.count_nonzero(pixels == 1) <= 4 * 30 + 4 * 11 + 1
    assert pixels[0, 95] == 2 and canvas.reports == [2]


@pytest.mark.parametrize("mode, planes", [("RP_JAM1", 1), ("RP_JAM2", 1), ("RP_JAM2!RP_INVERSVID", 1), ("RP_JAM2", 2)])
def test_an_area_pattern_repeats_from_the_rastports_corner(guest, mode, planes):
    canvas, words = Canvas(guest), np.array([0x1234, 0xFE01, 0, 0xFFFF, 0x5555, 0x0FF0, 0x8001, 7], ">u2")
    start, tiles = canvas.noise(), np.tile(np.unpackbits(words.view(np.uint8)).reshape(2, 4, 16), (1, 6, 6))
    code = f" move.l #Pattern,rp_AreaPtrn(a5)\n move.b #{2 if planes == 1 else -2},rp_AreaPtSz(a5)\n"
    code += call("SetABPenDrMd", *((2, 1) if planes == 1 else (255, 0)), mode) + call("RectFill", 5, 3, 77, 20)
    painted = np.where(tiles[0] ^ ("INVERS" in mode), 2, start if mode == "RP_JAM1" else 1)
    expected = start.copy()
    expected[3:21, 5:78] = (painted if planes == 1 else tiles[0] | tiles[1] << 1)[3:21, 5:78]
    assert np.array_equal(canvas.draw(code, f"Pattern: dc.w {','.join(map(str, words))}", start), expected)


@pytest.mark.parametrize("pattern", [0xFFFF, 0xF00F])
def test_minterms_that_a_program_stores_count_until_it_sets_a_pen(guest, pattern):
    canvas = Canvas(guest)
    start, is_set = canvas.noise(), np.tile(np.unpackbits(np.frombuffer(pattern.to_bytes(2), np.uint8)), 6)
    code = f" move.l #Pattern,rp_AreaPtrn(a5)\n move.w #{pattern},rp_LinePtrn(a5)\n" + call("SetABPenDrMd", 3, 0, 1)
    code += " move.w #$6aaa,rp_minterms(a5)\n" + call("RectFill", 0, 0, 95, 3)  # invert one plane, keep the other
    code += " move.w #$3a00,rp_minterms(a5)\n" + call("Move", 0, 8) + call("Draw", 95, 8)  # the pens paint plane 1
    code += call("SetAPen", 2) + call("RectFill", 0, 12, 95, 13)
    expected = start.copy()
    expected[:4] ^= is_set
    expected[8] = np.where(is_set, 2, 1)
    expected[12:14] = 2 * is_set
    assert np.array_equal(canvas.draw(code, f"Pattern: dc.w {pattern}", start), expected)


def test_joined_lines_carry_their_pattern_on_and_complement_a_corner_once(guest):
    code = call("SetABPenDrMd", 1, 0, "RP_COMPLEMENT") + call("Move", 0, 0) + call("Draw", 9, 0) + call("Draw", 9, 5)
    code += " move.w #$ff00,rp_LinePtrn(a5)\n" + call("SetDrMd", 0) + call("Move", 0, 9)
    expected = np.zeros((24, 96))
    expected[0, :10] = expected[:6, 9] = 3
    expected[9, :8] = expected[9, 16:24] = 1
    assert np.array_equal(Canvas(guest).draw(code + call("Draw", 5, 9) + call("Draw", 30, 9)), expected)


def test_arrays_of_pixels_go_in_and_come_out(guest):
    canvas, array = Canvas(guest), np.random.default_rng(2).integers(4, size=(5, 32), dtype=np.uint8)
    code = " move.l a5,a0\n lea Array,a2\n" + call("WritePixelArray8", 13, 2, 33, 6) + " REPORT d0\n"
    code += " move.l a5,a0\n lea SCRATCH+$1000,a2\n" + call("ReadPixelLine8", 14, 3, 20)
    expected = canvas.noise()
    expected[2:7, 13:34] = array[:, :21]
    assert np.array_equal(canvas.draw(code, f"Array: dc.b {','.join(map(str, array.flat))}", canvas.noise()), expected)
    assert canvas.reports == [105] and canvas.amiga.memory[SCRATCH + 0x1000 : SCRATCH + 0x1014] == bytes(array[1, 1:21])


def test_a_bitmap_is_scaled_by_its_factors(guest):
    canvas = Canvas(guest)
    expected = canvas.noise()
    expected[12:16, 41:71] = expected[1:9:2, 3:13].repeat(3, axis=1)
    data = "Args: dc.w 3,1,10,8,1,2,41,12,0,0,3,1\n dc.l Bitmap,Bitmap,0,0,0,0"
    assert np.array_equal(canvas.draw(" lea Args,a0\n CALL BitMapScale", data, canvas.noise()), expected)


def test_the_owner_of_the_blitter_can_draw(guest):
    assert (Canvas(guest).draw(" CALL OwnBlitter\n" + call("SetRast", 2) + " CALL DisownBlitter") == 2).all()


@pytest.mark.parametrize("flags, row_bytes", [("BMF_CLEAR", 6), ("BMF_CLEAR!BMF_INTERLEAVED", 12)])
def test_an_allocated_bitmap_is_drawn_in_and_freed(guest, flags, row_bytes):
    code = FREE + call("AllocBitMap", 40, 9, 2, flags) + " move.l d0,a3\n move.l d0,rp_BitMap(a5)\n REPORTW (a3)\n"
    code += " move.l a3,a0\n" + call("GetBitMapAttr", 0, "BMA_WIDTH") + " REPORT d0\n"
    code += call("SetAPen", 2) + call("RectFill", 3, 1, 30, 4) + " move.l #Bitmap,rp_BitMap(a5)\n move.l a3,a0\n"
    code += call("BltBitMapRastPort", 0, 0, 5, 5, 40, 9, 0xC0) + " move.l a3,a0\n CALL FreeBitMap\n" + FREE
    canvas = Canvas(guest)
    expected = canvas.noise()
    expected[5:14, 5:45] = 0
    expected[6:10, 8:36] = 2
    assert np.array_equal(canvas.draw(code, pixels=canvas.noise()), expected)
    assert canvas.reports == [canvas.reports[0], row_bytes, 48, canvas.reports[0]]


def test_a_template_of_no_bytes_in_a_row_repeats_one(guest):
    code = call("SetAPen", 1) + " lea Row,a0\n" + call("BltTemplate", 1, 0, 21, 2, 7, 5)
    assert np.argwhere(Canvas(guest).draw(code, " section chip,data_c\nRow: dc.w $9000")).tolist() == [
        [y, 23] for y in range(2, 7)
    ]
