import struct

import numpy as np
import pytest

from amiga import Amiga
from tests.kickstart.graphics.canvas import INCLUDES, LEFT, SHOW, TOP, VIEW, Canvas, call
from tests.kickstart.guest import SCRATCH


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


def test_viewports_stack_and_a_hidden_one_leaves_the_others_alone(guest):
    more = """
 moveq #4,d0
 CALL GetColorMap
 move.l d0,Lower+vp_ColorMap
 move.l #Raster,Lower+vp_RasInfo
 move.l #(320<<16)+50,Lower+vp_DWidth
 move.w #103,Lower+vp_DyOffset
 move.l #Lower,Port+vp_Next
 lea View_,a1
 CALL MrgCop
 rept 9
 CALL WaitTOF
 endr
 or.w #V_VP_HIDE,Port+vp_Modes
 lea View_,a1
 CALL MrgCop
 lea Port,a0
""" + call("SetRGB4", 1, 0, 0, 15)
    canvas = Canvas(guest, 320, 260)
    code = SHOW.format(width=320, height=100, modes=0, more=more)
    amiga = canvas.start(code, VIEW.format(x=0) + "Lower: ds.b vp_SIZEOF", np.ones((260, 320), np.uint8))
    amiga.run(frames=8)
    assert amiga.screen[TOP : TOP + 160, 300, 0].tolist() == [17] * 100 + [0] * 3 + [255] * 50 + [0] * 7
    amiga.run(frames=10)
    assert amiga.screen[TOP : TOP + 160, 300, 0].tolist() == [0] * 103 + [255] * 50 + [0] * 7


def test_video_control_answers_with_what_was_set(guest):
    code = call("GetColorMap", 4) + " move.l d0,a2\n move.l d0,a0\n lea Tags,a1\n CALL VideoControl\n REPORT d0\n"
    code += " cmp.l Port+vp_ColorMap,a2\n seq d0\n REPORT d0\n lea Port,a0\n CALL GetVPModeID\n REPORT d0\n"
    code += "".join(f" REPORTW Asked+{offset}\n" for offset in (2, 10, 18, 26, 30))
    data = """
Tags: dc.l VTAG_ATTACH_CM_SET,Port,VTAG_BORDERBLANK_SET,0,VTAG_VPMODEID_SET,$8004,VTAG_CHROMA_PLANE_SET,3
 dc.l VTAG_NEXTBUF_CM,Asked,0
Asked: dc.l VTAG_BORDERBLANK_GET,0,VTAG_CHROMAKEY_GET,0,VTAG_USERCLIP_GET,0,VTAG_CHROMA_PLANE_GET,0,0
Port: ds.b vp_SIZEOF
"""
    canvas = Canvas(guest)
    canvas.draw(code, data)
    assert canvas.reports == [0, 255, 0x8004, 5, 0, 37, 10, 3]


def test_the_database_lists_and_describes_the_modes_of_ocs(guest):
    ask = " sub.l a0,a0\n lea SCRATCH+{},a1\n moveq #100,d0\n move.l #DTAG_{},d1\n"
    ask += " CALL GetDisplayInfoData\n REPORT d0\n"
    code = " move.l #PAL_MONITOR_ID!HIRESLACE_KEY,d2\n"
    code += "".join(ask.format(0x1000 + 0x100 * n, tag) for n, tag in enumerate(["DISP", "DIMS", "MNTR", "NAME"]))
    code += "".join(call("ModeNotAvailable", mode) + " REPORT d0\n" for mode in (0x800, 0x11000, 0x8020))
    code += " moveq #INVALID_ID,d0\n.next CALL NextDisplayInfo\n REPORT d0\n tst.l d0\n bpl.s .next"
    canvas = Canvas(guest)
    canvas.draw(code)
    records, modes = canvas.amiga.memory[SCRATCH + 0x1000 : SCRATCH + 0x1400], canvas.reports[7:-1]
    assert canvas.reports[:7] == [48, 88, 96, 56, 0, 1, -1]
    assert len(set(modes)) == 48 and {0, 0x8000, 0x11804, 0x29004} < set(modes)
    assert struct.unpack_from(">HI3H", records, 16) == (0, 0xBE1, 22, 22, 70)
    assert struct.unpack_from(">H8x4h", records, 0x110) == (4, 0, 0, 639, 511)
    assert records[0x310:0x330].rstrip(b"\0") == b"PAL:Hires-Interlaced"


def test_a_node_is_found_by_its_view_until_it_is_freed(guest):
    look = " move.l a5,a0\n CALL GfxLookUp\n REPORT d0\n"
    code = call("GfxNew", "VIEW_EXTRA_TYPE") + " REPORT d0\n move.l d0,a2\n move.l a5,a0\n move.l d0,a1\n"
    canvas = Canvas(guest)
    canvas.draw(code + " CALL GfxAssociate\n" + look + " move.l a2,a0\n CALL GfxFree\n" + look)
    node, found, gone = canvas.reports
    assert node == found != 0 == gone


@pytest.mark.parametrize("modes, scale", [(0, 2), (0x8000, 1)])
def test_a_viewport_larger_than_the_display_shows_its_middle(guest, modes, scale):
    canvas = Canvas(guest, 1024, 400)
    pixels = canvas.noise()
    code = " move.w #-150,Port+vp_DxOffset\n move.w #-60,Port+vp_DyOffset\n"
    amiga = canvas.start(code + SHOW.format(width=1000, height=390, modes=modes, more=""), VIEW.format(x=0), pixels)
    amiga.run(frames=10)
    expected = pixels[62:318, 150 : 150 + 640 // scale].repeat(scale, axis=1) * 17
    assert np.array_equal(amiga.screen[TOP : TOP + 256, LEFT : LEFT + 640, 0], expected)


def test_a_user_copper_list_counts_interlaced_lines_and_goes_on_below_the_last_viewport(guest):
    code = " lea User,a5\n move.l a5,Port+vp_UCopIns\n"
    for line in 40, 300:
        code += call("CWait", line, 0) + call("CBump") + call("CMove", 0xDFF180, line // 20) + call("CBump")
    code += SHOW.format(width=320, height=100, modes="V_LACE", more="")
    amiga = Canvas(guest, 320, 260).start(code, VIEW.format(x=0) + "User: ds.b ucl_SIZEOF")
    amiga.run(frames=10)
    assert amiga.screen[TOP : TOP + 200, 300, 2].tolist() == [0] * 20 + [2 * 17] * 130 + [255] * 50


def test_a_bootblock_may_set_the_display_mode_before_it_takes_the_copper(guest):
    code = """
 move.w #$1200,CUSTOM+bplcon0
 move.w #$f00,CUSTOM+color+2
 lea SCRATCH,a0
 moveq #99,d0
.fill move.l #-1,(a0)+
 dbf d0,.fill
.point move.l #SCRATCH,CUSTOM+bplpt
 bra.s .point
"""
    amiga = Amiga(guest.disk(code))
    amiga.run(frames=60)
    assert amiga.screen[100, 300].tolist() == [255, 0, 0]


def test_colours_of_32_bits_keep_their_first_four(guest):
    code = call("GetColorMap", 4) + " move.l d0,a2\n lea Port,a0\n move.l d0,vp_ColorMap(a0)\n lea Run,a1\n"
    code += " CALL LoadRGB32\n move.l a2,a0\n" + call("GetRGB4", 2) + " REPORT d0\n move.l a2,a0\n lea Run,a1\n"
    code += " moveq #2,d0\n moveq #1,d1\n CALL GetRGB32\n REPORT Run\n REPORT Run+4\n REPORT Run+8"
    canvas = Canvas(guest)
    canvas.draw(code, "Port: ds.b vp_SIZEOF\nRun: dc.l $10002,$1f000000,$70000000,$30000000,0")
    assert canvas.reports == [0x173, 0x11111111, 0x77777777, 0x33333333]
