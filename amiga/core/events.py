"""Things due at a later slot. Each source has one entry, and those due together fire in the order of their numbers."""

from amiga.core.state import EVENT_COUNT, NEVER, Machine
from m68k.jit import inline

NEW_LINE, FIELD_SHOWN, DELAYED_WRITE, DELAYED_INTERRUPT, PAUSE, FIRST_PERIPHERAL = range(6)
"""The peripherals number their events from `FIRST_PERIPHERAL` up to `EVENT_COUNT`."""


@inline
def schedule(m: Machine, event: int, slot: int) -> None:
    """Fire the event at the start of `slot`, instead of when it was due. A slot already begun means the next one."""
    m.due[event] = slot
    m.next_event = min(m.next_event, slot)


@inline
def cancel(m: Machine, event: int) -> None:
    m.due[event] = NEVER


@inline
def earliest(m: Machine) -> int:
    slot = NEVER
    for event in range(EVENT_COUNT):
        slot = min(slot, m.due[event])
    return slot
