"""AmigaDOS's hunk format: executables and object files."""

from amiga.media.hunks.executables import Executable, Hunk, Overlay, read_executable, write_executable
from amiga.media.hunks.objects import is_object, read_objects, write_object
from m68k.module import MemoryType, SectionKind, SourceLine

__all__ = [
    "Executable",
    "Hunk",
    "MemoryType",
    "Overlay",
    "SectionKind",
    "SourceLine",
    "is_object",
    "read_executable",
    "read_objects",
    "write_executable",
    "write_object",
]
