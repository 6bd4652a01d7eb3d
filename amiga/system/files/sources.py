"""What every kind of volume has in common.

A path is the names on the way from the root, spelt as the volume spells them.
"""

import unicodedata
from dataclasses import dataclass
from typing import Protocol

Parts = tuple[str, ...]
Date = tuple[int, ...]
"""Days since 1978, minutes and ticks."""

DAY_ZERO = (0, 0, 0)
MAX_DEPTH = 32

# Python gives the bytes of a name that is not UTF-8 as lone surrogates. Unpacked Amiga archives have such names.
_RAW_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def amiga_name(name: str) -> str:
    """A host's name as the guest sees it."""
    return unicodedata.normalize("NFC", name.translate(_RAW_BYTES)).encode("latin-1", "replace").decode("latin-1")


def fold(name: str) -> str:
    return (name if name.isascii() else amiga_name(name)).lower()


@dataclass(frozen=True)
class Info:
    is_dir: bool
    size: int = 0
    protection: int = 0
    comment: str = ""
    date: Date = DAY_ZERO


class Source(Protocol):
    def names(self, directory: Parts) -> list[str]:
        """Those that may be in a directory: `info` says whether each really is."""

    def spellings(self, directory: Parts, name: str) -> list[str]:
        """Those of `names` that are this one in any letter case, at a cost that does not grow with the others."""

    def info(self, path: Parts) -> Info | None: ...
    def read(self, path: Parts, offset: int, size: int) -> bytes: ...


class MountedVolume(Source, Protocol):
    """A source that takes changes. The caller has checked that they make sense."""

    def create(self, path: Parts, is_dir: bool, date: Date) -> None: ...
    def write(self, path: Parts, offset: int, data: bytes, date: Date) -> None: ...
    def resize(self, path: Parts, size: int, date: Date) -> None:
        """Cut a file or fill it up with zeros."""

    def describe(self, path: Parts, info: Info, date: Date) -> None:
        """Change the protection, comment or date."""

    def delete(self, path: Parts, date: Date) -> None: ...
    def rename(self, path: Parts, new_path: Parts, date: Date) -> None: ...


def find(source: Source, directory: Parts, name: str) -> Parts | None:
    """The entry of that name in any letter case, but in the same case if there are several."""
    alike = sorted(source.spellings(directory, name), key=name.__ne__)
    return next((path for other in alike if source.info(path := (*directory, other))), None)
