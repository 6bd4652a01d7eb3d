"""Reading the host's folders.

A guest's name is only ever looked up in a folder's listing, so nothing in it can mean anything to the host. Host
files all have the same date and no protection, so that a run depends on their content alone.
"""

import errno
import os
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from amiga.host.names import guest_name, host_name, is_hidden, is_visible_in
from amiga.system.codes import DosError, Error
from amiga.system.files.sources import Info, Parts, amiga_name, fold

Version = tuple[int, int, int]


class HostEntry(NamedTuple):
    own: Path
    """The entry itself, even if it is a link."""
    real: Path
    status: os.stat_result

    @property
    def version(self) -> Version:
        return self.status.st_ino, self.status.st_size, self.status.st_mtime_ns


class FolderListing:
    """The names in one folder: the host's spelling by the guest's, grouped by their folded form."""

    def __init__(self, folder: HostEntry) -> None:
        self.version = folder.version
        self.by_fold: dict[str, dict[str, str]] = {}
        with suppress(OSError), os.scandir(folder.real) as entries:
            for name in sorted(entry.name for entry in entries if not entry.name.startswith(".")):
                self.add(name)

    def add(self, name: str) -> None:
        self.by_fold.setdefault(fold(shown := guest_name(name)), {})[shown] = name

    def remove(self, name: str) -> None:
        self.by_fold.get(fold(shown := guest_name(name)), {}).pop(shown, None)


class HostAccess:
    """One machine's dealings with the host's files. None of it is part of a state."""

    def __init__(self, keep_writes: bool) -> None:
        self.keep_writes = keep_writes
        self.listings: dict[Path, FolderListing] = {}
        self.files_read: set[Path] = set()
        self.began = time.time_ns()
        self.versions: dict[Path, Version] = {}
        """Of each file, as the guest last read or wrote it."""
        self.diverted: dict[Path, Path] = {}
        """Where the guest has its version of a file that something else has changed."""


@contextmanager
def host_errors(code: Error) -> Iterator[None]:
    """Whatever the host refuses becomes a DOS error."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise DosError(Error.DISK_FULL if getattr(error, "errno", 0) == errno.ENOSPC else code) from error


class HostFolders:
    """Host folders seen as one, during one call; the first that has a name supplies it.

    Only plain files and folders are there, and neither what is hidden nor a link that leads out or to such a thing.
    """

    def __init__(self, roots: Sequence[str], access: HostAccess) -> None:
        self._roots, self._access = roots, access
        self._located: dict[Parts, dict[str, HostEntry]] = {}

    def names(self, directory: Parts) -> list[str]:
        listings = [self._listing(folder, afresh=True) for folder in self._locate(directory).values()]
        return sorted({name for listing in listings for alike in listing.by_fold.values() for name in alike})

    def spellings(self, directory: Parts, name: str) -> list[str]:
        return sorted({other for folder in self._locate(directory).values() for other in self._alike(folder, name)})

    def info(self, path: Parts) -> Info | None:
        for entry in self._locate(path).values():
            return Info(is_dir=True) if stat.S_ISDIR(entry.status.st_mode) else Info(False, entry.status.st_size)
        return None

    def read(self, path: Parts, offset: int, size: int) -> bytes:
        entry = self._entry(path)
        self._access.files_read.add(entry.real)
        if not offset or entry.real not in self._access.versions:
            self._access.versions[entry.real] = entry.version
        with host_errors(Error.READ_PROTECTED), entry.real.open("rb") as file:
            file.seek(offset)
            return file.read(max(0, min(size, entry.status.st_size - offset)))

    def _entry(self, path: Parts) -> HostEntry:
        for entry in self._locate(path).values():
            return entry
        raise DosError(Error.OBJECT_NOT_FOUND)

    def _locate(self, path: Parts) -> dict[str, HostEntry]:
        """Where a path is, by each of the roots that has it."""
        if path not in self._located:
            found = self._located[path] = {}
            for root in self._locate(path[:-1]) if path else self._roots:
                with suppress(OSError, ValueError):
                    if not path:
                        found[root] = HostEntry(folder := Path(root), folder, folder.stat())
                    elif entry := self._step(root, self._located[path[:-1]][root], path[-1]):
                        found[root] = entry
        return self._located[path]

    def _step(self, root: str, folder: HostEntry, name: str) -> HostEntry | None:
        alike = self._alike(folder, name)
        # A state from another host may have the name with its accents composed in another way.
        same = (spelt for other, spelt in alike.items() if amiga_name(other) == amiga_name(name))
        if not (spelt := alike.get(name) or next(same, None)):
            return None
        own = folder.real / spelt
        real = own = self._access.diverted.get(own, own)
        if is_hidden(spelt, status := own.lstat()):
            return None
        if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", None):  # on Windows, also a junction
            if not is_visible_in(real := Path(os.path.realpath(own, strict=True)), Path(root)):
                return None
            status = real.stat()
        return HostEntry(own, real, status) if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else None

    def _alike(self, folder: HostEntry, name: str) -> dict[str, str]:
        if not stat.S_ISDIR(folder.status.st_mode):
            return {}
        alike = self._listing(folder).by_fold.get(fold(name))
        # A folder's date is too coarse to tell of every new file.
        if not alike and os.path.lexists(folder.real / host_name(name)):
            alike = self._listing(folder, afresh=True).by_fold.get(fold(name))
        return alike or {}

    def _listing(self, folder: HostEntry, afresh: bool = False) -> FolderListing:
        listing = self._access.listings.get(folder.real)
        if afresh or not listing or listing.version != folder.version:
            listing = self._access.listings[folder.real] = FolderListing(folder)
        return listing
