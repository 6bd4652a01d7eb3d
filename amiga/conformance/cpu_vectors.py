"""Runs the SingleStepTests/m68000 vectors on the machine code that the Amiga's CPU runs.

Each case runs twice: on a bus that logs every cycle, and by the fast path to memory. Both must give the case's
registers, prefetch queue, memory and clocks, and the log must be its list of transactions, each at its time.
"""

import gzip
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from amiga.core.bus.fast_path import ADDRESS_MASK, BYTE, PROGRAM, WRITE
from amiga.errors import UnusableFileError
from amiga.runtime import build, flat_memory
from amiga.runtime.processor import Registers
from m68k.cpu import cycles, run

_SUFFIXES = (".json.bin", ".json.bin.gz")
_MAGIC = 0x1A3F5D71
_LARGEST_FILE = 64 << 20
_BLOCK_HEAD = 8
_PAIR, _STATE = struct.Struct("<2I"), struct.Struct("<22I")
_MEMORY_WORD, _IDLE, _TRANSACTION = struct.Struct("<IH"), struct.Struct("<BI"), struct.Struct("<B6I")
_REGISTER_NAMES = (*(f"d{n}" for n in range(8)), *(f"a{n}" for n in range(7)), "usp", "ssp", "sr", "pc", "ir", "irc")
_GENERAL_REGISTERS = 15
_QUEUE_BYTES = 4
"""A vector's PC is that of the next prefetch."""

_WRITE, _READ, _FAILED_READ, _FAILED_WRITE = 1, 2, 4, 5


class State(NamedTuple):
    registers: tuple[int, ...]
    memory: dict[int, int]


Transaction = tuple[int, int, int, int, int, int, int]
"""The clock, kind, function code, even address, data, and the upper and lower data strobes."""


class Case(NamedTuple):
    name: str
    before: State
    after: State
    clocks: int
    transactions: list[Transaction]


class FileResult(NamedTuple):
    name: str
    cases: int
    failures: list[str]
    """A line for each case that failed, with its first difference."""


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, layout: struct.Struct, skip: int = 0) -> tuple[int, ...]:
        self._at += skip + layout.size
        return layout.unpack_from(self._data, self._at - layout.size)

    def _bytes(self, size: int) -> bytes:
        self._at += size
        return self._data[self._at - size : self._at]

    def _state(self) -> State:
        *registers, count = self.take(_STATE, _BLOCK_HEAD)
        return State(tuple(registers), dict(_MEMORY_WORD.iter_unpack(self._bytes(count * _MEMORY_WORD.size))))

    def case(self) -> Case:
        _, length = self.take(_PAIR, _BLOCK_HEAD + 4)
        name, before, after = self._bytes(length).decode(), self._state(), self._state()
        total, count = self.take(_PAIR, _BLOCK_HEAD)
        clock, transactions = 0, []
        for _ in range(count):
            if self._data[self._at]:
                kind, clocks, function, address, data, upper, lower = self.take(_TRANSACTION)
                reaches_memory = kind < _FAILED_READ
                transactions.append((clock, kind, function, address, data * reaches_memory, upper, lower))
            else:
                _, clocks = self.take(_IDLE)
            clock += clocks
        return Case(name, before, after, total, transactions)


def read_cases(path: Path) -> list[Case]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            reader = _Reader(file.read(_LARGEST_FILE))
        magic, count = reader.take(_PAIR)
        if magic == _MAGIC:
            return [reader.case() for _ in range(count)]
    except OSError as error:
        raise UnusableFileError(f"{path}: {error.strerror or error}") from None
    except (EOFError, IndexError, UnicodeDecodeError, struct.error, zlib.error):
        raise UnusableFileError(f"{path}: truncated or damaged") from None
    raise UnusableFileError(f"{path}: not a file of SingleStepTests/m68000 vectors")


class _Bench:
    def __init__(self, logged: bool) -> None:
        self._logged = logged
        self._flat, memory = flat_memory.create(logged)
        self._words = memory.cast("H")
        self._cpu = self._flat.bus.cpu
        self._blank = bytes(self._cpu)
        self._cpu_bytes = memoryview(self._cpu).cast("B")
        self._view = Registers(self._cpu, lambda address: 0)
        self._advance = build.library().function(run.advance)

    def _set_up(self, case: Case) -> None:
        cpu, view, state = self._cpu, self._view, case.before
        self._cpu_bytes[:] = self._blank
        self._flat.cycles = 0
        usp, ssp, view.sr, pc, cpu.ir, cpu.irc = state.registers[_GENERAL_REGISTERS:]
        view.usp, view.ssp, cpu.pc = usp, ssp, (pc - _QUEUE_BYTES) & ~1
        cpu.r[:_GENERAL_REGISTERS] = state.registers[:_GENERAL_REGISTERS]  # type: ignore[index, assignment]
        for address, word in (dict.fromkeys(case.after.memory, 0) | state.memory).items():
            self._words[(address & ADDRESS_MASK) >> 1] = _swapped(word)

    def _registers(self) -> tuple[int, ...]:
        cpu, view = self._cpu, self._view
        pc = (view.pc + (0 if cpu.stopped else _QUEUE_BYTES)) & 0xFFFFFFFF
        return (*cpu.r[:_GENERAL_REGISTERS], view.usp, view.ssp, view.sr, pc, cpu.ir, cpu.irc)  # type: ignore[index, misc]

    def _transactions(self) -> list[Transaction]:
        found = []
        for entry in self._flat.log[: self._flat.cycles]:  # type: ignore[index, attr-defined]
            kind, address = entry.kind, entry.address
            function = cycles.SUPERVISOR_SPACE * entry.supervisor + (2 if kind & PROGRAM else 1)
            upper, lower = (1 - (address & 1), address & 1) if kind & BYTE else (1, 1)
            data = entry.value if lower else entry.value << 8
            found.append((entry.clock, _WRITE if kind & WRITE else _READ, function, address & ~1, data, upper, lower))
        if (fault := self._cpu.fault).access:
            kind = _FAILED_READ if fault.access & cycles.READ_ACCESS else _FAILED_WRITE
            found.append((fault.clock, kind, fault.access & 7, fault.address & ADDRESS_MASK & ~1, 0, 1, 1))
        return sorted(found)

    def difference(self, case: Case) -> str | None:
        self._set_up(case)
        self._advance(self._cpu)
        if (registers := self._registers()) != case.after.registers:
            rows = zip(_REGISTER_NAMES, registers, case.after.registers, strict=True)
            return ", ".join(f"{name} is ${got:X}, not ${wanted:X}" for name, got, wanted in rows if got != wanted)
        for address, wanted in case.after.memory.items():
            if (got := _swapped(self._words[(address & ADDRESS_MASK) >> 1])) != wanted:
                return f"the word at ${address:06X} is ${got:04X}, not ${wanted:04X}"
        if self._cpu.clock != case.clocks:
            return f"it took {self._cpu.clock} clocks, not {case.clocks}"
        if self._logged and (transactions := self._transactions()) != case.transactions:
            return f"the bus did {transactions}, not {case.transactions}"
        return None


def _swapped(word: int) -> int:
    return (word >> 8) | ((word & 0xFF) << 8)


def vector_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise UnusableFileError(f"{folder}: not a folder")
    files = sorted(path for path in folder.iterdir() if path.name.endswith(_SUFFIXES))
    if not files:
        raise UnusableFileError(f"{folder}: holds no {' or '.join(_SUFFIXES)} files")
    return files


def run_file(path: Path) -> FileResult:
    cases, logged, direct = read_cases(path), _Bench(logged=True), _Bench(logged=False)
    differences = ((case.name, logged.difference(case) or direct.difference(case)) for case in cases)
    failures = [f"{name}: {difference}" for name, difference in differences if difference]
    return FileResult(path.name.partition(_SUFFIXES[0])[0], len(cases), failures)
