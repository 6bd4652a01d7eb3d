"""When a guest's writes go to the host: as soon as they have settled, and at the end."""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, Self

from amiga.errors import UnusableFileError
from amiga.host.interrupts import uninterrupted
from amiga.host.messages import tell
from amiga.media.disk import Disk
from amiga.saves.disk_box import BoxedDisk, DiskBox

if TYPE_CHECKING:
    from amiga.machine import Amiga

Change = bytes | Literal["folder", "deleted"]
Changes = Mapping[str, Change]
"""What a guest has made of a folder's files, by path."""

SETTLING_SECONDS = 0.5
"""Writes have settled when a look finds what the one before found, this long ago. A track takes 0.2 s to write."""
_MOST_LOOKS = 5
"""After this many, writes are kept although the guest goes on writing, or has yet to close the file."""


class Destination(Protocol):
    """Where writes are kept."""

    def keep_disk(self, boxed: BoxedDisk, image: bytes, rolled_back: bool) -> None:
        """With `rolled_back`, it comes of a state that lacks what was last kept."""

    def keep_files(self, folder: Path | None, changes: Mapping[str, Change | None]) -> None:
        """Those since the last call. None takes back an earlier change."""


class Keeper:
    """Call `poll` often while the machine runs, and `flush` when it stands. Leaving a `with` block flushes too.

    Only what the guest writes from now on counts. Without a destination nothing is kept.
    """

    def __init__(self, disks: DiskBox, destination: Destination | None = None) -> None:
        self.disks, self._destination = disks, destination
        self._kept_disks: dict[BoxedDisk, Disk] = {}
        self._kept_files: Mapping[Path | None, Changes] = {}
        self._rolled_back: set[BoxedDisk] = set()
        self._complaints: set[str] = set()
        self._last_seen: object = None
        self._next_look, self._unsettled_looks = 0.0, 0
        self.start_from_here()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if failures := self._write():
            raise failures[0]

    def start_from_here(self) -> None:
        """Take the disks and files as they are now for kept."""
        if self._destination:
            self.disks.look()
            self._kept_disks = {boxed: boxed.latest for boxed in self.disks.disks}
            self._kept_files = self.disks.amiga.written_files()

    def poll(self) -> None:
        """Write what has settled. Most calls only look at the clock."""
        if not self._destination or time.monotonic() < self._next_look:
            return
        self.disks.look()
        seen = [boxed.latest for boxed in self.disks.disks], self.disks.amiga.written_files()
        self._unsettled_looks += 1
        if (seen == self._last_seen and not self.disks.amiga.writing) or self._unsettled_looks > _MOST_LOOKS:
            self._unsettled_looks = 0
            self.flush()
        self._last_seen, self._next_look = seen, time.monotonic() + SETTLING_SECONDS

    def flush(self) -> None:
        """Write all that is not kept yet. What fails is told once, and tried again the next time."""
        for complaint in {str(failure) for failure in self._write()} - self._complaints:
            self._complaints.add(complaint)
            tell(f"the guest's writes are not kept yet: {complaint}")

    def move_to(self, amiga: "Amiga") -> None:
        """Go on with a machine from a saved state. Nothing is written until its guest writes."""
        self.flush()
        self.disks.look()
        in_drives: dict[int, BoxedDisk] = {}
        for unit, drive in enumerate(amiga.drives):
            if disk := drive.disk:
                free = [boxed for boxed in self.disks.disks if boxed not in in_drives.values()]
                boxed = _owner(disk, free) or self.disks.add_disk(disk)
                if disk.to_adf() != boxed.latest.to_adf():
                    self._rolled_back.add(boxed)
                in_drives[unit], self._kept_disks[boxed] = boxed, disk
        self.disks.move_to(amiga, in_drives)
        self._kept_files = amiga.written_files()

    def _write(self) -> list[UnusableFileError]:
        """One that fails does not keep the others from it."""
        if not (destination := self._destination):
            return []
        failures = []
        with uninterrupted():
            self.disks.look()
            jobs = [partial(self._write_disk, destination, boxed) for boxed in self.disks.disks]
            written = self.disks.amiga.written_files()
            jobs += [partial(self._write_files, destination, folder, files) for folder, files in written.items()]
            for job in jobs:
                try:
                    job()
                except UnusableFileError as error:
                    failures.append(error)
        return failures

    def _write_disk(self, destination: Destination, boxed: BoxedDisk) -> None:
        kept = self._kept_disks.get(boxed, boxed.original)
        if boxed.latest is not kept and (image := boxed.latest.to_adf()) != kept.to_adf():
            destination.keep_disk(boxed, image, boxed in self._rolled_back)
            self._rolled_back.discard(boxed)
        self._kept_disks[boxed] = boxed.latest

    def _write_files(self, destination: Destination, folder: Path | None, files: Changes) -> None:
        kept = self._kept_files.get(folder, {})
        if changes := {path: files.get(path) for path in (*kept, *files) if kept.get(path) != files.get(path)}:
            destination.keep_files(folder, changes)
        self._kept_files = {**self._kept_files, folder: files}


def _owner(disk: Disk, boxes: list[BoxedDisk]) -> BoxedDisk | None:
    """Which of them a state's disk is. A name alone proves nothing: many games have a "disk1.adf"."""
    image = disk.to_adf()
    for boxed in sorted(boxes, key=lambda boxed: boxed.original.name != disk.name):
        same_start = (disk.origin, disk.name) == (boxed.original.origin, boxed.original.name)
        if same_start or image in (boxed.original.to_adf(), boxed.latest.to_adf()):
            return boxed
    return None
