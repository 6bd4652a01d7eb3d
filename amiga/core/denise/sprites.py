"""The sprite shifters. Denise has no vertical comparison: an armed sprite starts wherever X equals its HSTART."""

from amiga.core.denise.shifters import lores_bits
from amiga.core.denise.state import Denise
from m68k.jit import compiled, inline
from m68k.jit.lanes import choose, load_lanes, store_lanes

FIRST_COUNT = 2
"""X restarts here on every line."""


@compiled
def _draw(d: Denise, number: int) -> None:
    sprite, place = d.sprites[number], 2 * number
    start = 2 * (sprite.hstart + 1)
    own = choose(lores_bits() & sprite.data, 1 << place, 0) | choose(lores_bits() & sprite.datb, 2 << place, 0)
    store_lanes(d.line.sprites, start, (load_lanes(d.line.sprites, start) & ~(3 << place)) | own)
    d.line.sprites_from = min(d.line.sprites_from, sprite.hstart + 1)
    d.line.sprites_to = max(d.line.sprites_to, sprite.hstart + 17)


@inline
def compare(d: Denise, number: int, until: int) -> None:
    """Start the sprite if its position comes before an X."""
    sprite = d.sprites[number]
    if sprite.armed and sprite.compared <= sprite.hstart < until:
        _draw(d, number)
    sprite.compared = max(sprite.compared, until)


@inline
def compare_all(d: Denise, until: int) -> None:
    for number in range(8):
        compare(d, number, until)


@inline
def start_line(d: Denise) -> None:
    for number in range(8):
        d.sprites[number].compared = FIRST_COUNT
