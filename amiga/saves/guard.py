"""The one guard for outputs: which of the user's files a command may replace."""

import os
import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from amiga.errors import UnusableFileError
from amiga.host.files import KB, SIZE_LIMIT, PathLike, naming
from amiga.host.outputs import check_writable, is_stream, last_word, name_beside
from amiga.media.state_header import MAGIC

if TYPE_CHECKING:
    from amiga import Amiga


class Precious(Enum):
    """The kinds of file that only an output of their own kind may replace."""

    DISK = "a disk"
    EXECUTABLE = "an executable"
    ROM = "a ROM"
    STATE = "a saved state"
    SOURCE = "a source"
    ARCHIVE = "an archive"


_SUFFIXES = {
    Precious.DISK: ".adf .adz .dms .ipf .scp .hdf",
    Precious.ROM: ".rom",
    Precious.SOURCE: ".s .asm .68k .i .inc .gs .c .h .cpp .py",
    Precious.ARCHIVE: ".zip .lha .lzh .lzx .7z .rar .tar .gz",
}
_SIGNATURES = {
    Precious.STATE: (MAGIC,),
    Precious.DISK: (b"DMS!", b"CAPS\0", b"RDSK\0"),
    Precious.EXECUTABLE: (b"\0\0\x03\xf3", b"\0\0\x03\xe7", b"\0\0\x03\xfa", b"\x7fELF"),  # also objects and libraries
    Precious.ARCHIVE: (b"\x1f\x8b", b"PP20", b"LZX\0", b"7z\xbc\xaf", b"Rar!\x1a"),
}
_CAPTURE = re.compile(rb"RIFF....WAVE|\x89PNG|GIF8|....ftyp", re.DOTALL)
"""An earlier capture may happen to have the size of a disk."""
_TEXT_SUFFIXES = (".log", ".lst", ".map", ".json", ".jsonl", ".vcd")
"""Of outputs that may quote instructions."""
_LOOKED_AT = 64 * KB


class OutputGuard:
    """Knows a command's inputs, and refuses an output that would destroy one of them or another precious file."""

    def __init__(self, inputs: Iterable[PathLike | None] = ()) -> None:
        self._inputs: set[Path] = set()
        self._outputs: set[Hashable] = set()
        self.protect(inputs)

    def protect(self, inputs: Iterable[PathLike | None]) -> None:
        """Add inputs. A member of an archive stands for the archive."""
        self._inputs.update(Path(path).absolute() for path in inputs if path)

    def protect_machine(self, amiga: "Amiga") -> None:
        """Add the files that a machine has read so far."""
        self.protect([*amiga.source_files, *amiga.files_read])

    def check(self, path: PathLike, replaces: Collection[Precious] = ()) -> Path:
        """The path, if it can and may be written now. `replaces` has the precious kinds that the output is of."""
        file = Path(path)
        check_writable(file)
        with naming(path):
            if is_stream(file) or not file.exists():
                return file
            if _identity(file) in map(_identity, self._inputs):
                raise UnusableFileError("is one of this command's inputs, so it is not overwritten")
            if (kind := _kind(file)) and kind not in replaces:
                raise UnusableFileError(f"is {kind.value}, so it is not overwritten")
        return file

    def claim(self, path: PathLike, replaces: Collection[Precious] = ()) -> Path:
        """As `check`, for one of several outputs: no two may be the same file."""
        file = self.check(path, replaces)
        if not is_stream(file):
            if (identity := _identity(file)) in self._outputs:
                with naming(path):
                    raise UnusableFileError("is another of this command's outputs, so it is not overwritten")
            self._outputs.add(identity)
        return file

    @contextmanager
    def watching(self, amiga: "Amiga") -> Iterator[None]:
        """Only the run shows which files a guest reads. A claimed output that is one of them goes beside it."""
        diverted: dict[Path, Path] = {}

        def place(path: Path) -> Path:
            if _identity(path) in self._outputs and _identity(path) in map(_identity, amiga.files_read):
                return diverted.setdefault(path, name_beside(path, "output"))
            return path

        token = last_word.set(place)
        try:
            yield
        finally:
            last_word.reset(token)
        for path, beside in diverted.items():
            with naming(path):
                raise UnusableFileError(f"is a file that the guest has read, so the output is in {beside.name}")


def _identity(path: Path) -> Hashable:
    """The same for every name of a file, and for the members of an archive."""
    for place in (path, *path.parents):
        with suppress(OSError, ValueError):
            if place.is_file() and (status := place.stat()).st_ino:
                return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def _kind(file: Path) -> Precious | None:
    """By content or else, so that a damaged file is safe too, by name."""
    with file.open("rb") as opened:
        data = opened.read(min(file.stat().st_size, SIZE_LIMIT))
    if not data or _CAPTURE.match(data):
        return None
    names = {file.suffix.lower(), file.resolve().suffix.lower()}
    named = next((kind for kind, suffixes in _SUFFIXES.items() if names & set(suffixes.split())), None)
    if named in (Precious.DISK, Precious.SOURCE):  # these may be packed
        return named
    signed = next((kind for kind, signatures in _SIGNATURES.items() if data.startswith(signatures)), None)
    return signed or _recognised(file, data) or named


def _recognised(file: Path, data: bytes) -> Precious | None:
    """By the readers' own rules, which take a while to import."""
    from amiga.media.adf import is_image
    from amiga.media.archives import is_archive
    from amiga.media.identify import is_source
    from amiga.media.rom import is_rom

    if is_archive(data):
        return Precious.ARCHIVE
    if b"\0" in data and is_image(data, file.name):
        return Precious.DISK
    if is_rom(data):
        return Precious.ROM
    return Precious.SOURCE if file.suffix.lower() not in _TEXT_SUFFIXES and is_source(file, data[:_LOOKED_AT]) else None
