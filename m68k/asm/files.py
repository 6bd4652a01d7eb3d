"""Reads the files of a build, and no others than it was given or their folders hold."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from m68k.asm.folders import Folders, Visibility, has_no_dot_names
from m68k.asm.lines import split_lines
from m68k.asm.messages import SourceError
from m68k.asm.search import FileSearch
from m68k.module import ADDRESS_SPACE

MAX_FILE_SIZE = ADDRESS_SPACE


class SourceFiles:
    """The files of one build. `include` lists folders to search, and `assign` maps volume names to folders.

    The `system` folders are searched after the user's. `unpack` returns the content of a packed file and any other as
    it is, and may raise ValueError. `is_visible_in` says whether a file may be seen from a folder that holds it.
    """

    def __init__(
        self,
        include: Iterable[str | Path] = (),
        assign: Mapping[str, str | Path] | None = None,
        unpack: Callable[[bytes], bytes] = bytes,
        system: Iterable[Path] = (),
        is_visible_in: Visibility = has_no_dot_names,
    ) -> None:
        self._system = list(system)
        volumes = {name.rstrip(":").lower(): Path(folder) for name, folder in (assign or {}).items()}
        self.search = FileSearch([Path(folder) for folder in include], volumes, self._system, Folders(is_visible_in))
        self._unpack = unpack
        self.contents: dict[Path, bytes] = {}  # of every file that has been read
        self._unpacked: dict[Path, bytes] = {}
        self._lines: dict[Path, list[str]] = {}

    def read(self, path: Path) -> bytes:
        if path not in self.contents:
            try:
                with path.open("rb") as file:
                    self.contents[path] = file.read(MAX_FILE_SIZE + 1)
            except OSError as error:
                raise SourceError(f"cannot read {path.name}: {error.strerror}") from None
        if len(self.contents[path]) > MAX_FILE_SIZE:
            raise SourceError(f"{path.name} is larger than {MAX_FILE_SIZE >> 20} MB")
        return self.contents[path]

    def unpacked(self, path: Path) -> bytes:
        if path not in self._unpacked:
            try:
                self._unpacked[path] = self._unpack(self.read(path))
            except ValueError as error:
                raise SourceError(f"{path.name}: {error}") from None
        return self._unpacked[path]

    def is_packed(self, path: Path) -> bool:
        """Whether the file has been unpacked into something else."""
        return self._unpacked.get(path) != self.contents.get(path) and path in self._unpacked

    def is_system(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._system))

    def lines(self, path: Path) -> list[str]:
        if path not in self._lines:
            lines = split_lines(self.unpacked(path))
            if lines and "\0" in lines[0]:
                raise SourceError(f"{path.name} is not plain text: it is binary, or saved as UTF-16")
            self._lines[path] = lines
        return self._lines[path]
