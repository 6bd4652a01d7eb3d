"""Assembles a source into a relocatable module or a flat binary.

One pass is enough as a rule. Where a forward reference decides a size, a condition or a symbol's value, the source is
read again until each such reference has met the value it was taken to have.
"""

import gc
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from m68k.asm.expressions import Value
from m68k.asm.files import SourceFiles
from m68k.asm.lines import Passage
from m68k.asm.messages import AssemblyError, FatalError, IgnoreCase, Location, Message, SourceError, Unindented
from m68k.asm.reader import Reader
from m68k.asm.symbols import Symbols
from m68k.asm.unit import Assembly
from m68k.instructions import signed
from m68k.module import Export, Module, SectionKind, SourceLine, memory_image

MAX_PASSES = 20
_TEXT_NAME = "<source>"
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass
class Binary:
    """A memory image. `symbols` has the labels and the equates; the offsets of `lines` are addresses."""

    data: bytes
    origin: int
    symbols: dict[str, int]
    labels: dict[str, int]
    lines: list[SourceLine]
    warnings: list[str]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A pass makes many small objects that stay alive, and scanning them would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass
class _Job:
    source: str | Path
    files: SourceFiles
    defines: Mapping[str, int]
    origin: int | None
    external: Callable[[str], bool] | None = None

    @property
    def place(self) -> Location:
        return Location(str(self.source) if isinstance(self.source, Path) else _TEXT_NAME, 1)

    @_collector_paused()
    def run_pass(self, symbols: Symbols, unindented: bool) -> Assembly:
        unit = Assembly(symbols, self.origin, self.external)
        unit.place = self.place
        for name, value in self.defines.items():
            unit.symbols.values[unit.symbols.key(name)] = signed(value)
        try:
            lines = self.files.lines(self.source) if isinstance(self.source, Path) else _LINE_END.split(self.source)
            reader = Reader(unit, self.files, Path(self.place.file).parent, unindented)
            reader.read_source(Passage(self.place.file, 1, lines))
            unit.finish()
        except (FatalError, SourceError) as error:
            raise AssemblyError([Message(unit.place, str(error))]) from None
        return unit

    def settle(self, ignores_case: bool, unindented: bool = False) -> Assembly:
        earlier: dict[str, Value | None] = {}
        overridden: set[str] = set()
        for _ in range(MAX_PASSES):
            try:
                unit = self.run_pass(Symbols(earlier, ignores_case, overridden), unindented)
            except Unindented:
                unit = self.settle(ignores_case=True, unindented=True)  # as Seka did
                return _better(unit, self.settle(False, unindented=True)) if unit.errors and not ignores_case else unit
            if not (unsettled := unit.symbols.wrong_guesses()):
                return unit
            earlier = unit.symbols.values
        text = f"the value of {unsettled[0]} has not settled after {MAX_PASSES} passes: it may depend on itself"
        raise AssemblyError([Message(unit.symbols.place_of(unsettled[0]) or self.place, text)])

    def run(self) -> Module:
        try:
            unit = self.settle(ignores_case=False)
            if unit.has_miscased_names():
                # Devpac's settings could make it ignore case, with nothing in the source to say so.
                unit = _better(unit, self.settle(ignores_case=True))
        except IgnoreCase:
            unit = self.settle(ignores_case=True)
        if unit.errors:
            # The names that a missing include file would have defined are not worth an error each.
            errors = [error for error in unit.errors if not (unit.lacks_include and error in unit.unknown_names)]
            raise AssemblyError(list(dict.fromkeys(errors)))
        return _module(unit, Path(self.place.file).stem)


def _better(first: Assembly, second: Assembly) -> Assembly:
    return second if len(second.errors) < len(first.errors) else first


def _module(unit: Assembly, name: str) -> Module:
    symbols = unit.symbols
    module = Module(unit.name or name, unit.sections, linkable=unit.linkable)
    for key, spelling in symbols.spellings.items():
        value = symbols.values[key]
        if isinstance(value, int):
            module.constants[spelling] = value
        elif value and isinstance(value.base, int):
            unit.sections[value.base].labels[spelling] = value.offset
    for key in sorted(symbols.overridden & symbols.spellings.keys()):
        unit.place = symbols.place_of(key) or unit.place
        unit.warn(f"{symbols.spellings[key]} replaces the symbol of that name in the system includes")
    for export, place in unit.exports.items():
        unit.place = place
        value = symbols.values.get(symbols.key(export))
        if isinstance(value, int):
            module.exports[export] = Export(None, value)
        elif value and isinstance(value.base, int):
            module.exports[export] = Export(value.base, value.offset)
        elif symbols.key(export) not in unit.imports:
            unit.warn(f"{export} is exported but not defined here")
    module.warnings = list(dict.fromkeys(map(str, unit.warnings)))
    return module


def assemble(
    source: str | Path,
    files: SourceFiles | None = None,
    defines: Mapping[str, int] | None = None,
    external: Callable[[str], bool] | None = None,
) -> Module:
    """Assembles a file, or a string of source, into a relocatable module. Raises AssemblyError.

    Sources written for vasm leave out `xref`: `external` says which undefined names to import. It is not asked
    after `opt l+`.
    """
    return _Job(source, files or SourceFiles(), defines or {}, None, external).run()


def assemble_binary(
    source: str | Path, origin: int = 0, files: SourceFiles | None = None, defines: Mapping[str, int] | None = None
) -> Binary:
    """Assembles a file, or a string of source, to run at `origin`. Raises AssemblyError.

    Sections follow one another in the order of their first appearance. BSS at the end takes no room in the image.
    """
    job = _Job(source, files or SourceFiles(), defines or {}, origin)
    module = job.run()

    def refuse(text: str) -> AssemblyError:
        return AssemblyError([Message(job.place, text)])

    labels: dict[str, int] = {}
    lines = []
    for section in module.sections:
        start = section.origin or 0
        if section.references:
            raise refuse(f"{section.references[0].target} is imported, but a binary is not linked")
        labels |= {name: start + offset for name, offset in section.labels.items()}
        lines += [line._replace(offset=start + line.offset) for line in section.lines]
    try:
        first, image = memory_image(section for section in module.sections if section.kind != SectionKind.BSS)
    except ValueError as error:
        raise refuse(str(error)) from None
    return Binary(bytes(image), first if image else origin, module.constants | labels, labels, lines, module.warnings)


def assemble_line(text: str, address: int = 0, symbols: Mapping[str, int] | None = None) -> bytes:
    """The bytes of one instruction or directive, which needs no indentation, at `address`. Raises AssemblyError."""
    return assemble_binary(f" {text}", address, defines=symbols).data
