"""Reading an AmigaDOS floppy: OFS or FFS, plain, international, with directory caches or with long names.

A damaged or looping chain costs only the files on it, as on a real Amiga: many demo disks overwrite part of their
file system. Soft links are left out.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Protocol, TypeVar

from amiga.errors import UnusableFileError
from amiga.media.adf import is_dos_type
from amiga.media.filesystem.blocks import (
    BLOCKS,
    BOOT_BLOCKS,
    LONGEST_COMMENT,
    LONGEST_NAME,
    PAYLOAD_BYTES,
    ROOT_BLOCK,
    T_DATA,
    T_HEADER,
    T_LIST,
    TABLE_SLOTS,
    BitmapBlock,
    CheckedBlock,
    DataBlock,
    Date,
    EntryKind,
    HeaderBlock,
    adds_up,
    hash_slot,
    text_in,
)
from amiga.media.mfm import SECTOR_BYTES

__all__ = ["BLOCKS", "BOOT_BLOCKS", "DamagedVolumeError", "Entry", "Sectors", "Volume"]

B = TypeVar("B", bound=CheckedBlock)

_FFS = 1  # a bit of the disk's type
_FIRST_INTERNATIONAL_TYPE, _CACHING_TYPES, _FIRST_LONG_NAME_TYPE = 2, (4, 5), 6
# With long names, the name and then the comment share one field, and the date lies further on.
_LONG_NAME, _LATER_DATE = slice(-184, -72), range(-60, -48, 4)


class DamagedVolumeError(UnusableFileError):
    pass


class Sectors(Protocol):
    def read(self, number: int, /) -> bytes | None:
        """None if the sector cannot be read."""

    def can_write(self, number: int, /) -> bool: ...


@dataclass(frozen=True)
class _SectorImage:
    image: bytes

    def read(self, number: int) -> bytes:
        return self.image[number * SECTOR_BYTES : (number + 1) * SECTOR_BYTES].ljust(SECTOR_BYTES, b"\0")

    def can_write(self, number: int) -> bool:
        return True


@dataclass(frozen=True)
class Entry:
    """A file or a directory."""

    name: str
    is_dir: bool
    size: int
    protection: int  # as AmigaDOS keeps it: the low four bits deny
    comment: str
    date: Date
    block: int


class Volume:
    """The file system in a sector image, such as `Disk.sectors()`."""

    def __init__(self, sectors: bytes | Sectors) -> None:
        self._sectors = _SectorImage(bytes(sectors)) if isinstance(sectors, bytes | bytearray) else sectors
        self.damaged_blocks: set[int] = set()  # met so far
        if not is_dos_type(first := self._sectors.read(0) or b""):
            raise UnusableFileError("is not a DOS disk")
        self.dos_type = first[3]
        self.is_ffs = bool(self.dos_type & _FFS)
        self.has_caches = self.dos_type in _CACHING_TYPES
        self.has_long_names = self.dos_type >= _FIRST_LONG_NAME_TYPE
        self.block_bytes = SECTOR_BYTES if self.is_ffs else PAYLOAD_BYTES
        """How much of a file a block holds."""
        try:
            root = self._header(ROOT_BLOCK)
        except DamagedVolumeError:
            root = HeaderBlock()
        if root.kind != EntryKind.ROOT:
            raise UnusableFileError("is not a DOS disk: it has no root block")
        self.name = text_in(root.name, LONGEST_NAME)
        self.created: Date = tuple(root.created)
        self.root = Entry(self.name, True, 0, 0, "", tuple(root.date), ROOT_BLOCK)

    def entries(self, directory: Entry) -> list[Entry]:
        """What can be read of a directory, in the disk's own order."""
        found = (self._entry(number, header) for number, header in self._members(directory.block))
        return [entry for entry in found if entry]

    def child(self, directory: Entry, name: str) -> Entry | None:
        """The entry of that name in any letter case, but in the same case if there are several."""
        found = self._member(directory.block, name) if directory.is_dir else None
        return found and self._entry(*found)

    def find(self, path: str) -> Entry | None:
        """The entry at a path from the root, such as "s/startup-sequence", in any letter case."""
        entry: Entry | None = self.root
        with suppress(DamagedVolumeError):
            for name in filter(None, path.split("/")):
                entry = entry and self.child(entry, name)
            return entry
        return None

    def walk(self) -> Iterator[tuple[str, Entry]]:
        """Every entry once, with its path: depth first and by name."""
        seen = {self.root}
        pending = [("", self.root)]
        while pending:
            path, entry = pending.pop()
            if entry is not self.root:
                yield path, entry
            if entry.is_dir:
                children = [child for child in self.entries(entry) if child not in seen]
                seen.update(children)
                children.sort(key=lambda child: child.name.lower(), reverse=True)
                pending += [(f"{path}/{child.name}" if path else child.name, child) for child in children]

    def read(self, file: Entry, offset: int = 0, size: int | None = None) -> bytes:
        """The content of a file, or a part of it."""
        end = file.size if size is None else min(file.size, offset + size)
        if offset >= end:
            return b""
        first, count = offset // self.block_bytes, -(-end // self.block_bytes)
        lists = islice(self._lists(file.block), -(-count // TABLE_SLOTS))
        numbers = [number for _, block in lists for number in block.data_blocks][:count]
        if len(numbers) < count:
            raise DamagedVolumeError(f"the file {file.name} is damaged: it ends early")
        return b"".join(map(self._data, numbers[first:]))[offset % self.block_bytes :][: end - offset]

    @property
    def free_blocks(self) -> int:
        """By the disk's bitmap; none if that is damaged."""
        try:
            return self._block(BitmapBlock, self._header(ROOT_BLOCK).bitmap_block).free.bit_count()
        except DamagedVolumeError:
            return 0

    def _slot(self, name: str) -> int:
        return hash_slot(name, self.dos_type >= _FIRST_INTERNATIONAL_TYPE)

    def _chain(self, number: int) -> Iterator[tuple[int, HeaderBlock]]:
        """The headers in one slot of a directory."""
        seen = {0, ROOT_BLOCK}
        while number not in seen:
            seen.add(number)
            yield number, (header := self._header(number))
            number = header.hash_chain

    def _members(self, directory: int) -> Iterator[tuple[int, HeaderBlock]]:
        seen = set()
        for first in filter(None, self._header(directory).table[:]):
            with suppress(DamagedVolumeError):
                for number, header in self._chain(first):
                    if number in seen:
                        break
                    seen.add(number)
                    yield number, header

    def _member(self, directory: int, name: str) -> tuple[int, HeaderBlock] | None:
        # The slot of an accented name depends on its case, and on the tool that wrote it.
        plain, alike = name.isascii(), None
        members = self._chain(self._header(directory).table[self._slot(name)]) if plain else self._members(directory)
        for member in members:
            other = self._labels(member[1])[0]
            if other.lower() == name.lower():
                if plain or other == name:
                    return member
                alike = alike or member
        return alike

    def _labels(self, header: HeaderBlock) -> tuple[str, str]:
        """The name and the comment."""
        if not self.has_long_names:
            return text_in(header.name, LONGEST_NAME), text_in(header.comment, LONGEST_COMMENT)
        both = bytes(header)[_LONG_NAME]
        name = text_in(both, len(both) - 2)
        return name, text_in(both[1 + len(name) :], LONGEST_COMMENT)

    def _entry(self, number: int, header: HeaderBlock) -> Entry | None:
        name = self._labels(header)[0]
        if header.is_hard_link:
            try:
                number, header = header.real_entry, self._header(header.real_entry)
            except DamagedVolumeError:
                return None
        if not name or header.kind not in (EntryKind.DIRECTORY, EntryKind.FILE):
            return None
        date = [int.from_bytes(bytes(header)[at:][:4]) for at in _LATER_DATE] if self.has_long_names else header.date[:]
        size = 0 if header.is_directory else header.size
        return Entry(name, header.is_directory, size, header.protection, self._labels(header)[1], tuple(date), number)

    def _lists(self, number: int) -> Iterator[tuple[int, HeaderBlock]]:
        """A file's header, and then its further lists of data blocks."""
        seen = {0}
        while number not in seen:
            if len(seen) * TABLE_SLOTS > BLOCKS + TABLE_SLOTS:  # more than any file can need
                raise self._damage(number)
            yield number, (block := self._block(HeaderBlock, number, T_LIST if len(seen) > 1 else T_HEADER))
            seen.add(number)
            number = block.extension

    def _data(self, number: int) -> bytes:
        return self._sector(number) if self.is_ffs else bytes(self._block(DataBlock, number, T_DATA).payload)

    def _header(self, number: int) -> HeaderBlock:
        return self._block(HeaderBlock, number, T_HEADER)

    def _block(self, layout: type[B], number: int, block_type: int | None = None) -> B:
        """A copy."""
        data = self._sector(number)
        if not adds_up(data) or block_type not in (None, int.from_bytes(data[:4])):
            raise self._damage(number)
        return layout.from_buffer_copy(data)

    def _sector(self, number: int) -> bytes:
        if not BOOT_BLOCKS <= number < BLOCKS or (data := self._sectors.read(number)) is None:
            raise self._damage(number)
        return data

    def _damage(self, number: int) -> DamagedVolumeError:
        self.damaged_blocks.add(number)
        return DamagedVolumeError(f"block {number} of the disk is damaged")
