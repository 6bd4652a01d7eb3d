"""The CPU's fast path to memory, inlined into its instructions. All else goes through `bus.bus_cycle`."""

from typing import Annotated

from m68k.cpu.state import Cpu
from m68k.jit import Bytes, Ints, Record, external, record

PAGE_BITS = 16
PAGE_COUNT = 256
ADDRESS_MASK = 0xFFFFFF

# The low bits of a page entry. The rest, added to an address, gives its offset from the start of `Bus`.
PRIVATE, SHARED, INDIRECT = 0, 1, 2
"""Memory that the CPU has to itself; memory on the chip bus; anything else."""
PAGE_CLASS = 3

# The kind of a bus cycle. Zero is a word read of data.
WRITE, BYTE, PROGRAM, ACKNOWLEDGE = 1, 2, 4, 8


@record
class Bus(Record):
    cpu: Cpu
    limits: Annotated[Ints, 4]
    """By page class: a bus cycle that starts at or after this CPU clock takes the slow path."""
    line_start: int
    """The number, since power-on, of the current line's slot 0."""
    last_word: int
    """What the CPU last read or wrote."""
    watch_start: int
    watch_size: int
    """Offsets that DMA has yet to fetch from. A write there takes the slow path."""
    size: int
    """Bytes from the start of this record to the end of memory."""
    slots: Annotated[Bytes, 256]
    """The owner of each slot of the current line; zero is free."""
    read_pages: Annotated[Ints, PAGE_COUNT]
    write_pages: Annotated[Ints, PAGE_COUNT]


@external
def slow_cycle(bus: Bus, address: int, kind: int, value: int) -> int:
    """One whole bus cycle, from `cpu.clock` on, which it advances. A byte travels in the low eight bits."""
    raise NotImplementedError


@external
def reset_line(bus: Bus) -> None:
    """The RESET instruction pulls the line, at `cpu.clock`."""
