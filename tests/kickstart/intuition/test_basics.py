import numpy as np
import pytest

from tests.kickstart.guest import finish, reports

INCLUDES = "intuition/intuition intuition/intuition_lib graphics/graphics_lib devices/console_lib"
TOP, LEFT = 18, 70
LEFT_SHIFT, F1 = 0x60, 0x50
MOUSEBUTTONS, RAWKEY, VANILLAKEY = 8, 0x400, 0x200000
PENS = [(0x00, 0x55, 0xAA), (0xFF, 0xFF, 0xFF), (0x00, 0x00, 0x22), (0xFF, 0x88, 0x00)]

OPEN_SCREEN = """
 OPENLIB "graphics.library"
 move.l a6,d6
 OPENLIB "intuition.library"
 move.l a6,d7
 lea NewScr,a0
 CALL OpenScreen
 move.l d0,a4
"""
OPEN_WINDOW = f"""{OPEN_SCREEN}
 lea NewWin,a0
 move.l a4,nw_Screen(a0)
 CALL OpenWindow
 move.l d0,a3
 move.l wd_RPort(a3),a5
"""
HIDE_POINTER = "\n move.w #$20,CUSTOM+dmacon\n"


def structures(flags="BORDERLESS", idcmp=0):
    return f"""
NewScr: dc.w 0,0,320,200,2,1,0,CUSTOMSCREEN!SCREENQUIET
 dc.l 0,0,0,0
NewWin: dc.w 40,20,50,30,1
 dc.l {idcmp},{flags},0,0,0,0,0,0,0
 dc.w CUSTOMSCREEN
"""


def call(function, *arguments):
    loads = "".join(f" move.l #{value},d{n}\n" for n, value in enumerate(arguments))
    return f"{loads} move.l a5,a1\n move.l d6,a6\n CALL {function}\n"


def pens(guest, code, data=""):
    amiga = guest.start(code + HIDE_POINTER + " bra.s *", structures() + data, INCLUDES)
    assert amiga.run(30).reason == "frames"
    picture = amiga.screen[TOP : TOP + 200, LEFT : LEFT + 640 : 2]
    return sum(pen * (picture == colour).all(axis=2) for pen, colour in enumerate(PENS))


def test_a_window_moves_and_clips_what_is_drawn_in_it(guest):
    code = OPEN_WINDOW + call("SetAPen", 2) + call("RectFill", -10, -10, 400, 9)
    code += call("SetAPen", 1) + call("Move", -20, 0) + call("Draw", 60, 80) + call("WritePixel", 50, 15)
    code += call("Move", 49, 12) + call("Draw", 45, 12)
    expected = np.zeros((200, 320))
    expected[20:30, 40:90] = 2
    expected[range(40, 50), range(40, 50)] = expected[32, 85:90] = 1
    assert (pens(guest, code) == expected).all()


def test_text_stops_at_the_edge_of_a_window(guest):
    code = OPEN_WINDOW + " move.l a5,a0\n lea Words,a1\n moveq #-3,d0\n moveq #26,d1\n CALL PrintIText"
    data = 'Words: dc.b 1,3,RP_JAM2,0\n dc.l 0,0,Letters,0\nLetters: dc.b "too long to fit",0\n even'
    expected = np.zeros((200, 320), bool)
    expected[46:50, 40:90] = True
    assert ((pens(guest, code, data) > 0) == expected).all()


def test_images_pick_their_planes_and_borders_join_their_points(guest):
    draw = " lea sc_RastPort(a4),a0\n lea {},a1\n moveq #10,d0\n moveq #5,d1\n CALL {}\n"
    code = OPEN_SCREEN + draw.format("Picture", "DrawImage") + draw.format("Corner", "DrawBorder")
    data = """
Picture: dc.w 1,0,4,2,1
 dc.l Bits
 dc.b 2,1
 dc.l 0
Corner: dc.w 0,10
 dc.b 2,0,RP_JAM1,3
 dc.l Points,0
Points: dc.w 0,0,5,0,5,3
 section bits,data_c
Bits: dc.w $afff,$5000
"""
    expected = np.zeros((200, 320))
    expected[5:7, 11:15] = [[3, 1, 3, 1], [1, 3, 1, 3]]
    expected[15, 10:16] = expected[15:19, 15] = 2
    assert (pens(guest, code, data) == expected).all()


def test_tags_give_a_screen_its_mode_size_and_colours(guest):
    code = ' OPENLIB "intuition.library"\n sub.l a0,a0\n lea Tags,a1\n CALL OpenScreenTagList\n move.l d0,a4\n'
    code += " REPORTW sc_Width(a4)\n REPORTW sc_Height(a4)\n bra.s *"
    data = "Tags: dc.l SA_DisplayID,$29004,SA_Colors,Colours,0\nColours: dc.w 0,1,2,3,-1"
    amiga = guest.start(code, data, INCLUDES)
    amiga.run(20)
    assert reports(amiga) == [640, 512]
    assert tuple(amiga.screen[100, 300]) == (0x11, 0x22, 0x33)


def test_closing_a_window_and_its_screen_gives_their_memory_back(guest):
    cycle = OPEN_WINDOW + " move.l a3,a0\n CALL CloseWindow\n move.l a4,a0\n CALL CloseScreen\n"
    free = " moveq #0,d1\n CALLEXEC AvailMem\n REPORT d0\n"
    first, second = guest.run(2 * (cycle + free), structures("BACKDROP!ACTIVATE", "RAWKEY!ACTIVEWINDOW"), INCLUDES)
    assert first == second


def test_keys_and_clicks_reach_the_active_window(guest):
    code = f"""{OPEN_WINDOW}
.next move.l wd_UserPort(a3),a0
 CALLEXEC WaitPort
 move.l wd_UserPort(a3),a0
 CALL GetMsg
 move.l d0,a1
 REPORT im_Class(a1)
 REPORTW im_Code(a1)
 REPORTW im_MouseX(a1)
 CALL ReplyMsg
 bra.s .next
"""
    amiga = guest.start(code, structures(idcmp="VANILLAKEY!RAWKEY!MOUSEBUTTONS"), INCLUDES)
    amiga.run(20)
    amiga.mouse.move(100, 50)
    for action, name in ((amiga.keyboard.press, "lshift"), (amiga.keyboard.press, "a"), (amiga.mouse.press, "left")):
        amiga.run(5)
        action(name)
    amiga.run(5)
    assert reports(amiga) == [RAWKEY, LEFT_SHIFT, 10, VANILLAKEY, ord("A"), 10, MOUSEBUTTONS, 0x68, 10]


@pytest.mark.parametrize(
    ("code", "qualifier", "text"),
    [
        (0x10, "0", b"q"),
        (0x01, "IEQUALIFIER_RSHIFT", b"!"),
        (0x01, "IEQUALIFIER_CAPSLOCK", b"1"),
        (0x37, "IEQUALIFIER_CAPSLOCK", b"M"),
        (0x33, "IEQUALIFIER_CONTROL", b"\3"),
        (0x44, "IEQUALIFIER_LSHIFT", b"\r"),
        (0x4F, "0", b"\x9bD"),
        (F1 + 9, "0", b"\x9b9~"),
        (0x90, "0", b""),
    ],
)
def test_the_console_turns_key_codes_into_text(guest, code, qualifier, text):
    source = """
 OPENDEV "console.device",-1
 move.l IO_DEVICE(a2),a6
 lea Event,a0
 lea Buffer,a1
 moveq #4,d1
 sub.l a2,a2
 CALL RawKeyConvert
 REPORT d0
 REPORT Buffer
"""
    data = f"Event: dc.l 0\n dc.b IECLASS_RAWKEY,0\n dc.w {code},{qualifier}\nBuffer: dc.l 0"
    size, stored = finish(guest.start(source, data, INCLUDES))
    assert (size, stored.to_bytes(4, signed=True)) == (len(text), text.ljust(4, b"\0"))
