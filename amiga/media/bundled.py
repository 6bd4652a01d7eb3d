"""The programs that ship as source: each is a folder under roms/games."""

import hashlib
from contextlib import suppress
from pathlib import Path

import m68k
from amiga.errors import UnusableFileError
from amiga.media.hostfile import write_atomically
from amiga.media.hunks import write_executable
from amiga.paths import ROMS, cache_folder

GAMES = ROMS / "games"

_MAIN = "main.s"


def bundled_programs() -> dict[str, Path]:
    """The folder of each bundled program, by name."""
    return {main.parent.name: main.parent for main in sorted(GAMES.glob(f"*/{_MAIN}"))}


def build_bundled(folder: Path) -> bytes:
    """The executable made of the folder's *.s files, from the cache unless they or the tools have changed."""
    cached = None
    with suppress(OSError):  # a cache that cannot be used only costs time
        cached = cache_folder() / f"{folder.name}-{_fingerprint(folder)}.exe"
        return cached.read_bytes()

    from amiga.media.source import build_sources

    sources = sorted(folder.glob("*.s"), key=lambda path: (path.name != _MAIN, path.name))
    data = write_executable(build_sources(sources))
    if cached:
        with suppress(OSError, UnusableFileError):
            write_atomically(cached, data)
    return data


def _fingerprint(folder: Path) -> str:
    """A digest of everything that the executable depends on. Programs may share files that lie beside their folders."""
    sources = [*folder.parent.rglob("*"), *(ROMS / "include").rglob("*")]
    tools = [*Path(m68k.__file__).parent.rglob("*.py"), *Path(__file__).parent.rglob("*.py")]
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, sources + tools)):
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]
