"""The blitter's data path: shifts, masks, minterms, fill and the line stepper. `blitter` times it."""

from amiga.core.agnus.state import Blitter
from amiga.core.registers import AUL, DESC, EFE, FCI, IFE, SIGN, SING, SUD, SUL, USEA, USEB, USEC, USED
from m68k.jit import inline

C, B, A, D = range(4)
"""The channels, in the order of their registers."""

SHIFT = 12
"""Where ASH is in BLTCON0, and BSH in BLTCON1."""


@inline
def descending(blitter: Blitter) -> bool:
    return (blitter.bltcon1 & DESC) != 0


@inline
def _shifted_right(previous: int, word: int, distance: int) -> int:
    return (((previous << 16) | word) >> distance) & 0xFFFF


@inline
def _shifted(blitter: Blitter, previous: int, word: int, distance: int) -> int:
    if descending(blitter):
        return ((((word << 16) | previous) << distance) >> 16) & 0xFFFF
    return _shifted_right(previous, word, distance)


@inline
def load_b(blitter: Blitter, word: int) -> None:
    """B is shifted as it arrives, from DMA or from a write to BLTBDAT."""
    blitter.shifted_b = _shifted(blitter, blitter.previous_b, word, blitter.bltcon1 >> SHIFT)
    blitter.b = blitter.previous_b = word


@inline
def decode_minterms(blitter: Blitter) -> None:
    """Term n is the product of the sources whose bits are set in n: A = 4, B = 2, C = 1."""
    terms = blitter.bltcon0 ^ ((blitter.bltcon0 << 1) & 0xAA)
    terms ^= (terms << 2) & 0xCC
    terms ^= (terms << 4) & 0xF0
    for term in range(8):
        blitter.terms[term] = 0xFFFF * ((terms >> term) & 1)


@inline
def _minterms(blitter: Blitter, a: int, b: int) -> int:
    t, c = blitter.terms, blitter.c
    return t[0] ^ (c & t[1]) ^ (b & (t[2] ^ (c & t[3]))) ^ (a & (t[4] ^ (c & t[5]) ^ (b & (t[6] ^ (c & t[7])))))


@inline
def _fill(blitter: Blitter, word: int) -> int:
    inside = word ^ (word << 1)
    inside ^= inside << 2
    inside ^= inside << 4
    inside = (inside ^ (inside << 8) ^ -blitter.fill_carry) & 0xFFFF
    blitter.fill_carry = inside >> 15
    return inside if blitter.bltcon1 & EFE else inside | word


@inline
def shift_a(blitter: Blitter) -> None:
    """Mask and shift the current word's A."""
    a = blitter.a
    if blitter.column == 0:
        a &= blitter.first_mask
        blitter.fill_carry = (blitter.bltcon1 & FCI) != 0
    if blitter.column == blitter.width - 1:
        a &= blitter.last_mask
    blitter.shifted_a = _shifted(blitter, blitter.previous_a, a, blitter.bltcon0 >> SHIFT)
    blitter.previous_a = a


@inline
def combine(blitter: Blitter) -> None:
    """Work out the result from the shifted words and C. A blit with no channel at all leaves BZERO set."""
    word = _minterms(blitter, blitter.shifted_a, blitter.shifted_b)
    if blitter.bltcon1 & (EFE | IFE):
        word = _fill(blitter, word)
    if blitter.zero and word and blitter.bltcon0 & (USEA | USEB | USEC | USED):
        blitter.zero = False
    blitter.result, blitter.result_due = word, False


@inline
def line_word(blitter: Blitter) -> int:
    """C with the current pixel in it. The texture goes through B's shifter for each pixel, and then moves on."""
    a = (blitter.a & blitter.first_mask) >> (blitter.bltcon0 >> SHIFT)
    blitter.shifted_b = _shifted_right(blitter.previous_b, blitter.b, blitter.bltcon1 >> SHIFT)
    blitter.previous_b = blitter.b
    word = _minterms(blitter, a, -(blitter.shifted_b & 1))
    blitter.bltcon1 = (blitter.bltcon1 - (1 << SHIFT)) & 0xFFFF
    blitter.zero &= word == 0
    return word


@inline
def dot_suppressed(blitter: Blitter) -> bool:
    return blitter.dot_drawn and (blitter.bltcon1 & SING) != 0


@inline
def _move(blitter: Blitter, sideways: bool, backwards: bool) -> None:
    if sideways:
        moved = blitter.bltcon0 + (-1 << SHIFT if backwards else 1 << SHIFT)
        blitter.bltcon0 = moved & 0xFFFF
        blitter.pointers[C] += 2 * (moved >> 16)
    else:
        blitter.pointers[C] += -blitter.modulos[C] if backwards else blitter.modulos[C]
        blitter.dot_drawn = False


@inline
def line_step(blitter: Blitter) -> None:
    """One step of Bresenham's algorithm, with the error term in BLTAPT."""
    bltcon1 = blitter.bltcon1
    blitter.dot_drawn = True
    _move(blitter, (bltcon1 & SUD) != 0, (bltcon1 & AUL) != 0)
    if not (bltcon1 & SIGN):
        _move(blitter, (bltcon1 & SUD) == 0, (bltcon1 & SUL) != 0)
    if blitter.bltcon0 & USEA:
        blitter.pointers[A] += blitter.modulos[B if bltcon1 & SIGN else A]
    blitter.bltcon1 = (bltcon1 & ~SIGN) | (SIGN if blitter.pointers[A] & 0x8000 else 0)
    blitter.pointers[D] = blitter.pointers[C]
