"""The blocks of an AmigaDOS floppy, field by field. A field that a kind of block does not use is zero."""

import struct
from collections.abc import Iterator
from ctypes import Array, BigEndianStructure, c_int32, c_uint8, c_uint32
from enum import IntEnum
from functools import lru_cache

from amiga.media.adf import ADF_BYTES
from amiga.media.mfm import SECTOR_BYTES

BLOCKS = ADF_BYTES // SECTOR_BYTES
BOOT_BLOCKS = 2
ROOT_BLOCK = BLOCKS // 2
ALL_BLOCKS = (1 << BLOCKS) - (1 << BOOT_BLOCKS)
"""A set of blocks is a number whose bit n stands for block n."""
TABLE_SLOTS = 72
"""In a directory's hash table, and in each of a file's lists of data blocks."""
PAYLOAD_BYTES = 488
"""What an OFS data block or a block of a directory cache holds."""
LONGEST_NAME = 30
LONGEST_COMMENT = 79
BITMAP_VALID = -1

T_HEADER, T_DATA, T_LIST, T_DIRCACHE = 2, 8, 16, 33

Date = tuple[int, ...]
"""Days since 1978, minutes, and fiftieths of a second."""

_LONGS = struct.Struct(f">{SECTOR_BYTES // 4}I")
_RECORD = struct.Struct(">IIIIHHHb")  # header, size, protection, owner, days, minutes, ticks, kind; then two names
_MAP_LONGS = -(-(BLOCKS - BOOT_BLOCKS) // 32)


class EntryKind(IntEnum):
    """A header's secondary type."""

    ROOT = 1
    DIRECTORY = 2
    SOFT_LINK = 3
    DIRECTORY_LINK = 4
    FILE = -3
    FILE_LINK = -4


class CheckedBlock(BigEndianStructure):
    """Its longwords add up to zero."""

    def sealed(self) -> bytes:
        self.checksum = 0
        self.checksum = -sum(_LONGS.unpack(bytes(self))) % 2**32
        return bytes(self)


class HeaderBlock(CheckedBlock):
    """The head of a file, a directory, a link or the volume; or a further list of a file's data blocks."""

    _fields_ = (
        ("type", c_uint32),
        ("own_key", c_uint32),
        ("count", c_uint32),  # of a file's data blocks in `table`, which they fill from its end
        ("table_size", c_uint32),  # root
        ("first_data", c_uint32),
        ("checksum", c_uint32),
        ("table", c_uint32 * TABLE_SLOTS),
        ("bitmap_flag", c_int32),  # root
        ("owner", c_uint32),  # in the root, the block of the bitmap
        ("protection", c_uint32),
        ("size", c_uint32),
        ("comment", c_uint8 * 92),
        ("date", c_uint32 * 3),
        ("name", c_uint8 * 36),
        ("real_entry", c_uint32),  # what a hard link leads to
        ("next_link", c_uint32),  # in the root, the first long of the date of the volume's last change
        ("volume_time", c_uint32 * 2),  # root: the other two
        ("created", c_uint32 * 3),  # root
        ("hash_chain", c_uint32),
        ("parent", c_uint32),
        ("extension", c_uint32),  # a file's next list, or a directory's cache
        ("kind", c_int32),
    )

    @property
    def bitmap_block(self) -> int:
        return int(self.owner)

    @property
    def is_directory(self) -> bool:
        return self.kind in (EntryKind.ROOT, EntryKind.DIRECTORY)

    @property
    def is_hard_link(self) -> bool:
        return self.kind in (EntryKind.FILE_LINK, EntryKind.DIRECTORY_LINK)

    @property
    def data_blocks(self) -> list[int]:
        return list(self.table[::-1][: self.count])

    def list_data_blocks(self, numbers: list[int]) -> None:
        self.count, self.table[:] = len(numbers), [0] * (TABLE_SLOTS - len(numbers)) + numbers[::-1]

    def cache_record(self, number: int) -> bytes:
        """What its directory's cache says of it."""
        size = self.size if self.kind == EntryKind.FILE else 0
        date = (part % 2**16 for part in self.date)
        record = _RECORD.pack(number, size, self.protection, self.owner, *date, (self.kind + 128) % 256 - 128)
        record += counted(text_in(self.name, LONGEST_NAME)) + counted(text_in(self.comment, LONGEST_COMMENT))
        return record + bytes(len(record) % 2)


class DataBlock(CheckedBlock):
    """A piece of a file under OFS. Under FFS the whole block is data."""

    _fields_ = (
        ("type", c_uint32),
        ("header", c_uint32),
        ("sequence", c_uint32),  # from 1
        ("size", c_uint32),
        ("next", c_uint32),
        ("checksum", c_uint32),
        ("payload", c_uint8 * PAYLOAD_BYTES),
    )


class CacheBlock(CheckedBlock):
    """A piece of a directory's cache, which repeats what a listing shows of each entry."""

    _fields_ = (
        ("type", c_uint32),
        ("own_key", c_uint32),
        ("directory", c_uint32),
        ("count", c_uint32),
        ("next", c_uint32),
        ("checksum", c_uint32),
        ("payload", c_uint8 * PAYLOAD_BYTES),
    )

    def records(self) -> Iterator[bytes]:
        rest = bytes(self.payload)
        for _ in range(self.count):
            end = _RECORD.size
            for _name_then_comment in range(2):
                end += 1 + int.from_bytes(rest[end : end + 1])
            if end > len(rest):
                return
            end += end % 2
            yield rest[:end]
            rest = rest[end:]

    def hold(self, records: list[bytes]) -> bool:
        """False, with nothing changed, if they do not fit."""
        if len(joined := b"".join(records)) <= PAYLOAD_BYTES:
            self.count = len(records)
            fill(self.payload, joined)
        return len(joined) <= PAYLOAD_BYTES


class BitmapBlock(CheckedBlock):
    """A bit for each block after the bootblock, from the low end of each long. It is set if the block is free."""

    _fields_ = (("checksum", c_uint32), ("map", c_uint32 * 127))

    @property
    def free(self) -> int:
        bits = struct.pack(f"<{_MAP_LONGS}I", *self.map[:_MAP_LONGS])
        return (int.from_bytes(bits, "little") << BOOT_BLOCKS) & ALL_BLOCKS

    def mark(self, free: int) -> None:
        bits = ((free & ALL_BLOCKS) >> BOOT_BLOCKS).to_bytes(4 * _MAP_LONGS, "little")
        self.map[:_MAP_LONGS] = struct.unpack(f"<{_MAP_LONGS}I", bits)


@lru_cache(BLOCKS)
def adds_up(block: bytes) -> bool:
    return not sum(_LONGS.unpack(block)) % 2**32


def fill(field: "Array[c_uint8]", data: bytes) -> None:
    memoryview(field).cast("B")[:] = data.ljust(len(field), b"\0")


def counted(text: str) -> bytes:
    """A BCPL string."""
    return bytes([len(text)]) + text.encode("latin-1")


def text_in(field: "Array[c_uint8] | bytes", longest: int) -> str:
    data = bytes(field)
    return data[1 : 1 + min(data[0], longest)].decode("latin-1")


_PLAIN_CAPITALS = bytes(range(256)).upper()
_INTERNATIONAL_CAPITALS = bytes(c - 32 if 0xE0 <= c <= 0xFE and c != 0xF7 else c for c in _PLAIN_CAPITALS)


def hash_slot(name: str, international: bool) -> int:
    """Where a name belongs in a directory's table. Only the international file systems fold accented letters."""
    value = len(name)
    for code in name.encode("latin-1").translate(_INTERNATIONAL_CAPITALS if international else _PLAIN_CAPITALS):
        value = (13 * value + code) & 0x7FF
    return value % TABLE_SLOTS
