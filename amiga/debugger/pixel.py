"""How one pixel of the screen got its colour."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from amiga.core import registers as r
from amiga.core.clock import SHORT_LINE
from amiga.core.denise import priority
from amiga.core.denise.shifters import load_point
from amiga.core.denise.state import FIRST_LINE, FIRST_X, Denise
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Rows
from amiga.debugger.past import LastWrite, Past
from amiga.runtime.beam import slot_of_line

_HAM_COMPONENTS = ("", "blue", "red", "green")


class PlaneWord(NamedTuple):
    plane: int
    """From 1."""
    address: int
    word: int
    bit: int
    """Which of its bits the pixel shows."""


@dataclass(frozen=True, repr=False)
class Pixel:
    colour: int
    """Twelve bits."""
    source: str
    """Such as "border", "background", "playfield", "playfield 2" or "sprite 3"."""
    register: int | None
    """The number of the colour register, unless HAM has modified the colour to the left."""
    planes: list[PlaneWord]
    set_by: LastWrite | None
    text: str

    def __repr__(self) -> str:
        return self.text


def _plane_words(denise: Denise, bus: Rows, half_x: int) -> Iterator[PlaneWord]:
    """A fetch of plane 1 latches all planes, and they show from the next X that fits their scroll value."""
    hires = (denise.bplcon0 & r.HIRES) != 0
    latches = bus["hpos"][bus["owner"] == "bpl1"].tolist()
    for plane in range(min(denise.planes, 6)):
        fetches = bus[bus["owner"] == f"bpl{plane + 1}"]
        for latch in reversed(latches):
            x = 2 * (latch + 1)
            shown = (half_x - 2 * (load_point(denise, plane & 1, x) + 1)) >> (not hires)
            if shown >= 0:
                if shown < 16 and len(earlier := fetches[fetches["hpos"] <= latch]):
                    yield PlaneWord(plane + 1, int(earlier[-1]["address"]), int(earlier[-1]["value"]), 15 - shown)
                break


def _source(denise: Denise, half_x: int) -> str:
    decided, x = denise.line.pixels[half_x], half_x // 2
    if x < denise.border_end or not (denise.hstart <= x < denise.hstop or decided):
        return "border"
    if decided >> priority.SPRITE_SHIFT:
        bits = denise.line.sprites[half_x]
        number = next(n for n in range(8) if (bits >> (2 * n)) & 3)
        return (
            f"sprites {number & 6} and {number | 1}" if (denise.attached >> (number >> 1)) & 1 else f"sprite {number}"
        )
    if not decided:
        return "background"
    return f"playfield {2 if decided & 8 else 1}" if denise.bplcon0 & r.DBLPF else "playfield"


def why(past: Past, x: int, y: int) -> Pixel:
    screen, place = past.emulation.arena.picture(), past.names.place
    if not (0 <= y < screen.shape[0] and 0 <= x < screen.shape[1]):
        raise DebuggerError(f"the screen has columns 0 to {screen.shape[1] - 1} and rows 0 to {screen.shape[0] - 1}")
    red, green, blue = (int(component) >> 4 for component in screen[y, x])
    vpos, half_x, colour = FIRST_LINE + y, 2 * FIRST_X + x, (red << 8) | (green << 4) | blue

    start, end = past.last_frame()
    state = past.at(start).state
    line_start = slot_of_line(state, vpos - state.agnus.beam.vpos)
    if not past.history.start <= line_start < end:
        raise DebuggerError(f"line {vpos} was drawn before history began: run a frame first")
    slot = line_start + min(half_x // 4 + 1, SHORT_LINE)
    bus = past.trace("bus", line_start, slot).bus
    arena = past.at(slot).emulation.arena
    arena.core.draw_to_now(arena.state)
    denise = arena.state.denise
    half_x = min(half_x, 2 * denise.line.resolved - 1)

    decided, source = denise.line.pixels[half_x], _source(denise, half_x)
    planes = [] if source == "border" else list(_plane_words(denise, bus, half_x))
    sprite, modified = decided >> priority.SPRITE_SHIFT, _HAM_COMPONENTS[(decided >> priority.HAM_SHIFT) & 3]
    register = sprite or (None if modified else decided & priority.REGISTER)
    lines = [f"pixel {x},{y} (line {vpos}, X=${half_x // 2:03X}) is ${colour:03X}, from: {source}"]
    for word in planes:
        bit = f"bit {word.bit} is {(word.word >> word.bit) & 1}"
        lines.append(f"plane {word.plane}: {bit} in ${word.word:04X} at {place(word.address)}")
    if sprite_bits := denise.line.sprites[half_x]:
        for number in (n for n in range(8) if (sprite_bits >> (2 * n)) & 3):
            fetched = "".join(f" from {place(int(a))}" for a in bus["address"][bus["owner"] == f"spr{number}"][:1])
            lines.append(
                f"sprite {number}: value {(sprite_bits >> (2 * number)) & 3}{fetched}" + ", hidden" * (not sprite)
            )
    set_by = None
    if register is None:
        lines.append(f"HAM keeps the colour to the left, with {decided & 15} for its {modified}")
    else:
        set_by = past.who(r.CUSTOM_BASE + r.COLOR00 + 2 * register, before=slot)
        half = " at half brightness" if decided & priority.HALF_BRIGHT and not sprite else ""
        lines.append(f"COLOR{register:02}{half}: {set_by or 'not written since history began'}")
    return Pixel(colour, source, register, planes, set_by, "\n".join(lines))
