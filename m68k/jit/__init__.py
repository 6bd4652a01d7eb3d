"""The vocabulary of compiled code. Importing it does not import numba.

Compiled code is ordinary annotated Python in which every integer is a wrapping 64-bit value, state lives in
`Record`s, and nothing allocates or raises. `m68k.jit.compiler` turns it into an object file.
"""

from m68k.jit.functions import Switch, compiled, external, inline, outlined
from m68k.jit.records import Array, Bytes, Ints, Longs, Record, Words, record, table

__all__ = [
    "Array",
    "Bytes",
    "Ints",
    "Longs",
    "Record",
    "Switch",
    "Words",
    "compiled",
    "external",
    "inline",
    "outlined",
    "record",
    "table",
]
