"""The global symbols of a 64-bit little-endian object file, ELF or Mach-O, which llvmlite does not list."""

import struct
from collections.abc import Iterator

_ELF = b"\x7fELF"
_SHT_SYMTAB = 2
_LC_SYMTAB = 2
_N_EXT = 1


def global_symbols(data: bytes) -> dict[str, bool]:
    """Whether the object defines each. Names are those of the source, without Mach-O's leading underscore."""
    entries = _elf(data) if data.startswith(_ELF) else _mach_o(data)
    return {data[start : data.index(0, start)].decode(): section != 0 for start, section in entries}


def _elf(data: bytes) -> Iterator[tuple[int, int]]:
    """Where each name starts, and the number of its section."""
    first, stride, sections = struct.unpack_from("<Q10xHH", data, 0x28)
    headers = [struct.unpack_from("<4xI16xQQII", data, first + stride * number) for number in range(sections)]
    for kind, offset, size, names, local_count in headers:
        if kind == _SHT_SYMTAB:
            entry = struct.Struct("<I2xH16x")
            for name, section in entry.iter_unpack(data[offset + entry.size * local_count : offset + size]):
                yield headers[names][1] + name, section


def _mach_o(data: bytes) -> Iterator[tuple[int, int]]:
    (commands,), position = struct.unpack_from("<I", data, 16), 32
    for _ in range(commands):
        command, size = struct.unpack_from("<II", data, position)
        if command == _LC_SYMTAB:
            offset, symbols, names = struct.unpack_from("<III", data, position + 8)
            entry = struct.Struct("<IBB10x")
            for name, kind, section in entry.iter_unpack(data[offset : offset + entry.size * symbols]):
                if kind & _N_EXT:
                    yield names + name + 1, section
        position += size
