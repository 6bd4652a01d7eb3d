"""An ELF for a program that has none: its sections, labels and source lines, at their addresses in memory.

GDB reads no hunks, and without a file it even takes the 68000 for little-endian.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from elftools.dwarf.enums import ENUM_DW_AT, ENUM_DW_FORM, ENUM_DW_TAG
from elftools.elf import enums
from elftools.elf.constants import SH_FLAGS

from amiga import Amiga
from amiga.debugger import CodeLine

_IDENTITY = b"\x7fELF\x01\x02\x01"
"""32 bits, big-endian, version 1."""
_HEADER, _SECTION, _SYMBOL = map(struct.Struct, (">16s2H5I6H", ">10I", ">3I2BH"))
_UNIT_FIELDS = {"name": "string", "language": "data2", "low_pc": "addr", "high_pc": "addr", "stmt_list": "data4"}
_LINE_RULES = bytes([1, 1, 0, 1, 10, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0])
"""Of a line table of DWARF 2 that uses only the nine standard opcodes, and lists no folder."""
_COPY, _ADVANCE_PC, _ADVANCE_LINE, _SET_FILE = b"\1", b"\2", b"\3", b"\4"
_SET_ADDRESS, _END_SEQUENCE = b"\0\5\2", b"\0\1\1"
_ASSEMBLY_LANGUAGE = 0x8001


class StandInSection(NamedTuple):
    name: str
    type: str
    data: bytes = b""
    flags: int = 0
    address: int = 0
    size: int = 0
    """Of one without data."""
    link: int = 0
    info: int = 0
    entry_size: int = 0


class StringTable(bytearray):
    def add(self, text: str) -> int:
        self.extend(_string(text))
        return len(self) - len(_string(text))


def _string(text: str) -> bytes:
    return text.encode(errors="replace").replace(b"\0", b"?") + b"\0"


def _leb128(number: int) -> bytes:
    """Signed. For a number that is not negative, that is a valid unsigned one too."""
    return bytes([number & 0x7F]) if -64 <= number < 64 else bytes([(number & 0x7F) | 0x80]) + _leb128(number >> 7)


def _sized(content: bytes) -> bytes:
    return len(content).to_bytes(4) + content


def _line_table(amiga: Amiga, lines: list[CodeLine], end: int) -> bytes:
    files = {file: number for number, file in enumerate(dict.fromkeys(line.file for line in lines), 1)}
    paths = (path.absolute() if (path := amiga.names.path(file)) else file for file in files)
    header = _LINE_RULES + b"".join(_string(str(path)) + bytes(3) for path in paths) + b"\0"
    before = lines[0]._replace(line=1)
    program = [_SET_ADDRESS, before.address.to_bytes(4)]
    for line in lines:
        program += _ADVANCE_PC, _leb128(line.address - before.address)
        program += _ADVANCE_LINE, _leb128(line.line - before.line)
        program += _SET_FILE, _leb128(files[line.file]), _COPY
        before = line
    program += _ADVANCE_PC, _leb128(end - before.address), _END_SEQUENCE
    return _sized(b"\0\2" + _sized(header) + b"".join(program))


def _dwarf(amiga: Amiga) -> Iterator[StandInSection]:
    """A unit of compilation for each hunk of code."""
    table, units, tables = amiga.names.table, b"", b""
    for segment in table.segments:
        start, end = segment.address, segment.address + segment.size
        if segment.kind == "code" and (lines := [line for line in table.lines if start <= line.address < end]):
            fields = struct.pack(">H3I", _ASSEMBLY_LANGUAGE, start, end, len(tables))
            units += _sized(struct.pack(">HIBB", 2, 0, 4, 1) + _string(lines[0].file) + fields)
            tables += _line_table(amiga, lines, end)
    layout = [(ENUM_DW_AT[f"DW_AT_{name}"], ENUM_DW_FORM[f"DW_FORM_{form}"]) for name, form in _UNIT_FIELDS.items()]
    abbreviation = bytes([1, ENUM_DW_TAG["DW_TAG_compile_unit"], 0, *(n for pair in layout for n in pair), 0, 0, 0])
    for name, data in {"abbrev": abbreviation, "info": units, "line": tables}.items() if units else ():
        yield StandInSection(f".debug_{name}", "PROGBITS", data)


def _sections(amiga: Amiga) -> list[StandInSection]:
    table, sections = amiga.names.table, [StandInSection("", "NULL")]
    for segment in table.segments:
        name, flag = (".text", SH_FLAGS.SHF_EXECINSTR) if segment.kind == "code" else (f".{segment.kind}", 0)
        name += f".{len(sections) - 1}" * any(section.name == name for section in sections)
        flags = SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE | flag
        sections.append(StandInSection(name, "NOBITS", b"", flags, segment.address, segment.size))
    names, symbols = StringTable(b"\0"), [bytes(_SYMBOL.size)]
    is_global = enums.ENUM_ST_INFO_BIND["STB_GLOBAL"] << 4
    for number, segment in enumerate(table.segments, 1):
        for name, offset in segment.hunk.symbols.items():
            symbols.append(_SYMBOL.pack(names.add(name), segment.address + offset, 0, is_global, 0, number))
    return [
        *sections,
        StandInSection(".symtab", "SYMTAB", b"".join(symbols), link=len(sections) + 1, info=1, entry_size=_SYMBOL.size),
        StandInSection(".strtab", "STRTAB", bytes(names)),
        *_dwarf(amiga),
    ]


def stand_in(amiga: Amiga) -> bytes:
    """It holds no code and no data, which GDB reads from the machine."""
    sections, names = [*_sections(amiga), StandInSection(".shstrtab", "STRTAB")], StringTable()
    starts = [names.add(section.name) for section in sections]
    sections[-1] = sections[-1]._replace(data=bytes(names))
    offset, headers = _HEADER.size + _SECTION.size * len(sections), []
    for name, s in zip(starts, sections, strict=True):
        kind, size = enums.ENUM_SH_TYPE_BASE[f"SHT_{s.type}"], s.size or len(s.data)
        headers.append(_SECTION.pack(name, kind, s.flags, s.address, offset, size, s.link, s.info, 1, s.entry_size))
        offset += len(s.data)
    kind, machine = enums.ENUM_E_TYPE["ET_EXEC"], enums.ENUM_E_MACHINE["EM_68K"]
    sizes = _HEADER.size, 0, 0, _SECTION.size, len(sections), len(sections) - 1
    header = _HEADER.pack(_IDENTITY, kind, machine, 1, amiga.cpu.pc, 0, _HEADER.size, 0, *sizes)
    return b"".join([header, *headers, *(section.data for section in sections)])
