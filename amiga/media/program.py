"""An executable together with the files that it may open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from amiga.media.hunks import Executable


@dataclass(frozen=True)
class Program:
    name: str
    data: bytes = field(repr=False)  # the executable file
    executable: Executable = field(repr=False)
    # Its current directory: a host folder, or the files of that folder in an archive by path ("gfx/title.iff").
    folder: Path | Mapping[str, bytes] = field(repr=False)
    sources: tuple[Path, ...] = field(default=(), repr=False)  # every file that it was assembled from
