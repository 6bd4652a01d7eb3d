"""The user's cache of what can be built again: the compiled core, the assembled ROM and the bundled programs."""

import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from amiga.errors import UnusableFileError

_VERSIONS_KEPT = 6
_DAY = 24 * 60 * 60
_CHECKSUM_BYTES = 4
_CHECKSUM_SEED = 1
"""With the usual seed, four zero bytes would pass for an empty file and its checksum."""


def cache_folder() -> Path:
    """XDG_CACHE_HOME moves it on every system."""
    if home := os.environ.get("XDG_CACHE_HOME"):
        return Path(home, "amiga-ocs")
    return platformdirs.user_cache_path("amiga-ocs", appauthor=False)


def files_in(folder: Path, suffixes: str | tuple[str, ...] = "") -> Iterator[str]:
    """The files in and below a folder, in a fixed order. They are plain strings because every start lists hundreds."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        yield from (f"{parent}{os.sep}{name}" for name in sorted(names) if name.endswith(suffixes))


def cache_path(kind: str, suffix: str, sources: Iterable[str | Path], settings: object = None) -> Path:
    """Where the thing belongs that is built from these sources. Neither it nor its folder need exist.

    Two checksums tell versions apart well enough, and hashlib would load 4 MB of OpenSSL on every start.
    """
    crc = adler = zlib.crc32(repr(settings).encode())
    for source in sources:
        with open(source, "rb", buffering=0) as file:  # noqa: PTH123
            content = file.read() + b"\0"
        crc, adler = zlib.crc32(content, crc), zlib.adler32(content, adler)
    return cache_folder() / f"{kind}-{crc:08x}{adler:08x}{suffix}"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data, _CHECKSUM_SEED).to_bytes(_CHECKSUM_BYTES)


def load(path: Path) -> bytes | None:
    """What `store` stored, or None if the file is missing, unreadable or damaged."""
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[-_CHECKSUM_BYTES:] == _checksum(data := stored[:-_CHECKSUM_BYTES]):
            return data
    return None


def built(path: Path, build: Callable[[], bytes]) -> bytes:
    """From the cache, or else built and stored. A cache that cannot be used only costs time."""
    if (data := load(path)) is None:
        data = build()
        with suppress(OSError, UnusableFileError):
            store(path, data)
    return data


def store(path: Path, data: bytes) -> None:
    """Add a file whole or not at all. Of its other versions, the newest few and those of the last day stay."""
    from amiga.host.outputs import write_file

    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data + _checksum(data))
    with suppress(OSError):  # another process may be tidying too
        ages = {
            other: time.time() - other.stat().st_mtime
            for other in path.parent.glob(f"{path.stem.rpartition('-')[0]}-*")
        }
        kept = sorted((other for other in ages if other.suffix == path.suffix), key=ages.__getitem__)[:_VERSIONS_KEPT]
        for other, age in ages.items():
            if age > _DAY and other not in kept:
                other.unlink()
