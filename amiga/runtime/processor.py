"""The 68000's registers as a programmer knows them, for the host to read and write between instructions."""

from collections.abc import Callable, Iterator, Sequence
from typing import overload

from amiga.runtime.memory import Memory
from m68k.cpu.state import (
    A0,
    CARRY,
    EXTEND,
    NEGATIVE,
    OVERFLOW,
    RECENT_JUMPS,
    SP,
    SUPERVISOR,
    SYSTEM_BITS,
    ZERO,
    Cpu,
)
from m68k.cpu.status import get_sr, set_ccr

_LONG_MASK = 0xFFFFFFFF
_FLAGS = {"X": EXTEND, "N": NEGATIVE, "Z": ZERO, "V": OVERFLOW, "C": CARRY}


class Bank(Sequence[int]):
    """Eight registers. They read unsigned, and keep the low 32 bits of what is written."""

    def __init__(self, cpu: Cpu, first: int) -> None:
        self._registers, self._indices = cpu.r, range(first, first + 8)

    @overload
    def __getitem__(self, number: int) -> int: ...
    @overload
    def __getitem__(self, number: slice) -> list[int]: ...
    def __getitem__(self, number: int | slice) -> int | list[int]:
        return list(self)[number] if isinstance(number, slice) else self._registers[self._indices[number]]

    def __setitem__(self, number: int, value: int) -> None:
        self._registers[self._indices[number]] = int(value) & _LONG_MASK

    def __iter__(self) -> Iterator[int]:
        return map(self._registers.__getitem__, self._indices)

    def __len__(self) -> int:
        return len(self._indices)

    def __repr__(self) -> str:
        return f"[{', '.join(f'0x{value:08X}' for value in self)}]"


class Registers:
    """A view of a `Cpu`. `read_word` lets it fill the prefetch queue when `pc` is set."""

    __slots__ = ("_a", "_cpu", "_d", "_read_word")  # so that a misspelt register is an error

    def __init__(self, cpu: Cpu, read_word: Callable[[int], int]) -> None:
        self._cpu, self._read_word = cpu, read_word
        self._d, self._a = Bank(cpu, 0), Bank(cpu, A0)

    @property
    def d(self) -> Bank:
        return self._d

    @property
    def a(self) -> Bank:
        return self._a

    @property
    def pc(self) -> int:
        """The address of the next instruction. Setting it ends a STOP."""
        return self._cpu.pc & _LONG_MASK

    @pc.setter
    def pc(self, address: int) -> None:
        cpu, address = self._cpu, int(address) & _LONG_MASK
        if address & 1:
            raise ValueError(f"the PC cannot be odd: ${address:X}")
        cpu.pc, cpu.ir, cpu.irc = address, self._read_word(address), self._read_word(address + 2)
        cpu.stopped = False

    @property
    def sr(self) -> int:
        """The status register. Changing its S bit switches the stack in A7, as on the chip."""
        return get_sr(self._cpu)

    @sr.setter
    def sr(self, value: int) -> None:
        stacks = self.usp, self.ssp
        self._cpu.system = int(value) & SYSTEM_BITS
        set_ccr(self._cpu, int(value))
        self.usp, self.ssp = stacks

    def _stack(self, mode: int) -> int:
        return self._cpu.r[SP] if (self._cpu.system & SUPERVISOR) == mode else self._cpu.other_sp

    def _set_stack(self, mode: int, address: int) -> None:
        if (self._cpu.system & SUPERVISOR) == mode:
            self._a[7] = address
        else:
            self._cpu.other_sp = int(address) & _LONG_MASK

    @property
    def usp(self) -> int:
        return self._stack(0)

    @usp.setter
    def usp(self, address: int) -> None:
        self._set_stack(0, address)

    @property
    def ssp(self) -> int:
        return self._stack(SUPERVISOR)

    @ssp.setter
    def ssp(self, address: int) -> None:
        self._set_stack(SUPERVISOR, address)

    @property
    def clock(self) -> int:
        """CPU clocks since power-on."""
        return self._cpu.clock

    @property
    def stopped(self) -> bool:
        return self._cpu.stopped

    @property
    def halted(self) -> bool:
        return self._cpu.halted

    @property
    def recent_jumps(self) -> list[int]:
        """The addresses of the last JMP, JSR, BSR and return instructions, oldest first."""
        count = self._cpu.jumps
        return [self._cpu.jump_origins[jump % RECENT_JUMPS] for jump in range(max(0, count - RECENT_JUMPS), count)]

    def __repr__(self) -> str:
        flags = "".join(name if self.sr & bit else "-" for name, bit in _FLAGS.items())
        state = " halted" if self.halted else " stopped" if self.stopped else ""
        banks = (
            f"{name} {' '.join(f'{value:08X}' for value in bank)}" for name, bank in (("D", self.d), ("A", self.a))
        )
        head = f"PC {self.pc:08X}  SR {self.sr:04X} {flags}  USP {self.usp:08X}  SSP {self.ssp:08X}{state}"
        return "\n".join([head, *banks])


class Processor(Registers):
    """`pc`, `sr`, `usp`, `ssp`, `d[n]` and `a[n]`, all unsigned and all writable."""

    __slots__ = ()

    def __init__(self, cpu: Cpu, memory: Memory) -> None:
        super().__init__(cpu, memory.read_word)
