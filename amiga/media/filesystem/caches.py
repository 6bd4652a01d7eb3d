"""The caches of DOS\\4 and DOS\\5: for each directory, a chain of blocks with a record of every entry."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from amiga.media.filesystem.blocks import T_DIRCACHE, CacheBlock
from amiga.media.filesystem.volume import DamagedVolumeError


@dataclass(frozen=True)
class DirectoryCaches:
    """A cache goes by its first block, which stays even when it is empty."""

    read: Callable[[int], CacheBlock]
    put: Callable[[int, CacheBlock], None]
    allocate: Callable[[int], list[int]]
    release: Callable[[list[int]], None]

    def blocks(self, first: int) -> dict[int, CacheBlock]:
        """As far as they can be read."""
        blocks: dict[int, CacheBlock] = {}
        number = first
        with suppress(DamagedVolumeError):
            while number and number not in blocks:
                blocks[number] = self.read(number)
                number = blocks[number].next
        return blocks

    def agrees(self, first: int, directory: int, records: Iterable[bytes]) -> bool:
        """Whether it is sound and has just these records."""
        blocks = self.blocks(first)
        links = [(block.own_key, block.directory, block.next) for block in blocks.values()]
        proper = [(number, directory, after) for number, after in zip(blocks, [*blocks, 0][1:], strict=True)]
        held = [record for block in blocks.values() for record in block.records()]
        return bool(blocks) and links == proper and sorted(held) == sorted(records)

    def new_block(self, directory: int, records: list[bytes]) -> int:
        (number,) = self.allocate(1)
        block = CacheBlock(type=T_DIRCACHE, own_key=number, directory=directory)
        block.hold(records)
        self.put(number, block)
        return number

    def update(self, first: int, entry: int, record: bytes | None) -> None:
        """Replace, add or remove the record of the entry that has that header."""
        if not (blocks := self.blocks(first)):
            raise DamagedVolumeError("a directory's cache is damaged")
        key, previous = entry.to_bytes(4), 0
        for number, block in blocks.items():
            records = list(block.records()) if key in bytes(block.payload) else []
            others = [other for other in records if not other.startswith(key)]
            if others != records:
                if record and block.hold([*others, record]):
                    self.put(number, block)
                    return
                self._shrink(blocks, number, previous, others)
                break
            previous = number
        if record:
            number, last = blocks.popitem()
            if not last.hold([*last.records(), record]):
                last.next = self.new_block(last.directory, [record])
            self.put(number, last)

    def _shrink(self, blocks: dict[int, CacheBlock], number: int, previous: int, records: list[bytes]) -> None:
        if records or not previous:
            blocks[number].hold(records)
            self.put(number, blocks[number])
        else:
            blocks[previous].next = blocks.pop(number).next
            self.put(previous, blocks[previous])
            self.release([number])
