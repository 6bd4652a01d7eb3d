"""DiskMasher archives: a header, then a record for each cylinder, packed in one of seven modes."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from amiga.core.ports.floppy_format import TRACKS
from amiga.errors import UnusableFileError
from amiga.media.adf import STANDARD_TRACKS
from amiga.media.archives.codes import UPPER_SIX_BITS, AdaptiveCode, BitReader, FixedCode, crc16
from amiga.media.archives.limits import check_unpacked
from amiga.media.archives.lz77 import COPY, FIRST_COPY, expand
from amiga.media.archives.marks import DMS
from amiga.media.mfm import TRACK_DATA_BYTES

_HEADER = struct.Struct(">10xH6xH30xH2xH")  # flags, last cylinder, kind of disk, CRC
_ENCRYPTED, _FILES_NOT_A_DISK = 1 << 1, 7

_RECORD = struct.Struct(">2sH2xHHHBBHHH")
_KEEPS_WINDOW, _NEW_CODES, _HAS_RUNS = 1, 2, 4
_NONE, _SIMPLE, _QUICK, _MEDIUM, _DEEP, _HEAVY_1, _HEAVY_2 = range(7)
_CYLINDER_BYTES = 2 * TRACK_DATA_BYTES
_LONGEST_NOTE = 2048
_RUN, _LONG_RUN = b"\x90", 0xFF

_WINDOWS = {
    _QUICK: (0x100, 5),
    _MEDIUM: (0x4000, 66),
    _DEEP: (0x4000, 60),
    _HEAVY_1: (0x1000, 0),
    _HEAVY_2: (0x2000, 0),
}
"""Each mode's size of window, and how many of its bytes are passed over between two cylinders."""


class _Cylinder(NamedTuple):
    """A record's header."""

    mark: bytes
    number: int
    packed_size: int
    size_with_runs: int
    size: int
    flags: int
    mode: int
    sum: int
    packed_crc: int
    crc: int


def unpack_dms(data: bytes) -> bytes:
    """The disk's sectors. Cylinders that are left out are zeros, and of two for one place the later counts."""
    cylinders, unpacker, total = {}, _Unpacker(), 0
    for cylinder, packed in _records(data):
        check_unpacked(total := total + max(cylinder.size, cylinder.size_with_runs))
        try:
            content = unpacker.unpack(cylinder, packed)
        except IndexError:  # the codes ran out, or one has no meaning
            content = b""
        if len(content) != cylinder.size or (sum(content) & 0xFFFF) != cylinder.sum:
            raise _damaged(f"cylinder {cylinder.number} unpacks wrongly")
        cylinders[cylinder.number] = content.ljust(_CYLINDER_BYTES, b"\0")
    if not cylinders:
        raise UnusableFileError("is a DMS archive without a cylinder")
    count = max(STANDARD_TRACKS // 2, max(cylinders) + 1)
    return b"".join(cylinders.get(number, bytes(_CYLINDER_BYTES)) for number in range(count))


def _damaged(cause: str) -> UnusableFileError:
    return UnusableFileError(f"is a damaged or truncated DMS archive: {cause}")


def _read_header(header: bytes) -> int:
    """The last cylinder that the archive promises."""
    if len(header) < _HEADER.size:
        raise _damaged("its header is cut short")
    flags, last, kind, crc = _HEADER.unpack(header)
    if flags & _ENCRYPTED:
        raise UnusableFileError("is a DMS archive with a password; unpack it first")
    if crc != crc16(header[len(DMS) : -2]):
        raise _damaged("its header fails its checksum")
    if kind == _FILES_NOT_A_DISK:
        raise UnusableFileError("is an FMS archive of files, not a DMS archive of a disk")
    return int(last)


def _records(data: bytes) -> Iterator[tuple[_Cylinder, bytes]]:
    """Those of the disk itself. Banners, descriptions and advertising bootblocks are short records of their own."""
    position, promised, reached = 0, 0, -1
    while data.startswith((DMS, b"TR"), position):
        if data.startswith(DMS, position):  # the parts of a disk may be joined end to end
            promised = _read_header(data[position : position + _HEADER.size])
            position += _HEADER.size
            continue
        header = data[position : position + _RECORD.size]
        cylinder = _Cylinder(*_RECORD.unpack(header.ljust(_RECORD.size)))
        if cylinder.crc != crc16(header[: _RECORD.size - 2]):
            break
        position += _RECORD.size + cylinder.packed_size
        if cylinder.number >= TRACKS // 2 or cylinder.size <= _LONGEST_NOTE:
            continue
        if cylinder.size > _CYLINDER_BYTES:
            raise UnusableFileError("is a DMS archive of a high-density disk, which an A500's drive cannot read")
        packed = data[position - cylinder.packed_size : position]
        if position > len(data) or cylinder.packed_crc != crc16(packed):
            raise _damaged(f"cylinder {cylinder.number} fails its checksum")
        reached = max(reached, cylinder.number)
        yield cylinder, packed
    if data[position:].strip(b"\0\x1a") and reached < min(promised, STANDARD_TRACKS // 2 - 1):
        raise _damaged(f"it cannot be read from cylinder {reached + 1} on")


class _Unpacker:
    """A cylinder may copy from those before it, and go on with their codes."""

    def __init__(self) -> None:
        self._symbols = self._distances = FixedCode([])
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._ring = bytearray(max(size for size, _ in _WINDOWS.values()))
        self._places = {mode: -gap % size for mode, (size, gap) in _WINDOWS.items()}
        self._adaptive: AdaptiveCode | None = None
        self._last_distance = 0

    def unpack(self, cylinder: _Cylinder, data: bytes) -> bytes:
        if cylinder.mode > _HEAVY_2:
            raise UnusableFileError(f"is a DMS archive packed in the unknown mode {cylinder.mode}")
        if cylinder.mode in _WINDOWS:
            data = self._expand(cylinder, BitReader(data))
        if _SIMPLE <= cylinder.mode <= _DEEP or (cylinder.mode >= _HEAVY_1 and cylinder.flags & _HAS_RUNS):
            data = _expand_runs(data, cylinder.size)
        if not (cylinder.flags & _KEEPS_WINDOW):
            self._start_afresh()
        return data[: cylinder.size]

    def _expand(self, cylinder: _Cylinder, bits: BitReader) -> bytes:
        """All modes share one ring, in which each has a place of its own, except that the heavy ones have one."""
        (size, gap), owner = _WINDOWS[cylinder.mode], min(cylinder.mode, _HEAVY_1)
        place = self._places[owner] % size
        text = self._ring[place:size] + self._ring[:place]
        expand(text, cylinder.size_with_runs, *self._codes(cylinder, bits))
        place = (place + len(text)) % size
        self._ring[place:size], self._ring[:place] = text[-size:][: size - place], text[len(text) - place :]
        self._places[owner] = place + gap
        return bytes(text[size : size + cylinder.size_with_runs])

    def _codes(self, cylinder: _Cylinder, bits: BitReader) -> tuple[Callable[[], int], Callable[[], int], int]:
        """The arguments of `expand` that tell the modes apart."""
        take = bits.take

        def far() -> int:
            return (UPPER_SIX_BITS.read(bits) << 8) | take(8)

        if cylinder.mode == _QUICK:
            return lambda: take(8) if take(1) else FIRST_COPY + take(2), lambda: take(8), FIRST_COPY - 2
        if cylinder.mode == _MEDIUM:
            return lambda: take(8) if take(1) else FIRST_COPY + UPPER_SIX_BITS.read(bits), far, COPY
        if cylinder.mode == _DEEP:
            adaptive = self._adaptive = self._adaptive or AdaptiveCode()
            return lambda: adaptive.read(bits), far, COPY
        if cylinder.flags & _NEW_CODES:
            self._symbols, self._distances = _read_code(bits, 9, 5), _read_code(bits, 5, 4)
        same_again = _WINDOWS[cylinder.mode][0].bit_length()

        def distance() -> int:
            width = self._distances.read(bits)
            if width != same_again:
                self._last_distance = width and (1 << (width - 1)) | take(width - 1)
            return self._last_distance

        return lambda: self._symbols.read(bits), distance, COPY


def _read_code(bits: BitReader, count_bits: int, length_bits: int) -> FixedCode:
    """A count and that many lengths, or else zero and the only symbol."""
    if not (count := bits.take(count_bits)):
        return FixedCode([(0, bits.take(count_bits))])
    return FixedCode([(length, symbol) for symbol in range(count) if (length := bits.take(length_bits))])


def _expand_runs(data: bytes, size: int) -> bytes:
    """$90 starts a run: a count and a byte. A count of 0 is $90 itself, and after one of $FF comes a longer count."""
    text, position = bytearray(), 0
    while len(text) < size:
        mark = data.find(_RUN, position)
        if mark < 0 or len(text) + mark - position >= size:
            return bytes(text + data[position:])
        text += data[position:mark]
        count = data[mark + 1]
        if count == 0:
            run, position = _RUN, mark + 2
        elif count == _LONG_RUN:
            run, position = data[mark + 2 : mark + 3] * int.from_bytes(data[mark + 3 : mark + 5]), mark + 5
        else:
            run, position = data[mark + 2 : mark + 3] * count, mark + 3
        text += run
    return bytes(text)
