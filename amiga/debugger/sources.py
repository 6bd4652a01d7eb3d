"""The text of the sources that programs were built from."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.files import read_bytes

_MOST_PARTS = 4


class SourceText(NamedTuple):
    path: Path
    checksum: int
    lines: list[str]


@lru_cache(64)
def _read(path: Path, modified: int, size: int) -> SourceText:
    from amiga.media.source import source_checksum

    data = read_bytes(path)
    return SourceText(path, source_checksum(data), re.split(r"\r\n?|\n", data.decode("latin-1")))


def find_source(file: str, folders: list[Path], checksum: int | None) -> SourceText | None:
    """By its whole name, or by the end of it in some folders or beside them, as src/ is beside build/.

    One that has the checksum comes before any other.
    """
    found, parts = None, re.split(r"[/\\:]+", file)[-_MOST_PARTS:]
    roots = [*folders, *(folder.parent for folder in folders)]
    for path in (Path(file), *(root.joinpath(*parts[n:]) for root in roots for n in range(len(parts)))):
        with suppress(OSError, ValueError, UnusableFileError):
            if path.is_file():
                text = _read(path, (status := path.stat()).st_mtime_ns, status.st_size)
                if checksum in (None, text.checksum):
                    return text
                found = found or text
    return found
