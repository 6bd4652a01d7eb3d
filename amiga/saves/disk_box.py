"""The user's disks during a run: which drive has which, and what the guest has written to each."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from amiga.devices import Input
from amiga.host.files import PathLike, naming
from amiga.media.disk import Disk

if TYPE_CHECKING:
    from amiga.machine import Amiga


@dataclass(eq=False)
class BoxedDisk:
    """One floppy, whatever is written on it. Two with the same content are still two."""

    file: Path | None
    """None for a disk that was made for a program, or that came with a saved state."""
    original: Disk
    latest: Disk
    """As it was when the box last looked."""


class DiskBox:
    """A disk that leaves a drive keeps what the guest wrote. No file changes: that is a `Keeper`'s job.

    `files` are those that the machine was started from, for DF0 and on; one that is no disk is passed over.
    """

    def __init__(self, amiga: "Amiga", files: Sequence[PathLike | None] = ()) -> None:
        self.amiga = amiga
        self.disks: list[BoxedDisk] = []
        self.in_drives: dict[int, BoxedDisk] = {}
        given = {unit: file for unit, file in enumerate(files) if file and unit in amiga.given_disks}
        for unit, drive in enumerate(amiga.drives):
            if drive.disk:
                self.in_drives[unit] = self.add_disk(drive.disk, _real(given[unit]) if unit in given else None)
        amiga.devices.listeners.append(self._notice_stranger)

    @property
    def files(self) -> list[Path]:
        return list(dict.fromkeys(boxed.file for boxed in self.disks if boxed.file))

    def add(self, file: PathLike) -> BoxedDisk:
        """Read a disk, unless the box has it already."""
        from amiga.media.identify import open_disk

        path = _real(file)
        return next((boxed for boxed in self.disks if boxed.file == path), None) or self.add_disk(open_disk(file), path)

    def add_disk(self, disk: Disk, file: Path | None = None) -> BoxedDisk:
        self.disks.append(BoxedDisk(file, disk, disk))
        return self.disks[-1]

    def insert(self, file: PathLike, unit: int = 0) -> None:
        boxed = self.add(file)
        for other in [other for other, held in self.in_drives.items() if held is boxed and other != unit]:
            self.eject(other)
        self.look()
        self.in_drives[unit] = boxed
        self.amiga.drives.insert(boxed.latest, unit)

    def eject(self, unit: int = 0) -> None:
        self.look()
        self.amiga.drives.eject(unit)

    def rewrite(self, boxed: BoxedDisk, disk: Disk) -> None:
        """Before a run, give a disk other content. The guest sees no change of disks."""
        boxed.latest = disk
        for unit, held in self.in_drives.items():
            if held is boxed:
                self.amiga.drives[unit].restore(disk)

    def look(self) -> None:
        """Bring each `latest` up to date."""
        for unit, boxed in self.in_drives.items():
            boxed.latest = self.amiga.drives[unit].disk or boxed.latest

    def move_to(self, amiga: "Amiga", in_drives: dict[int, BoxedDisk]) -> None:
        """Go on with a machine from a saved state, whose drives have these disks."""
        self.amiga, self.in_drives = amiga, in_drives
        amiga.devices.listeners.append(self._notice_stranger)
        self.look()

    def _notice_stranger(self, given: Input) -> None:
        """A disk that goes in past the box must not be taken for the one that was there."""
        boxed = self.in_drives.get(given.unit) if given.device == "drive" else None
        if boxed and (given.action == "eject" or (given.action == "insert" and given.arguments[0] is not boxed.latest)):
            del self.in_drives[given.unit]


def _real(file: PathLike) -> Path:
    with naming(file):
        return Path(os.path.realpath(file))
