"""Which of the files around a program go on its disk. The disk may be handed on, so only those that it names do.

A name is a whole string that ends in a zero byte, as DOS takes it, or a path from a drive, as in the command
"type df0:notes". It is never a plain word in a message.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.names import is_visible_in
from amiga.media.hunks import Executable
from m68k.asm.folders import Folders, folded, is_file

_TEXT = re.compile(rb"[ -~\xa0-\xff]+")
_FROM_A_DRIVE = re.compile(rb"(?i)\b(?:df[0-3]|sys):[\w./\xc0-\xff-]*\w")
_LONGEST_PATH = 255
_PC_RELATIVE = re.compile(rb"(?=(?:[ACEGIKM]\xfa|Hz)(..))", re.DOTALL)  # LEA and PEA
_LAST_OPCODES = (b"Nu", b"Ns")  # RTS and RTE
_NUMBER = re.compile(r"\d+|%\d*l?[dux]|%c")
_HOMES = {".library": "libs", ".device": "devs", ".font": "fonts"}  # where the system looks for a bare name
_Folder = tuple[str, ...]


class NearbyFile(NamedTuple):
    path: PurePosixPath  # from the program's folder
    size: int
    read: Callable[[], bytes]
    on_host: Path | None = None


class NearbyFiles:
    """The visible files in a program's folder, which is the host's or an archive's."""

    def __init__(self, folder: Path | Mapping[str, bytes]) -> None:
        self._top = folder if isinstance(folder, Path) else None
        self._folders = Folders(is_visible_in)
        self.archived: list[NearbyFile] = []
        if not isinstance(folder, Path):
            self.archived = [NearbyFile(PurePosixPath(k), len(v), partial(bytes, v)) for k, v in folder.items()]
        self._files: dict[_Folder, dict[str, list[NearbyFile]]] = {}  # by folder, then by name without its numbers
        for file in self.archived:
            self._file(tuple(map(folded, file.path.parts[:-1])), file)

    def _file(self, folder: _Folder, file: NearbyFile) -> None:
        self._files.setdefault(folder, {}).setdefault(_NUMBER.sub("#", folded(file.path.name)), []).append(file)

    def _on_host(self, top: Path, path: Path) -> NearbyFile:
        return NearbyFile(PurePosixPath(path.relative_to(top).as_posix()), path.stat().st_size, path.read_bytes, path)

    def _in_folder(self, folder: _Folder) -> dict[str, list[NearbyFile]]:
        if folder not in self._files and (top := self._top):
            self._files[folder] = {}
            with suppress(ValueError):
                if not any(name.startswith(".") for name in folder) and (place := self._folders.follow(top, folder)):
                    for path in (place / name for names in self._folders.listing(place).values() for name in names):
                        if path.name[0] != "." and is_file(path) and self._folders.is_in_view(path, top):
                            self._file(folder, self._on_host(top, path))
        return self._files.get(folder, {})

    def named(self, names: Iterable[str]) -> tuple[list[NearbyFile], list[NearbyFile]]:
        """The files with these names, and those whose names differ in a number that a program may work out."""
        paths = {path for name in names for path in _paths(folded(name))}
        # A name may be put together from a folder's and a file's.
        folders = {path[:-1] if path[-1] in ("", "%s") else path for path in paths}
        folders = {folder for folder in folders if folder and self._in_folder(folder)}
        paths |= {folder + path for folder in folders for path in paths if len(path) == 1}
        exact, numbered = {}, {}
        for *folder, name in paths:
            for file in self._in_folder(tuple(folder)).get(_NUMBER.sub("#", name), []):
                if folded(file.path.name) == name:
                    exact[file.path] = file
                    sizes = self._in_folder((*folder, name.removesuffix(".font"))) if name.endswith(".font") else {}
                    exact |= {size.path: size for size in sizes.get("#", [])}
                elif folder or any(map(str.isalpha, _NUMBER.sub("", name))):
                    numbered[file.path] = file
        return _in_order(exact.values()), _in_order(numbered[path] for path in numbered.keys() - exact.keys())

    def given(self, path: Path) -> list[NearbyFile]:
        """A file that the user names, or all that can be seen in a folder."""
        top = (self._top or Path()).resolve()
        if not (path := path.parent.resolve() / path.name if path.is_file() else path.resolve()).exists():
            raise UnusableFileError("does not exist")
        top = top if path.is_relative_to(top) else path.parent
        return [self._on_host(top, file) for file in ([path] if path.is_file() else self._folders.files_below(path))]


def _in_order(files: Iterable[NearbyFile]) -> list[NearbyFile]:
    return sorted(files, key=lambda file: (len(file.path.parts), file.size, file.path))


def _paths(name: str) -> Iterator[_Folder]:
    """Where on its boot disk a program would find the name."""
    volume, _, path = name.rpartition(":")
    parts = tuple(path.split("/"))
    yield parts
    if home := volume or _HOMES.get(PurePosixPath(path).suffix):
        yield (home, *parts)


def _follows_code(data: bytes, offset: int) -> bool:
    return offset % 2 == 0 and data[offset - 2 : offset] in _LAST_OPCODES


def strings_in(executable: Executable) -> set[str]:
    """A string starts after a byte that is not text or, as code may look like text, after a return or at a pointer."""
    starts: list[set[int]] = [{*hunk.symbols.values(), *hunk.local_labels.values()} for hunk in executable.hunks]
    for hunk, own in zip(executable.hunks, starts, strict=True):
        for target, offsets in hunk.relocations.items():
            starts[target].update(int.from_bytes(hunk.data[offset : offset + 4]) for offset in offsets)
        own.update(m.start() + 2 + int.from_bytes(m[1], signed=True) for m in _PC_RELATIVE.finditer(hunk.data))
    strings = set()
    for hunk, own in zip(executable.hunks, starts, strict=True):
        strings |= {path.decode("latin-1") for path in _FROM_A_DRIVE.findall(hunk.data)}
        for text in _TEXT.finditer(hunk.data):
            if not any(hunk.data[text.end() : text.end() + 1]):
                nearest = range(max(text.start(), text.end() - _LONGEST_PATH), text.end())
                firsts = (
                    first
                    for first in nearest
                    if first in own or first == text.start() or _follows_code(hunk.data, first)
                )
                strings |= {hunk.data[first : text.end()].decode("latin-1") for first in firsts}
    return strings
