"""Which of the host's folders a saved state may see: those within its own folder, and those that the user names.

A state has each folder's full path, and its path from the state's own folder. The second goes first, so that the
state in a copy of a project sees the copy.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from amiga.host.names import is_visible_in
from amiga.media.bundled import GAMES, bundled_programs
from amiga.system.files.mounts import Mounts, real_folder


def relative_paths(mounts: Mounts, home: Path) -> dict[str, str]:
    paths = {}
    for folder in (folder for mount in mounts.volumes.values() for folder in mount.granted):
        with suppress(ValueError):  # on Windows, it is on another drive
            paths[folder] = Path(os.path.relpath(folder, home)).as_posix()
    return paths


def grant(
    mounts: Mounts, relative: Mapping[str, str], home: Path, include: Sequence[Path], assign: Mapping[str, Path]
) -> None:
    """Point each volume at the folders that it may have, and withhold the others."""
    named = [Path(real_folder(folder)) for folder in include]

    def candidates(folder: str) -> Iterator[str | None]:
        yield _within(folder, named)
        if folder in relative:
            yield _within(str(home / relative[folder]), [home, *named])
        yield _within(folder, [home])

    for mount in mounts.volumes.values():
        found = {folder: next(filter(None, candidates(folder)), None) for folder in mount.folders}
        mount.folders = tuple(real or folder for folder, real in found.items())
        mount.withheld = tuple(folder for folder, real in found.items() if not real)
    for name, folder in assign.items():
        mounts.reassign(name, folder)


def is_bundled(folder: str) -> bool:
    """Whether it is a bundled game's, in any installation. Such a game reads no files, so nothing is missed."""
    *way, name = PureWindowsPath(folder).parts or ("",)
    return way[-2:] == list(GAMES.parts[-2:]) and name in bundled_programs()


def _within(folder: str, roots: Sequence[Path]) -> str | None:
    """Its real path. Its spelling is judged first, since on Windows even a look at a path may call another host."""
    spelt = Path(os.path.normpath(folder))
    if "\0" in folder or not any(spelt.is_relative_to(root) for root in roots):
        return None
    with suppress(OSError, ValueError):
        real = Path(os.path.realpath(spelt))
        if real.is_dir() and any(is_visible_in(real, root) for root in roots):
            return str(real)
    return None
