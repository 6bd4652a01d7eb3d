"""Things due at a later slot. Each source has one entry, and those due together fire in the order of their numbers."""

from amiga.core.state import NEVER, Board
from m68k.jit import inline
from m68k.jit.primitives import trailing_zeros

NEW_LINE, FIELD_SHOWN, DELAYED_WRITE, DELAYED_INTERRUPT, PAUSE, FIRST_PERIPHERAL = range(6)
"""The peripherals number their events from `FIRST_PERIPHERAL` up to `EVENT_COUNT`."""


@inline
def schedule(m: Board, event: int, slot: int) -> None:
    """Fire the event at the start of `slot`, instead of when it was due. A slot already begun means the next one."""
    m.due[event] = slot
    m.scheduled = m.scheduled | 1 << event if slot < NEVER else m.scheduled & ~(1 << event)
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
        waiting, earliest = waiting & waiting - 1, min(earliest, m.due[event])
    m.next_event = earliest
    return -1
