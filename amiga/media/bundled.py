"""The programs that ship as source: each is a folder under roms/games."""

from collections.abc import Mapping
from pathlib import Path

import m68k
from amiga.host.cache import built, cache_path, files_in
from amiga.host.paths import ROMS
from amiga.media.hunks import write_executable

GAMES = ROMS / "games"

_MAIN = "main.s"


def bundled_programs() -> dict[str, Path]:
    """The folder of each bundled program, by name."""
    return {main.parent.name: main.parent for main in sorted(GAMES.glob(f"*/{_MAIN}"))}


def build_bundled(folder: Path, defines: Mapping[str, int] | None = None) -> bytes:
    """The executable made of the folder's *.s files, from the cache unless they or the tools have changed."""
    if defines:
        return _assemble(folder, defines)
    return built(cache_path(folder.name, ".exe", _inputs(folder)), lambda: _assemble(folder))


def _assemble(folder: Path, defines: Mapping[str, int] | None = None) -> bytes:
    from amiga.media.source import build_sources

    sources = sorted(folder.glob("*.s"), key=lambda path: (path.name != _MAIN, path.name))
    return write_executable(build_sources(sources, defines=defines))


def _inputs(folder: Path) -> list[str]:
    """Everything that the executable depends on. Programs may share files that lie beside their folders."""
    tools = [*files_in(Path(m68k.__file__).parent, ".py"), *files_in(Path(__file__).parent, ".py")]
    return [*files_in(folder.parent), *files_in(ROMS / "include"), *tools]
