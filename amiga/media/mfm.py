"""The AmigaDOS double-density track: eleven sectors to MFM bit cells and back.

Sectors 0 to 10 start at the index, and the gap follows them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.core.ports.floppy_format import REVOLUTION_BYTES

Bytes = NDArray[np.uint8]

SECTOR_BYTES = 512
SECTORS = 11
TRACK_DATA_BYTES = SECTORS * SECTOR_BYTES

# A sector's fields, in raw bytes. Each field after the sync words holds its odd bits, then its even bits.
_SYNC = slice(4, 8)
_INFO = slice(8, 16)
_LABEL = slice(16, 48)
_HEADER_SUM = slice(48, 56)
_DATA_SUM = slice(56, 64)
_DATA = slice(64, 1088)
_RAW_SECTOR_BYTES = _DATA.stop

_FORMAT = 0xFF
_DATA_CELLS = 0x55
_CLOCK_CELLS = 0xAA
_SYNC_WORDS = np.frombuffer(bytes.fromhex("4489 4489"), np.uint8)
_SYNC_RUN = re.compile(b"(?:%s)+" % np.unpackbits(_SYNC_WORDS[:2]).tobytes())
_MOST_SYNC_RUNS = 64  # far more than a track of sectors has room for


class Sector(NamedTuple):
    number: int
    label: bytes
    data: bytes


def encode_tracks(data: bytes, tracks: Sequence[int]) -> Bytes:
    """One row of REVOLUTION_BYTES for each of the numbered tracks, whose sectors follow each other in `data`."""
    count = len(tracks)
    cells = np.zeros((count, REVOLUTION_BYTES), np.uint8)
    sectors = cells[:, : SECTORS * _RAW_SECTOR_BYTES].reshape(count, SECTORS, _RAW_SECTOR_BYTES)
    info = np.empty((count, SECTORS, 4), np.uint8)
    info[..., 0] = _FORMAT
    info[..., 1] = np.array(tracks)[:, None]
    info[..., 2] = np.arange(SECTORS)
    info[..., 3] = SECTORS - np.arange(SECTORS)
    _split(info, sectors[..., _INFO])
    _split(np.frombuffer(data, np.uint8).reshape(count, SECTORS, SECTOR_BYTES), sectors[..., _DATA])
    _split(_checksum(sectors[..., _INFO.start : _LABEL.stop]), sectors[..., _HEADER_SUM])
    _split(_checksum(sectors[..., _DATA]), sectors[..., _DATA_SUM])
    sectors[..., _SYNC] = _SYNC_WORDS & _DATA_CELLS
    _add_clocks(cells)
    sectors[..., _SYNC] = _SYNC_WORDS  # a sync word lacks one clock bit, so no data can look like it
    return cells


def decode_track(cells: Bytes, bits: int, track: int) -> Iterator[Sector | None]:
    """What follows each run of sync words in one revolution: a sound sector of this track, or None.

    Sectors may lie at any bit position, and across the index.
    """
    sector_bits = 8 * (_RAW_SECTOR_BYTES - _SYNC.stop)
    turns = np.resize(np.unpackbits(cells, count=bits), 2 * bits + sector_bits)
    # A run that crosses the index is seen whole only in the second turn.
    ends = (run.end() for run in _SYNC_RUN.finditer(turns.tobytes(), 0, 2 * bits + 16))
    for end in islice((end for end in ends if bits <= end < 2 * bits), _MOST_SYNC_RUNS):
        raw = np.zeros(_RAW_SECTOR_BYTES, np.uint8)
        raw[_SYNC.stop :] = np.packbits(turns[end : end + sector_bits]) & _DATA_CELLS
        kind, on_track, number, _ = _join(raw[_INFO])
        sound = (
            (kind, on_track) == (_FORMAT, track)
            and number < SECTORS
            and _join(raw[_HEADER_SUM]) == _checksum(raw[_INFO.start : _LABEL.stop]).tobytes()
            and _join(raw[_DATA_SUM]) == _checksum(raw[_DATA]).tobytes()
        )
        yield Sector(number, _join(raw[_LABEL]), _join(raw[_DATA])) if sound else None


def _split(values: Bytes, field: Bytes) -> None:
    odd, even = field[..., : values.shape[-1]], field[..., values.shape[-1] :]
    np.bitwise_and(values >> 1, _DATA_CELLS, out=odd)
    np.bitwise_and(values, _DATA_CELLS, out=even)


def _join(field: Bytes) -> bytes:
    odd, even = field.reshape(2, -1)
    return (odd << 1 | even).tobytes()


def _checksum(cells: Bytes) -> Bytes:
    """The XOR of the longwords along the last axis, which must not have clock bits."""
    total: NDArray[np.uint32] = np.bitwise_xor.reduce(cells.view(np.uint32), axis=-1, keepdims=True)
    return total.view(np.uint8)


def _add_clocks(cells: Bytes) -> None:
    """A clock bit is 1 only between two zero data bits."""
    neighbours = cells * np.uint8(2) | cells >> 1 | np.roll(cells, 1, axis=-1) * np.uint8(128)
    cells |= ~neighbours & _CLOCK_CELLS
