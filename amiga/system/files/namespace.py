"""AmigaDOS names: devices, volumes and assigns, and what may be done to the files under them.

A leading or doubled `/` is the parent, `:` is the root, and letter case does not count. `..` is a name like any other.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from amiga.errors import UnusableFileError
from amiga.system.codes import DosError, Error
from amiga.system.files.sources import Date, Floppy, Folders, Info, Parts, amiga_name, floppy, fold
from amiga.system.files.volumes import MAX_DEPTH, FileNode, KeptFolder, Mount, MountedVolume
from amiga.system.guest import DRIVES, Guest

RAM = "ram"
PROGRAM_FOLDER = "dh0"
EXECUTABLE = ":"
"""A volume that no name leads to, where an overlaid program finds its own file even if the host's is gone."""
DRIVE_NAMES = [f"df{unit}" for unit in range(DRIVES)]
SYSTEM_DIRECTORIES = ("c", "s", "l", "libs", "devs", "fonts")
RAM_DIRECTORIES = ("T", "Env")
STREAM_DEVICES = ("nil", "con", "raw", "console", "newcon")
MAX_NAME = 107
MAX_PATH = 1024
MAX_ASSIGNS = 256
MAX_MISSED = 8


@dataclass(frozen=True)
class Place:
    """A file or directory, whether or not it exists."""

    volume: str
    path: Parts = ()

    @property
    def parent(self) -> "Place | None":
        return Place(self.volume, self.path[:-1]) if self.path else None

    def child(self, name: str) -> "Place":
        return Place(self.volume, (*self.path, name))

    def is_within(self, other: "Place") -> bool:
        return self.volume == other.volume and self.path[: len(other.path)] == other.path


@dataclass
class Mounts:
    """All the state of the name space."""

    volumes: dict[str, Mount] = field(default_factory=dict)
    given: dict[str, Place] = field(default_factory=dict)
    """The user's assigns, which outlast a reset."""
    assigns: dict[str, Place] = field(default_factory=dict)
    boot: Place = Place(RAM)
    missed: list[str] = field(default_factory=list)
    """Volumes that the guest asked for in vain."""

    def add_program_folder(self, folder: Path | Mapping[str, bytes], include: Sequence[Path]) -> None:
        """Call this after `add_assign`: the volume goes by the folder's name only if that is free."""
        roots = tuple(map(_real_folder, [folder, *include] if isinstance(folder, Path) else include))
        name = amiga_name(Path(roots[0]).name) if isinstance(folder, Path) else ""
        taken = {RAM, "sys", "progdir", *DRIVE_NAMES, *SYSTEM_DIRECTORIES, *STREAM_DEVICES, *self.given}
        usable = name and ":" not in name and fold(name) not in taken | set(map(fold, RAM_DIRECTORIES))
        mount = self.volumes[PROGRAM_FOLDER] = Mount(name if usable else "Program", roots)
        if not isinstance(folder, Path):
            for path, data in folder.items():
                if 0 < len(parts := PurePosixPath(path).parts) <= MAX_DEPTH:
                    mount.add_file(parts, data)

    def add_executable(self, data: bytes) -> None:
        self.volumes[EXECUTABLE] = Mount(EXECUTABLE)
        self.volumes[EXECUTABLE].add_file((EXECUTABLE,), data)

    def add_assign(self, name: str, folder: Path) -> None:
        name, real = amiga_name(name.removesuffix(":")), Path(_real_folder(folder))
        place = self.given[fold(name)] = Place(f"assign:{fold(name)}")
        self.volumes[place.volume] = Mount(name, (str(real),))

    def share_folders(self) -> None:
        """Let assigns of the same folder, or of one inside the program's, show the same changes."""
        owners: dict[Path, str] = {}
        program = self.volumes.get(PROGRAM_FOLDER)
        home = Path(program.folders[0]) if program and program.folders and not program.root.children else None
        for name, place in self.given.items():
            folder = Path(self.volumes[place.volume].folders[0])
            if home and folder.is_relative_to(home):
                self.given[name] = Place(PROGRAM_FOLDER, folder.relative_to(home).parts)
            else:
                self.given[name] = Place(owners.setdefault(folder, place.volume))
            if self.given[name] != place:
                del self.volumes[place.volume]


def note_miss(missed: list[str], name: str) -> None:
    """Remember the first few things that the guest asked for in vain, for the message at its end."""
    if name[:MAX_NAME] not in missed and len(missed) < MAX_MISSED:
        missed.append(name[:MAX_NAME])


def _real_folder(folder: Path) -> str:
    if not Path(folder).is_dir():
        raise UnusableFileError(f"{folder}: is not a folder")
    return str(Path(folder).resolve())


class Namespace:
    """The name space during one host call."""

    def __init__(self, mounts: Mounts, guest: Guest, keep_writes: bool) -> None:
        self.mounts = mounts
        self._guest = guest
        self._keep_writes = keep_writes

    def reset(self) -> None:
        """Empty RAM:, choose the boot volume and make the standard assigns."""
        mounts = self.mounts
        ram = mounts.volumes[RAM] = Mount("Ram Disk", root=FileNode(Info(is_dir=True)))
        ram.root.children = {name: FileNode(Info(is_dir=True)) for name in RAM_DIRECTORIES}
        mounts.boot = Place(PROGRAM_FOLDER if PROGRAM_FOLDER in mounts.volumes else self.drives.get(0, RAM))
        mounts.assigns = {"sys": mounts.boot}
        for name in SYSTEM_DIRECTORIES:
            mounts.assigns[name] = Place(mounts.boot.volume, self.volume(mounts.boot).find((), name) or ())
        mounts.assigns |= {fold(name): Place(RAM, (name,)) for name in RAM_DIRECTORIES} | mounts.given

    @cached_property
    def _floppies(self) -> dict[int, tuple[Floppy, bool]]:
        """The DOS disks that are in the drives, and whether each is write-protected."""
        found = {}
        for unit in range(DRIVES):
            if (disk := self._guest.disk(unit)) and (source := floppy(disk)):
                root = FileNode(Info(is_dir=True, date=source.volume.root.date), origin=())
                self.mounts.volumes.setdefault(source.key, Mount(source.volume.name, is_floppy=True, root=root))
                found[unit] = source, disk.write_protected
        return found

    @property
    def drives(self) -> dict[int, str]:
        """The volume in each drive that has one."""
        return {unit: source.key for unit, (source, _) in self._floppies.items()}

    def volume(self, place: Place) -> MountedVolume:
        mount = self.mounts.volumes.get(place.volume)
        if mount and not mount.is_floppy:
            # A volume that has nodes, such as the files of an archive, has to keep its changes among them.
            kept = self._keep_writes and mount.folders and not mount.root.children
            return (KeptFolder if kept else MountedVolume)(mount, Folders(mount.folders))
        for source, write_protected in self._floppies.values():
            if mount and source.key == place.volume:
                return MountedVolume(mount, source, write_protected)
        raise DosError(Error.DEVICE_NOT_MOUNTED)

    def root(self, name: str) -> Place:
        """What a name before a colon stands for."""
        folded = fold(name)
        if folded in self.mounts.assigns:
            return self.mounts.assigns[folded]
        if folded in (RAM, PROGRAM_FOLDER) and folded in self.mounts.volumes:
            return Place(folded)
        if folded in DRIVE_NAMES:
            return self._drive(DRIVE_NAMES.index(folded))
        present = self.drives.values()
        for key, mount in self.mounts.volumes.items():
            if fold(mount.name) == folded and (key in present or not mount.is_floppy):
                return Place(key)
        note_miss(self.mounts.missed, f"{name}:")
        raise DosError(Error.DEVICE_NOT_MOUNTED)

    def _drive(self, unit: int) -> Place:
        if unit in self.drives:
            return Place(self.drives[unit])
        if self._guest.disk(unit):
            raise DosError(Error.NOT_A_DOS_DISK)
        if unit == 0 and PROGRAM_FOLDER in self.mounts.volumes:
            return Place(PROGRAM_FOLDER)  # a program copied from its disk may still ask for DF0:
        raise DosError(Error.NO_DISK)

    def resolve(self, name: str, current: Place, home: Place | None = None) -> Place:
        """The place that a name stands for. All but its last part must exist."""
        if len(name) > MAX_PATH:
            raise DosError(Error.LINE_TOO_LONG)
        device, colon, rest = name.partition(":")
        if not colon:
            place, rest = current, name
        elif not device:
            place = Place(current.volume)
        else:
            place = home if home and fold(device) == "progdir" else self.root(device)
        volume = self.volume(place)
        parts = rest.split("/")
        for part in parts if parts[-1] else parts[:-1]:
            if not (info := volume.info(place.path)):
                raise DosError(Error.OBJECT_NOT_FOUND)
            if not info.is_dir:
                raise DosError(Error.OBJECT_WRONG_TYPE)
            if part:
                place = self.child(place, part)
            elif place.parent:
                place = place.parent
            else:
                raise DosError(Error.OBJECT_NOT_FOUND)
        return place

    def child(self, directory: Place, name: str) -> Place:
        """An entry in any letter case, or where a new one of that name would be."""
        if len(directory.path) >= MAX_DEPTH:
            raise DosError(Error.TOO_MANY_LEVELS)
        path = self.volume(directory).find(directory.path, name) if self.exists(directory) else None
        return Place(directory.volume, path) if path else directory.child(name)

    def assign(self, name: str, place: Place | None) -> None:
        assigns = self.mounts.assigns
        if not name or len(name) > MAX_NAME:
            raise DosError(Error.INVALID_COMPONENT_NAME)
        if place is None:
            assigns.pop(fold(name), None)
        elif len(assigns) < MAX_ASSIGNS or fold(name) in assigns:
            assigns[fold(name)] = place
        else:
            raise DosError(Error.NO_FREE_STORE)

    def name(self, place: Place) -> str:
        """The last part of the full name."""
        return amiga_name(place.path[-1]) if place.path else self.volume(place).mount.name

    def full_name(self, place: Place) -> str:
        return f"{self.volume(place).mount.name}:{amiga_name('/'.join(place.path))}"

    def exists(self, place: Place) -> bool:
        return self.volume(place).info(place.path) is not None

    def info(self, place: Place, is_dir: bool | None = None) -> Info:
        """What must be there, and be of that type if one is given."""
        if not (info := self.volume(place).info(place.path)):
            raise DosError(Error.OBJECT_NOT_FOUND)
        if is_dir not in (None, info.is_dir):
            raise DosError(Error.OBJECT_WRONG_TYPE)
        return info

    def children(self, directory: Place) -> Iterator[Place]:
        self.info(directory, is_dir=True)
        if len(directory.path) >= MAX_DEPTH:
            raise DosError(Error.TOO_MANY_LEVELS)
        return filter(self.exists, map(directory.child, self.volume(directory).names(directory.path)))

    def read_file(self, place: Place, limit: int) -> bytes:
        if (size := self.info(place, is_dir=False).size) > limit:
            raise DosError(Error.OBJECT_TOO_LARGE)
        return self.volume(place).read(place.path, 0, size)

    def create(self, place: Place, is_dir: bool, date: Date) -> None:
        self._check_new(place)
        self.volume(place).create(place.path, is_dir, date)

    def empty_file(self, place: Place, date: Date) -> None:
        """Make a file, or empty the one that is there."""
        if not self.exists(place):
            self.create(place, False, date)
        self.info(place, is_dir=False)
        self.volume(place).resize(place.path, 0, date)

    def delete(self, place: Place) -> None:
        if not place.path:
            raise DosError(Error.OBJECT_WRONG_TYPE)
        if self.info(place).is_dir and any(self.children(place)):
            raise DosError(Error.DIRECTORY_NOT_EMPTY)
        self.volume(place).delete(place.path)

    def rename(self, old: Place, new: Place) -> None:
        self.info(old)
        if old.volume != new.volume:
            raise DosError(Error.RENAME_ACROSS_DEVICES)
        if old != new:
            if new.is_within(old):
                raise DosError(Error.OBJECT_IN_USE)
            self._check_new(new)
            self.volume(old).rename(old.path, new.path)

    def _check_new(self, place: Place) -> None:
        if self.exists(place):
            raise DosError(Error.OBJECT_EXISTS)
        if len(name := place.path[-1]) > MAX_NAME or ":" in name or name in (".", ".."):
            raise DosError(Error.INVALID_COMPONENT_NAME)
