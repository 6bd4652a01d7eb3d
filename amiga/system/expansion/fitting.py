"""The board as it is before power-on: its ROM, and the volume that it boots from."""

import re
from functools import cache
from typing import TYPE_CHECKING

from amiga.core.bus.fast_path import PAGE_SIZE
from amiga.host.cache import built, cache_path, files_in
from amiga.host.paths import ROMS
from amiga.media.command_line import quote, script_line
from amiga.system.device_list import NAME_BYTES
from amiga.system.expansion.state import BOOT_VOLUME
from amiga.system.files.mounts import Mount
from amiga.system.files.nodes import UNCHANGED
from amiga.system.rom import rom_inputs
from amiga.system.state import DosState

if TYPE_CHECKING:
    from amiga.media.disk import Disk
    from amiga.media.hunks import Executable
    from amiga.media.program import Program

FIRST_WITH_AUTOBOOT = 34
"""The version of Kickstart 1.3."""
BOOT_DEVICE, CONSOLE_DEVICE = "HB.0", "HB.1"
"""Names that no user's assign is likely to replace."""
SAFE_ARGUMENTS = 190
"""With the longest name, so many characters fit into the 255 of Kickstart 1.3's shell."""
BOOT_DISK_NAME = "Board Boot"
ENTRY_TRAP = b"\x4e\x4f"

_SOURCES = ROMS / "expansion"
_DIAG_VALID = 0x10
_COMMAND = "c/Board"
_PLAIN_NAME = re.compile(r'[^:/"*$`\0-\x1f\x7f-\x9f]{1,30}')


@cache
def _assembled() -> tuple[bytes, bytes]:
    """The ROM and the command."""
    stored = built(cache_path("board", ".bin", [*rom_inputs(), *files_in(_SOURCES), __file__]), _assemble)
    return stored[:PAGE_SIZE], stored[PAGE_SIZE:]


def _assemble() -> bytes:
    from amiga.media.hunks import write_executable
    from amiga.media.source import Builder

    builder = Builder([_SOURCES, ROMS / "kickstart"])
    image, command = builder.binary(_SOURCES / "board.s").data, builder.executable([_SOURCES / "command.s"])
    return bytes(image).ljust(PAGE_SIZE, b"\0") + write_executable(command, debug=False)


def board_rom(version: int) -> bytes:
    """For that version of Kickstart. One that cannot boot from a board is shown no code for that."""
    image = _assembled()[0]
    return image if version >= FIRST_WITH_AUTOBOOT else bytes([image[0] & ~_DIAG_VALID]) + image[1:]


def fit(state: DosState, program: "Program") -> None:
    """Add the volume to boot from."""
    from amiga.media.elf import without_elf

    files = {_COMMAND: _assembled()[1], _path(state): _with_trap(without_elf(program))}
    root = UNCHANGED.with_file(("s", "startup-sequence"), _script(state).encode("latin-1") + b"\n")
    for path, data in files.items():
        root = root.with_file(tuple(path.split("/")), data)
    for mount in state.mounts.volumes.values():
        mount.name = mount.name[: NAME_BYTES - 2]
    state.mounts.volumes[BOOT_VOLUME] = Mount("Host Board", packed=root)


def boot_disk(state: DosState) -> "Disk":
    """It takes the place of the board's volume until the board's command has run."""
    from amiga.media.disk import Disk
    from amiga.media.filesystem import make_boot_disk

    return Disk.from_adf(make_boot_disk({_COMMAND: _assembled()[1]}, _script(state), BOOT_DISK_NAME), BOOT_DISK_NAME)


def _path(state: DosState) -> str:
    return f"run/{state.program_name if _PLAIN_NAME.fullmatch(state.program_name) else 'program'}"


def _script(state: DosState) -> str:
    """Under Kickstart 1.3 redirections must come straight after the command's name."""
    streams = f"<{CONSOLE_DEVICE}: >{CONSOLE_DEVICE}:"
    line = f"{script_line(quote(f'{BOOT_DEVICE}:{_path(state)}'))} {streams} {script_line(state.arguments)}"
    return f":{_COMMAND}\n{line.rstrip()}\n{BOOT_DEVICE}:{_COMMAND}"


def can_take_trap(executable: "Executable") -> bool:
    """The first long of BCPL code is its length, which the shell reads."""
    code = executable.hunks[0].data
    return len(code) >= len(ENTRY_TRAP) and 4 * int.from_bytes(code[:4]) != len(code)


def _with_trap(program: "Program") -> bytes:
    """No ROM says where it has loaded a program, so the program's first instruction calls the board."""
    code = bytes(program.executable.hunks[0].data)
    if not can_take_trap(program.executable):
        return program.data
    length = (-(-len(code) // 4)).to_bytes(4)[1:]
    return program.data.replace(length + code, length + ENTRY_TRAP + code[len(ENTRY_TRAP) :], 1)
