"""What is in a floppy's sectors: the bootblock and the AmigaDOS file system."""

from amiga.media.filesystem.bootblock import boot_state, bootblock_checksum, make_bootblock, make_raw_disk
from amiga.media.filesystem.bootdisk import disk_for_program, make_boot_disk
from amiga.media.filesystem.volume import BLOCKS, BOOT_BLOCKS, Entry, Volume

__all__ = [
    "BLOCKS",
    "BOOT_BLOCKS",
    "Entry",
    "Volume",
    "boot_state",
    "bootblock_checksum",
    "disk_for_program",
    "make_boot_disk",
    "make_bootblock",
    "make_raw_disk",
]
