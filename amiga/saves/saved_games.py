"""Saved games: a guest's writes are kept in the data folder and come back the next time. The originals never change."""

import os
from collections.abc import Mapping
from pathlib import Path

from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming
from amiga.host.messages import tell
from amiga.media.identify import open_disk
from amiga.saves.disk_box import BoxedDisk, DiskBox
from amiga.saves.head_start import HeadStart, Patch
from amiga.saves.keeper import Change, Changes
from amiga.saves.kept_file import KeptFile, alone, digest, file_digest, set_aside
from amiga.saves.slots import Slot, all_slots, flat_name, saves_folder

_DISK, _FILES = "disk.adf", "files"


class SavedGames:
    """A `Keeper`'s destination, for a machine that was started from `file`.

    A disk's slot goes by its path and its content, so that two blank disks are two and a rebuilt disk starts clean.
    A folder's goes by its path. Unless `read` is called, no saved game that is there already is overwritten.
    """

    def __init__(self, disks: DiskBox, file: PathLike | None, root: Path | None = None) -> None:
        self._box, self._root = disks, root or saves_folder()
        self._file = Path(os.path.realpath(file)) if file else None
        self._folders = list(disks.amiga.written_files())
        self._slots: dict[BoxedDisk | Path | None, Slot] = {}
        self._kept: dict[Path, KeptFile] = {}
        self._mentioned: set[Path] = set()
        self._rolled_back: set[BoxedDisk] = set()

    def read(self) -> HeadStart:
        """What earlier plays have left."""
        units = {boxed: unit for unit, boxed in self._box.in_drives.items()}
        disks: dict[int | Path, Patch] = {}
        for boxed in self._box.disks:
            if patch := self._read_disk(boxed, self._found(self._disk_slot(boxed))):
                disks[units[boxed] if boxed in units or not boxed.file else boxed.file] = patch
        folders = [self._read_files(folder, self._found(self._folder_slot(folder))) for folder in self._folders]
        return HeadStart(disks, {number: changes for number, changes in enumerate(folders) if changes})

    def start_afresh(self) -> None:
        """Set aside what earlier plays have left."""
        for slot in map(self._found, [*map(self._disk_slot, self._box.disks), *map(self._folder_slot, self._folders)]):
            if slot.folder.exists():
                with alone():
                    set_aside(slot.folder, "starting afresh")
                    slot.make()  # an empty one, so that no other is taken for it

    def keep_disk(self, boxed: BoxedDisk, image: bytes, rolled_back: bool) -> None:
        slot = self._disk_slot(boxed)
        with alone():
            slot.make()
            self._kept_file(slot.folder / _DISK).write(image, rolled_back or boxed in self._rolled_back)
        self._rolled_back.discard(boxed)
        self._mention(slot, "saved games are kept in")

    def keep_files(self, folder: Path | None, changes: Mapping[str, Change | None]) -> None:
        slot = self._folder_slot(folder)
        with alone():
            with slot.changing() as index:  # first, so that a kill leaves no file that the index lacks
                for path, content in changes.items():
                    if not isinstance(content, bytes) and not self._stored(slot, path).delete():
                        continue  # another play has written it
                    if content is None:
                        index.entries.pop(path, None)
                    else:
                        index.entries[path] = "file" if isinstance(content, bytes) else content, _hidden(folder, path)
            with naming(slot.folder):
                (slot.folder / _FILES).mkdir(exist_ok=True)
            for path, content in changes.items():
                if isinstance(content, bytes):
                    self._stored(slot, path).write(content)
        self._mention(slot, "saved games are kept in")

    def _disk_slot(self, boxed: BoxedDisk) -> Slot:
        if boxed not in self._slots:
            content, title = f"{boxed.original.origin:08x}", Path(boxed.original.name).stem or "disk"
            version = digest(boxed.original.to_adf())
            origin = str(boxed.file or "")
            slot = None if boxed.file else self._slot_of_state(boxed, title, content, version)
            twin = [other for other in self._box.disks if other.file == boxed.file].index(boxed) if origin else 0
            self._slots[boxed] = slot or Slot.named(self._root, title, origin, content, f"{origin} {version} {twin}")
        return self._slots[boxed]

    def _slot_of_state(self, boxed: BoxedDisk, title: str, content: str, version: str) -> Slot | None:
        """A disk that came with a state belongs to the one game of its name that began as it did."""
        slots = [
            slot
            for slot in all_slots(self._root)
            if slot.origin and slot.folder.name.rpartition("-")[0] == flat_name(title)
            if slot.content == content
        ]
        if len(slots) != 1:
            return None
        path = slots[0].folder / _DISK
        self._kept[path] = KeptFile(path, present := file_digest(path))
        if present != version:
            self._rolled_back.add(boxed)
        return slots[0]

    def _folder_slot(self, folder: Path | None) -> Slot:
        if folder not in self._slots:
            origin = folder or self._file or Path()
            program = self._file and file_digest(self._file)
            is_programs = program and self._file and origin in (self._file, self._file.parent)
            content = program if program and is_programs else ""
            self._slots[folder] = Slot.named(self._root, origin.name or "root", str(origin), content, str(origin))
        return self._slots[folder]

    def _found(self, slot: Slot) -> Slot:
        """A game that has been moved or renamed takes its slot along."""
        if slot.content and slot.origin and not slot.folder.exists():
            for other in all_slots(self._root):
                if other.content == slot.content and not _exists(other.origin):
                    with alone(), naming(other.folder):
                        other.folder.rename(slot.folder)
                        slot.make()
                    break
        return slot

    def _read_disk(self, boxed: BoxedDisk, slot: Slot) -> Patch | None:
        path = slot.folder / _DISK
        if not (seen := file_digest(path)):
            return None
        try:
            image = open_disk(path).to_adf()
        except UnusableFileError as error:
            raise UnusableFileError(f"{error}; --fresh starts without these saved games") from None
        self._kept[path] = KeptFile(path, seen)
        self._mention(slot, "going on with the saved games in")
        return Patch.between(boxed.original.to_adf(), image)

    def _read_files(self, folder: Path | None, slot: Slot) -> Changes:
        """Deletions come first, and a folder before what is in it."""
        entries = slot.read().entries
        if outdated := [path for path, (_, hidden) in entries.items() if _hidden(folder, path) not in (None, hidden)]:
            self._give_way(folder, slot, outdated)
            entries = slot.read().entries
        deleted = sorted((path for path, (kind, _) in entries.items() if kind == "deleted"), reverse=True)
        changes: dict[str, Change] = dict.fromkeys(deleted, "deleted")
        for path, (kind, _) in sorted(entries.items()):
            stored = slot.folder / _FILES / flat_name(path)
            if kind == "folder":
                changes[path] = "folder"
            elif kind == "file" and stored.is_file():
                with naming(stored):
                    changes[path] = data = stored.read_bytes()
                self._kept[stored] = KeptFile(stored, digest(data))
        if changes:
            self._mention(slot, "going on with the saved games in")
        return changes

    def _give_way(self, folder: Path | None, slot: Slot, paths: list[str]) -> None:
        """The user has changed these files since the guest did, so the guest must see the user's."""
        with slot.changing() as index:
            for path in paths:
                index.entries.pop(path, None)
                if (stored := slot.folder / _FILES / flat_name(path)).exists():
                    set_aside(stored, f"{folder}{os.sep}{path} has changed since the guest wrote it")

    def _stored(self, slot: Slot, path: str) -> KeptFile:
        return self._kept_file(slot.folder / _FILES / flat_name(path))

    def _kept_file(self, path: Path) -> KeptFile:
        return self._kept.setdefault(path, KeptFile(path, None))

    def _mention(self, slot: Slot, words: str) -> None:
        if slot.folder not in self._mentioned:
            self._mentioned.add(slot.folder)
            tell(f"{words} {slot.folder}; --fresh starts without them")


def _hidden(folder: Path | None, path: str) -> str | None:
    return file_digest(folder / path) if folder else None


def _exists(origin: str) -> bool:
    """A member of an archive is there as long as the archive is."""
    return bool(origin) and (os.path.lexists(origin) or any(map(os.path.isfile, Path(origin).parents)))
