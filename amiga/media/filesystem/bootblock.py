"""The first two sectors of a disk, which the ROM runs if they are marked "DOS" and their checksum is right."""

import struct
from typing import Literal

from amiga.errors import UnusableFileError
from amiga.media.adf import ADF_BYTES, is_dos_type
from amiga.media.filesystem.blocks import BOOT_BLOCKS, ROOT_BLOCK
from amiga.media.filesystem.volume import Volume
from amiga.media.mfm import SECTOR_BYTES

BOOTBLOCK_BYTES = BOOT_BLOCKS * SECTOR_BYTES

_HEADER = struct.Struct(">4sII")  # type, checksum, root block; the code follows
_LONGS = struct.Struct(f">{BOOTBLOCK_BYTES // 4}I")
_OFS = b"DOS\0"
_ALL_ONES = 0xFFFFFFFF


def bootblock_checksum(image: bytes) -> int:
    """The second longword that makes the bootblock add up to all ones, with carries added back in."""
    kind, _, *rest = _LONGS.unpack_from(image)
    return -int(kind + sum(rest)) % _ALL_ONES


def boot_state(image: bytes) -> Literal["dos", "custom", "bad checksum", "not dos"]:
    """What the ROM makes of a disk: it boots into AmigaDOS or into its own loader, or why it does not boot."""
    if not is_dos_type(image):
        return "not dos"
    if sum(_LONGS.unpack_from(image)) % _ALL_ONES:
        return "bad checksum"
    try:
        Volume(image)
    except UnusableFileError:
        return "custom"
    return "dos" if b"dos.library" in image[:BOOTBLOCK_BYTES] else "custom"


def make_bootblock(code: bytes) -> bytes:
    """A bootblock that enters `code`, which comes to lie at byte 12 and must be position-independent."""
    room = BOOTBLOCK_BYTES - _HEADER.size
    if len(code) > room:
        raise UnusableFileError(f"{len(code):,} bytes of code do not fit in a bootblock, which holds {room:,}")
    code = code.ljust(room, b"\0")
    return _HEADER.pack(_OFS, bootblock_checksum(_HEADER.pack(_OFS, 0, ROOT_BLOCK) + code), ROOT_BLOCK) + code


def make_raw_disk(code: bytes, payload: bytes = b"") -> bytes:
    """An ADF without a file system: the bootblock for `code`, then `payload` from byte 1024."""
    image = make_bootblock(code) + payload
    if len(image) > ADF_BYTES:
        raise UnusableFileError(f"{len(payload):,} bytes do not fit on a disk")
    return image.ljust(ADF_BYTES, b"\0")
