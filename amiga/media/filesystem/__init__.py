"""What is in a floppy's sectors: the bootblock and the AmigaDOS file system."""

from amiga.media.filesystem.bootblock import bootblock_checksum, is_bootable, make_bootblock, make_raw_disk
from amiga.media.filesystem.bootdisk import disk_for_program, make_boot_disk
from amiga.media.filesystem.volume import Entry, Volume

__all__ = [
    "Entry",
    "Volume",
    "bootblock_checksum",
    "disk_for_program",
    "is_bootable",
    "make_boot_disk",
    "make_bootblock",
    "make_raw_disk",
]
