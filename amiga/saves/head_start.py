"""What a run starts with beyond its files: the disks and folders as an earlier play left them."""

import base64
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from amiga.errors import UnusableFileError
from amiga.host.files import check_size, naming
from amiga.media.disk import Disk
from amiga.saves.disk_box import BoxedDisk, DiskBox
from amiga.saves.keeper import Changes

_MARKS = ("folder", "deleted")


@dataclass(frozen=True)
class Patch:
    """A disk's image as its difference from the original, so that a script does not carry the game itself."""

    original: str
    """The original's digest."""
    difference: bytes

    @classmethod
    def between(cls, original: bytes, image: bytes) -> "Patch":
        from amiga.saves.kept_file import digest

        return cls(digest(original), _exclusive_or(image, original))

    def applied_to(self, disk: Disk) -> Disk:
        from amiga.saves.kept_file import digest

        with naming(disk.name):
            if digest(original := disk.to_adf()) != self.original:
                raise UnusableFileError("is not the disk that the script's saved games belong to")
            return replace(Disk.from_adf(_exclusive_or(self.difference, original), disk.name), origin=disk.origin)


def _exclusive_or(data: bytes, mask: bytes) -> bytes:
    fitted = mask[: len(data)].ljust(len(data), b"\0")
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(fitted, np.uint8)).tobytes()


@dataclass(frozen=True)
class HeadStart:
    disks: Mapping[int | Path, Patch] = field(default_factory=dict)
    """By the drive that a disk starts in, or else by its file."""
    folders: Mapping[int, Changes] = field(default_factory=dict)
    """By the folder's place in `Amiga.written_files`, which stays the same when the game has moved."""

    def __bool__(self) -> bool:
        return bool(self.disks or self.folders)

    def apply(self, box: DiskBox) -> None:
        """Call this before the machine has run."""
        for key, patch in self.disks.items():
            if boxed := _find(box, key):
                box.rewrite(boxed, patch.applied_to(boxed.original))
            elif isinstance(key, int):
                raise UnusableFileError(f"the script has saved games for a disk in DF{key}:, and there is none")
        folders = list(box.amiga.written_files()) if self.folders else []
        for number, changes in self.folders.items():
            if number >= len(folders):
                raise UnusableFileError("the script has saved games for a folder that this machine lacks")
            box.amiga.write_files(folders[number], dict(changes))

    def to_text(self, folder: Path) -> str:
        """Base64 of gzipped JSON, with the disks' files named from `folder`."""
        import gzip

        disks = [
            [key if isinstance(key, int) else name_from(folder, key), patch.original, _base64(patch.difference)]
            for key, patch in self.disks.items()
        ]
        data = json.dumps({"disks": disks, "folders": self.folders}, default=lambda data: [_base64(data)]).encode()
        check_size(len(data), "cannot hold saved games that are")
        return _base64(gzip.compress(data, mtime=0))

    @classmethod
    def from_text(cls, text: str, folder: Path) -> "HeadStart":
        from amiga.media.archives import decompress

        try:
            content = json.loads(decompress(base64.b64decode(text, validate=True)))
            disks = {
                key if isinstance(key, int) else folder / key: Patch(original, base64.b64decode(difference))
                for key, original, difference in content["disks"]
            }
            folders = {
                abs(int(number)): {
                    path: item if item in _MARKS else base64.b64decode(*item) for path, item in files.items()
                }
                for number, files in content["folders"].items()
            }
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise UnusableFileError("its saved games are damaged: a `saves` line is missing or changed") from None
        return cls(disks, folders)


def name_from(folder: Path, file: Path) -> str:
    """How a script in the folder names a file."""
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another of Windows' drives
        return file.as_posix()


def _find(box: DiskBox, key: int | Path) -> BoxedDisk | None:
    if isinstance(key, int):
        return box.in_drives.get(key)
    file = Path(os.path.realpath(key))
    return next((boxed for boxed in box.disks if boxed.file == file), None)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
