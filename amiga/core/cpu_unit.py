"""The 68000 joined to the Amiga's bus: one of the core's two object files."""

from amiga.core import access, flat_bus
from amiga.core.access import Bus
from amiga.core.flat_bus import FlatBus
from m68k.cpu import bus, run
from m68k.cpu.state import Cpu
from m68k.jit import inline
from m68k.jit.primitives import container, unlikely


@inline
def _slow_cycle(cpu_bus: Bus, address: int, kind: int, value: int) -> int:
    if unlikely(cpu_bus.flat):
        return flat_bus.cycle(container(cpu_bus, FlatBus), address, kind, value)
    return access.slow_cycle(cpu_bus, address, kind, value)


@inline
def _reset_devices(cpu: Cpu) -> None:
    if container(cpu, Bus).flat:
        container(cpu, FlatBus).resets += 1
    else:
        access.reset_line(container(cpu, Bus))
        access.end_fetches(cpu)


ENTRIES = [run.advance, run.reset]
BINDINGS: dict[object, object] = {
    access.any_slow_cycle: _slow_cycle,
    bus.cycle: access.cycle,
    bus.is_direct: access.is_direct,
    bus.load: access.load,
    bus.store: access.store,
    bus.can_fetch: access.can_fetch,
    bus.fetch: access.fetch,
    bus.follow_jump: access.follow_jump,
    bus.must_return: access.must_return,
    bus.end_fetches: access.end_fetches,
    bus.reset_devices: _reset_devices,
}
"""What stands for the external functions of `m68k.cpu`, and for `access.any_slow_cycle`."""
