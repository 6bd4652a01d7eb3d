"""Reading, writing and searching a track: a loop of `length` bit cells, the first in the top bit of byte 0."""

from collections.abc import Iterator

from m68k.jit import Bytes, compiled, inline, table
from m68k.jit.primitives import load_word

_WINDOW = 32
_STRIDE = _WINDOW - 16
"""Places that one window of the search covers."""

NOISE_CELLS = (1 << 17) - 1


def _noise() -> Iterator[int]:
    """A maximal sequence of a 17-bit shift register, which holds every word."""
    state = 0x1D2C5
    for _ in range(NOISE_CELLS // 8 + 1):
        state = ((state << 8) | (((state >> 9) ^ (state >> 6)) & 0xFF)) & NOISE_CELLS
        yield state & 0xFF


NOISE = table(Bytes, _noise)
"""What a drive hears, with its gain turned all the way up, on a track without flux changes. No two turns are alike."""


@inline
def _read(cells: Bytes, length: int, start: int, count: int) -> int:
    """Up to 32 cells from `start`, which lies on the track."""
    at = (start >> 4) << 1
    if 8 * at + 48 <= length:
        bits = (load_word(cells, at) << 32) | (load_word(cells, at + 2) << 16) | load_word(cells, at + 4)
        return (bits >> (48 - count - (start & 15))) & ((1 << count) - 1)
    bits = 0
    for cell in range(start, start + count):
        place = cell if cell < length else cell - length
        bits = (bits << 1) | ((cells[place >> 3] >> (~place & 7)) & 1)
    return bits


@compiled
def is_unformatted(cells: Bytes, length: int) -> bool:
    at = 0
    while at < (length >> 3) and cells[at] == 0:
        at += 1
    return at == (length >> 3)


@compiled
def word_before(cells: Bytes, length: int, end: int) -> int:
    return _read(cells, length, (end - 16) % length, 16)


@compiled
def write_word(cells: Bytes, length: int, start: int, word: int) -> None:
    for bit in range(16):
        place = (start + bit) % length
        mask = 0x80 >> (place & 7)
        cells[place >> 3] = (cells[place >> 3] & ~mask) | (mask if (word << bit) & 0x8000 else 0)


@compiled
def find(cells: Bytes, length: int, after: int, limit: int, word: int) -> int:
    """The first `end` past `after` at which `word_before` starts to be `word`; past `limit` if none is that near."""
    start = (after - 16) % length
    while after < limit:
        # Bit n of `matches` stands for the word that ends n cells before the window's end.
        window, matches = _read(cells, length, start, _WINDOW), (2 << _STRIDE) - 1
        for bit in range(16):
            matches &= (window >> bit) ^ (((word >> bit) & 1) - 1)
        beginnings = matches & ~(matches >> 1) & ((1 << _STRIDE) - 1)
        after += _STRIDE
        if beginnings:
            while beginnings > 1:
                beginnings, after = beginnings >> 1, after - 1
            return after
        start += _STRIDE if start + _STRIDE < length else _STRIDE - length
    return limit + 1
