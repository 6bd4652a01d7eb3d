"""A 68000 on its own, with 16 MB of memory that never waits and a log of its bus cycles.

It runs the same machine code as the Amiga's CPU, so that test vectors exercise that code.
"""

from typing import Annotated

from amiga.core.bus.fast_path import ACKNOWLEDGE, BYTE, WRITE, Bus, load, store
from m68k.cpu.bus import CYCLE
from m68k.cpu.sizes import WORD
from m68k.cpu.state import SUPERVISOR
from m68k.jit import Array, Record, outlined, record

LOG_LENGTH = 64
SPURIOUS_INTERRUPT = 24
"""The vector before the seven autovectors."""


@record
class Cycle(Record):
    clock: int
    kind: int
    supervisor: bool
    address: int
    value: int


@record
class FlatBus(Record):
    bus: Bus
    cycles: int
    log: Annotated[Array[Cycle], LOG_LENGTH]
    """A ring, of which `cycles` counts the entries."""


@outlined
def cycle(flat: FlatBus, address: int, kind: int, value: int) -> int:
    cpu, size = flat.bus.cpu, 1 if kind & BYTE else WORD
    if kind & ACKNOWLEDGE:
        value = SPURIOUS_INTERRUPT + ((address >> 1) & 7)
    elif kind & WRITE:
        store(cpu, address, size, value)
    else:
        value = load(cpu, address, size)
    entry = flat.log[flat.cycles & (LOG_LENGTH - 1)]
    entry.clock, entry.kind, entry.address, entry.value = cpu.clock, kind, address, value
    entry.supervisor = (cpu.system & SUPERVISOR) != 0
    flat.cycles += 1
    cpu.clock += CYCLE
    return value
