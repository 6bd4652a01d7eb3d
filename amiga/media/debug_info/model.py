"""Debugging information, whatever its format. Addresses are those of link time; `sections` maps them to hunks."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from amiga.media.debug_info.types import CType
from amiga.media.elf import AttachedElf, ElfSection

EVERYWHERE = range(1 << 32)

Recipe = Sequence[tuple[str, Sequence[Any]]]
"""A DWARF expression: each operation's name less "DW_OP_", and its operands. Registers are D0 to D7, then A0 to A7."""
Locations = list[tuple[range, Recipe]]
"""The recipe that holds in each stretch of code."""


class LineRow(NamedTuple):
    """The code from this address on came from this line, or from none if it is zero."""

    address: int
    file: str
    line: int
    is_statement: bool = True


@dataclass(eq=False)
class Declaration:
    name: str
    type: CType
    locations: Locations
    is_parameter: bool = False


@dataclass(eq=False)
class CodeScope:
    """A file, a function, a copy of one that has been inlined, or a block."""

    name: str = ""
    """A function's."""
    ranges: list[range] = field(default_factory=list)
    entry: int = 0
    parent: "CodeScope | None" = field(default=None, repr=False)
    call_site: tuple[str, int] | None = None
    """The file and the line into which it has been inlined."""
    frame_base: Locations = field(default_factory=list)
    variables: list[Declaration] = field(default_factory=list)
    children: "list[CodeScope]" = field(default_factory=list)
    types: dict[str, CType] = field(default_factory=dict)
    """A file's, by names such as "UWORD" and "struct Bob"."""

    def holds(self, address: int) -> bool:
        return any(address in stretch for stretch in self.ranges)

    def descendants(self) -> "Iterator[CodeScope]":
        waiting = self.children[::-1]
        while waiting:
            yield (scope := waiting.pop())
            waiting += reversed(scope.children)


class DebugInfo(ABC):
    """Each part is read when it is first asked for. What is damaged is left out."""

    sections: list[ElfSection]
    elf: AttachedElf | None = None

    @property
    @abstractmethod
    def rows(self) -> list[LineRow]:
        """In the order of their addresses."""

    @property
    @abstractmethod
    def units(self) -> list[CodeScope]:
        """The files that were compiled."""

    @abstractmethod
    def frame_rule(self, address: int) -> tuple[int, int] | None:
        """The register and the offset whose sum is the caller's A7, which DWARF calls the CFA."""

    @cached_property
    def functions(self) -> dict[str, list[CodeScope]]:
        """All copies of each."""
        found: dict[str, list[CodeScope]] = {}
        for scope in (scope for unit in self.units for scope in unit.descendants() if scope.name and scope.ranges):
            found.setdefault(scope.name, []).append(scope)
        return found

    @cached_property
    def globals(self) -> dict[str, Declaration]:
        """Static ones too. One that has a place wins over one that has been optimised out."""
        declared = [variable for unit in self.units for variable in unit.variables]
        return {variable.name: variable for variable in sorted(declared, key=lambda one: bool(one.locations))}

    @cached_property
    def types(self) -> dict[str, CType]:
        """A complete one wins over one that is only declared."""
        named = [item for unit in self.units for item in unit.types.items()]
        return dict(sorted(named, key=lambda item: item[1].size > 0))

    @cached_property
    def enumerators(self) -> dict[str, int]:
        plain = (found.plain for unit in self.units for found in unit.types.values())
        return {name: value for found in plain for name, value in found.enumerators.items()}

    @cached_property
    def variable_names(self) -> set[str]:
        """In any scope."""
        scopes = (scope for unit in self.units for scope in (unit, *unit.descendants()))
        return {variable.name for scope in scopes for variable in scope.variables}

    @cached_property
    def _outermost(self) -> list[tuple[int, CodeScope]]:
        functions = (scope for unit in self.units for scope in unit.children)
        return sorted(((stretch.start, scope) for scope in functions for stretch in scope.ranges), key=itemgetter(0))

    def scopes_at(self, address: int) -> list[CodeScope]:
        """From the function inwards."""
        index, found = bisect_right(self._outermost, address, key=itemgetter(0)), list[CodeScope]()
        candidates = [self._outermost[index - 1][1]] if index else []
        while scope := next((scope for scope in candidates if scope.holds(address)), None):
            found.append(scope)
            candidates = scope.children
        return found

    def ready(self, function: CodeScope) -> int:
        """Where its parameters are in place: at its entry, unless a prologue has yet to copy some to their homes."""
        homes = [one.locations for one in function.variables if one.is_parameter and one.locations]
        if function.call_site or any(home[0][0] != EVERYWHERE for home in homes):
            return function.entry
        if all(name == "fbreg" and operands[0] >= 0 for home in homes for name, operands in home[0][1][:1]):
            return function.entry
        return self.body(function)

    def body(self, function: CodeScope) -> int:
        """The end of its prologue, which is where its second row begins."""
        first = bisect_right(self.rows, function.entry - 1, key=itemgetter(0))
        starts = [row.address for row in self.rows[first : first + 4] if row.line and function.holds(row.address)]
        return starts[1] if len(starts) > 1 and not function.call_site else function.entry
