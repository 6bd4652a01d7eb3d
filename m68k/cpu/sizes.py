"""Operand sizes, which are their lengths in bytes."""

from m68k.jit import inline
from m68k.jit.primitives import sign_extend

BYTE, WORD, LONG = 1, 2, 4


@inline
def unsigned(value: int, size: int) -> int:
    return value & ((1 << (8 * size)) - 1)


@inline
def signed(value: int, size: int) -> int:
    return sign_extend(value, 8 * size)
