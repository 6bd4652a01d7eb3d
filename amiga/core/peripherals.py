"""What the bus and Agnus see of Paula, the CIAs and the devices behind them."""

from typing import Any

from amiga.core import memory_map
from amiga.core.state import Machine
from m68k.jit import compiled

EVENTS: dict[int, tuple[Any, ...]] = {}
"""Event number to `(handler, *constants)`; called as `handler(m, *constants)`."""
READERS: dict[int, tuple[Any, ...]] = {}
"""Custom register to `(reader, *constants)`; called as `reader(m, *constants)`."""
WRITERS: dict[int, tuple[Any, ...]] = {}
"""Custom register to `(writer, *constants)`; called as `writer(m, value, *constants)`."""
ENTRIES: list[Any] = []
"""Compiled functions that the host calls."""


@compiled
def reset(m: Machine) -> None:
    """Power-on, or the reset line."""
    memory_map.set_overlay(m, True)


@compiled
def start_line(m: Machine) -> None:
    """Slot 0 of every line, after the beam has moved to it."""


@compiled
def dma_changed(m: Machine, before: int) -> None:
    """`m.dma` has changed from `before`."""


@compiled
def cia_cycle(m: Machine, address: int, writing: bool, value: int) -> int:
    """The data transfer of a CIA access, at slot `m.now`, with the whole word of the data bus."""
    if writing and address == 0xBFE001:
        memory_map.set_overlay(m, value & 1 != 0)
    return 0xFFFF
