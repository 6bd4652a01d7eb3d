"""What a volume holds before the guest writes to it: host folders, or the file system of a floppy.

A path is the names on the way from the root, spelt as the source spells them. Host files all have the same date and
no protection, so that a run depends on their content alone.
"""

import os
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from amiga.errors import UnusableFileError
from amiga.media import filesystem
from amiga.media.disk import Disk
from amiga.system.codes import DosError, Error
from amiga.system.guest import DRIVES

Parts = tuple[str, ...]
Date = tuple[int, ...]
"""Days since 1978, minutes and ticks."""

# Python gives the bytes of a name that is not UTF-8 as lone surrogates. Unpacked Amiga archives have such names.
_RAW_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def amiga_name(name: str) -> str:
    """A host's name as the guest sees it."""
    return unicodedata.normalize("NFC", name.translate(_RAW_BYTES)).encode("latin-1", "replace").decode("latin-1")


def fold(name: str) -> str:
    return (name if name.isascii() else amiga_name(name)).lower()


@dataclass(frozen=True)
class Info:
    is_dir: bool
    size: int = 0
    protection: int = 0
    comment: str = ""
    date: Date = (0, 0, 0)


class Source(Protocol):
    def names(self, path: Parts) -> list[str]: ...
    def info(self, path: Parts) -> Info | None: ...
    def read(self, path: Parts, offset: int, size: int) -> bytes: ...


@contextmanager
def host_errors(code: Error) -> Iterator[None]:
    """Whatever the host refuses becomes a DOS error."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise DosError(code) from error


class Folders:
    """Host folders seen as one; the first that has a name supplies it.

    Only plain files and folders that really lie inside are there: a link that leads out is not.
    """

    def __init__(self, roots: Sequence[str]) -> None:
        self._roots = roots

    def locate(self, path: Parts) -> Iterator[tuple[Path, os.stat_result]]:
        """Where a path really is, in each of the folders that has it."""
        for root in self._roots:
            with suppress(OSError, ValueError):
                real = Path(os.path.realpath(Path(root, *path), strict=True))
                status = real.stat()
                if real.is_relative_to(root) and (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
                    yield real, status

    def real(self, path: Parts) -> Path:
        for real, _ in self.locate(path):
            return real
        raise DosError(Error.OBJECT_NOT_FOUND)

    def names(self, path: Parts) -> list[str]:
        names: set[str] = set()
        for real, _ in self.locate(path):
            with suppress(OSError), os.scandir(real) as entries:
                names.update(entry.name for entry in entries)
        return sorted(names)

    def info(self, path: Parts) -> Info | None:
        for _, status in self.locate(path):
            return Info(is_dir=True) if stat.S_ISDIR(status.st_mode) else Info(is_dir=False, size=status.st_size)
        return None

    def read(self, path: Parts, offset: int, size: int) -> bytes:
        with host_errors(Error.READ_PROTECTED), self.real(path).open("rb") as file:
            file.seek(offset)
            return file.read(size)


class Floppy:
    """The OFS or FFS of a disk."""

    def __init__(self, sectors: bytes) -> None:
        self.volume = filesystem.Volume(sectors)
        # As to AmigaDOS, a name and a date make a disk the same one.
        self.key = "{}/{}.{}.{}".format(self.volume.name, *self.volume.root.date)
        self._listing = lru_cache(256)(self._list)
        self._content = lru_cache(16)(self.volume.read)

    def _list(self, directory: filesystem.Entry) -> dict[str, filesystem.Entry]:
        return {entry.name: entry for entry in self.volume.entries(directory)} if directory.is_dir else {}

    def _entry(self, path: Parts) -> filesystem.Entry | None:
        if not path:
            return self.volume.root
        parent = self._entry(path[:-1])
        return parent and self._listing(parent).get(path[-1])

    def names(self, path: Parts) -> list[str]:
        entry = self._entry(path)
        return list(self._listing(entry)) if entry else []

    def info(self, path: Parts) -> Info | None:
        entry = self._entry(path)
        return Info(entry.is_dir, entry.size, entry.protection, entry.comment, entry.date) if entry else None

    def read(self, path: Parts, offset: int, size: int) -> bytes:
        if not (entry := self._entry(path)):
            raise DosError(Error.OBJECT_NOT_FOUND)
        try:
            return self._content(entry)[offset : offset + size]
        except UnusableFileError as error:
            raise DosError(Error.NOT_A_DOS_DISK, str(error)) from None


def floppy(disk: Disk) -> Floppy | None:
    """None if it is not a DOS disk."""
    return _read_floppy.__wrapped__(disk) if disk.mfm.flags.writeable else _read_floppy(disk)


@lru_cache(DRIVES)
def _read_floppy(disk: Disk) -> Floppy | None:
    try:
        return Floppy(disk.sectors())
    except UnusableFileError:
        return None
