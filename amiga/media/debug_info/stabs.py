"""The stabs that gcc for AmigaOS leaves in a debug block: a.out's magic number, two sizes, the symbols and their names.

Addresses of code are offsets in the first hunk. Those of static variables are offsets in a hunk that is not named.
"""

import posixpath
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from amiga.media.debug_info.model import EVERYWHERE, CodeScope, DebugInfo, Declaration, LineRow, Locations, Recipe
from amiga.media.debug_info.stab_types import StabTypes
from amiga.media.debug_info.types import CType
from amiga.media.elf import ElfSection
from amiga.media.hunks import Executable

_HUNK_SPACING = 1 << 24
"""Each hunk is given a link address of its own."""
_HEADER, _ENTRY = 12, struct.Struct(">IBxHI")
_A5, _A7 = 13, 15
_FRAME_MAKERS = (b"\x4e\x55", b"\x48\x55\x2a\x4f")  # link a5, or pea (a5) and move.l sp,a5
_SAVED = 8
"""The bytes between the frame pointer and the caller's A7."""
_DESCRIPTION = re.compile(r"([^:]*):(Tt|[A-Za-z]?)(.*)", re.DOTALL)


class StabKind(IntEnum):
    """The N_ codes of stab.def."""

    GSYM = 0x20
    FUN = 0x24
    STSYM = 0x26
    LCSYM = 0x28
    RSYM = 0x40
    SLINE = 0x44
    SO = 0x64
    LSYM = 0x80
    SOL = 0x84
    PSYM = 0xA0
    LBRAC = 0xC0
    RBRAC = 0xE0


_SYMBOLS = [StabKind[name] for name in ("GSYM", "FUN", "STSYM", "LCSYM", "RSYM", "LSYM", "PSYM")]


class Stab(NamedTuple):
    kind: int
    line: int
    value: int
    text: str


def _stabs(block: bytes) -> Iterator[Stab]:
    """A long text goes on in the next entry after a backslash."""
    end = _HEADER + int.from_bytes(block[4:8])
    table, begun = block[_HEADER:end], ""
    for name, kind, line, value in _ENTRY.iter_unpack(table[: len(table) - len(table) % _ENTRY.size]):
        text = begun + (block[end + name : block.find(b"\0", end + name)].decode("latin-1") if name else "")
        begun = text[:-1] if text.endswith("\\") and kind in _SYMBOLS else ""
        if not begun:
            yield Stab(kind, line, value, text)


def _units(block: bytes) -> Iterator[list[Stab]]:
    """Each begins with the name of its file, after that of its folder if it has one."""
    unit: list[Stab] = []
    for stab in _stabs(block):
        if stab.kind == StabKind.SO and stab.text and unit and unit[-1].kind != StabKind.SO:
            yield unit
            unit = []
        unit.append(stab)
        if stab.kind == StabKind.SO and not stab.text:
            yield unit
            unit = []
    yield unit


def _rows(unit: list[Stab]) -> Iterator[LineRow]:
    folder = file = ""
    function = 0
    for kind, line, value, text in unit:
        path = text.replace("\\", "/")
        if kind == StabKind.SO and path.endswith("/"):
            folder = path
        elif kind in (StabKind.SO, StabKind.SOL) and path:
            file = posixpath.normpath(path if ":" in path else posixpath.join(folder, path))
        elif kind == StabKind.SLINE:
            yield LineRow(value, file, line)
        elif kind == StabKind.FUN and text:
            function = value
        elif kind in (StabKind.FUN, StabKind.SO):  # without a name, each tells of an end
            yield LineRow(value + function * (kind == StabKind.FUN), "", 0)


class _StabsReader:
    """A block's variables come before the bracket that opens it."""

    def __init__(self, executable: Executable, unit: list[Stab]) -> None:
        self._hunks, self._types = executable.hunks, StabTypes()
        self.scope = self._current = self._function = CodeScope()
        self._pending: list[Declaration] = []
        lines = [stab.value for stab in unit if stab.kind == StabKind.SLINE]
        self._code = range(min(lines, default=0), _next_symbol(executable, max(lines, default=0)))
        for stab in unit:
            with suppress(ValueError, LookupError, RecursionError):
                self._read(stab)
        self._close_function()
        for function, following in pairwise([*self.scope.children, CodeScope(entry=self._code.stop)]):
            function.ranges = function.ranges or [range(function.entry, following.entry)]
        for declared in self._types.declared:
            if not declared.size and (whole := self.scope.types.get(declared.name, declared)) is not declared:
                declared.kind, declared.target = "alias", whole

    def _read(self, stab: Stab) -> None:
        if stab.kind == StabKind.LBRAC:
            block = CodeScope(entry=stab.value, parent=self._current, variables=self._pending)
            self._current.children.append(block)
            self._current, self._pending = block, []
        elif stab.kind == StabKind.RBRAC and self._current.parent and self._current is not self._function:
            self._current.ranges, self._current = [range(self._current.entry, stab.value)], self._current.parent
        elif stab.kind == StabKind.FUN and not stab.text:
            self._function.ranges = [range(self._function.entry, self._function.entry + stab.value)]
            self._close_function()
        elif stab.kind in _SYMBOLS and (parts := _DESCRIPTION.fullmatch(stab.text)) and parts[2] != "c":
            self._symbol(parts[1], parts[2], self._types.parse(parts[3]), stab.value)

    def _close_function(self) -> None:
        self._function.variables += self._pending
        self._current = self._function = self.scope
        self._pending = []

    def _symbol(self, name: str, letter: str, found: CType, value: int) -> None:
        if letter in ("t", "T", "Tt"):
            if name.strip():
                found.name = f"{self._types.keyword} {name}" if letter == "T" else found.name or name
            self.scope.types[name if letter == "t" else found.name or f"<{len(self.scope.types)}>"] = found
        elif letter in ("F", "f"):
            self._close_function()
            self._current = self._function = CodeScope(name, entry=value, parent=self.scope)
            self._function.frame_base = [(EVERYWHERE, [("call_frame_cfa", [])])]
            self.scope.children.append(self._function)
        elif letter in ("G", "S"):
            self.scope.variables.append(
                Declaration(name, found, self._static(name, found, None if letter == "G" else value))
            )
        elif letter in ("p", "P", "R"):
            home = self._in_frame(value) if letter == "p" else _everywhere([("reg", [value])])
            self._function.variables.append(Declaration(name, found, home, is_parameter=True))
        elif letter in ("", "r", "V"):
            home = self._static("", found, value) if letter == "V" else self._in_frame(value)
            self._local(Declaration(name, found, _everywhere([("reg", [value])]) if letter == "r" else home))

    def _local(self, variable: Declaration) -> None:
        """A parameter is named a second time if the prologue moves it."""
        parameters = {one.name: one for one in self._function.variables if not self._function.children}
        if moved := parameters.get(variable.name):
            moved.type, moved.locations = variable.type, variable.locations
        else:
            self._pending.append(variable)

    def _in_frame(self, value: int) -> Locations:
        """Without a frame pointer, stabs do not say what the offset is from."""
        if not self._hunks[0].data.startswith(_FRAME_MAKERS, self._function.entry):
            return []
        return _everywhere([("fbreg", [int.from_bytes(value.to_bytes(4), signed=True) - _SAVED])])

    @cached_property
    def _referred_to(self) -> list[tuple[int, int]]:
        """The hunk and the offset of all that this file's code points at."""
        code = self._hunks[0]
        relocations = ((hunk, at) for hunk, offsets in code.relocations.items() for at in offsets if at in self._code)
        return [(hunk, int.from_bytes(code.data[at : at + 4])) for hunk, at in relocations]

    def _static(self, name: str, found: CType, offset: int | None) -> Locations:
        """Its hunk is the one that has its symbol, or else the only one in which this file's code points into it."""
        places = {(n, hunk.symbols[f"_{name}"]) for n, hunk in enumerate(self._hunks) if f"_{name}" in hunk.symbols}
        if offset is not None:
            places = {place for place in places if place[1] == offset}
            for reach in (1, found.size):
                places = places or {(n, offset) for n, at in self._referred_to if 0 <= at - offset < reach}
        return _everywhere([("addr", [n * _HUNK_SPACING + at]) for n, at in places]) if len(places) == 1 else []


def _everywhere(recipe: Recipe) -> Locations:
    return [(EVERYWHERE, recipe)]


def _next_symbol(executable: Executable, offset: int) -> int:
    code = executable.hunks[0]
    return min((at for at in code.symbols.values() if at > offset), default=code.size)


class StabsInfo(DebugInfo):
    def __init__(self, executable: Executable, blocks: list[bytes]) -> None:
        self._executable, self._blocks = executable, blocks
        self.sections = [ElfSection("", n * _HUNK_SPACING, hunk.size, n, 0) for n, hunk in enumerate(executable.hunks)]

    @cached_property
    def _stabs(self) -> list[list[Stab]]:
        return [unit for block in self._blocks for unit in _units(block)]

    @cached_property
    def rows(self) -> list[LineRow]:
        rows: list[LineRow] = []
        for unit in self._stabs:
            if starts := [row.address for row in _rows(unit) if row.line]:
                rows += [*_rows(unit), LineRow(_next_symbol(self._executable, max(starts)), "", 0)]
        return sorted(sorted(rows, key=lambda row: row.line > 0), key=attrgetter("address"))

    @cached_property
    def units(self) -> list[CodeScope]:
        return [_StabsReader(self._executable, unit).scope for unit in self._stabs]

    def frame_rule(self, address: int) -> tuple[int, int] | None:
        for function in self.scopes_at(address)[:1]:
            if address == function.entry:
                return _A7, 4
            if address >= function.entry + 4 and self._executable.hunks[0].data.startswith(
                _FRAME_MAKERS, function.entry
            ):
                return _A5, _SAVED
        return None
