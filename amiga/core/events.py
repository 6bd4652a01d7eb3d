"""Things due at a later slot. Each source has one entry, and those due together fire in the order of their numbers."""

from amiga.core.state import EVENT_COUNT, NEVER, Machine
from m68k.jit import inline

NEW_LINE, FIELD_SHOWN, DELAYED_WRITE, DELAYED_INTERRUPT, PAUSE, FIRST_PERIPHERAL = range(6)
"""The peripherals number their events from `FIRST_PERIPHERAL` up to `EVENT_COUNT`."""
_NUMBER_BITS = EVENT_COUNT.bit_length()


@inline
def schedule(m: Machine, event: int, slot: int) -> None:
    """Fire the event at the start of `slot`, instead of when it was due. A slot already begun means the next one."""
    m.due[event] = slot
    m.next_event = min(m.next_event, slot)


@inline
def cancel(m: Machine, event: int) -> None:
    m.due[event] = NEVER


@inline
def earliest(m: Machine) -> tuple[int, int]:
    """The slot and the number of the next event."""
    key = NEVER << _NUMBER_BITS
    for event in range(EVENT_COUNT):
        key = min(key, m.due[event] << _NUMBER_BITS | event)
    return key >> _NUMBER_BITS, key & (1 << _NUMBER_BITS) - 1
