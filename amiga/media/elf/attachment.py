"""The debug block in which an executable carries its ELF, so that saved states have it too.

After the usual offset and the tag come, compressed by zlib, a line of JSON and the file.
"""

import json
import zlib
from contextlib import suppress
from typing import NamedTuple

from amiga.host.files import SIZE_LIMIT
from amiga.media.hunks import Executable
from amiga.media.hunks.blocks import HunkType, counted, longs

_START = longs(0) + b"AELF"


class ElfSection(NamedTuple):
    """An allocated section, and where in the executable it has gone."""

    name: str
    link_address: int
    size: int
    hunk: int
    offset: int


class AttachedElf(NamedTuple):
    path: str
    sections: list[ElfSection]
    data: bytes

    def block(self) -> bytes:
        content = json.dumps([self.path, self.sections]).encode() + b"\n" + self.data
        return longs(HunkType.DEBUG) + counted(_START + zlib.compress(content, 1))


def attached_elf(executable: Executable) -> AttachedElf | None:
    for block in executable.debug_blocks:
        with suppress(OverflowError, RecursionError, TypeError, ValueError, zlib.error):
            if block.startswith(_START):
                head, _, data = zlib.decompressobj().decompress(block[len(_START) :], 2 * SIZE_LIMIT).partition(b"\n")
                path, rows = json.loads(head)
                return AttachedElf(str(path), [ElfSection(str(name), *map(int, rest)) for name, *rest in rows], data)
    return None
