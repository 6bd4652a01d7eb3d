"""What a compiler tells a debugger: lines, functions, variables and types, from DWARF or from stabs."""

from amiga.media.debug_info.model import DebugInfo
from amiga.media.elf import attached_elf
from amiga.media.hunks import Executable

__all__ = ["DebugInfo", "read_debug_info"]

_ZMAGIC = (0x10B).to_bytes(4)


def read_debug_info(executable: Executable) -> DebugInfo | None:
    if elf := attached_elf(executable):
        from amiga.media.debug_info.dwarf import DwarfInfo

        return DwarfInfo(elf)
    if blocks := [block for block in executable.debug_blocks if block.startswith(_ZMAGIC)]:
        from amiga.media.debug_info.stabs import StabsInfo

        return StabsInfo(executable, blocks)
    return None
