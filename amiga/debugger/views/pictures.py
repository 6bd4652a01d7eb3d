"""Pictures of memory, blits, DMA slots, sprites and colours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from amiga.core import registers as r
from amiga.core.clock import SHORT_LINE
from amiga.core.denise.state import FIRST_LINE, FIRST_X
from amiga.debugger.decode import channels_used
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Rows
from amiga.debugger.views.chips import sprite_images
from amiga.runtime.arena import Picture
from amiga.runtime.memory import Memory

_PAPER, _INK = (40, 44, 56), (235, 235, 235)
_GAP, _CAPTION = 8, 14
_LARGEST_SIDE = 4096
_DMA_COLOURS = {
    "bpl": (40, 110, 255),
    "copper": (255, 220, 0),
    "blitter": (0, 210, 130),
    "cpu": (230, 90, 50),
    "spr": (240, 70, 240),
    "aud": (0, 225, 255),
    "disk": (255, 255, 255),
    "refresh": (130, 130, 130),
    "blocked": (130, 110, 0),
}


def _rgb(colours: Sequence[int]) -> NDArray[np.uint8]:
    return np.array([[17 * ((colour >> shift) & 15) for shift in (8, 4, 0)] for colour in colours], np.uint8)


def _plane(memory: Memory, address: int, row_bytes: int, rows: int, stride: int) -> NDArray[np.uint8]:
    data = b"".join(memory.read(address + stride * row, row_bytes) for row in range(rows))
    return np.unpackbits(np.frombuffer(data, np.uint8).reshape(rows, row_bytes), axis=1)


def _enlarged(pixels: NDArray[np.uint8], factor: int) -> Image.Image:
    return Image.fromarray(pixels.repeat(factor, 0).repeat(factor, 1))


def _sheet(panels: Sequence[tuple[str, Image.Image]], columns: int) -> Image.Image:
    """Captioned pictures in a grid."""
    measure = ImageDraw.Draw(Image.new("RGB", (1, 1))).textlength
    width = max(max(image.width, int(measure(caption))) for caption, image in panels) + _GAP
    height = max(image.height for _, image in panels) + _CAPTION + _GAP
    columns = min(columns, len(panels))
    sheet = Image.new("RGB", (_GAP + columns * width, _GAP + -(-len(panels) // columns) * height), _PAPER)
    for number, (caption, image) in enumerate(panels):
        x, y = _GAP + number % columns * width, _GAP + number // columns * height
        ImageDraw.Draw(sheet).text((x, y), caption, _INK)
        sheet.paste(image, (x, y + _CAPTION))
    return sheet


def bitmap(
    memory: Memory,
    address: int,
    width: int,
    height: int,
    planes: int,
    interleaved: bool,
    modulo: int,
    colours: list[int],
) -> Image.Image:
    if not (0 < width <= _LARGEST_SIDE and 0 < height <= _LARGEST_SIDE and 1 <= planes <= 6):
        raise DebuggerError(f"a bitmap has 1 to {_LARGEST_SIDE} pixels each way and 1 to 6 planes")
    row_bytes = -(-width // 8)
    row = row_bytes + modulo
    stride, distance = (row * planes, row) if interleaved else (row, row * height)
    pixels = sum(_plane(memory, address + n * distance, row_bytes, height, stride) << n for n in range(planes))
    palette = [*colours, *((colour >> 1) & 0x777 for colour in colours)]
    if planes == 1 or len(set(palette[: 1 << planes])) == 1:
        palette = [0x111 * (15 * n // ((1 << planes) - 1)) for n in range(1 << planes)]
    return Image.fromarray(_rgb(palette)[np.asarray(pixels)[:, :width]])


def blit_channel(memory: Memory, blit: Any, name: str) -> NDArray[np.uint8]:
    """The rectangle that a channel covers, the right way up."""
    pointer, modulo = int(blit[name + "pt"]), int(blit[name + "mod"])
    row_bytes, rows, bltcon1 = 2 * int(blit["width"]), int(blit["height"]), int(blit["bltcon1"])
    if bltcon1 & r.LINE:  # all rows that the line can reach, centred on its start
        stride = min(max(abs(int(blit["cmod"])), 2), _LARGEST_SIDE // 8)
        return _plane(memory, pointer - rows * stride - ((stride // 2) & ~1), stride, 2 * rows + 1, stride)
    if bltcon1 & r.DESC:
        pointer -= row_bytes - 2 + (rows - 1) * (row_bytes + modulo)
    return _plane(memory, pointer, row_bytes, rows, row_bytes + modulo)


def blit_channels(blit: Any) -> str:
    return "c" if blit["bltcon1"] & r.LINE else channels_used(int(blit["bltcon0"]) & ~r.USED).lower()


def blit_sheet(blit: Any, channels: dict[str, NDArray[np.uint8]]) -> Image.Image:
    factor = max(1, min(6, 400 // max(max(bits.shape) for bits in channels.values())))
    panels = [
        (f"{name.upper()}  ${blit[name + 'pt']:06X}", _enlarged(bits * 255, factor)) for name, bits in channels.items()
    ]
    return _sheet(panels, 4 if panels[0][1].width < 250 else 2)


def dma_frame(bus: Rows, screen: Picture, lines: int) -> Image.Image:
    """A slot is as wide as the four hires pixels that the beam draws during it."""
    left = 2 * FIRST_X
    canvas = np.zeros((lines, max(left + screen.shape[1], 4 * (SHORT_LINE + 1)), 3), np.uint8)
    shown = screen[: lines - FIRST_LINE]
    canvas[FIRST_LINE : FIRST_LINE + len(shown), left : left + screen.shape[1]] = shown * 0.7
    cells = canvas.reshape(lines, -1, 4, 3)
    for prefix, colour in _DMA_COLOURS.items():
        slots = bus[np.char.startswith(bus["owner"], prefix) & (bus["vpos"] < lines)]
        where = slots["vpos"], slots["hpos"]
        opacity = 0.35 if prefix in ("cpu", "bpl") else 0.75  # these take most slots, and would hide the picture
        cells[where] = (1 - opacity) * cells[where] + opacity * np.array(colour)
    image = Image.new("RGB", (canvas.shape[1], 2 * lines + _CAPTION + _GAP), _PAPER)
    image.paste(Image.fromarray(canvas.repeat(2, 0)))
    draw, x, y = ImageDraw.Draw(image), _GAP, 2 * lines + _GAP // 2
    for prefix, colour in _DMA_COLOURS.items():
        name = {"bpl": "bitplanes", "spr": "sprites", "aud": "audio"}.get(prefix, prefix)
        caption = f"{name}:  {np.char.startswith(bus['owner'], prefix).sum()}"
        draw.rectangle((x, y + 2, x + _GAP, y + 2 + _GAP), colour)
        draw.text((x + _CAPTION, y), caption, _INK)
        x += 2 * _CAPTION + int(draw.textlength(caption))
    return image


def sprites(bus: Rows, colours: list[int]) -> Image.Image:
    """Each channel's uses, one below the other. An attached pair shows in its odd channel."""
    panels, even = [], np.zeros((0, 16), np.uint8)
    for number in range(8):
        uses = list(sprite_images(bus, number))
        words = np.array([word for *_, data in uses for word in data[: len(data) & ~1]], ">u2")
        bits = np.unpackbits(words.view(np.uint8)).reshape(-1, 2, 16)
        values: Any = bits[:, 0] | (bits[:, 1] << 1)
        first = 16 + 4 * (number // 2)
        if number & 1 and any(attached for *_, attached, _ in uses) and len(even) == len(values):
            values, first = (values << 2) | even, 16
        even = values
        pixels = np.where(values[..., None] > 0, _rgb(colours)[first + values], np.uint8(96))
        panels.append((f"sprite {number}", _enlarged(pixels, 4) if len(values) else Image.new("RGB", (64, 1), _PAPER)))
    return _sheet(panels, 8)


def palette(colours: list[int]) -> Image.Image:
    swatches = (Image.new("RGB", (56, 32), tuple(rgb)) for rgb in _rgb(colours).tolist())
    return _sheet([(f"{n:02}  ${colours[n]:03X}", swatch) for n, swatch in enumerate(swatches)], 8)
