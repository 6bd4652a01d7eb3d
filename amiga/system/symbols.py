"""Names and source lines for the addresses of what has been loaded."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from amiga.media.hunks import Executable, Hunk, read_executable
from amiga.system.state import Loaded

parse = lru_cache(8)(read_executable)


class SourceLine(NamedTuple):
    """The code from this address on came from this line."""

    address: int
    file: str
    line: int


@dataclass(frozen=True)
class Segment:
    """A hunk in memory or, without an index, a part of a program that `org` has fixed."""

    program: str
    index: int | None
    address: int
    hunk: Hunk

    @property
    def size(self) -> int:
        return self.hunk.size

    @property
    def kind(self) -> str:
        """One of "code", "data" and "bss"."""
        return "code" if self.index is None else self.hunk.kind.value

    @cached_property
    def landmarks(self) -> list[tuple[int, str]]:
        """Its labels by offset, less the local ones."""
        return sorted((offset, name) for name, offset in self.hunk.symbols.items())


@dataclass(frozen=True, eq=False)
class Placed:
    """A program, and the address of each of its hunks whose place is known."""

    name: str
    executable: Executable
    addresses: Sequence[int | None]

    def segments(self) -> Iterator[Segment]:
        for index, (address, hunk) in enumerate(zip(self.addresses, self.executable.hunks, strict=False)):
            if address is not None:
                yield Segment(self.name, index, address, hunk)
        yield from (Segment(self.name, None, origin, hunk) for origin, hunk in self.executable.fixed.items())


class SymbolTable:
    """It never changes. Where two programs have the same name or address, the one that came last wins."""

    def __init__(self, loaded: Sequence[Loaded], added: Sequence[Placed] = ()) -> None:
        """`loaded` is what LoadSeg has placed, and `added` what the user has told of."""
        self.loaded, self._added = loaded, added

    @cached_property
    def programs(self) -> list[Placed]:
        return [*(Placed(one.name, parse(one.data), one.addresses) for one in self.loaded), *self._added]

    @cached_property
    def segments(self) -> list[Segment]:
        return [segment for program in self.programs for segment in program.segments()]

    @cached_property
    def symbols(self) -> dict[str, int]:
        """The labels, and after them the local ones, which are written "global.local"."""
        labels = [(s, s.hunk.symbols) for s in self.segments] + [(s, s.hunk.local_labels) for s in self.segments]
        return {name: s.address + offset for s, offsets in labels for name, offset in offsets.items()}

    @cached_property
    def constants(self) -> dict[str, int]:
        """The equates, and the offsets of `fields`."""
        return {name: value for program in self.programs for name, value in program.executable.constants.items()}

    @cached_property
    def fields(self) -> dict[str, int]:
        """The sizes of what `rs` has laid out."""
        return {name: size for program in self.programs for name, size in program.executable.fields.items()}

    @cached_property
    def checksums(self) -> dict[str, int]:
        """The CRC-32 that each source had when it was assembled, where that is known."""
        return {file: crc for program in self.programs for file, crc in program.executable.checksums.items()}

    @cached_property
    def lines(self) -> list[SourceLine]:
        """By address. Code out of a macro has the line of the outermost call."""
        return self._by_address("lines")

    @cached_property
    def macro_lines(self) -> list[SourceLine]:
        """The same for the lines in macros' bodies, the outermost first."""
        return self._by_address("macro_lines")

    def _by_address(self, kind: str) -> list[SourceLine]:
        lines = (
            SourceLine(s.address + offset, file, line)
            for s in self.segments
            for offset, file, line in attrgetter(kind)(s.hunk)
        )
        return sorted(lines, key=attrgetter("address"))

    def segment_at(self, address: int) -> Segment | None:
        return next((s for s in reversed(self.segments) if s.address <= address < s.address + s.size), None)

    def line_at(self, address: int) -> SourceLine | None:
        segment, index = self.segment_at(address), bisect_right(self.lines, address, key=attrgetter("address"))
        return self.lines[index - 1] if segment and index and self.lines[index - 1].address >= segment.address else None

    def macro_lines_at(self, address: int) -> list[SourceLine]:
        """For the start of an instruction."""
        first, last = (bisect_right(self.macro_lines, address + n, key=attrgetter("address")) for n in (-1, 0))
        return self.macro_lines[first:last]

    def name_at(self, address: int) -> str | None:
        """Such as "main+$1a", or "game, hunk 0+$1a" where there is no symbol."""
        if not (segment := self.segment_at(address)):
            return None
        offset = address - segment.address
        if not (index := bisect_right(segment.landmarks, offset, key=itemgetter(0))):
            part = f"org ${segment.address:x}" if segment.index is None else f"hunk {segment.index}"
            return f"{segment.program}, {part}+${offset:x}"
        start, name = segment.landmarks[index - 1]
        return name if start == offset else f"{name}+${offset - start:x}"
