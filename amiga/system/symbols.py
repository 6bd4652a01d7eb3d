"""Names and source lines for the addresses of what LoadSeg has loaded."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from amiga.media.hunks import Hunk, read_executable
from amiga.system.state import Loaded

parse = lru_cache(8)(read_executable)


class SourceLine(NamedTuple):
    """The code from this address on came from this line."""

    address: int
    file: str
    line: int


@dataclass(frozen=True)
class Segment:
    """A hunk in memory."""

    program: str
    index: int
    address: int
    hunk: Hunk

    @property
    def size(self) -> int:
        return self.hunk.size

    @property
    def kind(self) -> str:
        """One of "code", "data" and "bss"."""
        return self.hunk.kind.value


class SymbolTable:
    """Where two programs have the same name for something, the one loaded last wins."""

    def __init__(self, loaded: Sequence[Loaded]) -> None:
        self.loaded = loaded

    @cached_property
    def segments(self) -> list[Segment]:
        return [
            Segment(program.name, index, address, hunk)
            for program in self.loaded
            for index, (address, hunk) in enumerate(zip(program.addresses, parse(program.data).hunks, strict=False))
        ]

    @cached_property
    def symbols(self) -> dict[str, int]:
        return {name: s.address + offset for s in self.segments for name, offset in s.hunk.symbols.items()}

    @cached_property
    def lines(self) -> list[SourceLine]:
        """By address."""
        lines = (
            SourceLine(s.address + offset, file, line) for s in self.segments for offset, file, line in s.hunk.lines
        )
        return sorted(lines, key=attrgetter("address"))

    def segment_at(self, address: int) -> Segment | None:
        return next((s for s in self.segments if s.address <= address < s.address + s.size), None)

    def line_at(self, address: int) -> SourceLine | None:
        segment, index = self.segment_at(address), bisect_right(self.lines, address, key=attrgetter("address"))
        return self.lines[index - 1] if segment and index and self.lines[index - 1].address >= segment.address else None

    def name_at(self, address: int) -> str | None:
        """Such as "main+$1a", or "game, hunk 0+$1a" where there is no symbol."""
        if not (segment := self.segment_at(address)):
            return None
        offset = address - segment.address
        before = [(start, name) for name, start in segment.hunk.symbols.items() if start <= offset]
        start, name = max(before, default=(0, f"{segment.program}, hunk {segment.index}"))
        return name if before and start == offset else f"{name}+${offset - start:x}"
