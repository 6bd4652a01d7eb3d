"""Denise's state."""

from m68k.jit import Record, record


@record
class Denise(Record):
    bplcon0: int
