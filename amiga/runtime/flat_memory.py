"""The allocation of a 68000 on its own: a flat bus, and the 16 MB that follow it."""

import ctypes
import mmap

from amiga.core.bus.fast_path import ADDRESS_MASK, PAGE_COUNT, PRIVATE
from amiga.core.bus.flat_bus import FlatBus

_FOR_EVER = 1 << 60


def create(logged: bool = True) -> tuple[FlatBus, memoryview]:
    """A flat bus and its memory, all zero. Unless it is `logged`, the CPU reaches memory by its fast path."""
    start = ctypes.sizeof(FlatBus)
    arena = mmap.mmap(-1, start + ADDRESS_MASK + 1)
    flat = FlatBus.from_buffer(arena)
    bus = flat.bus
    bus.flat, bus.size = True, len(arena)
    bus.limits[PRIVATE] = 0 if logged else _FOR_EVER
    for page in range(PAGE_COUNT):
        bus.read_pages[page] = bus.write_pages[page] = start | PRIVATE
    return flat, memoryview(arena)[start:]
