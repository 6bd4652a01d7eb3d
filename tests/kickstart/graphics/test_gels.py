import numpy as np
import pytest

from tests.kickstart.graphics.canvas import LEFT, SHOW, TOP, VIEW, Canvas, call

START = """
 lea Head,a0
 lea Tail,a1
 lea Gels,a2
 move.l a2,rp_GelsInfo(a5)
 move.l #Handlers,gi_collHandler(a2)
 move.b #$fc,gi_sprRsrvd(a2)
 move.w #95,gi_rightmost(a2)
 move.w #23,gi_bottommost(a2)
 CALL InitGels
"""
IMAGE = np.zeros((4, 32), np.uint8)
IMAGE[:, 2:20] = 1
IMAGE[1:3, 5:9] = 0
DATA = f"""
Head: ds.b vs_SIZEOF
Tail: ds.b vs_SIZEOF
Gels: ds.b gi_SIZEOF
Handlers: ds.l 16
 section chip,data_c
Image: dc.b {",".join(map(str, np.packbits(IMAGE)))}
"""
DRAW = call("SortGList") + " sub.l a0,a0\n" + call("DrawGList")


def bob(name, pick=1, other=0, after=0, before=0, buffers=1):
    """A bob of IMAGE, whose VSprite has its name with a V."""
    return f"""
{name}V: dc.l 0,0,0,0,0
 dc.w VSF_SAVEBACK!VSF_OVERLAY,0,0,4,2,1,4,5
 dc.l Image,{name}Line,{name}Mask,0,{name}
 dc.b {pick},{other}
{name}: dc.w 0
 dc.l {name}Save,{name}Mask,{before},{after},{name}V,0,{f"{name}Packet" if buffers == 2 else 0}
{name}Packet: dc.l 0,0,{name}Save+32,0
{name}Line: ds.w 2
{name}Mask: ds.w 8
{name}Save: ds.w 32
"""


def place(name, x, y):
    return f" move.w #{x},{name}V+vs_X\n move.w #{y},{name}V+vs_Y\n"


def add(name, x, y):
    return place(name, x, y) + f" lea {name}V,a0\n CALL InitMasks\n lea {name},a0\n" + call("AddBob")


def stamped(pixels, *stamps):
    pixels = np.pad(pixels, 32)
    for x, y, pen in stamps:
        pixels[y + 32 : y + 36, x + 32 : x + 64][IMAGE > 0] = pen
    return pixels[32:-32, 32:-32]


def test_bobs_move_over_a_background_and_leave_it_as_it_was(guest):
    canvas, data = Canvas(guest), DATA + bob("A") + bob("B", pick=2, other=1)
    code = START + add("A", 10, 5) + add("B", 15, 3) + DRAW + place("A", -7, -2) + place("B", 83, 22) + DRAW
    assert np.array_equal(canvas.draw(code, data, canvas.noise()), stamped(canvas.noise(), (-7, -2, 1), (83, 22, 3)))
    code += place("A", 30, 9) + place("B", 37, 10) + DRAW
    assert np.array_equal(canvas.draw(code, data, canvas.noise()), stamped(canvas.noise(), (30, 9, 1), (37, 10, 3)))
    code += " lea B,a0\n" + call("RemIBob") + " RemBob A\n" + DRAW + " REPORTW A+bob_BobFlags"
    assert np.array_equal(canvas.draw(code, data, canvas.noise()), canvas.noise()) and canvas.reports == [0xC00]


def test_a_bob_that_comes_after_another_covers_it(guest):
    data = DATA + bob("A", after="B") + bob("B", pick=2, before="A")
    pixels = Canvas(guest).draw(START + add("A", 10, 5) + add("B", 15, 6) + DRAW, data)
    assert np.array_equal(pixels, stamped(np.zeros_like(pixels), (15, 6, 2), (10, 5, 1)))


def test_each_buffer_gets_its_own_background_back(guest):
    canvas = Canvas(guest)
    swap = " move.l rp_BitMap(a5),d0\n move.l a3,rp_BitMap(a5)\n move.l d0,a3\n"
    code = call("AllocBitMap", 96, 24, 2, "BMF_CLEAR") + " move.l d0,a3\n" + START + add("A", 0, 0)
    code += "".join(place("A", 9 * n, 2 * n) + DRAW + swap for n in range(5))
    data = DATA + bob("A", buffers=2)
    assert np.array_equal(canvas.draw(code, data, canvas.noise()), stamped(canvas.noise(), (36, 8, 1)))
    code += " RemBob A\n" + (DRAW + swap + " REPORTW A+bob_BobFlags\n") * 2
    assert np.array_equal(canvas.draw(code, data, canvas.noise()), canvas.noise())
    assert [flags & 0x800 for flags in canvas.reports] == [0, 0x800]


@pytest.mark.parametrize(
    "a, b, calls",
    [
        ((10, 5), (27, 8), [10, 27]),
        ((27, 5), (10, 8), [27, 10]),
        ((10, 5), (28, 5), []),
        ((10, 5), (10, 9), []),
        ((-2, 0), (76, 20), []),
        ((-3, -1), (77, 21), [5, 10]),
    ],
)
def test_collisions_are_of_pixels_and_call_the_programs_routines(guest, a, b, calls):
    routines = """
Border: move.l 8(sp),d0
 REPORT d0
 rts
Touch: movem.l 4(sp),a2-a3
 REPORTW vs_X(a2)
 REPORTW vs_X(a3)
 rts
"""
    code = START + "".join(
        f" moveq #{number},d0\n lea {name},a0\n lea Gels,a1\n CALL SetCollision\n"
        for number, name in ((0, "Border"), (2, "Touch"))
    )
    canvas = Canvas(guest)
    canvas.draw(code + add("A", *a) + add("B", *b) + call("DoCollision"), routines + DATA + bob("A") + bob("B"))
    assert canvas.reports == calls


def test_an_animation_moves_and_goes_round_its_images(guest):
    data = """
Key: dc.l 0
Object: dc.l 0,0,0,0
 dc.w 64,128,0,64,0,64,128,0
 dc.l 0,First
First: dc.w RINGTRIGGER,0,2
 dc.l 0,0,Second,Second,0,0,Object,A
Second: dc.w 0,0,1
 dc.l 0,0,First,First,0,3*64,Object,B
"""
    code = START + " lea Object,a0\n" + call("GetGBuffers", 0) + " lea Object,a0\n CALL InitGMasks\n"
    code += " lea Object,a0\n lea Key,a1\n move.l a5,a2\n CALL AddAnimOb\n"
    canvas = Canvas(guest)
    for stamp in (4, 1, 1), (10, 1, 2), (11, 3, 1):
        code += " lea Key,a0\n" + call("Animate") + DRAW
        pixels = canvas.draw(code, DATA + bob("A") + bob("B", pick=2) + data, canvas.noise())
        assert np.array_equal(pixels, stamped(canvas.noise(), stamp))


def test_virtual_sprites_share_the_hardware_in_their_own_colours(guest):
    places = [(0, 0), (40, 3), (80, 4), (120, 5), (7, 12), (200, 230), (300, 253)]
    more, data = START, DATA + "Rows: dc.l $ffff0000,$ffff0000,$ffff0000,$ffff0000,$ffff0000,$20804000\n"
    for n, (x, y) in enumerate(places):
        data += f"S{n}: dc.l 0,0,0,0,0\n dc.w VSF_VSPRITE,{y},{x},5,1,2,0,0\n dc.l Rows,0,0,C{n},0,0\n"
        data += f"C{n}: dc.w {(n + 1) << 4},$f0,$f0\n"
        more += f" lea S{n},a0\n" + call("AddVSprite")
    more += " lea Port,a0\n" + call("DrawGList") + " lea View_,a1\n CALL MrgCop\n lea View_,a1\n CALL LoadView"
    amiga = Canvas(guest, 320, 260).start(
        SHOW.format(width=320, height=256, modes=0, more=more), VIEW.format(x=0) + data
    )
    amiga.run(frames=10)
    expected = np.zeros((256, 320))
    for n, (x, y) in enumerate(places):
        expected[y : y + 5, x : x + 16] = 17 * (n + 1) * (n != 3)  # the fourth in a line finds no pair free
    assert np.array_equal(amiga.screen[TOP : TOP + 256, LEFT : LEFT + 640 : 2, 1], expected)
