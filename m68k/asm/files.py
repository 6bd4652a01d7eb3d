"""Finds and reads the files that a source names, by AmigaDOS's rules: any letter case, volumes, `/` for the parent."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product, starmap
from pathlib import Path

from m68k.asm.lines import split_lines
from m68k.asm.messages import SourceError
from m68k.module import ADDRESS_SPACE

MAX_FILE_SIZE = ADDRESS_SPACE
_LONGEST_TAIL = 8
_VOLUME_DEPTH = 3  # how far above the source the root of an unassigned volume is looked for
_INCLUDE_FOLDERS = ("include", "includes")
_SEARCHED_FOLDERS = 200  # in a search by name alone


class SourceFiles:
    """The files of one build. `include` lists folders to search, and `assign` maps volume names to folders.

    The `system` folders are searched after the user's. `unpack` returns the content of a packed file and any other as
    it is, and may raise ValueError.
    """

    def __init__(
        self,
        include: Iterable[str | Path] = (),
        assign: Mapping[str, str | Path] | None = None,
        unpack: Callable[[bytes], bytes] = bytes,
        system: Iterable[Path] = (),
    ) -> None:
        self._include = [Path(folder) for folder in include]
        self._system = list(system)
        self._assign = {name.rstrip(":").lower(): Path(folder) for name, folder in (assign or {}).items()}
        self._unpack = unpack
        self.contents: dict[Path, bytes] = {}  # of every file that has been read
        self._found: dict[tuple[tuple[str, ...], tuple[Path, ...]], Path | None] = {}
        self._unpacked: dict[Path, bytes] = {}
        self._lines: dict[Path, list[str]] = {}
        self._trees: dict[Path, dict[str, list[Path]]] = {}
        self._listings: dict[Path, dict[str, list[str]]] = {}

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

    def find(self, name: str, incdirs: Sequence[str], folders: Sequence[Path]) -> Path:
        """Looks for `name`, alone and after each `incdir`, in `folders` and then in the include folders.

        The last of `folders` is the main source's.
        """
        names = (name, *(incdir + "/" * (incdir[-1] not in ":/") + name for incdir in incdirs if incdir))
        key = names, tuple(folders)
        if key not in self._found:
            self._found[key] = next(filter(None, starmap(self._follow, self._candidates(names, folders))), None)
        if path := self._found[key]:
            return path
        file_name = _AmigaPath(name).parts[-1]
        namesakes = self._namesakes(folders[-1], file_name)
        if len(namesakes) == 1 and any(":" in name for name in names):
            return namesakes[0]  # a volume's layout is lost, and nothing else could be meant
        hint = "--assign places a volume" if ":" in name else "-I adds a folder to search"
        if namesakes := namesakes or self._namesakes(folders[-1].resolve().parent, file_name):
            hint = f"there is {' and '.join(map(os.path.relpath, namesakes[:2]))}; {hint}"
        raise SourceError(f"cannot find the file {name} ({hint})")

    def _namesakes(self, top: Path, name: str) -> list[Path]:
        """The files of that name in a folder and in the nearest folders below it."""
        if top not in self._trees:
            folders = [top]
            for folder in islice(folders, _SEARCHED_FOLDERS):
                entries = (entry for entries in self._listing(folder).values() for entry in entries if entry[0] != ".")
                folders += (path for entry in entries if (path := folder / entry).is_dir() and not path.is_symlink())
            tree = self._trees[top] = {}
            for folder in folders[:_SEARCHED_FOLDERS]:
                for key, spellings in self._listing(folder).items():
                    tree.setdefault(key, []).extend(folder / spelling for spelling in spellings)
        return [path for path in self._trees[top].get(name.lower(), []) if path.is_file()]

    def _candidates(self, names: Sequence[str], folders: Sequence[Path]) -> Iterator[tuple[Path, list[str]]]:
        """Every place where the file might be, the most literal first."""
        paths = [_AmigaPath(name) for name in names]
        yield from ((self._assign[path.volume], path.parts) for path in paths if path.volume in self._assign)
        yield from ((folder, path.parts) for folder in (*folders, *self._include) for path in paths)
        yield from ((Path("/"), name.split("/")[1:]) for name in names if name.startswith("/"))
        # The source may lie some way down in a copy of the volume.
        roots = [root for folder in folders for root in folder.resolve().parents[:_VOLUME_DEPTH]]
        yield from ((root, path.parts) for root in roots for path in paths if path.volume is not None)
        on_volumes = [[path.volume, *path.parts] for path in paths if path.volume]
        yield from product((*folders, *roots), on_volumes)
        yield from ((folder, path.parts) for folder in self._system for path in paths)
        # The include folder may have been named in Devpac's settings or in a makefile.
        yield from ((folders[-1], [name, *path.parts]) for name in _INCLUDE_FOLDERS for path in paths)
        # The file may have been moved from the author's disk: try less and less of its path.
        for length in range(min(max(len(path.parts) for path in paths), _LONGEST_TAIL), 0, -1):
            tails = [path.parts[-length:] for path in paths if length > 1 or path.leaves_folder]
            yield from product((*folders, *self._include, *self._system), tails)
            # The assembler's current directory may have been above the source.
            yield from product(roots if length > 1 else (), tails)

    def _follow(self, path: Path, parts: list[str]) -> Path | None:
        for part in parts:
            if part in (".", ".."):
                path = path.resolve().parent if part == ".." else path
                continue
            listing = self._listing(path)
            # The source may spell the name in Latin-1, or in the host's own encoding.
            spellings = (part, os.fsdecode(part.encode("latin-1", "replace")))
            matches = listing.get(spellings[0].lower()) or listing.get(spellings[1].lower(), [])
            matches = [match for match in matches if match in spellings] or matches
            if not matches:
                return None
            if len(matches) > 1:
                raise SourceError(f"{part} could be {' or '.join(matches)} in {path}")
            path /= matches[0]
        return path if path.is_file() else None

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                for entry in sorted(folder.iterdir()):
                    listing.setdefault(entry.name.lower(), []).append(entry.name)
            except OSError:
                pass  # not a folder, or not one that may be read: the search goes on elsewhere
        return self._listings[folder]


class _AmigaPath:
    """`volume` is None for a relative path, and empty for the root of the current volume."""

    def __init__(self, name: str) -> None:
        volume, colon, path = name.replace("\\", "/").rpartition(":")
        self.volume = volume.lower() if colon else None
        self.parts = [part or ".." for part in path.split("/")]
        self.leaves_folder = bool(colon) or self.parts[0] == ".."
