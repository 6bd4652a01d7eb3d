"""The built-in ROM, assembled from roms/kickstart on first use and then kept in the user's cache."""

import json
import struct
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import m68k
from amiga.host.cache import cache_path, files_in, store
from amiga.host.paths import ROMS

ROM_START = 0xFC0000
ROM_SIZE = 0x40000

_SOURCES = ROMS / "kickstart"
_M68K = Path(m68k.__file__).parent
_ALL_ONES = 0xFFFFFFFF


@dataclass(frozen=True)
class BuiltinRom:
    """`symbols` has the labels and the equates, structure offsets among them; `labels` has only the former."""

    image: bytes = field(repr=False)
    symbols: dict[str, int] = field(repr=False)
    labels: dict[str, int] = field(repr=False)


@cache
def builtin_rom() -> BuiltinRom:
    path = cache_path("rom", ".z", _inputs())
    with suppress(OSError, zlib.error):
        stored = zlib.decompress(path.read_bytes())
        return BuiltinRom(stored[:ROM_SIZE], *json.loads(stored[ROM_SIZE:]))
    rom = _assemble()
    with suppress(OSError):  # without a cache, each start assembles it again
        store(path, zlib.compress(rom.image + json.dumps([rom.symbols, rom.labels]).encode()))
    return rom


def _inputs() -> list[str | Path]:
    """Everything that decides the image: its sources, the assembler and this module."""
    tools: list[str | Path] = [*sorted(_M68K.glob("*.py")), *files_in(_M68K / "asm", ".py"), __file__]
    return [*files_in(_SOURCES, (".s", ".i")), *files_in(ROMS / "include", ".i"), *tools]


def _assemble() -> BuiltinRom:
    from amiga.media.source import Builder

    binary = Builder([_SOURCES]).binary(_SOURCES / "kickstart.s", ROM_START)
    image = bytearray(binary.data)
    # A ROM's longwords add up to all ones, with carries added back in.
    checksum = -sum(struct.unpack(f">{ROM_SIZE // 4}I", image)) % _ALL_ONES
    struct.pack_into(">I", image, binary.symbols["RomChecksum"] - ROM_START, checksum)
    return BuiltinRom(bytes(image), binary.symbols, binary.labels)
