"""What the assembler makes of one source, and what a linker reads: sections, references and exports."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

ADDRESS_SPACE = 1 << 24


class SectionKind(Enum):
    CODE = "code"
    DATA = "data"
    BSS = "bss"


class MemoryType(Enum):
    ANY = "any"
    CHIP = "chip"
    FAST = "fast"


class Reference(NamedTuple):
    """A field to which the linker adds the address of `target`: a section's index, or an imported name.

    If `pc_relative`, it also subtracts the field's own address. Object files do not record that for bytes and
    words; it is None there, and the linker takes references to labels as relative and to constants as absolute.
    """

    offset: int
    width: int
    target: int | str
    pc_relative: bool | None = False


class SourceLine(NamedTuple):
    """The code from `offset` on came from this line."""

    offset: int
    file: str
    line: int


class ListedLine(NamedTuple):
    """A line as it was assembled, with the bytes from `start` to `end` of a section."""

    file: str
    line: int
    text: str
    depth: int  # of macro calls
    section: int | None  # None in an offset table
    start: int
    end: int
    is_instruction: bool = False
    value: int | None = None  # of the constant that it defines


class Export(NamedTuple):
    """A value for other modules: an offset in a section, or a constant if `section` is None."""

    section: int | None
    value: int


@dataclass
class Section:
    """A run of code or data; `data` is all zeros in BSS. It is relocatable unless it has an `origin`."""

    name: str
    kind: SectionKind = SectionKind.CODE
    memory: MemoryType = MemoryType.ANY
    origin: int | None = None
    data: bytearray = field(default_factory=bytearray)
    references: list[Reference] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    local_labels: dict[str, int] = field(default_factory=dict)  # as routine.loop
    lines: list[SourceLine] = field(default_factory=list)  # for a macro's code, the outermost call
    macro_lines: list[SourceLine] = field(default_factory=list)  # in the macros' bodies, outermost first
    has_instructions: bool = False  # whatever its kind: code was put in DATA_C sections too


def memory_image(sections: Iterable[Section]) -> tuple[int, bytearray]:
    """The lowest address of sections that have origins, and the bytes from there on. Raises ValueError."""
    pieces = sorted((section.origin or 0, section.data) for section in sections if section.data)
    first, image = pieces[0][0] if pieces else 0, bytearray()
    for start, data in pieces:
        if start < first + len(image):
            raise ValueError(f"two parts of the program overlap at ${start:x}")
        if start - first > ADDRESS_SPACE:
            raise ValueError("the parts of the program are more than 16 MB apart")
        image += bytes(start - first - len(image)) + data
    return first, image


@dataclass
class Module:
    name: str
    sections: list[Section] = field(default_factory=list)
    exports: dict[str, Export] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)  # every equate, exported or not
    unused: set[str] = field(default_factory=set)  # the constants of the system includes that the source did not use
    fields: dict[str, int] = field(default_factory=dict)  # the sizes of the constants that are offsets in a structure
    checksums: dict[str, int] = field(default_factory=dict)  # of each file that the sections' lines name
    linkable: bool = False  # the source asks for an object file
    warnings: list[str] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)
    listing: list[ListedLine] = field(default_factory=list)

    def used_constants(self) -> dict[str, int]:
        return {name: value for name, value in self.constants.items() if name not in self.unused}

    def imports(self) -> set[str]:
        targets = (reference.target for section in self.sections for reference in section.references)
        return {target for target in targets if isinstance(target, str)}
