"""Assembles a source into a relocatable module or a flat binary.

One pass is enough as a rule. Where a forward reference decides a size, a condition or a symbol's value, the source is
read again until each such reference has met the value it was taken to have.
"""

import gc
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from m68k.asm.files import SourceFiles
from m68k.asm.lines import Passage, checksum
from m68k.asm.messages import AssemblyError, FatalError, Location, Message, SourceError, Unindented
from m68k.asm.reader import Habits, Reader
from m68k.asm.settings import SourceSettings
from m68k.asm.symbols import Hindsight, Symbols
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
    module: Module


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
    settings: SourceSettings
    origin: int | None
    external: Callable[[str], bool] | None = None
    listed: bool = False

    @property
    def place(self) -> Location:
        return Location(str(self.source) if isinstance(self.source, Path) else _TEXT_NAME, 1)

    @_collector_paused()
    def run_pass(self, hindsight: Hindsight, habits: Habits) -> Assembly:
        unit = Assembly(Symbols(hindsight, habits.ignores_case), self.settings, self.origin, self.external)
        unit.place, unit.listing = self.place, [] if self.listed else None
        for name, value in self.settings.defines.items():
            unit.symbols.predefine(name, signed(value))
        try:
            lines = self.files.lines(self.source) if isinstance(self.source, Path) else _LINE_END.split(self.source)
            reader = Reader(unit, self.files, Path(self.place.file).parent, habits)
            reader.read_source(Passage(self.place.file, 1, lines))
            unit.finish()
        except (FatalError, SourceError) as error:
            raise AssemblyError([Message(unit.place, str(error))]) from None
        return unit

    def settle(self, habits: Habits) -> Assembly:
        hindsight = Hindsight()
        for _ in range(MAX_PASSES):
            try:
                unit = self.run_pass(hindsight, habits)
            except Unindented:
                unit = self.settle(habits._replace(ignores_case=True, unindented=True))  # as Seka did
                if unit.errors and not habits.ignores_case:
                    return _better(unit, self.settle(habits._replace(unindented=True)))
                return unit
            if not (unsettled := unit.symbols.wrong_guesses()):
                return unit
            hindsight.values = unit.symbols.values
        text = f"the value of {unsettled[0]} has not settled after {MAX_PASSES} passes: it may depend on itself"
        raise AssemblyError([Message(unit.symbols.place_of(unsettled[0]) or self.place, text)])

    def attempt(self, habits: Habits) -> Assembly:
        unit = self.settle(habits)
        if unit.has_miscased_names() and not self.settings.strict:
            # Devpac's settings could make it ignore case, with nothing in the source to say so.
            return _better(unit, self.settle(habits._replace(ignores_case=True)))
        return unit

    def run(self) -> Module:
        unit = self.attempt(Habits())
        if unit.errors and unit.macros_differ and unit.watched:
            with suppress(AssemblyError):
                unit = _better(unit, self.attempt(Habits(loose_macros=True)))
        if unit.errors:
            # The names that a missing include file would have defined are not worth an error each.
            errors = [error for error in unit.errors if not (unit.lacks_include and error in unit.unknown_names)]
            places = {place for error in errors for place in error.place.callers()}
            causes = [doubt for doubt in unit.doubts if doubt.place in places]
            raise AssemblyError(list(dict.fromkeys(errors + causes)), unit.printed)
        module = _module(unit, Path(self.place.file).stem)
        for file in sorted({line.file for part in module.sections for line in (*part.lines, *part.macro_lines)}):
            if Path(file) in self.files.contents:
                module.checksums[file] = checksum(self.files.lines(Path(file)))
        return module


def _better(first: Assembly, second: Assembly) -> Assembly:
    return second if len(second.errors) < len(first.errors) else first


def _module(unit: Assembly, name: str) -> Module:
    symbols = unit.symbols
    module = Module(unit.name or name, unit.sections, linkable=unit.options.linkable)
    module.printed, module.listing = unit.printed, unit.listing or []
    for key, spelling in symbols.spellings.items():
        value = symbols.values[key]
        if isinstance(value, int):
            module.constants[spelling] = value
            if key in symbols.system_keys and key not in symbols.used:
                module.unused.add(spelling)
        elif value and isinstance(value.base, int):
            unit.sections[value.base].labels[spelling] = value.offset
    used = module.used_constants()
    module.fields = {name: size for name, size in unit.fields.items() if name in used}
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
    # A line in a loop or a macro may be read otherwise many times over, and once is enough to say so.
    doubts = set(unit.doubts)
    firsts = {doubt.place[:2]: doubt for doubt in reversed(unit.doubts)}
    warnings = (warning for warning in unit.warnings if warning not in doubts or firsts[warning.place[:2]] == warning)
    module.warnings = list(dict.fromkeys(map(str, warnings)))
    return module


def _with(defines: Mapping[str, int] | None, settings: SourceSettings | None) -> SourceSettings:
    settings = settings or SourceSettings()
    return replace(settings, defines={**settings.defines, **defines}) if defines else settings


def assemble(
    source: str | Path,
    files: SourceFiles | None = None,
    defines: Mapping[str, int] | None = None,
    external: Callable[[str], bool] | None = None,
    *,
    settings: SourceSettings | None = None,
    listed: bool = False,
) -> Module:
    """Assembles a file, or a string of source, into a relocatable module. Raises AssemblyError.

    Sources written for vasm leave out `xref`: `external` says which undefined names to import. It is not asked
    after `opt l+`.
    """
    return _Job(source, files or SourceFiles(), _with(defines, settings), None, external, listed).run()


def assemble_binary(
    source: str | Path,
    origin: int = 0,
    files: SourceFiles | None = None,
    defines: Mapping[str, int] | None = None,
    *,
    settings: SourceSettings | None = None,
    listed: bool = False,
) -> Binary:
    """Assembles a file, or a string of source, to run at `origin`. Raises AssemblyError.

    Sections follow one another in the order of their first appearance. BSS at the end takes no room in the image.
    """
    job = _Job(source, files or SourceFiles(), _with(defines, settings), origin, listed=listed)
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
    symbols = module.constants | labels
    return Binary(bytes(image), first if image else origin, symbols, labels, lines, module.warnings, module)


def assemble_line(text: str, address: int = 0, symbols: Mapping[str, int] | None = None) -> bytes:
    """The bytes of one instruction or directive, which needs no indentation, at `address`. Raises AssemblyError."""
    return assemble_binary(f" {text}", address, defines=symbols).data
