"""Keeping a guest's writes in the user's own disk files, as `--keep-writes` asks."""

import gzip
from collections.abc import Mapping
from pathlib import Path

from amiga.errors import UnusableFileError
from amiga.host.files import naming, read_bytes
from amiga.host.messages import tell
from amiga.host.names import host_name
from amiga.host.outputs import check_writable, name_beside
from amiga.media.archives import is_archive, is_compressed
from amiga.saves.disk_box import BoxedDisk, DiskBox
from amiga.saves.keeper import Change
from amiga.saves.kept_file import KeptFile, digest

_DMS = b"DMS!"


class InPlace:
    """A `Keeper`'s destination. Make it once the box has all its disks: one that could not be written is refused.

    A disk that has no file gets a new one in the current folder.
    """

    def __init__(self, disks: DiskBox) -> None:
        self._files: dict[BoxedDisk, KeptFile] = {}
        self._packed: set[BoxedDisk] = set()
        for boxed in disks.disks:
            if boxed.file:
                self._take(boxed, boxed.file)

    def _take(self, boxed: BoxedDisk, path: Path) -> None:
        with naming(path):
            data = read_bytes(path) if path.is_file() else b""  # a member of an archive is no file
            if not data or is_archive(data) or data.startswith(_DMS):
                raise UnusableFileError("only an ADF or ADZ can keep the guest's writes: use --save-disk to make one")
            if any(file.path == path for file in self._files.values()):
                raise UnusableFileError("is in two drives, so only one drive's writes could be kept")
        check_writable(path)
        self._files[boxed] = KeptFile(path, digest(data))
        if is_compressed(data):
            self._packed.add(boxed)

    def keep_disk(self, boxed: BoxedDisk, image: bytes, rolled_back: bool) -> None:
        if boxed not in self._files:
            path = name_beside(Path(f"{host_name(Path(boxed.original.name).stem or 'disk')}.adf").absolute())
            self._files[boxed] = KeptFile(path, None)
            tell(f"the guest has written to a disk that is none of your files: it is kept as {path}")
        self._files[boxed].write(gzip.compress(image, 6, mtime=0) if boxed in self._packed else image, rolled_back)

    def keep_files(self, folder: Path | None, changes: Mapping[str, Change | None]) -> None:
        """A machine with `keep_writes` changes host folders by itself, so these are changes that it cannot make."""
        raise UnusableFileError(f"{folder or 'an archive'} cannot take the guest's files, such as {min(changes)}")
