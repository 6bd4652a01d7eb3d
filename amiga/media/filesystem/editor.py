"""Changing an AmigaDOS floppy. Changes gather as whole blocks, so one that fails half way never reaches the disk."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Self

from amiga.errors import UnusableFileError
from amiga.media.filesystem.blocks import (
    ALL_BLOCKS,
    BITMAP_VALID,
    BLOCKS,
    BOOT_BLOCKS,
    LONGEST_COMMENT,
    LONGEST_NAME,
    ROOT_BLOCK,
    T_DATA,
    T_DIRCACHE,
    T_HEADER,
    T_LIST,
    TABLE_SLOTS,
    BitmapBlock,
    CacheBlock,
    CheckedBlock,
    DataBlock,
    Date,
    EntryKind,
    HeaderBlock,
    counted,
    fill,
)
from amiga.media.filesystem.caches import DirectoryCaches
from amiga.media.filesystem.volume import DamagedVolumeError, Entry, Sectors, Volume
from amiga.media.mfm import SECTOR_BYTES

FIBF_ARCHIVE = 1 << 4
"""A protection bit that a backup program sets, and any write clears."""

_NAME = re.compile(f"[^:/\0-\x1f\u0100-\U0010ffff]{{1,{LONGEST_NAME}}}")


class VolumeFullError(UnusableFileError):
    pass


class EntryNameError(UnusableFileError):
    pass


class EntryInTheWayError(UnusableFileError):
    pass


class NotValidatedError(UnusableFileError):
    """Nothing says which blocks are free."""


class VolumeEditor(Volume):
    """A volume that reads as changed. After any error it must be thrown away.

    Before the first change it checks the bitmap against the files, as the validator of AmigaDOS does, unless the
    bitmap is still the `trusted` one of an earlier editor.
    """

    def __init__(self, sectors: bytes | Sectors, now: Date = (0, 0, 0), trusted: bytes = b"") -> None:
        self._changed: dict[int, bytes] = {}
        super().__init__(sectors)
        if self.has_long_names:
            raise NotValidatedError("a disk with long file names cannot be written")
        self._now, self._bitmap = now, self._header(ROOT_BLOCK).bitmap_block
        self._is_tangled = False
        read_cache = partial(self._block, CacheBlock, block_type=T_DIRCACHE)
        self._caches = DirectoryCaches(read_cache, self._put, self._allocate, self._release)
        if BOOT_BLOCKS <= self._bitmap < BLOCKS and self._sectors.read(self._bitmap) == trusted:
            self._free = self._block(BitmapBlock, self._bitmap).free
        else:
            self._validate()

    @classmethod
    def blank(cls, name: str, dos_type: int = 0) -> Self:
        """A disk just formatted, which does not boot."""
        root = HeaderBlock(type=T_HEADER, table_size=TABLE_SLOTS, kind=EntryKind.ROOT)
        fill(root.name, _checked_name(name))
        return cls((b"DOS" + bytes([dos_type])).ljust(ROOT_BLOCK * SECTOR_BYTES, b"\0") + root.sealed())

    def changes(self) -> dict[int, bytes]:
        """The blocks to write, by number."""
        root = self._header(ROOT_BLOCK)
        root.bitmap_flag, root.owner = BITMAP_VALID, self._bitmap
        root.next_link, *root.volume_time[:] = self._now
        blocks = self._changed | {ROOT_BLOCK: root.sealed(), self._bitmap: self._sealed_bitmap()}
        blocks = {number: data for number, data in blocks.items() if data != self._sectors.read(number)}
        for number in blocks:
            if not self._sectors.can_write(number):
                raise self._damage(number)
        return blocks

    def image(self) -> bytes:
        """The changed disk as a plain ADF."""
        changes = self.changes()
        return b"".join(changes.get(n) or self._sectors.read(n) or bytes(SECTOR_BYTES) for n in range(BLOCKS))

    @property
    def trusted(self) -> bytes:
        """For the next editor of this disk. Where files share blocks, deleting one frees too many, so it is empty."""
        return b"" if self._is_tangled else self._sealed_bitmap()

    @property
    def free_blocks(self) -> int:
        return self._free.bit_count()

    def add(self, path: str, content: bytes) -> None:
        """Make a file at a path such as "data/level1", with the directories above it."""
        *folders, name = path.split("/")
        directory = self.root
        for folder in folders:
            found = self.child(directory, folder)
            directory = found if found and found.is_dir else self.create(directory, folder, is_dir=True)
        self.write(self.create(directory, name, is_dir=False), 0, content)

    def create(self, directory: Entry, name: str, is_dir: bool) -> Entry:
        (number,) = self._allocate(1)
        header = HeaderBlock(type=T_HEADER, own_key=number, kind=EntryKind.DIRECTORY if is_dir else EntryKind.FILE)
        header.date[:] = self._now
        if is_dir and self.has_caches:
            header.extension = self._caches.new_block(number, [])
        self._put(number, header)
        self._link(number, directory.block, name)
        return Entry(name, is_dir, 0, 0, "", self._now, number)

    def write(self, file: Entry, offset: int, data: bytes) -> None:
        self._store(file.block, max(self._header(file.block).size, offset + len(data)), offset, data)

    def resize(self, file: Entry, size: int) -> None:
        """Cut a file or fill it up with zeros."""
        self._store(file.block, size, size, b"")

    def describe(self, entry: Entry, protection: int, comment: str, date: Date) -> None:
        """The root has only a date."""
        header = self._header(entry.block)
        header.date[:] = date
        if entry.block != ROOT_BLOCK:
            header.protection = protection
            fill(header.comment, counted(comment[:LONGEST_COMMENT]))
        self._put_entry(entry.block, header)

    def rename(self, directory: Entry, name: str, new_directory: Entry, new_name: str) -> None:
        number = self._unlink(directory.block, name)
        ancestor, seen = new_directory.block, {0, ROOT_BLOCK}
        while ancestor not in seen:  # a hard link can hide that the new place lies inside the old
            if ancestor == number:
                raise EntryInTheWayError(f"{name} cannot be moved into itself")
            seen.add(ancestor)
            ancestor = self._header(ancestor).parent
        self._link(number, new_directory.block, new_name)

    def delete(self, directory: Entry, name: str) -> None:
        number = self._unlink(directory.block, name)
        header = self._header(number)
        if header.is_hard_link:
            self._drop_link(number)
        elif link := next(self._links(number), None):  # the entry lives on in the place of a link to it
            parent, link_name = link[1].parent, self._labels(link[1])[0]
            self._drop_link(self._unlink(parent, link_name))
            self._link(number, parent, link_name)
        elif header.is_directory and any(header.table):
            raise EntryInTheWayError(f"{name} is not empty")
        else:
            self._release(list(self._owned(number)))

    # Files

    def _store(self, file: int, size: int, offset: int, data: bytes) -> None:
        """Give a file a new size, with `data` at `offset`, and zeros in any other part that is new."""
        old_size, step = self._header(file).size, self.block_bytes
        lists = dict(self._lists(file))
        listed = [number for block in lists.values() for number in block.data_blocks]
        count, kept = -(-size // step), -(-min(size, old_size) // step)
        if len(listed) < kept:
            raise self._damage(file)
        numbers = self._fitted(listed, count)
        if numbers != listed:
            self._list(file, self._fitted(list(lists), max(1, -(-count // TABLE_SLOTS))), numbers)

        # A change of size also changes the block that was, or now is, the last.
        touched = range(offset // step, -(-(offset + len(data)) // step)) if data else range(0)
        for index in {*touched, *(range(max(kept - 1, 0), count) if size != old_size else ())}:
            start = index * step
            old = self._data(numbers[index])[: old_size - start] if index < kept else b""
            piece = bytearray(old.ljust(step, b"\0")[: size - start])
            if index in touched:
                part = data[max(start - offset, 0) : start + step - offset]
                piece[max(offset - start, 0) : max(offset - start, 0) + len(part)] = part
            self._put_data(file, numbers, index, bytes(piece))

        header = self._header(file)
        header.size, header.date[:] = size, self._now
        header.protection &= ~FIBF_ARCHIVE
        self._put_entry(file, header)

    def _fitted(self, numbers: list[int], count: int) -> list[int]:
        self._release(numbers[count:])
        return numbers[:count] + self._allocate(count - len(numbers))

    def _list(self, file: int, lists: list[int], numbers: list[int]) -> None:
        for index, (number, following) in enumerate(zip(lists, [*lists[1:], 0], strict=True)):
            if index:
                block = HeaderBlock(type=T_LIST, own_key=number, parent=file, kind=EntryKind.FILE)
            else:
                block = self._header(file)
                block.first_data = numbers[0] if numbers else 0
            block.list_data_blocks(numbers[index * TABLE_SLOTS : (index + 1) * TABLE_SLOTS])
            block.extension = following
            self._put(number, block)

    def _put_data(self, file: int, numbers: list[int], index: int, piece: bytes) -> None:
        if not BOOT_BLOCKS <= numbers[index] < BLOCKS or numbers[index] in (ROOT_BLOCK, self._bitmap):
            raise self._damage(file)
        if self.is_ffs:
            self._changed[numbers[index]] = piece.ljust(SECTOR_BYTES, b"\0")
            return
        following = numbers[index + 1] if index + 1 < len(numbers) else 0
        block = DataBlock(type=T_DATA, header=file, sequence=index + 1, size=len(piece), next=following)
        fill(block.payload, piece)
        self._put(numbers[index], block)

    # Directories

    def _link(self, number: int, directory: int, name: str) -> None:
        """FFS finds its way along a chain only if the blocks ascend."""
        header = self._header(number)
        fill(header.name, _checked_name(name))
        slot = self._slot(name)
        if self._member(directory, name):
            raise EntryInTheWayError(f"{name} is on the disk already")
        chain = [other for other, _ in self._chain(self._header(directory).table[slot])]
        at = next((index for index, other in enumerate(chain) if other > number), len(chain))
        header.parent, header.hash_chain = directory, [*chain, 0][at]
        self._put_entry(number, header)
        self._point(directory, slot, chain[:at], number)

    def _unlink(self, directory: int, name: str) -> int:
        if found := self._member(directory, name):
            number, table = found[0], self._header(directory).table
            for slot in (self._slot(name), *range(TABLE_SLOTS)):
                if number in (chain := [other for other, _ in self._chain(table[slot])]):
                    at = chain.index(number)
                    self._point(directory, slot, chain[:at], [*chain, 0][at + 1])
                    self._cache(directory, number, None)
                    return number
        raise self._damage(directory)

    def _point(self, directory: int, slot: int, before: list[int], number: int) -> None:
        """Let a slot's chain go on to a block after those `before` it."""
        if before:
            previous = self._header(before[-1])
            previous.hash_chain = number
            self._put(before[-1], previous)
        header = self._header(directory)
        header.date[:] = self._now
        if not before:
            header.table[slot] = number
        self._put_entry(directory, header)

    def _links(self, real: int) -> Iterator[tuple[int, HeaderBlock]]:
        """The hard links to an entry. Old tools leave rubbish where the first is named."""
        number, seen = self._header(real).next_link, {0}
        with suppress(DamagedVolumeError):
            while number not in seen and (link := self._header(number)).is_hard_link and link.real_entry == real:
                seen.add(number)
                yield number, link
                number = link.next_link

    def _drop_link(self, number: int) -> None:
        link = self._header(number)
        for other in [link.real_entry, *dict(self._links(link.real_entry))]:
            if (header := self._header(other)).next_link == number:
                header.next_link = link.next_link
                self._put(other, header)
        self._release([number])

    # Directory caches

    def _cache(self, directory: int, entry: int, record: bytes | None) -> None:
        if self.has_caches:
            self._caches.update(self._header(directory).extension, entry, record)

    def _mend_cache(self, directory: int) -> None:
        header = self._header(directory)
        records = {number: member.cache_record(number) for number, member in self._members(directory)}
        if not self._caches.agrees(header.extension, directory, records.values()):
            self._release(list(self._caches.blocks(header.extension)))
            header.extension = self._caches.new_block(directory, [])
            self._put(directory, header)
            for number, record in records.items():
                self._cache(directory, number, record)

    # Blocks

    def _validate(self) -> None:
        """A valid bitmap is believed where it says "in use": a game may keep data there outside any file."""
        entries, directories = {ROOT_BLOCK}, [ROOT_BLOCK]
        for directory in directories:
            for number, header in self._members(directory):
                self._is_tangled |= number in entries
                if number not in entries:
                    entries.add(number)
                    directories += [number] * header.is_directory
        used = 0
        for entry in entries:
            with suppress(DamagedVolumeError):
                for number in self._owned(entry):
                    self._is_tangled |= bool(used >> number & 1)
                    used |= 1 << number
        self._free = ALL_BLOCKS & ~used
        try:
            if self._header(ROOT_BLOCK).bitmap_flag != BITMAP_VALID or used >> min(self._bitmap, BLOCKS) & 1:
                raise self._damage(ROOT_BLOCK)
            self._free &= self._block(BitmapBlock, self._bitmap).free & ~(1 << self._bitmap)
        except DamagedVolumeError:
            if damaged := self.damaged_blocks - {ROOT_BLOCK, self._bitmap}:
                raise NotValidatedError(f"the disk has no valid bitmap, and block {min(damaged)} is damaged") from None
            (self._bitmap,) = self._allocate(1)
        for directory in directories if self.has_caches else ():
            self._mend_cache(directory)

    def _owned(self, entry: int) -> Iterator[int]:
        """The blocks that go when an entry does."""
        if (header := self._header(entry)).kind != EntryKind.FILE:
            yield from (entry, *self._caches.blocks(header.extension if header.is_directory and self.has_caches else 0))
            return
        for number, block in self._lists(entry):
            yield from (number, *(data for data in block.data_blocks if data < BLOCKS))

    def _allocate(self, count: int) -> list[int]:
        """From the root on, and then from the start of the disk."""
        numbers: list[int] = []
        candidates = self._free
        while len(numbers) < count:
            if count - len(numbers) > candidates.bit_count():
                raise VolumeFullError("the disk is full")
            nearest = (candidates >> ROOT_BLOCK << ROOT_BLOCK) or candidates
            number = (nearest & -nearest).bit_length() - 1
            candidates ^= 1 << number
            if self._sectors.can_write(number):
                numbers.append(number)
                self._free ^= 1 << number
        return numbers

    def _release(self, numbers: list[int]) -> None:
        for number in set(numbers) - {ROOT_BLOCK, self._bitmap}:
            self._free |= (1 << min(number, BLOCKS)) & ALL_BLOCKS

    def _sealed_bitmap(self) -> bytes:
        bitmap = BitmapBlock()
        bitmap.mark(self._free)
        return bitmap.sealed()

    def _put_entry(self, number: int, header: HeaderBlock) -> None:
        self._put(number, header)
        if number != ROOT_BLOCK and self.has_caches:
            self._cache(header.parent, number, header.cache_record(number))

    def _put(self, number: int, block: CheckedBlock) -> None:
        self._changed[number] = block.sealed()

    def _sector(self, number: int) -> bytes:
        return self._changed.get(number) or super()._sector(number)


def _checked_name(name: str) -> bytes:
    if not _NAME.fullmatch(name):
        raise EntryNameError(f"{name} is not a valid AmigaDOS name")
    return counted(name)
