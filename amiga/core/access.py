"""The CPU's fast path to memory, inlined into its instructions. All else goes through `bus.bus_cycle`."""

from typing import Annotated

from m68k.cpu import bus as pins
from m68k.cpu.sizes import LONG, WORD
from m68k.cpu.state import Cpu
from m68k.jit import Bytes, Ints, Record, external, inline, record
from m68k.jit.primitives import below, bytes_from, container, load_long, load_word, store_long, store_word, unlikely

PAGE_BITS = 16
PAGE_COUNT = 256
ADDRESS_MASK = 0xFFFFFF

# The low bits of a page entry. The rest, added to an address, gives its offset from the start of `Bus`.
PRIVATE, SHARED, INDIRECT = 0, 1, 2
"""Memory that the CPU has to itself; memory on the chip bus; anything else."""
PAGE_CLASS = 3

# The kind of a bus cycle. Zero is a word read of data.
WRITE, BYTE, PROGRAM, ACKNOWLEDGE = pins.WRITE, pins.BYTE, pins.PROGRAM, pins.ACKNOWLEDGE


@record
class Bus(Record):
    cpu: Cpu
    limits: Annotated[Ints, 4]
    """By page class: a bus cycle that starts at or after this CPU clock takes the slow path."""
    line_start: int
    """The number, since power-on, of the current line's slot 0."""
    watch_start: int
    watch_size: int
    """Offsets that DMA has yet to fetch from. A write there takes the slow path."""
    size: int
    """Bytes from the start of this record to the end of memory."""
    flat: bool
    """This is a `flat_bus.FlatBus`, and no Amiga."""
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


@inline
def _page_entry(bus: Bus, address: int, kind: int) -> int:
    page = address >> PAGE_BITS & PAGE_COUNT - 1
    return bus.write_pages[page] if kind & WRITE else bus.read_pages[page]


@inline
def _offset(entry: int, address: int) -> int:
    return (entry & ~PAGE_CLASS) + (address & ADDRESS_MASK)


@inline
def _is_taken(bus: Bus, clock: int) -> bool:
    """Whether DMA has the data slot of a bus cycle that starts at `clock`."""
    return bus.slots[(clock >> 1) + 1 - bus.line_start] != 0


@inline
def is_direct(cpu: Cpu, address: int, size: int, kind: int) -> bool:
    bus = container(cpu, Bus)
    entry = _page_entry(bus, address, kind)
    second = WORD if size == LONG else 0
    last_cycle = cpu.clock + (pins.CYCLE if size == LONG else 0)
    if unlikely(last_cycle >= bus.limits[entry & PAGE_CLASS]):
        return False
    if size == LONG and unlikely(address + WORD & (1 << PAGE_BITS) - 1 == 0):
        return False
    if entry & SHARED and unlikely(_is_taken(bus, cpu.clock) | _is_taken(bus, last_cycle)):
        return False
    return not (
        kind & WRITE != 0
        and unlikely(below(_offset(entry, address) + second - bus.watch_start, bus.watch_size + second))
    )


@inline
def load(cpu: Cpu, address: int, size: int) -> int:
    bus = container(cpu, Bus)
    memory, offset = bytes_from(bus, bus.size), _offset(_page_entry(bus, address, 0), address)
    return load_long(memory, offset) if size == LONG else load_word(memory, offset) if size == WORD else memory[offset]


@inline
def store(cpu: Cpu, address: int, size: int, value: int) -> None:
    bus = container(cpu, Bus)
    memory, offset = bytes_from(bus, bus.size), _offset(_page_entry(bus, address, WRITE), address)
    if size == LONG:
        store_long(memory, offset, value)
    elif size == WORD:
        store_word(memory, offset, value)
    else:
        memory[offset] = value


@inline
def cycle(cpu: Cpu, address: int, kind: int, value: int) -> int:
    """A bus cycle that waits for a free slot or, if the line's map cannot settle it, takes the slow path."""
    bus, start, size = container(cpu, Bus), cpu.clock, 1 if kind & BYTE else WORD
    entry = _page_entry(bus, address, kind)
    if entry & SHARED:
        while cpu.clock < bus.limits[SHARED] and _is_taken(bus, cpu.clock):
            cpu.clock += 2
    if kind & ACKNOWLEDGE or not is_direct(cpu, address, size, kind):
        cpu.clock = start
        return slow_cycle(bus, address & ADDRESS_MASK, kind, value)
    cpu.clock += pins.CYCLE
    if kind & WRITE:
        store(cpu, address, size, value)
        return 0
    return load(cpu, address, size)
