"""The state of the name space: which volumes and assigns there are, and what the guest has changed in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from amiga.errors import UnusableFileError
from amiga.host.names import guest_name, is_visible_in
from amiga.system.codes import DosError, Error
from amiga.system.files.nodes import UNCHANGED, FileNode
from amiga.system.files.sources import MAX_DEPTH, Date, Parts, amiga_name, fold
from amiga.system.guest import DRIVES

RAM = "ram"
PROGRAM_FOLDER = "dh0"
EXECUTABLE = ":"
"""A volume that no name leads to, where an overlaid program finds its own file even if the host's is gone."""
DRIVE_NAMES = [f"df{unit}" for unit in range(DRIVES)]
SYSTEM_DIRECTORIES = ("c", "s", "l", "libs", "devs", "fonts")
RAM_DIRECTORIES = ("T", "Env")
STREAM_DEVICES = ("nil", "con", "raw", "console", "newcon")
CAPACITY = 64 << 20
"""The bytes that a guest may add to a volume other than a floppy."""
ENTRY_COST = 4096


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
class Mount:
    """What DOS knows of a volume."""

    name: str
    folders: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()
    """Those of the folders that a saved state names, and that the guest has not been given."""
    packed: FileNode | None = None
    """The files of an archive, which lie in front of the folders."""
    root: FileNode = UNCHANGED
    """The guest's changes. A floppy has them in its sectors instead."""
    used: int = 0
    churn: int = 0
    """Roughly the bytes of all the nodes ever made, by which history weighs the changes."""
    is_floppy: bool = False
    created: Date | None = None
    """As to AmigaDOS, a name and this date make a floppy the same one."""
    trusted_bitmap: bytes = b""
    is_overfull: bool = False
    """The changes that a state of format 1 has in `root` do not fit on the floppy."""

    @property
    def granted(self) -> list[str]:
        return [folder for folder in self.folders if folder not in self.withheld]

    def charge(self, size: int) -> None:
        if size > 0 and (self.used + size > CAPACITY or self.is_overfull):
            raise DosError(Error.DISK_FULL)
        self.used = max(0, self.used + size)


@dataclass
class Mounts:
    volumes: dict[str, Mount] = field(default_factory=dict)
    drives: dict[int, str] = field(default_factory=dict)
    """The volume that was last seen in each drive."""
    trackdisk: int = 0
    """The base of trackdisk.device, once it has been looked for."""
    given: dict[str, Place] = field(default_factory=dict)
    """The user's assigns, which outlast a reset."""
    assigns: dict[str, Place] = field(default_factory=dict)
    boot: Place = Place(RAM)
    missed: list[str] = field(default_factory=list)
    """Volumes that the guest asked for in vain."""

    def add_program_folder(self, folder: Path | Mapping[str, bytes], include: Sequence[Path]) -> None:
        """Call this after `add_assign`: the volume goes by the folder's name only if that is free."""
        roots = tuple(map(real_folder, [folder, *include] if isinstance(folder, Path) else include))
        name = amiga_name(Path(roots[0]).name) if isinstance(folder, Path) else ""
        taken = {RAM, "sys", "progdir", *DRIVE_NAMES, *SYSTEM_DIRECTORIES, *STREAM_DEVICES, *self.given}
        usable = name and ":" not in name and fold(name) not in taken | set(map(fold, RAM_DIRECTORIES))
        packed = None if isinstance(folder, Path) else _tree(folder)
        self.volumes[PROGRAM_FOLDER] = Mount(name if usable else "Program", roots, packed=packed)

    def add_executable(self, data: bytes) -> None:
        self.volumes[EXECUTABLE] = Mount(EXECUTABLE, packed=UNCHANGED.with_file((EXECUTABLE,), data))

    def add_assign(self, name: str, folder: Path) -> None:
        name = amiga_name(name.removesuffix(":"))
        place = self.given[fold(name)] = Place(f"assign:{fold(name)}")
        self.volumes[place.volume] = Mount(name, (real_folder(folder),))

    def reassign(self, name: str, folder: Path) -> None:
        """Give a volume of a saved state another folder, under the guest's changes; or add an assign."""
        folded = fold(name.removesuffix(":"))
        for key, mount in self.volumes.items():
            if mount.folders and not mount.packed and folded in (key, fold(mount.name)):
                mount.folders = (real_folder(folder), *mount.folders[1:])
                mount.withheld = tuple(other for other in mount.folders[1:] if other in mount.withheld)
                return
        self.add_assign(name, folder)
        self.assigns[folded] = self.given[folded]

    def share_folders(self) -> None:
        """Let assigns of one folder, or of one inside another volume's, show the same changes."""
        homes = {
            key: Path(mount.folders[0]) for key, mount in self.volumes.items() if mount.folders and not mount.packed
        }
        outermost = sorted(homes, key=lambda key: (key != PROGRAM_FOLDER, len(homes[key].parts)))
        for name, place in self.given.items():
            folder = homes[place.volume]
            owner = next(key for key in outermost if is_visible_in(folder, homes[key]))
            if owner != place.volume:
                self.given[name] = Place(owner, tuple(map(guest_name, folder.relative_to(homes[owner]).parts)))
                del self.volumes[place.volume]
                outermost.remove(place.volume)


def real_folder(folder: Path) -> str:
    if not Path(folder).is_dir():
        raise UnusableFileError(f"{folder}: is not a folder")
    return str(Path(folder).resolve())


def _tree(files: Mapping[str, bytes]) -> FileNode:
    root = UNCHANGED
    for path, data in files.items():
        if 0 < len(parts := PurePosixPath(path).parts) <= MAX_DEPTH:
            root = root.with_file(parts, data)
    return root
