"""Streams between the core and the host. The record holds only counts, so it never shows when the host looked."""

from amiga.core.ports.state import Queue, QueueArray
from amiga.core.state import PERIPHERALS, Board
from m68k.jit import Words, inline
from m68k.jit.primitives import array_at


@inline
def front(queue: Queue, array: QueueArray) -> int:
    """The next word of a queue, or -1."""
    if queue.taken == queue.given or array.address == 0:
        return -1
    return array_at(Words, array.address, queue.given - array.first)[queue.taken - array.first]


@inline
def note_written(m: Board, before: int, after: int, ring_size: int) -> None:
    """Call the host each time that half a ring has filled."""
    if (before ^ after) & (ring_size // 2):
        m.requests |= PERIPHERALS
