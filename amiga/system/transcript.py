"""What a program has printed, drawn by the host over a display that shows nothing.

The shell's own window would take 40 KB of chip RAM and several frames for each line that scrolls, so it opens only for
a program that reads. This costs the guest nothing, and a run has the same frames with it as without.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from amiga.system.guest import GuestMemory
from amiga.system.rom import ROM_START, builtin_rom
from amiga.system.structures import ExecBase, GfxBase

COLUMNS, GLYPH_SIZE = 80, 8
TOP, LEFT, BOTTOM = 18, 70, 12
"""The margins of the standard window in a screen."""
MOST_SHOWN = 8000
"""Characters of output that are enough to fill a screen."""
_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b.")
_CLEARING = re.compile(r"\f|\x1bc")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")

Pixels = NDArray[np.uint8]


def is_idle(memory: GuestMemory, copper_list: int, screen: Pixels) -> bool:
    """Whether the display is the system's, and has nothing on it. `copper_list` is COP1LC."""
    graphics = GfxBase(memory, ExecBase.find(memory).blitter_data)
    if not graphics.gb_ActiView or graphics.gb_copinit != copper_list:
        return False
    return bool((screen[:, 1:] == screen[:, :-1]).all())


def lines_of(text: str) -> list[str]:
    """As a console would lay them out, but for styles and moves of the cursor."""
    lines = []
    for line in _SEQUENCE.sub("", _CLEARING.split(text)[-1]).split("\n"):
        shown = ""
        for stroke in line.expandtabs().split("\r"):
            stroke = _CONTROLS.sub("", stroke)
            shown = stroke + shown[len(stroke) :]
        lines += [shown[start : start + COLUMNS] for start in range(0, len(shown) or 1, COLUMNS)]
    return lines


def draw(text: str, screen: Pixels) -> Pixels:
    """A screen of the same size and colour, with the last lines of the text."""
    paper = screen[-1, -1]
    lines = lines_of(text)[-((len(screen) - TOP - BOTTOM) // GLYPH_SIZE) :]
    codes = np.frombuffer("".join(line.ljust(COLUMNS) for line in lines).encode("latin-1"), np.uint8)
    rows = _glyphs()[:, codes.reshape(-1, COLUMNS)].transpose(1, 0, 2).reshape(-1, COLUMNS)
    picture = np.full_like(screen, paper)
    window = picture[TOP : TOP + len(rows), LEFT : LEFT + COLUMNS * GLYPH_SIZE]
    window[np.unpackbits(rows, axis=1).astype(bool)] = 0 if paper.mean() > 127 else 255
    return picture


@cache
def _glyphs() -> Pixels:
    """The rows of the ROM's font, by character. It has ASCII and then the top of Latin-1, with no gap."""
    rom = builtin_rom()
    start, half = rom.symbols["FontData"] - ROM_START, rom.symbols["FONT_HALF"]
    font = np.frombuffer(rom.image, np.uint8, 2 * half * GLYPH_SIZE, start).reshape(GLYPH_SIZE, 2, half)
    return np.pad(font, ((0, 0), (0, 0), (ord(" "), 0))).reshape(GLYPH_SIZE, -1)
