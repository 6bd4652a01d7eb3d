"""The hardware with its devices and the host's half of the ROM: all that a run depends on."""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from amiga.core.hardware import Configuration, Hardware
from amiga.core.memory import Memory
from amiga.core.processor import Processor
from amiga.core.state import CPU_HALTED, HOST_CALL, Machine
from amiga.devices import Devices, DeviceSnapshot
from amiga.media.disk import Disk
from amiga.system.guest import Halt

if TYPE_CHECKING:
    from amiga.system.host import System

_HOSTS_OWN = slice(Machine.control.offset, ctypes.sizeof(Machine))
"""The end of the machine's record, which a snapshot leaves as it is."""


@dataclass(frozen=True)
class Snapshot:
    """A computer at one moment, less its ROMs."""

    arena: NDArray[np.uint8]
    devices: DeviceSnapshot
    system: Mapping[str, Any] | None
    halt: Halt | None


class Computer:
    def __init__(
        self,
        configuration: Configuration,
        rom: bytes,
        ext_rom: bytes | None = None,
        system: "System | None" = None,
        checked: bool = False,
    ) -> None:
        """A computer just switched on. `system` serves the built-in ROM, and is None for any other."""
        self.rom, self.ext_rom, self.system = rom, ext_rom, system
        self.hardware = hardware = Hardware(configuration, ext_rom is not None, checked)
        self.state = hardware.state
        self.state.map.host_port = system is not None
        hardware.load_roms(rom, ext_rom)
        self.memory = Memory(self.state, hardware.arena.data, lambda: self.symbols)
        self.cpu = Processor(self.state.bus.cpu, self.memory)
        self.devices = Devices(self.state, hardware.core.library)
        self.halt: Halt | None = None
        """Why the computer can run no further."""
        hardware.core.power_on(self.state)

    @property
    def frame(self) -> int:
        return self.state.frame

    @property
    def symbols(self) -> Mapping[str, int]:
        return self.system.symbols if self.system else {}

    def disk(self, unit: int) -> Disk | None:
        return self.devices.drives[unit].disk

    def advance(self) -> int:
        """Run until the core next wants the host, and serve it. Returns the core's requests."""
        self.hardware.core.run(self.state)
        requests = self.state.requests
        self.devices.service()
        self.state.requests = 0
        if requests & HOST_CALL and self.system:
            self.halt = self.system.call(self.state.host_call, self)
        if requests & CPU_HALTED:
            address = self.state.bus.cpu.instruction_pc & 0xFFFFFF
            self.halt = Halt("crash", f"the 68000 halted on a double fault at ${address:06X}")
        return requests

    def snapshot(self) -> Snapshot:
        arena = self.hardware.arena[: self.state.map.rom.offset].copy()
        return Snapshot(arena, self.devices.snapshot(), self.system.to_state() if self.system else None, self.halt)

    def restore(self, snapshot: Snapshot) -> None:
        arena = self.hardware.arena
        kept = arena[_HOSTS_OWN].copy()
        arena[: len(snapshot.arena)] = snapshot.arena
        arena[_HOSTS_OWN] = kept
        self.devices.restore(snapshot.devices)
        if self.system and snapshot.system:
            self.system.restore(snapshot.system)
        self.halt = snapshot.halt
