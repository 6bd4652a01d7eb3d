"""Symbols for a program that no DOS loads as it is: one that unpacks itself, or that a track loader brings."""

from collections.abc import Iterable
from itertools import pairwise

from amiga.media.program import Program
from amiga.runtime.memory import Memory
from amiga.system.symbols import Placed

_COMPARED_BYTES = 64
_SHORTEST_ANCHOR = 4
_ADDRESS_SPACE = 1 << 24


class SymbolFile:
    """With an `address` for the first hunk, the others are taken to follow it until memory shows where they are."""

    def __init__(self, program: Program, address: int | None = None) -> None:
        self.program, self._address = program, address
        self.placed: Placed | None = None
        executable = program.executable
        self.is_awaited = not executable.fixed
        """It has yet to be seen in memory. What `org` has fixed need not be: its hunks are only a loader."""
        if executable.fixed:
            self.placed = Placed(program.name, executable, (), program.data)
        elif address is not None:
            sizes = [hunk.size for hunk in executable.hunks]
            addresses = [address + sum(sizes[:n]) for n in range(len(sizes))]
            self.placed = Placed(program.name, executable, addresses, program.data)
        self.anchor = self._anchor() if address is None else None
        """Bytes to search memory for, and their offset in the first hunk."""

    @classmethod
    def fixed_at(cls, program: Program, addresses: list[int]) -> "SymbolFile":
        file = cls(program, addresses[0])
        file.placed, file.is_awaited = Placed(program.name, program.executable, addresses, program.data), False
        return file

    def _anchor(self) -> tuple[bytes, int] | None:
        """The longest stretch near the start that no relocation changes."""
        hunk = self.program.executable.hunks[0]
        end = min(len(hunk.data), _COMPARED_BYTES)
        relocated = sorted(offset for offsets in hunk.relocations.values() for offset in offsets if offset < end)
        stretches = ((hunk.data[before + 4 : after], before + 4) for before, after in pairwise([-4, *relocated, end]))
        longest = max(stretches, key=lambda stretch: len(stretch[0]))
        return longest if len(longest[0]) >= _SHORTEST_ANCHOR else None

    def look(self, memory: Memory, candidates: Iterable[int]) -> None:
        """See whether the first hunk lies at one of some addresses, ready to run."""
        executable = self.program.executable
        for first in candidates if self._address is None else [self._address]:
            addresses = self._follow_relocations(memory, first)
            if not all(
                address is None or (0 < address < _ADDRESS_SPACE and not (address & 1)) for address in addresses
            ):
                continue
            start = executable.hunks[0].relocated([address or 0 for address in addresses])[:_COMPARED_BYTES]
            start = start[: len(executable.hunks[0].data.rstrip(b"\0"))]
            if memory.read(first, len(start)) == start:
                self.placed = Placed(self.program.name, executable, addresses, self.program.data)
                self.is_awaited = False
                return

    def _follow_relocations(self, memory: Memory, first: int) -> list[int | None]:
        """Each relocated long word tells where the hunk lies that it points into."""
        hunks, known, waiting = self.program.executable.hunks, {0: first}, [0]
        for index in waiting:
            for target, (offset, *_) in hunks[index].relocations.items():
                if target not in known:
                    addend = int.from_bytes(hunks[index].data[offset : offset + 4])
                    known[target] = (memory.read_long(known[index] + offset) - addend) % (1 << 32)
                    waiting.append(target)
        return [known.get(index) for index in range(len(hunks))]
