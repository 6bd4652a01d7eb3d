"""Views of memory and of the CPU that change nothing themselves, but hand each write on as an `Edit`."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from amiga.runtime.arena import Arena
from amiga.runtime.memory import Address, Memory
from amiga.runtime.processor import Bank, Processor
from m68k.cpu.state import A0, Cpu


class Edit(NamedTuple):
    """A change from outside, other than through a device."""

    target: Literal["memory", "custom", "register", "dos_host", "halt"]
    where: Any
    """An address, a custom register's offset, or a CPU register's name or index into `Cpu.r`."""
    value: Any


Apply = Callable[[Edit], None]


class EditedMemory(Memory):
    def __init__(self, arena: Arena, symbols: Callable[[], Mapping[str, int]], apply: Apply) -> None:
        super().__init__(arena.state, arena.data.data, symbols)
        self._apply = apply

    def address(self, where: Address) -> int:
        try:
            return self._symbols()[where] if isinstance(where, str) else where
        except KeyError:
            advice = "" if self._symbols() else ": none are loaded yet, so call run_to_entry() first"
            raise KeyError(f"there is no symbol {where}{advice}") from None

    def write(self, where: Address, data: bytes) -> None:
        self._apply(Edit("memory", self.address(where), bytes(memoryview(data))))


class _EditedBank(Bank):
    def __init__(self, cpu: Cpu, first: int, apply: Apply) -> None:
        super().__init__(cpu, first)
        self._apply = apply

    def __setitem__(self, number: int, value: int) -> None:
        self._apply(Edit("register", self._indices[number], int(value)))


class EditedProcessor(Processor):
    __slots__ = ("_apply",)

    def __init__(self, cpu: Cpu, memory: Memory, apply: Apply) -> None:
        super().__init__(cpu, memory)
        self._d, self._a, self._apply = _EditedBank(cpu, 0, apply), _EditedBank(cpu, A0, apply), apply

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("pc", "sr", "usp", "ssp"):
            self._apply(Edit("register", name, int(value)))
        else:
            super().__setattr__(name, value)
