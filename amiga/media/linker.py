"""Links modules into an executable as blink does.

Sections of the same name and type become one hunk, in the order given; sections without a name stay apart. A
branch to another hunk, or too far within one, goes through a jump that the linker adds (blink's ALV).
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.files import printable
from amiga.media.hunks import Executable, Hunk
from amiga.media.hunks.blocks import check_memory_size, longs
from m68k.instructions import decode
from m68k.module import Module, Reference, Section, SectionKind, SourceLine

_JUMPS = {"bra", "bsr", "bcc", "jmp", "jsr"}
_JMP_ABSOLUTE = bytes.fromhex("4ef9")


class BuildError(UnusableFileError):
    """A program could not be assembled or linked. `messages` has every error, and the text has one on each line."""

    def __init__(self, *messages: str) -> None:
        self.messages = [printable(message) for message in messages]
        super().__init__(*self.messages)

    def __str__(self) -> str:
        return "\n".join(self.messages)


@dataclass(eq=False)
class _Piece:
    """One module's section, and its place in the program."""

    module: Module
    section: Section
    siblings: list["_Piece"] = field(repr=False)  # the module's sections, which its references number
    hunk: int = 0
    offset: int = 0
    jumps: dict["_Target", int] = field(default_factory=dict)

    def placed(self, lines: list[SourceLine]) -> list[SourceLine]:
        return [SourceLine(self.offset + offset, file, line) for offset, file, line in lines] if self.offset else lines


class _Target(NamedTuple):
    """An offset in a piece, or a constant."""

    piece: _Piece | None
    value: int

    @property
    def offset_in_hunk(self) -> int:
        return self.value + (self.piece.offset if self.piece else 0)


def _field(reference: Reference) -> slice:
    return slice(reference.offset, reference.offset + reference.width)


def _addend(piece: _Piece, reference: Reference) -> int:
    return int.from_bytes(piece.section.data[_field(reference)], signed=True)


def _fits(value: int, width: int, is_signed: bool) -> bool:
    bits = 8 * width
    return width == 4 or -(1 << (bits - 1)) <= value < (1 << (bits - is_signed))


class Linker:
    """Links on construction. A module of `libraries` is taken only if it exports something that is missing."""

    def __init__(self, modules: Sequence[Module], libraries: Iterable[Module] = ()) -> None:
        self._pieces: list[_Piece] = []
        self._exports: dict[str, tuple[_Target, Module]] = {}
        self._folded_names: dict[str, list[str]] = {}
        self._owners: dict[str, Module] = {}  # of the labels that are not exported
        self._errors: list[str] = []
        for module in modules:
            self._add(module)
        self._search(libraries)
        self._groups = self._group()
        self._lay_out()
        while sum(map(self._add_jumps, self._pieces)):
            self._lay_out()
        self.executable = Executable([self._hunk(group) for group in self._groups])
        for module in reversed(modules):  # where two have the same name, the first keeps it
            self.executable.constants |= module.used_constants()
            self.executable.fields |= module.fields
            self.executable.checksums |= module.checksums
        if not self._groups:
            self._errors.append(f"{', '.join(module.name for module in modules)}: there is no code or data")
        if self._errors:
            raise BuildError(*dict.fromkeys(self._errors))

    def _add(self, module: Module) -> None:
        pieces: list[_Piece] = []
        for section in module.sections:
            copy = replace(section, data=section.data.copy(), references=section.references.copy())
            pieces.append(_Piece(module, copy, pieces))
        self._pieces += pieces
        for name, (index, value) in module.exports.items():
            target = _Target(None if index is None else pieces[index], value)
            if name not in self._exports:
                self._exports[name] = target, module
                self._folded_names.setdefault(name.upper(), []).append(name)
            elif self._exports[name][0] != target:
                self._errors.append(f"{module.name}: {name} is also exported by {self._exports[name][1].name}")

    def _missing(self, pieces: list[_Piece]) -> list[str]:
        references = ((piece, reference) for piece in pieces for reference in piece.section.references)
        return [str(reference.target) for piece, reference in references if not self._resolve(piece, reference)]

    def _search(self, libraries: Iterable[Module]) -> None:
        if not (missing := self._missing(self._pieces)):
            return
        providers = {name: module for module in reversed(list(libraries)) for name in module.exports}
        for name in missing:
            if name in providers and name not in self._exports:
                known = len(self._pieces)
                self._add(providers[name])
                missing += self._missing(self._pieces[known:])

    def _resolve(self, piece: _Piece, reference: Reference) -> _Target | None:
        name = reference.target
        if isinstance(name, int):
            return _Target(piece.siblings[name], 0)
        # Modules assembled without regard to case need not agree on it.
        spellings = [name] if name in self._exports else self._folded_names.get(name.upper(), [])
        return self._exports[spellings[0]][0] if len(spellings) == 1 else None

    def _group(self) -> list[list[_Piece]]:
        """The pieces of each hunk, the first with code in front. An empty one is kept if something points to it."""
        groups: dict[object, list[_Piece]] = {}
        wanted = set()
        for piece in self._pieces:
            section = piece.section
            groups.setdefault((section.name or piece, section.kind, section.memory), []).append(piece)
            targets = (self._resolve(piece, reference) for reference in section.references)
            wanted |= {target.piece for target in targets if target}
        filled = [group for group in groups.values() if not _is_empty(group)]
        if not filled:
            return []
        entry = next(filter(_is_code, filled), filled[0])
        filled.sort(key=lambda group: group is not entry)
        return filled + [group for group in groups.values() if _is_empty(group) and not wanted.isdisjoint(group)]

    def _lay_out(self) -> None:
        for number, group in enumerate(self._groups):
            offset = 0
            for piece in group:
                piece.hunk, piece.offset = number, offset
                offset += _padded_size(piece)
        check_memory_size(sum(map(_padded_size, self._pieces)))

    def _destination(self, piece: _Piece, reference: Reference) -> _Target | None:
        """Where a reference points, with the offset that its field starts with."""
        target = self._resolve(piece, reference)
        return target and _Target(target.piece, target.value + _addend(piece, reference))

    def _distance(self, piece: _Piece, reference: Reference, target: _Target) -> int | None:
        """The displacement to a target, if the reference can reach it."""
        distance = target.offset_in_hunk - piece.offset - reference.offset
        reaches = target.piece and target.piece.hunk == piece.hunk and _fits(distance, reference.width, True)
        return distance if reaches else None

    def _stranded_branch(self, piece: _Piece, reference: Reference) -> _Target | None:
        """The target, if the reference is a word branch that cannot reach it."""
        if reference.width != 2 or reference.pc_relative is False or piece.section.kind != SectionKind.CODE:
            return None
        target = self._destination(piece, reference)
        if not (target and target.piece) or self._distance(piece, reference, target) is not None:
            return None
        instruction = decode(int.from_bytes(piece.section.data[reference.offset - 2 : reference.offset]))
        return target if instruction and instruction.form.name in _JUMPS else None

    def _add_jumps(self, piece: _Piece) -> int:
        """Sends stranded branches to jumps at the piece's end, and returns the number of new jumps."""
        data, known, references = piece.section.data, len(piece.jumps), []
        for reference in piece.section.references:
            target = self._stranded_branch(piece, reference)
            if target and target not in piece.jumps:
                data += bytes(len(data) % 2)
                piece.jumps[target] = len(data)
                data += _JMP_ABSOLUTE + longs(_addend(piece, reference))
                references.append(Reference(len(data) - 4, 4, reference.target))
            if target and _fits(distance := piece.jumps[target] - reference.offset, 2, True):
                data[_field(reference)] = distance.to_bytes(2)
            else:
                references.append(reference)
        piece.section.references = references
        return len(piece.jumps) - known

    def _complete(self, piece: _Piece, reference: Reference, hunk: Hunk) -> int | str:
        """The field's final value, or what is wrong."""
        target = self._destination(piece, reference)
        if target is None:
            return "is not exported by any module"
        if reference.pc_relative or (reference.pc_relative is None and target.piece):
            distance = self._distance(piece, reference, target)
            return "is too far away, or in another section, to be reached from the PC" if distance is None else distance
        if target.piece and reference.width == 4:
            hunk.relocations.setdefault(target.piece.hunk, []).append(piece.offset + reference.offset)
        elif target.piece or not _fits(target.value, reference.width, False):
            return f"does not fit in {8 * reference.width} bits"
        return target.offset_in_hunk

    def _hunk(self, group: list[_Piece]) -> Hunk:
        hunk, image = Hunk(group[0].section.kind, group[0].section.memory), bytearray()
        for piece in group:
            section = piece.section
            for reference in section.references:
                value = self._complete(piece, reference, hunk)
                if isinstance(value, str):
                    self._errors.append(f"{_place(piece, reference.offset)}: {reference.target} {value}")
                else:
                    section.data[_field(reference)] = longs(value)[-reference.width :]
            image += section.data.ljust(_padded_size(piece), b"\0")
            hunk.lines += piece.placed(section.lines)
            hunk.macro_lines += piece.placed(section.macro_lines)
            hunk.local_labels |= {name: piece.offset + offset for name, offset in section.local_labels.items()}
        hunk.size, hunk.data = len(image), b"" if hunk.kind == SectionKind.BSS else bytes(image)
        hunk.symbols = {name: offset for piece in group for name, offset in self._symbols(piece)}
        return hunk

    def _symbols(self, piece: _Piece) -> Iterator[tuple[str, int]]:
        """A piece's labels. A name that another module has the better claim to gets this module's name in front."""
        labels = dict(piece.section.labels)
        for name, (index, value) in piece.module.exports.items():
            if index is not None and piece.siblings[index] is piece:
                labels[name] = value
        for name, offset in labels.items():
            owner = self._exports[name][1] if name in self._exports else self._owners.setdefault(name, piece.module)
            yield name if owner is piece.module else f"{piece.module.name}.{name}", piece.offset + offset

    def map_text(self) -> str:
        """Each hunk with its size, then what each module put there and the symbols in it."""
        lines = []
        for number, (hunk, group) in enumerate(zip(self.executable.hunks, self._groups, strict=True)):
            name = group[0].section.name or "(no name)"
            lines.append(f"hunk {number}  {name}  {hunk.kind.name}  {hunk.memory.value} memory  {hunk.size} bytes")
            for piece in group:
                lines.append(f"  {piece.offset:06x}  module {piece.module.name}, {len(piece.section.data)} bytes")
                symbols = sorted(self._symbols(piece), key=lambda symbol: symbol[1])
                lines += [f"    {offset:06x}  {name}" for name, offset in symbols]
            lines.append("")
        return "\n".join(lines)


def _is_empty(group: list[_Piece]) -> bool:
    return not any(piece.section.data for piece in group)


def _is_code(group: list[_Piece]) -> bool:
    """`section data` has the type of code, but the program is not meant to start there."""
    first = group[0].section
    by_type = first.kind == SectionKind.CODE and first.name.lower().partition("_")[0] not in ("data", "bss")
    return by_type or any(piece.section.has_instructions for piece in group)


def _padded_size(piece: _Piece) -> int:
    return len(piece.section.data) + -len(piece.section.data) % 4


def _place(piece: _Piece, offset: int) -> str:
    lines = piece.section.lines
    index = bisect_right(lines, offset, key=lambda line: line.offset) - 1
    return f"{lines[index].file}:{lines[index].line}" if index >= 0 else piece.module.name
