import random

import numpy as np
import pytest

from tests.kickstart.graphics.canvas import INCLUDES, Canvas, call

TOP, LEFT = 18, 70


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
    expected[16:22, 66:86] = np.where(source[:, :20] & 1, 2, start[16:22, 66:86])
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


def test_text_paints_the_fonts_glyphs_and_moves_the_pen(guest):
    canvas = Canvas(guest)
    code = call("SetAPen", 2) + call("SetBPen", 1) + call("Move", 13, 10) + ' NAME a0,"Ag"\n' + call("Text", 2)
    code += " REPORTW rp_cp_x(a5)\n lea Topaz,a0\n CALL OpenFont\n move.l d0,a0\n REPORT tf_CharData(a0)\n"
    pixels = canvas.draw(code, 'Topaz: dc.l Name,$80000\nName: dc.b "topaz.font",0')
    pen, font = canvas.reports
    strike = np.frombuffer(canvas.amiga.memory[font : font + 8 * 192], np.uint8).reshape(8, 192)
    expected = np.zeros_like(pixels)
    expected[4:12, 13:29] = 1 + np.unpackbits(strike[:, [ord("A") - 32, ord("g") - 32]], axis=1)
    assert pen == 29 and np.array_equal(pixels, expected) and expected.max() == 2


SHOW = """
 lea View_,a1
 CALL InitView
 moveq #4,d0
 CALL GetColorMap
 move.l d0,Port+vp_ColorMap
 move.l #Port,View_+v_ViewPort
 move.l #Raster,Port+vp_RasInfo
 move.l #{width}<<16+{height},Port+vp_DWidth
 move.w #{modes},Port+vp_Modes
 lea View_,a1
 CALL MrgCop
 lea View_,a1
 CALL LoadView
 lea Port,a0
 lea Colours,a1
 moveq #4,d0
 CALL LoadRGB4
{more}
 bra.s *
"""
VIEW = """
View_: ds.b v_SIZEOF
Port: ds.b vp_SIZEOF
Raster: dc.l 0,Bitmap,{x}<<16+2
Colours: dc.w $000,$100,$200,$300
"""


@pytest.mark.parametrize("modes, scale, x", [(0, 2, 0), (0, 2, 21), (0x8000, 1, 0), (0x8000, 1, 22)])
def test_a_view_shows_its_bitmap_from_the_raster_offset(guest, modes, scale, x):
    canvas = Canvas(guest, 704, 260)
    pixels, width = canvas.noise(), 640 // scale
    amiga = canvas.start(SHOW.format(width=width, height=256, modes=modes, more=""), VIEW.format(x=x), pixels)
    amiga.run(frames=10)
    expected = np.zeros(amiga.screen.shape[:2], np.uint8)
    expected[TOP : TOP + 256, LEFT : LEFT + 640] = pixels[2:258, x : x + width].repeat(scale, axis=1) * 17
    assert np.array_equal(amiga.screen[..., 0], expected)


def test_dual_playfields_scroll_apart(guest):
    canvas = Canvas(guest, 704, 260)
    pixels = canvas.noise()
    code = """
 move.b #1,Bitmap+bm_Depth
 move.l Bitmap+bm_Planes+4,Second+bm_Planes
 move.l #Behind,Raster+ri_Next
""" + SHOW.format(width=320, height=256, modes="V_DUALPF", more=" move.w #$300,CUSTOM+color+9*2")
    data = VIEW.format(x=3) + "Behind: dc.l 0,Second,45<<16\nSecond: dc.w 88,260,1,0\n ds.l 8"
    amiga = canvas.start(code, data, pixels)
    amiga.run(frames=10)
    expected = np.where(pixels[2:258, 3:323] & 1, 1, (pixels[:256, 45:365] >> 1) * 3)
    assert np.array_equal(amiga.screen[TOP : TOP + 256, LEFT : LEFT + 640 : 2, 0], expected * 17)


def test_a_user_copper_list_changes_a_colour_down_the_viewport(guest):
    lines = range(0, 256, 5)
    steps = "".join(
        call("CWait", line, 0) + call("CBump") + call("CMove", 0xDFF180, line % 16) + call("CBump") for line in lines
    )
    code = " lea User,a5\n move.l a5,Port+vp_UCopIns\n" + steps + call("CWait", 10000, 255) + call("CBump")
    code += SHOW.format(width=320, height=256, modes=0, more="")
    amiga = Canvas(guest, 320, 260).start(code, VIEW.format(x=0) + "User: ds.b ucl_SIZEOF")
    amiga.run(frames=10)
    assert amiga.screen[TOP : TOP + 256 : 5, 300, 2].tolist() == [line % 16 * 17 for line in lines]


def test_a_simple_sprite_shows_where_it_is_moved(guest):
    more = """
 move.w #$0f0,CUSTOM+color+21*2
 move.w #$8000,SCRATCH+$8004
 lea Sprite,a0
 moveq #2,d0
 CALL GetSprite
 lea Port,a0
 lea Sprite,a1
 moveq #33,d0
 move.w #230,d1
 CALL MoveSprite
"""
    code = SHOW.format(width=320, height=256, modes=0, more=more)
    amiga = Canvas(guest, 320, 260).start(code, VIEW.format(x=0) + "Sprite: dc.l SCRATCH+$8000\n dc.w 1,0,0,0")
    amiga.run(frames=10)
    assert np.argwhere(amiga.screen[..., 1]).tolist() == [[TOP + 230, LEFT + 66], [TOP + 230, LEFT + 67]]


def test_the_system_display_comes_back_after_a_takeover(guest):
    code = """
 OPENLIB "graphics.library"
 move.l gb_ActiView(a6),a2
 sub.l a1,a1
 CALL LoadView
 move.l #$01800f00,SCRATCH
 move.l #-2,SCRATCH+4
 move.l #SCRATCH,CUSTOM+cop1lc
 rept 10
 CALL WaitTOF
 endr
 move.l a2,a1
 CALL LoadView
 move.l gb_copinit(a6),CUSTOM+cop1lc
 bra.s *
"""
    amiga = guest.start(code, includes=INCLUDES)
    amiga.run(frames=10)
    assert amiga.screen[100, 100].tolist() == [255, 0, 0]
    amiga.run(frames=10)
    assert amiga.screen[100, 100].tolist() == [0, 85, 170]


def test_an_area_fills_its_polygons_but_not_a_hole(guest):
    def rectangle(left, top, right, bottom):
        corners = (right, top), (right, bottom), (left, bottom)
        return call("AreaMove", left, top) + "".join(call("AreaDraw", *corner) for corner in corners)

    code = " lea Info,a0\n move.l a0,rp_AreaInfo(a5)\n lea Vectors,a1\n moveq #12,d0\n CALL InitArea\n"
    code += call("SetAPen", 2) + rectangle(3, 2, 40, 20) + rectangle(10, 6, 20, 12) + call("AreaEnd")
    code += call("AreaMove", 50, 0) + call("AreaDraw", 60, 10) + call("AreaDraw", 50, 10) + call("AreaEnd")
    expected = np.zeros((24, 96))
    expected[2:21, 3:41] = 2
    expected[7:12, 11:20] = 0
    expected[:11, 50:61] = 2 * np.tri(11)
    assert (Canvas(guest).draw(code, "Info: ds.b ai_SIZEOF\nVectors: ds.b 60") == expected).all()


def test_queued_blits_wait_for_the_owner_and_run_in_order(guest):
    code = """
 OPENLIB "graphics.library"
 CALL OwnBlitter
 lea First,a1
 CALL QBlit
 lea Second,a1
 CALL QBSBlit
 REPORT #0
 CALL DisownBlitter
 CALL OwnBlitter
 REPORT #9
 CALL DisownBlitter
"""
    data = """
Twice: REPORT #1
 move.l #$01000000,bltcon0(a0)
 move.l #SCRATCH,bltdpt(a0)
 move.w #10<<6,bltsize(a0)
 not.w bn_blitsize(a1)
 move.w bn_blitsize(a1),d0
 rts
Once: REPORT #3
 moveq #0,d0
 rts
Clean: REPORT #2
 rts
First: dc.l 0,Twice
 dc.w CLEANUP<<8,0,0
 dc.l Clean
Second: dc.l 0,Once
 dc.w 0,0,100
"""
    assert guest.run(code, data, INCLUDES + " hardware/blit") == [0, 1, 1, 2, 3, 9]


def test_gfxbase_is_where_small_programs_take_it_from(guest):
    code = """
 REPORT IVBLIT+IV_DATA(a6)
 move.l (a6),a0
 REPORT (a0)
 OPENLIB "graphics.library"
 REPORT a6
"""
    assert len(set(guest.run(code))) == 1
