"""What is in a floppy's sectors: the bootblock and the AmigaDOS file system."""

from amiga.media.filesystem.blocks import BLOCKS, BOOT_BLOCKS
from amiga.media.filesystem.bootblock import boot_state, bootblock_checksum, make_bootblock, make_raw_disk
from amiga.media.filesystem.bootdisk import disk_for_program, make_boot_disk
from amiga.media.filesystem.editor import VolumeEditor
from amiga.media.filesystem.volume import Entry, Volume

__all__ = [
    "BLOCKS",
    "BOOT_BLOCKS",
    "Entry",
    "Volume",
    "VolumeEditor",
    "boot_state",
    "bootblock_checksum",
    "disk_for_program",
    "make_boot_disk",
    "make_bootblock",
    "make_raw_disk",
]
