"""Assembles the suite and reads its probes back from the image, where the macros of probe.i put them."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, Flag
from functools import cache
from pathlib import Path

from amiga.host.paths import ROMS
from amiga.media.filesystem.bootblock import BOOTBLOCK_BYTES, make_raw_disk
from amiga.media.source import Builder

SOURCE = ROMS / "conformance" / "suite.s"

_PROBE = struct.Struct(">5I2H")
_EXPECTATION = struct.Struct(">3H")
_BOOT_CODE = 12
_ROM_BYTES = 0x80000
_ROM_HEAD = struct.Struct(">II")
_ROM_MAGIC = 0x11114EF9
_AUTOVECTOR_NUMBERS = struct.pack(">8H", *range(24, 32))
"""The 68000 reads an interrupt's vector number from the last words of the ROM."""
_PALETTE_ENTRIES = 32


class Evidence(Flag):
    HARDWARE = 1
    MANUAL = 2
    WINUAE = 4
    VAMIGA = 8
    FSUAE = 16
    CHANGELOG = 32


class Needs(Flag):
    NTSC = 1
    PAL = 2
    SLOW = 4
    HOST = 8
    POWER_UP = 16


class ResultKind(Enum):
    WORD = 1
    NUMBER = 2
    BITS = 3
    BEAM = 4
    LORES = 5
    HIRES = 6
    RGB = 7


@dataclass(frozen=True)
class Value:
    """The range that one logged word must lie in."""

    kind: ResultKind
    lowest: int
    highest: int


@dataclass(frozen=True)
class Pixels:
    """The 12-bit colours of the hires pixels from lores position `x` of a line on."""

    line: int
    x: int
    colours: tuple[int, ...]


@dataclass(frozen=True)
class Probe:
    name: str
    chip: str
    part: str
    source: str
    address: int
    evidence: Evidence
    citation: str
    """Where a measurement or a report is published."""
    needs: Needs
    values: tuple[Value, ...]
    pixels: tuple[Pixels, ...]

    def matches(self, text: str) -> bool:
        return text.lower() in f"{self.chip} {self.part} {self.name}".lower()


class Suite:
    def __init__(self, source: Path = SOURCE) -> None:
        binary = Builder().binary(source, 0)
        self.image, self.symbols = binary.data, binary.symbols
        self._places = {
            line.offset: f"{Path(line.file).relative_to(source.parent)}:{line.line}" for line in binary.lines
        }
        # The palette is a copper list: a register, then its value.
        self._palette = self._words(self.symbols["Palette"], 2 * _PALETTE_ENTRIES)[1::2]
        self.probes = list(self._probes())

    def disk(self) -> bytes:
        """An ADF that runs every probe which needs no host, and reports by itself."""
        return make_raw_disk(self.image[_BOOT_CODE:BOOTBLOCK_BYTES], self.image[BOOTBLOCK_BYTES:])

    def rom(self) -> bytes:
        """A ROM that waits to be told which probe to run."""
        head = _ROM_HEAD.pack(_ROM_MAGIC, self.symbols["ROM"] + self.symbols["RomStart"])
        body = head + self.image[len(head) :]
        return body.ljust(_ROM_BYTES - len(_AUTOVECTOR_NUMBERS), b"\0") + _AUTOVECTOR_NUMBERS

    def string(self, address: int) -> str:
        return self.image[address : self.image.index(0, address)].decode("ascii")

    def _words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{count}H", self.image, address)

    def _probes(self) -> Iterator[Probe]:
        address = self.symbols["Probe0"]
        while any(self._words(address, 2)):
            following, unit, _, expected, citation, evidence, needs = _PROBE.unpack_from(self.image, address)
            chip, expectations = self.string(unit), list(self._expectations(expected))
            yield Probe(
                name=self.string(address + _PROBE.size),
                chip=chip,
                part=self.string(unit + len(chip) + 1),
                source=self._places[max(offset for offset in self._places if offset <= address)],
                address=address,
                evidence=Evidence(evidence),
                citation=self.string(citation) if citation else "",
                needs=Needs(needs),
                values=tuple(item for item in expectations if isinstance(item, Value)),
                pixels=tuple(item for item in expectations if isinstance(item, Pixels)),
            )
            address = following

    def _expectations(self, address: int) -> Iterator[Value | Pixels]:
        while self._words(address, 1)[0]:
            number, first, second = _EXPECTATION.unpack_from(self.image, address)
            kind = ResultKind(number)
            address += _EXPECTATION.size
            if kind not in (ResultKind.LORES, ResultKind.HIRES, ResultKind.RGB):
                yield Value(kind, first, second)
                continue
            (count,) = self._words(address, 1)
            address += 2
            if kind is ResultKind.RGB:
                colours = self._words(address, count)
                address += 2 * count
            else:
                digits = self.image[address : address + count].decode("ascii")
                colours = tuple(self._palette[int(digit, _PALETTE_ENTRIES)] for digit in digits)
                address += count + count % 2
            width = 1 if kind is ResultKind.HIRES else 2
            yield Pixels(first, second, tuple(colour for colour in colours for _ in range(width)))


@cache
def bundled_suite() -> Suite:
    return Suite()
