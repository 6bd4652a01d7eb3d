"""From a linked ELF to hunks.

Each loadable segment becomes one hunk with its layout from link time, because GDB can move only whole segments. A
section for chip RAM gets a hunk of its own, and hunks between which a reference is PC-relative become one.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from elftools.common.exceptions import ELFError
from elftools.construct import ConstructError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from amiga.errors import UnusableFileError
from amiga.media.elf.attachment import ElfSection
from amiga.media.hunks import Executable, Hunk, MemoryType, SectionKind
from amiga.media.hunks.blocks import check_memory_size, longs

DAMAGE = (ELFError, ConstructError, struct.error, ArithmeticError, AssertionError, LookupError, TypeError, ValueError)
"""What pyelftools raises for a file that makes no sense."""

_CHIP_SECTION = re.compile(r"^\.?chip|(chip|(code|data|bss)_c)$", re.IGNORECASE)
_EF_M68K_M68000, _EF_M68K_OTHER_FAMILIES = 0x01000000, 0x028180FF  # Fido, CPU32 and ColdFire
_R_68K_NONE, _R_68K_32, _R_68K_16, _R_68K_8 = range(4)
_PC_RELATIVE = (4, 5, 6, 13, 14, 15)  # R_68K_PC32 to PC8, and PLT32 to PLT8, which a static link makes the same
_STT_FUNC, _STB_LOCAL, _SHN_LORESERVE = 2, 0, 0xFF00
_JMP_ABSOLUTE = b"\x4e\xf9"
_ALIGNMENT = 8
"""That of the address at which LoadSeg puts a hunk."""


class OtherBuildError(UnusableFileError):
    """A sound ELF file that does not belong to an executable."""


class _ElfSymbol(NamedTuple):
    name: int
    value: int
    size: int
    info: int
    other: int
    section: int


class _ElfRelocation(NamedTuple):
    kind: int
    address: int
    section: int
    target: int
    """The section of its symbol."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except UnusableFileError:
        raise
    except DAMAGE:
        raise UnusableFileError("is a damaged or truncated ELF file") from None


class _LinkedFile:
    """Sections go by their numbers. The long tables are unpacked here, as pyelftools takes 50 times as long."""

    def __init__(self, data: bytes) -> None:
        self.elf = elf = ELFFile(BytesIO(data))
        if elf["e_machine"] != "EM_68K" or elf.elfclass != 32 or elf.little_endian:
            raise UnusableFileError(f"is an ELF file for another processor ({elf.get_machine_arch()}), not the 68000")
        if elf["e_type"] == "ET_REL":
            raise UnusableFileError("is an ELF object file, not an executable: link it first")
        self.sections: list[Any] = list(elf.iter_sections())
        if any(section["sh_type"] == "SHT_DYNAMIC" for section in self.sections):
            raise UnusableFileError("is an ELF file that needs shared libraries: link it with -nostdlib -static")
        self.allocated = [n for n, s in enumerate(self.sections) if s["sh_flags"] & SH_FLAGS.SHF_ALLOC]
        self.filled = [n for n in self.allocated if self.sections[n]["sh_size"]]
        check_memory_size(sum(self.sections[n]["sh_size"] for n in self.filled))
        table = next((s for s in self.sections if s["sh_type"] == "SHT_SYMTAB"), None)
        self.symbols = list(map(_ElfSymbol._make, struct.iter_unpack(">IIIBBH", table.data()))) if table else []
        self._names: bytes = self.sections[table["sh_link"]].data() if table else b""

    def start(self, number: int) -> int:
        return int(self.sections[number]["sh_addr"])

    def end(self, number: int) -> int:
        return self.start(number) + int(self.sections[number]["sh_size"])

    def contents(self, number: int) -> bytes:
        section = self.sections[number]
        if section["sh_type"] == "SHT_NOBITS":
            return b""
        if len(data := bytes(section.data())) != section["sh_size"]:
            raise ELFError
        return data

    def is_chip(self, number: int) -> bool:
        return bool(_CHIP_SECTION.search(self.sections[number].name))

    def placed(self, number: int, hunk: int, offset: int) -> ElfSection:
        section = self.sections[number]
        return ElfSection(section.name, section["sh_addr"], section["sh_size"], hunk, offset)

    def relocations(self) -> Iterator[_ElfRelocation]:
        """Those that depend on where the program lies."""
        for table in self.sections:
            if table["sh_type"] == "SHT_RELA" and (section := table["sh_info"]) in self.filled:
                for address, info, _ in struct.iter_unpack(">IIi", table.data()):
                    kind, target = info & 0xFF, self.symbols[info >> 8].section
                    if kind != _R_68K_NONE and (0 < target < _SHN_LORESERVE or kind in _PC_RELATIVE[:3]):
                        yield _ElfRelocation(kind, address, section, target)

    def name_hunks(self, hunks: list[Hunk], places: dict[int, ElfSection]) -> None:
        """A global symbol wins over a static one of the same name, and a variable over a mark like __bss_start."""
        sized = {symbol.value for symbol in self.symbols if symbol.size}
        found: dict[str, tuple[int, int]] = {}
        for symbol in sorted(self.symbols, key=lambda symbol: (symbol.info >> 4) != _STB_LOCAL):
            name = self._names[symbol.name : self._names.find(b"\0", symbol.name)].decode("latin-1")
            place = places.get(symbol.section)
            is_label = name and (symbol.info & 0xF) <= _STT_FUNC and not name.startswith(".L")
            is_mark = name.startswith("_") and not symbol.size and symbol.value in sized
            if is_label and not is_mark and place and 0 <= symbol.value - place.link_address < place.size:
                found[name] = place.hunk, place.offset + symbol.value - place.link_address
        for name, (hunk, offset) in found.items():
            hunks[hunk].symbols[name] = offset


def _check_runnable(file: _LinkedFile, relocations: list[_ElfRelocation]) -> None:
    flags, comment = file.elf["e_flags"], file.elf.get_section_by_name(".comment")
    if flags & _EF_M68K_OTHER_FAMILIES or (not (flags & _EF_M68K_M68000) and comment and b"GCC" in comment.data()):
        raise UnusableFileError("is an ELF file for a later processor than the 68000: compile it with -m68000")
    if _lacks_relocations(file):
        raise UnusableFileError("is an ELF file without relocations: link it with -Wl,--emit-relocs, and do not strip")
    for kind, address, _, target in relocations:
        if kind in (_R_68K_16, _R_68K_8) or (kind in _PC_RELATIVE and target >= _SHN_LORESERVE):
            raise UnusableFileError(f"cannot be moved: the reference at ${address:x} works at only one address")
        if kind != _R_68K_32 and kind not in _PC_RELATIVE:
            raise UnusableFileError(f"has a relocation of type {kind}, which is not supported: compile with -fno-pic")


def _lacks_relocations(file: _LinkedFile) -> bool:
    """--emit-relocs also keeps empty sections, by which a program is known that just has nothing to relocate."""
    if any(section["sh_type"] == "SHT_RELA" for section in file.sections):
        return False
    image = range(min(map(file.start, file.filled)), max(map(file.end, file.filled)) + 1)
    return file.allocated == file.filled or any(
        int.from_bytes(data[offset : offset + 4]) in image
        for data in map(file.contents, file.filled)
        for offset in range(0, len(data), 2)
    )


def _group(file: _LinkedFile, relocations: list[_ElfRelocation], apart: bool) -> list[list[int]]:
    """The sections of each hunk."""
    starts = [segment["p_vaddr"] for segment in file.elf.iter_segments("PT_LOAD")]
    loaded = sorted((n for n in file.filled if file.sections[n]["sh_type"] != "SHT_NOTE"), key=file.start)
    runs = groupby(loaded, lambda n: (sum(start <= file.start(n) for start in starts), file.is_chip(n), n * apart))
    groups = [list(run) for _, run in runs]
    for ends in {(one.section, one.target) for one in relocations if one.kind in _PC_RELATIVE and one.target}:
        first, last = sorted(_group_of(file, groups, number) for number in ends)
        groups[first : last + 1] = [[number for group in groups[first : last + 1] for number in group]]
    return groups


def _group_of(file: _LinkedFile, groups: list[list[int]], number: int) -> int:
    """An empty section, which may have symbols all the same, goes with what lies before it."""
    return max((n for n, group in enumerate(groups) if file.start(group[0]) <= file.start(number)), default=0)


def _hunk(file: _LinkedFile, group: list[int], base: int) -> Hunk:
    check_memory_size(size := max(map(file.end, group)) - base)
    image = b""
    for number in group:
        if contents := file.contents(number):
            image = image.ljust(file.start(number) - base, b"\0")[: file.start(number) - base] + contents
    is_code = any(file.sections[number]["sh_flags"] & SH_FLAGS.SHF_EXECINSTR for number in group)
    kind = SectionKind.CODE if is_code else SectionKind.DATA if image else SectionKind.BSS
    return Hunk(kind, MemoryType.CHIP if any(map(file.is_chip, group)) else MemoryType.ANY, size, image)


def convert(data: bytes, apart: bool = False) -> tuple[Executable, list[ElfSection]]:
    """DOS starts a program at its first byte, so a JMP goes there unless that is the entry point.

    With `apart`, each section is a hunk just as it is, for finding a program that another loader has laid out.
    """
    with _reading():
        file = _LinkedFile(data)
        _check_runnable(file, relocations := list(file.relocations()))
        groups, entry = _group(file, relocations, apart), file.elf["e_entry"]
        bases = [file.start(group[0]) & (-1 if apart else -_ALIGNMENT) for group in groups]
        needs_jump = not apart and entry != file.start(groups[0][0])
        bases[0] = bases[0] - _ALIGNMENT if needs_jump else file.start(groups[0][0])
        hunks = [_hunk(file, group, base) for group, base in zip(groups, bases, strict=True)]
        check_memory_size(sum(hunk.size for hunk in hunks))
        homes = {number: _group_of(file, groups, number) for number in file.allocated}
        images = [bytearray(hunk.data) for hunk in hunks]
        pointers = [(homes[r.section], r.address, homes[r.target]) for r in relocations if r.kind == _R_68K_32]
        if needs_jump:
            entered = [homes[number] for number in file.filled if file.start(number) <= entry < file.end(number)]
            if not entered:
                raise UnusableFileError("is an ELF file whose entry point lies outside it: it needs a _start")
            hunks[0].kind, images[0][:6] = SectionKind.CODE, _JMP_ABSOLUTE + longs(entry)
            pointers.append((0, bases[0] + len(_JMP_ABSOLUTE), entered[0]))
        for home, address, target in pointers:
            if (offset := address - bases[home]) < 0:
                raise ELFError
            images[home][offset : offset + 4] = longs(struct.unpack_from(">I", images[home], offset)[0] - bases[target])
            hunks[home].relocations.setdefault(target, []).append(offset)
        for hunk, image in zip(hunks, images, strict=True):
            hunk.data = bytes(image)
        places = {n: file.placed(n, homes[n], file.start(n) - bases[homes[n]]) for group in groups for n in group}
        file.name_hunks(hunks, places)
        return Executable(hunks), list(places.values())


def fixed_layout(data: bytes) -> tuple[Executable, list[ElfSection]] | None:
    """For a file without relocations, which can lie only where it was linked: a hunk for each section."""
    with _reading():
        if not _lacks_relocations(file := _LinkedFile(data)):
            return None
        hunks = [_hunk(file, [number], file.start(number)) for number in file.filled]
        file.name_hunks(hunks, places := {number: file.placed(number, n, 0) for n, number in enumerate(file.filled)})
        return Executable(hunks), list(places.values())


def _holds(hunk: Hunk, offset: int, contents: bytes, relocated: list[int]) -> bool:
    ours, theirs = bytearray(contents), bytearray(hunk.data[offset : offset + len(contents)])
    for at in relocated:
        ours[at : at + 4] = theirs[at : at + 4]
    return ours == theirs


def pair(data: bytes, executable: Executable) -> tuple[Executable, list[ElfSection]]:
    """The executable with the ELF's symbols. elf2hunk makes a hunk of each section or, with -pcrel, one of all."""
    with _reading():
        file, hunks = _LinkedFile(data), [replace(hunk, symbols={}) for hunk in executable.hunks]
        if len(hunks) == len(file.filled):
            places = {number: file.placed(number, hunk, 0) for hunk, number in enumerate(file.filled)}
        else:
            places = {number: file.placed(number, 0, file.start(number)) for number in file.filled}
        relocations = list(file.relocations())
        for number, place in places.items():
            hunk, relocated = (
                hunks[place.hunk],
                [r.address - place.link_address for r in relocations if r.section == number],
            )
            if place.offset + place.size > hunk.size or not _holds(
                hunk, place.offset, file.contents(number), relocated
            ):
                raise OtherBuildError("is not what the executable was made from")
        file.name_hunks(hunks, places)
        return replace(executable, hunks=hunks), list(places.values())
