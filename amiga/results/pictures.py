"""What a run has shown."""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Screen = NDArray[np.uint8]

_POINTER_ROWS, _POINTER_COLUMNS = 40, 110
"""The corner in which a system's mouse pointer starts."""
_LOWEST_POINTER = 6
_MOST_COUNTED, _MOST_KEPT = 10_000, 16
_COLOURS_OF_A_START = 4
"""A ROM and a loader may go through so many plain colours."""


class Shot(NamedTuple):
    frame: int
    screen: Screen


def is_plain(screen: Screen) -> bool:
    """Of one colour, but for a mouse pointer that has not moved."""
    rows = screen.reshape(len(screen), -1)
    differs = rows != np.tile(screen[-1, -1], screen.shape[1])
    if differs[_POINTER_ROWS:].any() or differs[:, 3 * _POINTER_COLUMNS :].any():
        return False
    return not 0 < np.count_nonzero(differs.any(axis=1)) < _LOWEST_POINTER


class Album:
    """Counts distinct pictures, and keeps a few that are spread over the run."""

    def __init__(self, keeps: bool) -> None:
        self.last_change: int | None = None
        self._keeps, self._last = keeps, -1
        self._pictures: set[int] = set()
        self._colours: set[int] = set()
        self._ignored: set[int] = set()
        self._shots: list[Shot] = []
        self._stride, self._has_stayed = 1, False

    def __len__(self) -> int:
        """Plain screens count only if there are so many that they must be meant."""
        return len(self._pictures) + len(self._colours) * (len(self._colours) > _COLOURS_OF_A_START)

    @property
    def has_shown(self) -> bool:
        """One picture that was gone again at the next look is a flash, such as an unpacker's stripes."""
        return len(self) > 1 or self._has_stayed or self._last in self._pictures

    def ignore(self, screen: Screen) -> None:
        """One that is the ROM's work."""
        self._last = zlib.crc32(screen.data)
        self._ignored.add(self._last)

    def add(self, frame: int, screen: Screen) -> None:
        digest = zlib.crc32(screen.data)
        if digest == self._last:
            self._has_stayed |= digest in self._pictures
            return
        self._last, self.last_change = digest, frame
        if digest in self._pictures or digest in self._ignored or len(self._pictures) >= _MOST_COUNTED:
            return
        if is_plain(screen):
            self._colours.add(int.from_bytes(screen[-1, -1].tobytes()))
            return
        if self._keeps and len(self._pictures) % self._stride == 0:
            self._shots.append(Shot(frame, screen))
            if len(self._shots) > _MOST_KEPT:
                self._shots, self._stride = self._shots[::2], 2 * self._stride
        self._pictures.add(digest)

    def telling(self, count: int, besides: Screen) -> list[Shot]:
        """Those that differ most from one another and from `besides`, in the order of time."""
        chosen: list[Shot] = []
        distances = [_distance(shot.screen, besides) for shot in self._shots]
        while len(chosen) < count and any(distances):
            chosen.append(best := self._shots[distances.index(max(distances))])
            distances = [min(d, _distance(s.screen, best.screen)) for d, s in zip(distances, self._shots, strict=True)]
        return sorted(chosen, key=lambda shot: shot.frame)


def _distance(first: Screen, second: Screen) -> int:
    return int(np.count_nonzero(first[::2, ::4] != second[::2, ::4]))
