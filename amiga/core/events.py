"""Things due at a later slot. Each source has one entry, and those due together fire in the order of their numbers."""

from amiga.core.clock import NEVER
from amiga.core.state import Board
from m68k.jit import inline
from m68k.jit.primitives import trailing_zeros

NEW_LINE, FIELD_SHOWN, DELAYED_WRITE, DELAYED_INTERRUPT, PAUSE, COPPER_RESTART = range(6)
CIA_TOD, CIA_TOD_B, CIA_TICK, CIA_TICK_B, KEYBOARD, DRIVE = range(6, 12)
DISK_CELL, DISK_SLOT, AUDIO_SLOT, AUDIO_STEP, MIXER, SERIAL_OUT, SERIAL_IN = range(12, 19)

NUMBERS = {name: number for name, number in globals().items() if number in range(SERIAL_IN + 1)}
"""Saved states go by these names."""


@inline
def schedule(m: Board, event: int, slot: int) -> None:
    """Fire the event at the start of `slot`, instead of when it was due. A slot already begun means the next one."""
    m.due[event] = slot
    m.scheduled = m.scheduled | (1 << event) if slot < NEVER else m.scheduled & ~(1 << event)
    m.next_event = min(m.next_event, slot)


@inline
def cancel(m: Board, event: int) -> None:
    schedule(m, event, NEVER)


@inline
def take_due(m: Board) -> int:
    """Cancel the first event that is due and return its number. With none due, renew `next_event` and return -1."""
    waiting, earliest = m.scheduled, NEVER
    while waiting:
        event = trailing_zeros(waiting)
        if m.due[event] <= m.now:
            cancel(m, event)
            return event
        waiting, earliest = waiting & (waiting - 1), min(earliest, m.due[event])
    m.next_event = earliest
    return -1
