"""The host's view of the Amiga's CPU."""

from amiga.runtime.memory import Memory
from m68k.cpu.state import Cpu
from m68k.cpu.view import Bank as Bank
from m68k.cpu.view import Registers as Registers


class Processor(Registers):
    """`pc`, `sr`, `usp`, `ssp`, `d[n]` and `a[n]`, all unsigned and all writable."""

    __slots__ = ()

    def __init__(self, cpu: Cpu, memory: Memory) -> None:
        super().__init__(cpu, memory.read_word)
