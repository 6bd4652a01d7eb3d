"""Making a bootable OFS disk. The same files always give the same image: every date on it is AmigaDOS's day zero."""

import os
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from math import ceil
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.files import naming
from amiga.host.paths import ROMS
from amiga.media.command_line import command_line, quote, script_line
from amiga.media.disk import Disk
from amiga.media.filesystem.bootblock import BOOTBLOCK_BYTES, make_bootblock
from amiga.media.filesystem.volume import BLOCKS, BOOT_BLOCKS
from amiga.media.program import Program

STARTUP_SEQUENCE = "s/startup-sequence"

_FREE_BLOCKS = BLOCKS - BOOT_BLOCKS - 2  # less the root block and the bitmap
_DATA_BYTES = 488  # in an OFS data block
_TABLE_ENTRIES = 72  # data blocks that a file header or an extension block lists
_NAME = re.compile(r"[^:/\0-\x1f\x7f-\x9f\u0100-\U0010ffff]{1,30}")

_MOST_CANDIDATES = 5_000  # files and folders looked at around a program
_NOT_FOR_THE_GUEST = {".s", ".i", ".asm", ".c", ".h", ".o", ".py", ".md", ".adf", ".adz", ".dms", ".rom", ".key"}
_TEXT = re.compile(r"[ -~\xc0-\xff]{3,}")


def make_boot_disk(files: Mapping[str, bytes], command: str, name: str = "Boot") -> bytes:
    """An ADF that holds the files, given by path ("data/level1"), and whose startup-sequence is `command`."""
    from amitools.fs.ADFSVolume import ADFSVolume
    from amitools.fs.blkdev.ADFBlockDevice import ADFBlockDevice
    from amitools.fs.FSString import FSString
    from amitools.fs.MetaInfo import MetaInfo
    from amitools.fs.RootMetaInfo import RootMetaInfo
    from amitools.fs.TimeStamp import TimeStamp

    layout = _Layout(command)
    for path, content in files.items():
        layout.add(path, content)
    device = ADFBlockDevice(None)
    device.create()
    volume = ADFSVolume(device)
    volume.create(FSString(name), RootMetaInfo(TimeStamp(), TimeStamp(), TimeStamp()))
    details = {"meta_info": MetaInfo(protect=0, mod_ts=TimeStamp()), "update_ts": False}
    directories = {PurePosixPath(): volume.get_root_dir()}
    for key, (leaf, data) in layout.nodes.items():
        parent = directories[key.parent]
        if data is None:
            directories[key] = parent.create_dir(FSString(leaf), **details)
        else:
            parent.create_file(FSString(leaf), data, **details)
    volume.close()
    return _dos_bootblock() + bytes(device.data[BOOTBLOCK_BYTES:])


def disk_for_program(program: Program, args: str | Sequence[str] = ()) -> Disk:
    """A disk that runs the program, with the files around it that it may want and that fit.

    The disk may be handed on, so of a host's folder it takes only the files whose names occur in the program's hunks
    or its arguments, and never hidden files or links. An archive is the program's own, so its other files go along
    if they all fit, sources and disk images aside.
    """
    name = program.name if _NAME.fullmatch(program.name) and program.name.lower() != "s" else "program"
    command = script_line(f"{quote(':' + name)} {command_line(args)}".rstrip())  # a path is never a built-in command
    with naming(program.name):
        layout = _Layout(command)
        layout.add(name, program.data)
    files = {name: program.data}
    loaded = b"\0".join(hunk.data for hunk in program.executable.hunks)
    mentions = "\n".join({*_TEXT.findall(loaded.decode("latin-1").lower()), command.lower()})
    candidates = sorted(file for file in _candidates(program.folder) if str(file.path) != program.name)
    wanted = [file for file in candidates if _is_mentioned(file.path, mentions)]
    plausible = [file for file in candidates if file.path.suffix.lower() not in _NOT_FOR_THE_GUEST]
    if not isinstance(program.folder, Path) and sum(_blocks(file.size) for file in plausible) <= layout.free:
        wanted += plausible
    for file in dict.fromkeys(wanted):
        try:
            if _blocks(file.size) <= layout.free:
                content = file.read()
                layout.add(str(file.path), content)
                files[str(file.path)] = content
        except (UnusableFileError, OSError):
            continue  # the program meets a missing file, as it would on any floppy
    return Disk.from_adf(make_boot_disk(files, command), program.name)


class _Layout:
    """The directories and files of a disk to be, checked for their names and for room."""

    def __init__(self, command: str) -> None:
        self.free = _FREE_BLOCKS
        self.nodes: dict[PurePosixPath, tuple[str, bytes | None]] = {}  # by lower-case path; a directory has no data
        try:
            self.add(STARTUP_SEQUENCE, command.encode("latin-1") + b"\n")
        except UnicodeEncodeError:
            raise UnusableFileError("the command line has characters that an Amiga lacks") from None

    def add(self, path: str, content: bytes) -> None:
        names = unicodedata.normalize("NFC", path).split("/")
        # AmigaDOS takes up to 30 Latin-1 characters, and amitools would rewrite those that have a plainer form.
        if not all(_NAME.fullmatch(name) and unicodedata.is_normalized("NFKC", name) for name in names):
            raise UnusableFileError(f"{path} is not a valid AmigaDOS path")
        new: dict[PurePosixPath, tuple[str, bytes | None]] = {}
        key = PurePosixPath()
        for depth, name in enumerate(names, 1):
            key /= name.lower()
            data = content if depth == len(names) else None
            if key not in self.nodes:
                new[key] = name, data
            elif data is not None or self.nodes[key][1] is not None:
                raise UnusableFileError(f"{path} clashes with another name on the disk")
        needed = len(new) - 1 + _blocks(len(content))
        if needed > self.free:
            raise UnusableFileError(f"{len(content):,} bytes of {path} do not fit on a boot floppy")
        self.free -= needed
        self.nodes |= new


class _Candidate(NamedTuple):
    """A file that might go on the disk; the nearest and smallest sort first."""

    depth: int
    size: int
    path: PurePosixPath
    read: Callable[[], bytes]


def _is_mentioned(path: PurePosixPath, text: str) -> bool:
    """A program may work out the number in a name such as level2.map, so the rest of the name is enough."""
    name = path.name.lower()
    return all(part in text for part in re.split(r"(?<=[a-z_])\d+", name))


def _candidates(folder: Path | Mapping[str, bytes]) -> Iterator[_Candidate]:
    def candidate(path: str, size: int, read: Callable[[], bytes]) -> _Candidate:
        return _Candidate(path.count("/"), size, PurePosixPath(path), read)

    if not isinstance(folder, Path):
        yield from (candidate(path, len(content), partial(bytes, content)) for path, content in folder.items())
        return
    for entry in islice(_nearest_first(folder), _MOST_CANDIDATES):
        if entry.is_file(follow_symlinks=False):
            file = Path(entry)
            yield candidate(file.relative_to(folder).as_posix(), entry.stat().st_size, file.read_bytes)


def _nearest_first(folder: Path) -> Iterator[os.DirEntry[str]]:
    pending = deque([folder])
    while pending:
        try:
            entries = sorted(os.scandir(pending.popleft()), key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in entries:
            if not entry.name.startswith("."):
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    pending.append(Path(entry))


def _blocks(size: int) -> int:
    data = ceil(size / _DATA_BYTES)
    return data + max(1, ceil(data / _TABLE_ENTRIES))


@cache
def _dos_bootblock() -> bytes:
    from amiga.media.source import Builder

    return make_bootblock(Builder().binary(ROMS / "bootblock" / "dos.s").data)
