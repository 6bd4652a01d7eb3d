"""The built-in ROM, assembled from roms/kickstart on first use and then kept in the user's cache."""

import json
import struct
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import m68k
from amiga.host.cache import built, cache_path, files_in
from amiga.host.paths import ROMS

ROM_START = 0xFC0000
ROM_SIZE = 0x40000

_SOURCES = ROMS / "kickstart"
_M68K = Path(m68k.__file__).parent
_ALL_ONES = 0xFFFFFFFF


@dataclass(frozen=True)
class BuiltinRom:
    image: bytes = field(repr=False)
    _names: bytes = field(repr=False)
    """A line of JSON for `symbols` and one for `labels`. Most runs need neither."""

    @cached_property
    def symbols(self) -> dict[str, int]:
        """The labels and the equates, structure offsets among them."""
        return dict(json.loads(self._names.splitlines()[0]))

    @cached_property
    def labels(self) -> dict[str, int]:
        return dict(json.loads(self._names.splitlines()[1]))


@cache
def builtin_rom() -> BuiltinRom:
    stored = built(cache_path("rom", ".bin", rom_inputs()), _assemble)
    return BuiltinRom(stored[:ROM_SIZE], stored[ROM_SIZE:])


def rom_inputs() -> list[str | Path]:
    """Everything that decides the image: its sources, the assembler and this module."""
    tools: list[str | Path] = [*sorted(_M68K.glob("*.py")), *files_in(_M68K / "asm", ".py"), __file__]
    return [*files_in(_SOURCES, (".s", ".i")), *files_in(ROMS / "include", ".i"), *tools]


def _assemble() -> bytes:
    from amiga.media.source import Builder

    binary = Builder([_SOURCES]).binary(_SOURCES / "kickstart.s", ROM_START)
    image = bytearray(binary.data)
    # A ROM's longwords add up to all ones, with carries added back in.
    checksum = -sum(struct.unpack(f">{ROM_SIZE // 4}I", image)) % _ALL_ONES
    struct.pack_into(">I", image, binary.symbols["RomChecksum"] - ROM_START, checksum)
    return bytes(image) + f"{json.dumps(binary.symbols)}\n{json.dumps(binary.labels)}".encode()
