"""Host folders that take the guest's changes at once, but for protection bits, comments and dates.

A file that something else has changed since the guest last saw it is left alone. From then on the guest has a file
of its own under that name, which on the host lies beside the other.
"""

import os
import shutil
import stat
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from amiga.host.files import printable
from amiga.host.names import host_name
from amiga.host.outputs import name_beside
from amiga.system.codes import DosError, Error
from amiga.system.files.changes import FileChange, apply_changes, changes_in
from amiga.system.files.folders import HostAccess, HostEntry, HostFolders, host_errors
from amiga.system.files.mounts import CAPACITY, ENTRY_COST, Mount
from amiga.system.files.nodes import UNCHANGED
from amiga.system.files.overlay import LayeredVolume
from amiga.system.files.sources import Date, Info, Parts, fold


def keep_changes(mount: Mount, access: HostAccess, made: int) -> None:
    """Put the changes that a saved state brings into the folders. The time is when the state was saved."""
    overlay = LayeredVolume(mount, HostFolders(mount.granted, HostAccess(keep_writes=False)))

    def is_there(change: FileChange) -> bool:
        info = overlay.source.info(change.path)
        is_file = info and not info.is_dir and change.data is not None
        return bool(is_file) and overlay.source.read(change.path, 0, CAPACITY + 1) == change.data

    changes = [change for change in changes_in(overlay) if not is_there(change)]
    mount.root, mount.used = UNCHANGED, 0
    began, access.began = access.began, made
    # What has moved is safe in its new place before the old one goes. Hidden files may keep a folder from going.
    folders, written = KeptFolders(mount, access), [change for change in changes if change.info]
    apply_changes(folders, written)
    taken = {tuple(map(fold, change.path)) for change in written}
    for change in changes:
        if not change.info and tuple(map(fold, change.path)) not in taken:
            with suppress(DosError):
                apply_changes(folders, [change])
    access.began = began


class KeptFolders(HostFolders):
    def __init__(self, mount: Mount, access: HostAccess) -> None:
        super().__init__(mount.granted, access)
        self._mount = mount

    def create(self, path: Parts, is_dir: bool, date: Date) -> None:
        new = self._new_entry(path)
        with self._changing(ENTRY_COST, Error.WRITE_PROTECTED), self._relisting(None, new):
            if is_dir:
                new.mkdir()
            else:
                new.touch(exist_ok=False)
            self._note_version(new)

    def write(self, path: Parts, offset: int, data: bytes, date: Date) -> None:
        entry = self._entry(path)
        with self._changing(max(0, offset + len(data) - entry.status.st_size), Error.WRITE_PROTECTED):
            with (own := self._guests_own(entry)).open("r+b") as file:
                file.seek(offset)
                file.write(data)
            self._note_version(own)

    def resize(self, path: Parts, size: int, date: Date) -> None:
        entry = self._entry(path)
        with self._changing(size - entry.status.st_size, Error.WRITE_PROTECTED):
            os.truncate(own := self._guests_own(entry), size)
            self._note_version(own)

    def describe(self, path: Parts, info: Info, date: Date) -> None:
        return

    def delete(self, path: Parts, date: Date) -> None:
        entry = self._entry(path)
        is_plain = entry.own == entry.real
        if is_plain and entry.own.is_file() and not entry.status.st_mode & stat.S_IWUSR:  # as Windows has it
            raise DosError(Error.DELETE_PROTECTED)
        with self._changing(-entry.status.st_size - ENTRY_COST, Error.DELETE_PROTECTED):
            if is_plain and self._has_changed(entry):
                self._divert(entry)
                return
            with self._relisting(entry.own, None):
                if is_plain and entry.own.is_dir():
                    entry.own.rmdir()
                else:
                    entry.own.unlink()

    def rename(self, path: Parts, new_path: Parts, date: Date) -> None:
        entry = self._entry(path)
        new, is_known = self._new_entry(new_path, replacing=entry.own), not self._has_changed(entry)
        with self._changing(0, Error.WRITE_PROTECTED), self._relisting(entry.own, new):
            entry.own.rename(new)
            versions = self._access.versions
            for old in [known for known in versions if known.is_relative_to(entry.own)] if new.is_dir() else ():
                versions[new / old.relative_to(entry.own)] = versions.pop(old)
            versions[new] = entry.version if is_known else (0, 0, 0)

    @contextmanager
    def _changing(self, growth: int, refusal: Error) -> Iterator[None]:
        used = self._mount.used
        self._mount.charge(growth)
        try:
            with host_errors(refusal):
                yield
        except DosError:
            self._mount.used = used
            raise
        finally:
            self._located.clear()

    @contextmanager
    def _relisting(self, old: Path | None, new: Path | None) -> Iterator[None]:
        """Bring the listings up to date, since reading them again for each new file would take ever longer."""
        yield
        for entry in filter(None, (old, new)):
            if listing := self._access.listings.get(entry.parent):
                (listing.add if entry is new else listing.remove)(entry.name)
                listing.version = HostEntry(entry.parent, entry.parent, entry.parent.stat()).version

    def _new_entry(self, path: Parts, replacing: Path | None = None) -> Path:
        folder = self._entry(path[:-1])
        entry = folder.real / self._alike(folder, path[-1]).get(path[-1], host_name(path[-1]))
        entry = self._access.diverted.get(entry, entry)
        # The host may have something there that the guest cannot see, such as a link that leads out.
        if os.path.lexists(entry) and not (replacing and os.path.samestat(entry.lstat(), replacing.lstat())):
            raise DosError(Error.OBJECT_EXISTS)
        return entry

    def _has_changed(self, entry: HostEntry) -> bool:
        """Since the guest last read or wrote the file, or else since the machine was made."""
        if entry.real.is_dir():
            return False
        if entry.real in self._access.versions:
            return self._access.versions[entry.real] != entry.version
        return self._access.began < entry.status.st_mtime_ns <= time.time_ns()

    def _guests_own(self, entry: HostEntry) -> Path:
        if not self._has_changed(entry):
            return entry.real
        return Path(shutil.copyfile(entry.real, self._divert(entry)))

    def _divert(self, entry: HostEntry) -> Path:
        diverted, beside = self._access.diverted, name_beside(entry.own)
        diverted[next((name for name, own in diverted.items() if own == entry.own), entry.own)] = beside
        message = f"{entry.own} was changed by something else, so it stays, and the guest's version is {beside.name}"
        warnings.warn(printable(message), stacklevel=1)
        return beside

    def _note_version(self, file: Path) -> None:
        self._access.versions[file] = HostEntry(file, file, file.stat()).version
