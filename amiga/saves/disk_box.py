"""The user's disk files during a run: which drive has which, and what the guest has written to each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming, read_bytes
from amiga.host.outputs import check_writable
from amiga.media.disk import Disk

if TYPE_CHECKING:
    from amiga.machine import Amiga


@dataclass
class _Entry:
    on_file: Disk
    latest: Disk
    """As it last left a drive."""
    to_save: Disk | UnusableFileError
    """`latest` with the files written through DOS, or why they do not fit."""


class DiskBox:
    """A disk that leaves a drive keeps what the guest wrote. The files change only in `save_changes`.

    `files` are those that the machine was started from, for DF0 and on; one that is no disk is passed over. With
    `keep_writes`, a disk that could not be saved is refused from the start.
    """

    def __init__(self, amiga: "Amiga", files: Sequence[PathLike | None] = (), keep_writes: bool = False) -> None:
        self._amiga, self._keep_writes = amiga, keep_writes
        self._entries: dict[Path, _Entry] = {}
        self.in_drives: dict[int, Path] = {}
        for unit, file in enumerate(files):
            if file and (disk := amiga.drives[unit].disk) and unit in amiga.given_disks:
                path = self.add(file, disk)
                if keep_writes and path in self.in_drives.values():
                    with naming(file):
                        raise UnusableFileError("is in two drives, so only one drive's writes could be kept")
                self.in_drives[unit] = path

    @property
    def files(self) -> list[Path]:
        return list(self._entries)

    def add(self, file: PathLike, disk: Disk | None = None) -> Path:
        """Read a disk, unless the box has it already. Returns the path that it goes by."""
        with naming(file):
            path = Path(file).resolve()
        if path not in self._entries:
            disk = disk or _open(file)
            if self._keep_writes:
                _check_savable(file)
            self._entries[path] = _Entry(disk, disk, disk)
        return path

    def insert(self, file: PathLike, unit: int = 0) -> None:
        path = self.add(file)
        for other in [other for other, held in self.in_drives.items() if held == path and other != unit]:
            self.eject(other)
        self._note_writes()
        self.in_drives[unit] = path
        self._amiga.drives.insert(self._entries[path].latest, unit)

    def eject(self, unit: int = 0) -> None:
        self._note_writes()
        self.in_drives.pop(unit, None)
        self._amiga.drives.eject(unit)

    def move_to(self, amiga: "Amiga") -> list[int]:
        """Go on with a machine from a saved state. Returns the drives whose disks are none of the box's.

        Only equal content proves that a disk is the same one: many games have a "disk1.adf".
        """
        self._note_writes()
        self._amiga, self.in_drives = amiga, {}
        known = {entry.on_file.to_adf(): path for path, entry in self._entries.items()}
        known |= {entry.latest.to_adf(): path for path, entry in self._entries.items()}
        strangers = []
        for unit, drive in enumerate(amiga.drives):
            if drive.disk and (path := known.get(drive.disk.to_adf())) and path not in self.in_drives.values():
                self.in_drives[unit] = path
            elif drive.disk:
                strangers.append(unit)
        return strangers

    def save_changes(self) -> list[Path]:
        """Write back each disk that the guest has changed. One that fails does not keep the others from it."""
        self._note_writes()
        saved, failures = [], []
        for path, entry in self._entries.items():
            try:
                if isinstance(entry.to_save, UnusableFileError):
                    with naming(path):
                        raise entry.to_save
                if entry.to_save.to_adf() != entry.on_file.to_adf():
                    entry.to_save.save(path)
                    entry.on_file = entry.to_save
                    saved.append(path)
            except UnusableFileError as error:
                failures.append(error)
        if failures:
            raise failures[0]
        return saved

    def _note_writes(self) -> None:
        for unit, path in self.in_drives.items():
            entry = self._entries[path]
            entry.latest = self._amiga.drives[unit].disk or entry.latest
            try:
                entry.to_save = self._amiga.disk(unit) or entry.to_save
            except UnusableFileError as error:
                entry.to_save = error


def _open(file: PathLike) -> Disk:
    from amiga.media.identify import open_disk

    return open_disk(file)


def _check_savable(file: PathLike) -> None:
    from amiga.media.archives import is_archive

    plain = False
    with suppress(OSError):  # a member of an archive is no file
        data = read_bytes(Path(file))
        plain = not is_archive(data) and not data.startswith(b"DMS!")
    if not plain:
        with naming(file):
            raise UnusableFileError("only an ADF or ADZ can keep the guest's writes: use --save-disk to make one")
    check_writable(file)
