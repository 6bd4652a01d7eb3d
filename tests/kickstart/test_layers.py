import random
from dataclasses import dataclass, field

import numpy as np
import pytest

from tests.kickstart.graphics.canvas import FREE, Canvas, call

WIDTH, HEIGHT = 96, 40
SIMPLE, SMART, SUPER, BACKDROP, REFRESH = 1, 2, 4, 0x40, 0x80
ROOM = 128  # more than any layer grows to

START = """
 move.l a6,Gfx
 OPENLIB "layers.library"
 move.l a6,Layers
 CALL NewLayerInfo
 move.l d0,Info
 move.l Gfx,a6
"""
DATA = "Gfx: dc.l 0\nLayers: dc.l 0\nInfo: dc.l 0\nMade: ds.l 8\n"


def layers(function, number, *arguments):
    """A call of layers.library with the layer in a0 and a1."""
    loads = "".join(f" move.l #{value},d{n}\n" for n, value in enumerate(arguments))
    return f"{loads} move.l Made+{4 * number},a0\n move.l a0,a1\n LINKLIB _LVO{function},Layers\n"


def create(number, flags, *bounds, function="CreateUpfrontLayer"):
    code = ""
    if flags & SUPER:
        code = call("AllocBitMap", ROOM, ROOM, 2, "BMF_CLEAR") + " move.l d0,a2\n"
    code += "".join(f" move.l #{value},d{n}\n" for n, value in enumerate((*bounds, flags)))
    return code + f" move.l Info,a0\n lea Bitmap,a1\n LINKLIB _LVO{function},Layers\n move.l d0,Made+{4 * number}\n"


def use(number):
    return f" move.l Made+{4 * number},a5\n move.l lr_rp(a5),a5\n"


def fill(number, pen):
    return use(number) + call("SetRast", pen)


def draw(guest, code, data=""):
    canvas = Canvas(guest, WIDTH, HEIGHT)
    return canvas.draw(START + code, DATA + data), canvas.reports


@dataclass(eq=False)
class Model:
    number: int
    flags: int
    x: int
    y: int
    width: int
    height: int
    scroll: tuple = (0, 0)
    pixels: np.ndarray = field(default_factory=lambda: np.zeros((ROOM, ROOM), np.uint8))


def compose(stack):
    """The screen of layers from back to front. Each forgets the pixels that its kind does not keep."""
    screen, covered = np.zeros((HEIGHT, WIDTH), np.uint8), np.zeros((HEIGHT, WIDTH), bool)
    rows, columns = np.indices(screen.shape)
    for layer in reversed(stack):
        x, y = columns - layer.x, rows - layer.y
        shows = (x >= 0) & (x < layer.width) & (y >= 0) & (y < layer.height) & ~covered
        place = y[shows] + layer.scroll[1], x[shows] + layer.scroll[0]
        screen[shows] = layer.pixels[place]
        covered |= shows
        if layer.flags == SIMPLE:
            layer.pixels[:] = 0
            layer.pixels[place] = screen[shows]
        elif layer.flags == SMART:
            layer.pixels[layer.height :] = layer.pixels[:, layer.width :] = 0
    return screen


def change(rng, stack):
    """Does something to a layer of the model, and returns the code that does the same."""
    layer, dx, dy = rng.choice(stack), rng.randint(-18, 18), rng.randint(-7, 7)
    match rng.choice(["move", "move", "size", "front", "back", "between", "scroll", "raster", "fill", "fill", "fill"]):
        case "move":
            dx, dy = rng.randint(-9, 60) - layer.x, rng.randint(-4, 25) - layer.y
            layer.x, layer.y = layer.x + dx, layer.y + dy
            return layers("MoveLayer", layer.number, dx, dy)
        case "size" if 0 < layer.width + dx < 90 and 0 < layer.height + dy < 50:
            layer.width, layer.height = layer.width + dx, layer.height + dy
            return layers("SizeLayer", layer.number, dx, dy)
        case "front" | "back" as way:
            stack.remove(layer)
            stack.insert(len(stack) if way == "front" else 0, layer)
            return layers("UpfrontLayer" if way == "front" else "BehindLayer", layer.number)
        case "between":
            stack.remove(layer)
            other = rng.choice(stack)
            stack.insert(stack.index(other) + 1, layer)
            code = f" move.l Made+{4 * layer.number},a0\n move.l Made+{4 * other.number},a1\n"
            return code + " LINKLIB _LVOMoveLayerInFrontOf,Layers\n"
        case "scroll" if layer.flags & SUPER:
            before, layer.scroll = layer.scroll, (abs(dx), abs(dy))
            return layers("ScrollLayer", layer.number, *np.subtract(layer.scroll, before))
        case "raster":
            area = layer.pixels if layer.flags & SUPER else layer.pixels[: layer.height, : layer.width]
            area[:] = np.pad(area, 20)[20 + dy :, 20 + dx :][: area.shape[0], : area.shape[1]]
            return use(layer.number) + call("ScrollRaster", dx, dy, 0, 0, 500, 500)
    x, y = rng.randint(0, 40), rng.randint(0, 15)
    layer.pixels[y : y + 14, x : x + 35] ^= 3
    layer.pixels[y + 2, x : x + 35] = 1
    code = use(layer.number) + call("SetABPenDrMd", 1, 0, "RP_COMPLEMENT") + call("RectFill", x, y, x + 34, y + 13)
    return code + call("SetDrMd", 0) + call("Move", x, y + 2) + call("Draw", x + 34, y + 2)


@pytest.mark.parametrize("seed", range(6))
def test_layers_keep_what_their_kind_keeps_through_any_change(guest, seed):
    rng, stack, code = random.Random(seed), [], ""
    for number, flags in enumerate([SMART, SIMPLE, SUPER | SMART, SMART]):
        stack.append(Model(number, flags, 13 * number, 4 * number, 45, 22))
        code += create(number, flags, 13 * number, 4 * number, 13 * number + 44, 4 * number + 21) + fill(number, 2)
        stack[-1].pixels[:] = 2
        compose(stack)
    for _ in range(50):
        code += change(rng, stack)
        compose(stack)
    code += layers("DeleteLayer", stack.pop().number)
    assert np.array_equal(draw(guest, code)[0], compose(stack))


def test_deleting_the_layers_frees_everything_and_clears_the_screen(guest):
    code = FREE + create(0, SMART, 0, 0, 50, 30) + create(1, SIMPLE, 20, 10, 70, 35) + create(2, SMART, 9, 9, 29, 29)
    code += fill(0, 1) + fill(1, 2) + layers("MoveLayer", 2, 11, 3)
    pixels, (before, after) = draw(guest, code + "".join(layers("DeleteLayer", n) for n in (1, 0, 2)) + FREE)
    assert before == after and not pixels.any()


def test_an_update_draws_only_in_the_damage_and_the_clip_region(guest):
    flags = " move.l Made,a0\n REPORTW lr_Flags(a0)\n"
    code = create(0, SIMPLE, 5, 5, 60, 30) + create(1, SMART, 20, 10, 70, 35) + fill(0, 1) + flags
    code += layers("DeleteLayer", 1) + flags + " CALL NewRegion\n move.l d0,a2\n move.l d0,a0\n lea Clip,a1\n"
    code += " CALL OrRectRegion\n move.l Made,a0\n move.l a2,a1\n LINKLIB _LVOInstallClipRegion,Layers\n"
    code += fill(0, 3) + layers("BeginUpdate", 0) + fill(0, 2) + layers("EndUpdate", 0, 1) + flags
    expected = np.zeros((HEIGHT, WIDTH))
    expected[5:31, 5:61] = 1
    expected[10:31, 20:61] = 0
    expected[7:18, 15:36] = 3
    expected[10:18, 20:36] = 2
    pixels, reports = draw(guest, code, "Clip: dc.w 10,2,30,12")
    assert reports == [SIMPLE, SIMPLE | REFRESH, SIMPLE] and np.array_equal(pixels, expected)


def test_a_backdrop_layer_stays_behind_the_others(guest):
    which = " move.l Info,a0\n moveq #12,d0\n moveq #12,d1\n LINKLIB _LVOWhichLayer,Layers\n REPORT d0\n"
    code = create(0, SMART, 10, 10, 20, 20) + create(1, SIMPLE | BACKDROP, 0, 0, 95, 39) + " REPORT Made\n" + which
    code += layers("UpfrontLayer", 1) + which + layers("BehindLayer", 0) + which
    assert len(set(draw(guest, code)[1])) == 1


def test_a_backfill_hook_paints_what_comes_into_view(guest):
    hook = """
Hook: dc.l 0,0,Fill,0,0
Fill: movem.w 4(a1),d0-d3
 move.l a2,a1
 move.b #3,rp_FgPen(a1)
 LINKLIB _LVORectFill,Gfx
 rts
"""
    code = " lea Hook,a3\n" + create(0, SIMPLE, 5, 5, 20, 20, function="CreateUpfrontHookLayer") + fill(0, 1)
    code += layers("SizeLayer", 0, 9, 0) + call("EraseRect", 0, 0, 99, 1)
    expected = np.zeros((HEIGHT, WIDTH))
    expected[5:21, 5:30] = 3
    expected[7:21, 5:21] = 1
    assert np.array_equal(draw(guest, code, hook)[0], expected)


def test_a_change_that_lacks_memory_is_taken_back(guest):
    code = create(0, SMART, 0, 0, 40, 30) + create(1, SMART, 50, 0, 90, 30) + fill(0, 1) + fill(1, 2)
    code += ".eat move.l a6,a2\n move.l #MEMF_CHIP!MEMF_LARGEST,d1\n CALLEXEC AvailMem\n move.l d0,d2\n"
    code += " moveq #MEMF_CHIP,d1\n CALL AllocMem\n move.l a2,a6\n tst.l d2\n bne.s .eat\n"
    pixels, reports = draw(guest, code + layers("MoveLayer", 1, -30, 0) + " REPORT d0\n" + fill(1, 3))
    assert reports == [0] and (pixels[:31, :41] == 1).all() and (pixels[:31, 50:91] == 3).all()


def test_drawing_under_other_layers_is_the_same_as_in_the_open(guest):
    rng = random.Random(2)
    picture = use(0) + " move.w #$f0cc,rp_LinePtrn(a5)\n" + call("SetABPenDrMd", 1, 2, "RP_JAM2")
    picture += "".join(call("Draw", rng.randint(-60, 150), rng.randint(-40, 80)) for _ in range(40))
    picture += " move.l #Pattern,rp_AreaPtrn(a5)\n move.b #1,rp_AreaPtSz(a5)\n" + call("RectFill", 3, 3, 50, 11)
    picture += call("Move", 2, 20) + ' NAME a0,"Layers"\n' + call("Text", 6) + call("WritePixel", 30, 30)
    first, data = create(0, SMART, 3, 1, 90, 38), "Pattern: dc.w $1234,$fe01"
    covers = create(1, SMART, 21, 8, 40, 33) + create(2, SIMPLE, 35, 4, 77, 17)
    expected = draw(guest, first + picture, data)[0]
    pixels = draw(guest, first + covers + picture + layers("UpfrontLayer", 0), data)[0]
    unclipped = Canvas(guest, 256, 128).draw(
        picture.replace(use(0), " add.l #41*32+8,Bitmap+bm_Planes\n add.l #41*32+8,Bitmap+bm_Planes+4\n"), data
    )
    assert np.array_equal(pixels, expected) and np.array_equal(pixels[1:39, 3:91], unclipped[41:79, 64:152])


def test_clip_blit_reads_and_writes_what_is_covered(guest):
    code = create(0, SMART, 0, 0, 40, 30) + use(0) + call("RectFill", 5, 5, 20, 20)
    code += create(1, SMART, 50, 0, 90, 30) + create(2, SIMPLE, 10, 10, 60, 15) + " move.l a5,a0\n" + use(1)
    code += call("ClipBlit", 3, 3, 1, 2, 30, 25, 0xC0) + layers("DeleteLayer", 2)
    expected = np.zeros((HEIGHT, WIDTH))
    expected[5:21, 5:21] = expected[4:20, 53:69] = 3
    assert np.array_equal(draw(guest, code)[0], expected)
