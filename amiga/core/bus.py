"""The CPU's slow path."""

from amiga.core.access import Bus
from m68k.jit import compiled


@compiled
def bus_cycle(bus: Bus, address: int, kind: int, value: int) -> int:
    bus.cpu.clock += 4
    return 0
