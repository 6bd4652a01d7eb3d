"""Reading an AmigaDOS floppy, OFS or FFS.

amitools decodes the blocks. The walk between them is done here, so that one damaged or looping chain costs only
the files on it, as on a real Amiga: many demo disks overwrite part of their file system. Soft links are left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from amiga.errors import UnusableFileError
from amiga.media.adf import ADF_BYTES, is_dos_type
from amiga.media.mfm import SECTOR_BYTES

BLOCKS = ADF_BYTES // SECTOR_BYTES
BOOT_BLOCKS = 2
ROOT_BLOCK = BLOCKS // 2

_ST_USERDIR, _ST_FILE, _ST_LINKDIR, _ST_LINKFILE = (sub_type % 2**32 for sub_type in (2, -3, 4, -4))
_REAL_ENTRY = slice(-44, -40)  # in a hard link's header
_FFS = 1  # in the last byte of the disk's type
_FIRST_LONG_NAME_TYPE = 6


@dataclass(frozen=True)
class Entry:
    """A file or a directory."""

    name: str
    is_dir: bool
    size: int
    protection: int  # as AmigaDOS keeps it: the low four bits deny
    comment: str
    date: tuple[int, int, int]  # days since 1978, minutes, fiftieths of a second
    block: int


class Volume:
    """The file system in a sector image, such as `Disk.sectors()`."""

    def __init__(self, image: bytes) -> None:
        from amitools.fs.blkdev.ADFBlockDevice import ADFBlockDevice
        from amitools.fs.block.RootBlock import RootBlock

        if not is_dos_type(image):
            raise UnusableFileError("is not a DOS disk")
        self._device = ADFBlockDevice(None, read_only=True, fobj=BytesIO(image.ljust(ADF_BYTES, b"\0")))
        self._device.open()
        self._headers: dict[tuple[int, Any], Any] = {}
        self.dos_type = image[3]
        self.is_ffs = bool(self.dos_type & _FFS)
        self.damaged_blocks: set[int] = set()  # met so far
        try:
            self._root = self._block(RootBlock, ROOT_BLOCK)
        except UnusableFileError:
            raise UnusableFileError("is not a DOS disk: it has no root block") from None
        self.name = str(self._root.name or "")
        self.root = Entry(self.name, True, 0, 0, "", _date(self._root.mod_ts), ROOT_BLOCK)

    def entries(self, directory: Entry) -> list[Entry]:
        """What can be read of a directory, in the disk's own order."""
        from amitools.fs.block.UserDirBlock import UserDirBlock

        block = self._root if directory.block == ROOT_BLOCK else self._header(directory.block, UserDirBlock)
        found, seen = [], set()
        for number in block.hash_table:
            while number and number not in seen:
                seen.add(number)
                try:
                    header = self._header(number)
                except UnusableFileError:
                    break
                if entry := self._entry(header):
                    found.append(entry)
                number = header.hash_chain
        return found

    def find(self, path: str) -> Entry | None:
        """The entry at a path from the root, such as "s/startup-sequence", in any letter case."""
        entry = self.root
        for name in filter(None, path.lower().split("/")):
            matches = [child for child in self.entries(entry) if child.name.lower() == name] if entry.is_dir else []
            if not matches:
                return None
            entry = matches[0]
        return entry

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

    def read(self, file: Entry) -> bytes:
        """The content of a file."""
        content = bytearray()
        numbers = self._data_blocks(file)
        while len(content) < file.size:
            number = next(numbers, None)
            if number is None:
                raise UnusableFileError(f"the file {file.name} is damaged: it ends early")
            content += self._data(number)
        return bytes(content[: file.size])

    @property
    def free_blocks(self) -> int:
        """By the disk's bitmap; none if that is damaged."""
        from amitools.fs.block.BitmapBlock import BitmapBlock

        try:
            bitmap = self._block(BitmapBlock, self._root.bitmap_ptrs[0]).get_bitmap_data()
        except UnusableFileError:
            return 0
        return sum(bitmap[bit // 8 ^ 3] >> bit % 8 & 1 for bit in range(BLOCKS - BOOT_BLOCKS))  # big-endian longs

    def _entry(self, header: Any) -> Entry | None:
        name = str(header.name or "")
        if header.sub_type in (_ST_LINKDIR, _ST_LINKFILE):
            try:
                header = self._header(int.from_bytes(header.data[_REAL_ENTRY]))
            except UnusableFileError:
                return None
        if not name or header.sub_type not in (_ST_USERDIR, _ST_FILE):
            return None
        is_dir = header.sub_type == _ST_USERDIR
        size = 0 if is_dir else header.byte_size
        return Entry(
            name, is_dir, size, header.protect, str(header.comment or ""), _date(header.mod_ts), header.blk_num
        )

    def _data_blocks(self, file: Entry) -> Iterator[int]:
        from amitools.fs.block.FileListBlock import FileListBlock

        table = self._header(file.block)
        seen = set()
        while table.blk_num not in seen:
            seen.add(table.blk_num)
            yield from table.data_blocks
            if not table.extension:
                return
            table = self._block(FileListBlock, table.extension)

    def _data(self, number: int) -> bytes:
        from amitools.fs.block.FileDataBlock import FileDataBlock

        if not self.is_ffs:
            return bytes(self._block(FileDataBlock, number).get_block_data())
        if not BOOT_BLOCKS <= number < BLOCKS:
            raise self._damage(number)
        return bytes(self._device.read_block(number))

    def _header(self, number: int, kind: Any = None) -> Any:
        """The header of a file, a directory or a link: they share the fields that a listing needs."""
        from amitools.fs.block.FileHeaderBlock import FileHeaderBlock

        if (number, kind) not in self._headers:
            header = (kind or FileHeaderBlock)(self._device, number, self.dos_type >= _FIRST_LONG_NAME_TYPE)
            header.is_sub_type = 0  # any
            self._headers[number, kind] = self._load(header)
        return self._headers[number, kind]

    def _block(self, kind: Any, number: int) -> Any:
        return self._load(kind(self._device, number))

    def _load(self, block: Any) -> Any:
        try:
            block.read()
        except (ValueError, IndexError):  # a block number past the disk, a name past its field
            raise self._damage(block.blk_num) from None
        if not (block.valid_types and block.valid_chksum):
            raise self._damage(block.blk_num)
        return block

    def _damage(self, number: int) -> UnusableFileError:
        self.damaged_blocks.add(number)
        return UnusableFileError(f"block {number} of the disk is damaged")


def _date(stamp: Any) -> tuple[int, int, int]:
    return stamp.days, stamp.mins, stamp.ticks
