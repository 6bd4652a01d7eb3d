"""Programs in ELF, as gcc links them. Each becomes a hunk executable that carries its ELF along for the debugger.

This module is cheap to import; pyelftools comes only with `conversion`.
"""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from amiga.errors import UnusableFileError
from amiga.host.files import read_bytes
from amiga.media.elf.attachment import AttachedElf, ElfSection, attached_elf
from amiga.media.hunks import Executable, read_executable, write_executable
from amiga.media.program import Program

__all__ = [
    "MAGIC",
    "AttachedElf",
    "ElfSection",
    "attached_elf",
    "by_sections",
    "elf_program",
    "fixed_program",
    "with_elf_beside",
    "without_elf",
]

MAGIC = b"\x7fELF"


def _carrying(program: Program, executable: Executable, elf: AttachedElf) -> Program:
    data = write_executable(executable) + elf.block()
    return replace(program, data=data, executable=read_executable(data))


def without_elf(program: Program) -> Program:
    """For a disk, where room is short."""
    return replace(program, data=write_executable(program.executable)) if attached_elf(program.executable) else program


def elf_program(name: str, data: bytes, folder: Path | Mapping[str, bytes]) -> Program:
    from amiga.media.elf.conversion import convert

    executable, sections = convert(data)
    path = str(folder / name) if isinstance(folder, Path) else name
    return _carrying(Program(name, b"", executable, folder), executable, AttachedElf(path, sections, data))


def fixed_program(path: Path) -> tuple[Program, list[int]] | None:
    """For its names alone, with the addresses of its hunks, if the file is an ELF without relocations."""
    if not path.is_file() or not (data := read_bytes(path)).startswith(MAGIC):
        return None
    from amiga.media.elf.conversion import fixed_layout

    if not (layout := fixed_layout(data)):
        return None
    (executable, sections), path = layout, path.absolute()
    program = Program(path.name, b"", executable, path.parent)
    return _carrying(program, executable, AttachedElf(str(path), sections, data)), [s.link_address for s in sections]


def by_sections(program: Program) -> Program:
    """A bare ELF with a hunk for each section, any of which may then be found anywhere in memory."""
    if not (elf := attached_elf(program.executable)) or Path(elf.path).name != program.name:
        return program
    from amiga.media.elf.conversion import convert

    executable, sections = convert(elf.data, apart=True)
    return _carrying(program, executable, elf._replace(sections=sections))


def _paired(program: Program, path: Path) -> Program:
    from amiga.media.elf.conversion import OtherBuildError, pair

    try:
        executable, sections = pair(data := read_bytes(path), program.executable)
    except OtherBuildError:
        warnings.warn(f"{path.name} is not used, as {program.name} is crunched or of another build", stacklevel=2)
        return program
    return _carrying(program, executable, AttachedElf(str(path), sections, data))


def with_elf_beside(program: Program) -> Program:
    """With the names and the debugging information of game.elf, if elf2hunk made game.exe or game from just that."""
    if not isinstance(program.folder, Path) or program.executable.overlay:
        return program
    for path in (program.folder / f"{stem}.elf" for stem in (Path(program.name).stem, program.name)):
        with suppress(OSError, UnusableFileError):
            if path.is_file():
                return replace(_paired(program, path), sources=(path,))
    return program
