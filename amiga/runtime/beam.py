"""When the beam reaches a place, provided that the program does not move it."""

from amiga.core.agnus.beam import PAL_LINES, field_lines
from amiga.core.clock import LONG_LINE, SHORT_LINE
from amiga.core.state import Board

FRAME_SLOTS = (PAL_LINES + 1) * SHORT_LINE
"""The longest field."""


def slot_of_line(m: Board, lines_on: int) -> int:
    """Where a line begins, counting from the current one."""
    long_lines = (lines_on + (m.agnus.beam.line_length == LONG_LINE)) // 2 if m.agnus.beam.ntsc else 0
    return m.bus.line_start + lines_on * SHORT_LINE + long_lines


def next_slot_at(m: Board, vpos: int, hpos: int) -> int:
    lines_on = vpos - m.agnus.beam.vpos
    if lines_on < 0 or slot_of_line(m, lines_on) + hpos <= m.now:
        lines_on += field_lines(m)
    return slot_of_line(m, lines_on) + hpos
