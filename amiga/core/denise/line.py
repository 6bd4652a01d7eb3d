"""Denise's place in time. She draws only when asked, and her line ends one slot after Agnus's."""

from amiga.core.denise import colours, priority, shifters, sprites
from amiga.core.denise.state import LINE_BUFFER, Denise
from amiga.core.state import NEVER, Machine
from m68k.jit import Words, compiled, inline, outlined
from m68k.jit.lanes import LANES, splat, store_lanes
from m68k.jit.primitives import unlikely


@inline
def _clear(buffer: Words) -> None:
    for at in range(0, LINE_BUFFER, LANES):
        store_lanes(buffer, at, splat(0))


@compiled
def begin(m: Machine, origin: int) -> None:
    d, line = m.denise, m.denise.line
    if line.has_planes:
        _clear(line.odd)
        _clear(line.even)
        _clear(line.pixels)
    if line.has_sprites:
        _clear(line.sprites)
    line.has_planes = line.has_sprites = line.has_ham = False
    line.resolved = line.painted = 0
    d.origin, d.line_end, d.border_end, d.vpos = origin, NEVER, NEVER, m.agnus.beam.vpos
    shifters.start_line(d)
    sprites.start_line(d)


@inline
def end(d: Denise) -> int:
    """The X after the line's last, or a far larger one while that is not known."""
    return 2 * (d.line_end - d.origin)


@compiled
def draw(m: Machine, until: int) -> None:
    priority.resolve(m.denise, until)
    colours.paint(m, until)


@outlined
def _finish(m: Machine) -> None:
    draw(m, end(m.denise))
    begin(m, m.denise.line_end - 1)


@inline
def x_at(m: Machine, slot: int) -> int:
    """The first of the two pixels of a slot. All that Denise is told from now on concerns that slot or later ones."""
    if unlikely(slot >= m.denise.line_end):
        _finish(m)
    return 2 * (slot - m.denise.origin)
