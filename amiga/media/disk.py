"""A floppy disk as a drive sees it: a loop of bit cells for each track.

All cells of a track are equally long, and each reads the same on every turn, so weak bits are not modelled.
"""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from amiga.core.ports.floppy_format import REVOLUTION_BITS, REVOLUTION_BYTES, TRACK_BYTES, TRACKS
from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming
from amiga.host.outputs import write_file
from amiga.media.adf import BLANK_SECTORS, RawTrack, Track, build_image, parse_image, used_tracks
from amiga.media.mfm import SECTOR_BYTES, SECTORS, Bytes, decode_track, encode_tracks

_TRACKS_AT_ONCE = 16  # so that the work stays in the processor's cache


@dataclass(eq=False)
class Disk:
    """A disk made from an image is read-only, so that machines and snapshots can share it: write to a `copy()`."""

    mfm: Bytes = field(repr=False)  # [TRACKS, TRACK_BYTES]
    bits: NDArray[np.int64] = field(repr=False)  # each track's length in bit cells
    name: str = ""
    write_protected: bool = False
    # The cells as first made and the tracks they were made from, which spare decoding what was never written.
    _origin: tuple[Bytes, Sequence[Track]] | None = field(default=None, repr=False)

    @classmethod
    def from_adf(cls, data: bytes, name: str = "") -> "Disk":
        """The disk in a plain or extended ADF."""
        return cls.from_tracks(parse_image(data), name)

    @classmethod
    def from_tracks(cls, tracks: Sequence[Track], name: str = "") -> "Disk":
        """The disk whose first tracks are these. The rest are unformatted: they have no flux changes."""
        tracks = [*tracks, *[None] * (TRACKS - len(tracks))]
        mfm = np.zeros((TRACKS, TRACK_BYTES), np.uint8)
        bits = np.full(TRACKS, REVOLUTION_BITS, np.int64)
        standard = {number: track for number, track in enumerate(tracks) if isinstance(track, bytes)}
        for first in range(0, len(standard), _TRACKS_AT_ONCE):
            numbers = list(standard)[first : first + _TRACKS_AT_ONCE]
            mfm[numbers, :REVOLUTION_BYTES] = encode_tracks(b"".join(map(standard.__getitem__, numbers)), numbers)
        for number, track in enumerate(tracks):
            if isinstance(track, RawTrack):
                mfm[number, : len(track.cells)] = np.frombuffer(track.cells, np.uint8)
                bits[number] = track.bits
        mfm.flags.writeable = False
        return cls(mfm, bits, name, _origin=(mfm, tracks))

    def copy(self) -> "Disk":
        """An equal disk whose cells may be written."""
        return replace(self, mfm=self.mfm.copy(), bits=self.bits.copy())

    def tracks(self) -> list[Track]:
        """Every track as it is now, in the simplest form that loses nothing."""
        if self._origin is None:
            return [self._read_track(number) for number in range(TRACKS)]
        cells, tracks = self._origin
        if cells is self.mfm:
            return list(tracks)
        written = (cells.view(np.uint64) != self.mfm.view(np.uint64)).any(axis=1)
        return [self._read_track(number) if written[number] else track for number, track in enumerate(tracks)]

    def sectors(self) -> bytes:
        """The data of every sector, in the layout of a plain ADF. An unreadable sector gives zeros."""
        tracks = self.tracks()
        return b"".join(
            self._salvage(number) if isinstance(track, RawTrack) else track or BLANK_SECTORS
            for number, track in enumerate(tracks[: used_tracks(tracks)])
        )

    def to_adf(self) -> bytes:
        """The disk as an ADF: the same as `sectors()` if all tracks are standard, or else an extended one."""
        return build_image(self.tracks())

    def save(self, path: PathLike) -> None:
        """Write `to_adf()` to the file atomically, compressed if its name ends in .adz or .gz."""
        suffix = Path(path).suffix.lower()
        with naming(path):
            if suffix in (".zip", ".lha", ".lzh", ".dms"):
                raise UnusableFileError("a disk can be saved only as .adf or .adz")
        image = self.to_adf()
        write_file(path, gzip.compress(image, mtime=0) if suffix in (".adz", ".gz") else image)

    def _read_track(self, number: int) -> Track:
        cells, bits = self.mfm[number], int(self.bits[number])
        if not cells.any():
            return None
        found = list(decode_track(cells, bits, number))
        plain = {sector.number: sector.data for sector in found if sector and not any(sector.label)}
        if len(found) == len(plain) == SECTORS and bits == REVOLUTION_BITS:
            return b"".join(plain[sector] for sector in range(SECTORS))
        return RawTrack(cells[: (bits + 7) // 8].tobytes(), bits)

    def _salvage(self, number: int) -> bytes:
        found = decode_track(self.mfm[number], int(self.bits[number]), number)
        sound = {sector.number: sector.data for sector in found if sector}
        return b"".join(sound.get(sector, bytes(SECTOR_BYTES)) for sector in range(SECTORS))
