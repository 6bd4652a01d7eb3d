"""Making a bootable OFS disk. The same files always give the same image: every date on it is AmigaDOS's day zero."""

import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming, printable
from amiga.host.paths import ROMS
from amiga.media.command_line import command_line, quote, script_line
from amiga.media.disk import Disk
from amiga.media.filesystem.blocks import BLOCKS, BOOT_BLOCKS, PAYLOAD_BYTES, TABLE_SLOTS
from amiga.media.filesystem.bootblock import BOOTBLOCK_BYTES, make_bootblock
from amiga.media.filesystem.editor import VolumeEditor
from amiga.media.program import Program

STARTUP_SEQUENCE = "s/startup-sequence"

_FREE_BLOCKS = BLOCKS - BOOT_BLOCKS - 2  # less the root block and the bitmap
_NAME = re.compile(r"[^:/\0-\x1f\x7f-\x9f\u0100-\U0010ffff]{1,30}")
_ARGUMENT = re.compile(r'"([^"]*)"|([^\s"=]+)')
_NOT_FOR_THE_GUEST = {".s", ".i", ".asm", ".c", ".h", ".o", ".py", ".md", ".adf", ".adz", ".dms", ".rom", ".key"}


class ProgramDisk(NamedTuple):
    disk: Disk
    sizes: dict[str, int]  # of the files on it, by path
    host_files: list[Path]  # those that were copied to it
    warnings: list[str]  # about files that the program may want and that are not on it


def make_boot_disk(files: Mapping[str, bytes], command: str, name: str = "Boot") -> bytes:
    """An ADF that holds the files, given by path ("data/level1"), and whose startup-sequence is `command`."""
    layout = _Layout(command)
    for path, content in files.items():
        layout.add(path, content)
    return layout.image(name)


def pack_program(
    program: Program, args: str | Sequence[str] = (), also: Sequence[PathLike] = (), complete: bool = True
) -> ProgramDisk:
    """A disk that runs the program, with the files around it that it or its arguments name, and `also` those given.

    A named file that cannot go on is an error if the disk must be `complete`. An archive is the program's own, so its
    other files go along if they all fit, sources and disk images aside.
    """
    from amiga.media.packing import NearbyFiles, strings_in

    name = program.name if _NAME.fullmatch(program.name) and program.name.lower() != "s" else "program"
    line = command_line(args)
    with naming(program.name):
        layout = _Layout(script_line(f"{quote(':' + name)} {line}".rstrip()))  # a path is never a built-in command
        layout.add(name, program.data)
    nearby = NearbyFiles(program.folder)
    needed, numbered = nearby.named(strings_in(program.executable) | set(map("".join, _ARGUMENT.findall(line))))
    for path in also:
        with naming(path):
            needed += nearby.given(Path(path))
    others = [file for file in nearby.archived if file.path.suffix.lower() not in _NOT_FOR_THE_GUEST]
    others *= sum(_blocks(file.size) for file in others if str(file.path) != program.name) <= layout.free
    seen = {program.name.lower(), name.lower(), STARTUP_SEQUENCE}
    host_files: list[Path] = []
    problems: list[str] = []
    for files in needed, numbered, others:
        for file in files:
            if (key := str(file.path).lower()) in seen:
                continue
            seen.add(key)
            try:
                layout.check_room(str(file.path), file.size)
                with naming(file.on_host or str(file.path)):
                    content = file.read()
                layout.add(str(file.path), content)
                host_files += filter(None, [file.on_host])
            except UnusableFileError as error:
                if complete and files is needed:
                    raise
                problems += [printable(f"warning: {error}, so it is left off")] * (files is not others)
    return ProgramDisk(Disk.from_adf(layout.image("Boot"), program.name), layout.sizes(), host_files, problems)


def disk_for_program(program: Program, args: str | Sequence[str] = ()) -> Disk:
    """A disk to run the program from. It may never open a file that does not fit, so that is only a warning."""
    packed = pack_program(program, args, complete=False)
    for warning in packed.warnings:
        warnings.warn(warning, stacklevel=2)
    return packed.disk


class _Layout:
    """The files of a disk to be. A file that is refused for its name or its size leaves the others as they were."""

    def __init__(self, command: str) -> None:
        self.free = _FREE_BLOCKS
        self._files: dict[str, bytes] = {}
        self._is_directory: dict[PurePosixPath, bool] = {}  # by lower-case path
        try:
            self.add(STARTUP_SEQUENCE, command.encode("latin-1") + b"\n")
        except UnicodeEncodeError:
            raise UnusableFileError("the command line has characters that an Amiga lacks") from None

    def check_room(self, path: str, size: int, directories: int = 0) -> None:
        if _blocks(size) + directories > self.free:
            raise UnusableFileError(f"{size:,} bytes of {path} do not fit on a boot floppy")

    def add(self, path: str, content: bytes) -> None:
        names = unicodedata.normalize("NFC", path).split("/")
        if not all(map(_NAME.fullmatch, names)):
            raise UnusableFileError(f"{path} is not a valid AmigaDOS path")
        key = PurePosixPath(*map(str.lower, names))
        directories = [directory for directory in key.parents[:-1] if directory not in self._is_directory]
        if key in self._is_directory or not all(self._is_directory.get(parent, True) for parent in key.parents):
            raise UnusableFileError(f"{path} clashes with another name on the disk")
        self.check_room(path, len(content), len(directories))
        self.free -= _blocks(len(content)) + len(directories)
        self._is_directory |= dict.fromkeys(directories, True) | {key: False}
        self._files["/".join(names)] = content

    def sizes(self) -> dict[str, int]:
        return {path: len(content) for path, content in self._files.items()}

    def image(self, name: str) -> bytes:
        editor = VolumeEditor.blank(name)
        for path, content in self._files.items():
            editor.add(path, content)
        return _dos_bootblock() + editor.image()[BOOTBLOCK_BYTES:]


def _blocks(size: int) -> int:
    data = ceil(size / PAYLOAD_BYTES)
    return data + max(1, ceil(data / TABLE_SLOTS))


@cache
def _dos_bootblock() -> bytes:
    from amiga.media.source import Builder

    return make_bootblock(Builder().binary(ROMS / "bootblock" / "dos.s").data)
