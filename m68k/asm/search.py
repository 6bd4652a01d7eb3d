"""Finds the file that a source names, by AmigaDOS's rules: any letter case, volumes, `/` for the parent.

A source may be a stranger's, so it reaches only its own folder and those that the user named.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from m68k.asm.folders import Folders, folded, is_file, resolved
from m68k.asm.messages import SourceError

_LONGEST_TAIL = 8
_INCLUDE_FOLDERS = ("include", "includes")  # beside the source, where Devpac's settings or a makefile named them
_SYSTEM_PLACES = re.compile(r"\.\.|.*(inc|devpac|ndk).*")  # the folders in which authors kept the system includes
_HINTED_DEPTH, _HINTED_FOLDERS = 3, 200  # how far above and below the source a message looks for a missing file


class Found(NamedTuple):
    path: Path
    stands_for: str = ""  # the name in the source, if some of it had to be dropped


class _AmigaPath:
    """`volume` is None for a relative path, and empty for the root of the current volume."""

    def __init__(self, text: str) -> None:
        volume, colon, path = text.replace("\\", "/").rpartition(":")
        self.text = text
        self.volume = volume.lower() if colon else None
        self.parts = [part or ".." for part in path.split("/")]


class FileSearch:
    def __init__(self, include: list[Path], assign: dict[str, Path], system: list[Path], folders: Folders) -> None:
        self._include, self._assign, self._system = include, assign, system
        self._allowed = dict.fromkeys([*include, *assign.values(), *system])
        self._folders = folders
        self._found: dict[tuple[str, tuple[str, ...], Path, Path], Found | str] = {}
        self._taken: dict[Path, _AmigaPath] = {}  # the files that stand for a path on a lost volume
        self._below: dict[Path, dict[str, list[Path]]] = {}

    def allow(self, folder: Path) -> None:
        """Lets sources read in a folder, without its being searched."""
        self._allowed[folder] = None

    def find(self, name: str, incdirs: tuple[str, ...], near: Path, home: Path) -> Found:
        """Looks for `name`, alone and after each `incdir`. The line's file is in `near`, the source in `home`."""
        key = name, incdirs, near, home
        if key not in self._found:
            try:
                self._found[key] = self._search(name, () if ":" in name else incdirs, near, home)
            except ValueError as error:
                self._found[key] = str(error)
        if isinstance(found := self._found[key], str):
            raise SourceError(found)
        return found

    def _search(self, name: str, incdirs: Sequence[str], near: Path, home: Path) -> Found:
        paths = [_AmigaPath(prefix + "/" * (prefix[-1:] not in ":/\\") + name) for prefix in ("", *incdirs)]
        outside = []
        for file in self._as_written(paths, near, home):
            if self._is_allowed(file):
                return Found(file)
            outside.append(file)
        if outside := [file for file in outside if self._may_be_mentioned(file, home)]:
            hint = f"-I {_shown(resolved(outside[0]).parent)}"
            raise ValueError(f"{name} is outside the source's folder, so it is not read (unless you add {hint})")
        for length in range(min(max(len(path.parts) for path in paths), _LONGEST_TAIL), 0, -1):
            if found := self._on_lost_volume(paths, length, near, home) or self._in_system(paths, length):
                return found
        tried = f", alone or after incdir {', '.join(incdirs)}" if incdirs else ""
        raise ValueError(f"cannot find the file {name}{tried} ({self._hint(paths, home)})")

    def _file(self, folder: Path, parts: Sequence[str]) -> list[Path]:
        path = self._folders.follow(folder, parts)
        return [path] if path and is_file(path) else []

    def _is_allowed(self, file: Path) -> bool:
        return any(self._folders.is_in_view(file, folder) for folder in self._allowed)

    def _as_written(self, paths: list[_AmigaPath], near: Path, home: Path) -> Iterator[Path]:
        relative = [path for path in paths if path.volume is None]
        for folder in dict.fromkeys((near, home, *self._include)):
            for path in relative:
                yield from self._file(folder, path.parts)
        for path in paths:
            if path.volume in self._assign:
                yield from self._file(self._assign[path.volume], path.parts)
            elif (host := Path(path.text)).is_absolute() and self._is_known_drive(host.anchor):
                yield from self._file(Path(host.anchor), host.parts[1:])
        for name in () if any(map(near.is_relative_to, self._system)) else _INCLUDE_FOLDERS:
            for path in relative:
                yield from self._file(home, [name, *path.parts])

    def _is_known_drive(self, anchor: str) -> bool:
        """Merely looking at another, such as \\\\server\\share, would reach out to it."""
        return any(folder.absolute().anchor.lower() == anchor.lower() for folder in self._allowed)

    def _on_lost_volume(self, paths: list[_AmigaPath], length: int, near: Path, home: Path) -> Found | None:
        """The one file that has the last `length` names of a path whose volume is not assigned."""
        matches: dict[Path, tuple[Path, _AmigaPath]] = {}
        for path in paths:
            if path.volume is None or path.volume in self._assign or length > len(path.parts):
                continue
            dropped, tail = path.parts[:-length], path.parts[-length:]
            folders = [home, *self._include]
            if not dropped:
                folders += filter(None, [near, self._folders.follow(home, [path.volume or "."])])
            for folder in folders if ".." not in tail else ():
                for file in filter(self._is_allowed, self._file(folder, tail)):
                    if not (dropped and self._is_another_folder(dropped[-1], folder)):
                        matches.setdefault(resolved(file), (file, path))
        if not matches:
            return None
        (file, path), *others = matches.values()
        if others:
            raise ValueError(
                f"{path.text} could be {_shown(file)} or {_shown(others[0][0])} (--assign places a volume)"
            )
        earlier = self._taken.setdefault(file, path)
        if any(folded(a) != folded(b) for a, b in zip(earlier.parts[::-1], path.parts[::-1], strict=False)):
            raise ValueError(f"cannot find the file {path.text}: {_shown(file)} is already taken for {earlier.text}")
        return Found(file, path.text)

    def _is_another_folder(self, name: str, folder: Path) -> bool:
        """Whether `folder` cannot be the one of that name: that is in it or beside it, or has another number."""
        own, name = folded(resolved(folder).name), folded(name)
        if own == name or name == "..":
            return False
        exists = self._folders.follow(folder, [name]) or self._folders.follow(folder, ["..", name])
        return bool(exists) or re.sub(r"\d+", "#", own) == re.sub(r"\d+", "#", name)

    def _in_system(self, paths: list[_AmigaPath], length: int) -> Found | None:
        """A system include is known by its last names, wherever the author kept it."""
        for path in paths:
            dropped, tail = path.parts[:-length], path.parts[-length:]
            usual = all(_SYSTEM_PLACES.fullmatch(folded(part)) for part in dropped[-1:])
            if len(tail) < length or ".." in tail or not (usual or path.volume is not None):
                continue
            for folder in self._system:
                for file in self._file(folder, tail):
                    return Found(file, "" if usual or paths[0].parts == tail else path.text)
        return None

    def _hint(self, paths: list[_AmigaPath], home: Path) -> str:
        for folder in resolved(home).parents[:_HINTED_DEPTH]:
            for path in paths:
                for file in self._file(folder, path.parts):
                    if self._folders.is_in_view(file, folder):
                        option = f"--assign {path.volume}=" if path.volume else "-I "
                        return f"there is {_shown(file)}, which {option}{_shown(folder)} would find"
        namesakes = self._namesakes(paths[0], home) or self._namesakes(paths[0], resolved(home).parent)
        hint = "--assign places a volume" if any(path.volume for path in paths) else "-I adds a folder to search"
        return f"there is {' and '.join(namesakes)}; {hint}" if namesakes else hint

    def _namesakes(self, path: _AmigaPath, top: Path) -> list[str]:
        if top not in self._below:
            self._below[top] = defaultdict(list)
            for file in self._folders.files_below(top, _HINTED_FOLDERS):
                self._below[top][folded(file.name)].append(file)
        return [_shown(file) for file in self._below[top][folded(path.parts[-1])][:2]]

    def _may_be_mentioned(self, file: Path, home: Path) -> bool:
        """What is hidden is not even said to exist."""
        real, home = resolved(file), resolved(home)
        shared = next(filter(real.is_relative_to, (home, *home.parents)), Path(real.anchor))
        return self._folders.is_in_view(real, shared)


def _shown(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # it is on another drive
        return str(path)
