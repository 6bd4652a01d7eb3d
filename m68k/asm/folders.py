"""The host's folders as a stranger's source or program may see them: names in any letter case, and nothing hidden."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

Visibility = Callable[[Path, Path], bool]


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def has_no_dot_names(path: Path, folder: Path) -> bool:
    """Whether a path is in the folder, with no name on the way that starts with a dot. Both are resolved."""
    return path.is_relative_to(folder) and not any(name.startswith(".") for name in path.relative_to(folder).parts)


def resolved(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise for a loop of links."""
    return Path(os.path.realpath(path))


class Folders:
    """Names are matched against listings and never handed to the host, so none can be a device or a network path."""

    def __init__(self, is_visible_in: Visibility = has_no_dot_names) -> None:
        self._is_visible_in = is_visible_in
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def is_in_view(self, path: Path, folder: Path) -> bool:
        """Whether a path, with its links followed, is inside a folder and not hidden there."""
        return self._is_visible_in(resolved(path), resolved(folder))

    def listing(self, folder: Path) -> dict[str, list[str]]:
        """The spellings of each folded name; none if it is not a folder, or not one that may be read."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError):
                for entry in sorted(folder.iterdir()):
                    listing.setdefault(folded(entry.name), []).append(entry.name)
        return self._listings[folder]

    def follow(self, path: Path, parts: Sequence[str]) -> Path | None:
        """Where the names lead from a folder. Raises ValueError if one could be either of two entries."""
        for part in parts:
            if part in (".", ".."):
                path = resolved(path).parent if part == ".." else path
                continue
            listing = self.listing(path)
            # The name may be spelt in Latin-1, in UTF-8, or in bytes that the host could not decode.
            spellings = (part, part.encode("latin-1", "replace").decode("utf-8", "surrogateescape"))
            matches = listing.get(folded(spellings[0])) or listing.get(folded(spellings[1]), [])
            matches = [match for match in matches if match in spellings] or matches
            if not matches:
                return None
            if len(matches) > 1:
                raise ValueError(f"{part} could be {' or '.join(matches)} in {path}")
            path /= matches[0]
        return path

    def files_below(self, top: Path, most_folders: int | None = None) -> Iterator[Path]:
        """The files in a folder and below it, nearest first, leaving out what is hidden and links to folders."""
        folders = [top]
        for folder in folders:
            for path in (folder / name for names in self.listing(folder).values() for name in names):
                # Below a folder that is in view, only a link needs to be followed to tell.
                is_link = os.path.islink(path)  # noqa: PTH114
                if not self._is_visible_in(path, folder) or (is_link and not self.is_in_view(path, top)):
                    continue
                if is_file(path):
                    yield path
                elif not is_link and len(folders) != most_folders and os.path.isdir(path):  # noqa: PTH112
                    folders.append(path)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it never raises."""
    return os.path.isfile(path)  # noqa: PTH113
