"""A volume: a source with the guest's changes on top, or a host folder that takes the changes itself."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from amiga.system.codes import DosError, Error
from amiga.system.files.sources import Date, Folders, Info, Parts, Source, fold, host_errors

CAPACITY = 64 << 20
"""The bytes that a guest may add to a volume."""
ENTRY_COST = 4096
MAX_DEPTH = 32


@dataclass
class FileNode:
    """A file or directory that the guest has made or changed, or a directory on the way to one."""

    info: Info
    origin: Parts | None = None
    """Where the source has the content, if `data` does not."""
    data: bytes | bytearray = b""
    children: "dict[str, FileNode | None]" = field(default_factory=dict)
    """None stands for an entry of the source that is gone."""

    def depth(self) -> int:
        return max((child.depth() + 1 for child in self.children.values() if child), default=0)


@dataclass
class Mount:
    """All the state of a volume."""

    name: str
    folders: tuple[str, ...] = ()
    is_floppy: bool = False
    root: FileNode = field(default_factory=lambda: FileNode(Info(is_dir=True), origin=()))
    used: int = 0

    def add_file(self, path: Parts, data: bytes) -> None:
        """Put a file there beforehand, with the directories above it."""
        node = self.root
        for name in path[:-1]:
            child = node.children[name] = node.children.get(name) or FileNode(Info(is_dir=True))
            node = child
        node.children[path[-1]] = FileNode(Info(is_dir=False, size=len(data)), data=data)


class MountedVolume:
    """Changes stay in the mount's tree of nodes. The caller has checked that they make sense."""

    def __init__(self, mount: Mount, source: Source, write_protected: bool = False) -> None:
        self.mount = mount
        self.source = source
        self.write_protected = write_protected

    def names(self, path: Parts) -> list[str]:
        """The names that may be in a directory: `info` says whether each really is."""
        node = self._node(path)
        return list(dict.fromkeys([*([] if node.origin is None else self.source.names(node.origin)), *node.children]))

    def find(self, directory: Parts, name: str) -> Parts | None:
        """The entry of that name in any letter case, but in the same case if there are several."""
        folded = fold(name)
        alike = sorted((other for other in self.names(directory) if fold(other) == folded), key=name.__ne__)
        return next((path for other in alike if self.info(path := (*directory, other))), None)

    def info(self, path: Parts) -> Info | None:
        try:
            return self._node(path).info
        except DosError:
            return None

    def read(self, path: Parts, offset: int, size: int) -> bytes:
        node = self._node(path)
        if node.origin is None:
            return bytes(node.data[offset : offset + size])
        return self.source.read(node.origin, offset, size)

    def create(self, path: Parts, is_dir: bool, date: Date) -> None:
        self._charge(ENTRY_COST)
        self._node(path[:-1], keep=True).children[path[-1]] = FileNode(Info(is_dir, date=date))

    def write(self, path: Parts, offset: int, data: bytes, date: Date) -> None:
        size = max(self._node(path).info.size, offset + len(data))
        self._resized(path, size, date)[offset : offset + len(data)] = data

    def resize(self, path: Parts, size: int, date: Date) -> None:
        """Cut a file or fill it up with zeros."""
        self._resized(path, size, date)

    def _resized(self, path: Parts, size: int, date: Date) -> bytearray:
        node = self._node(path, keep=True)
        self._charge(size - len(node.data))
        if node.origin is not None:
            node.data, node.origin = self.source.read(node.origin, 0, size), None
        if not isinstance(node.data, bytearray):
            node.data = bytearray(node.data)
        node.data[size:] = bytes(max(0, size - len(node.data)))
        node.info = replace(node.info, size=size, date=date)
        return node.data

    def describe(self, path: Parts, info: Info) -> None:
        """Change the protection, comment or date."""
        self._charge(0)
        self._node(path, keep=True).info = info

    def delete(self, path: Parts) -> None:
        node = self._node(path)
        self._charge(-len(node.data) - ENTRY_COST)
        self._unlink(path)

    def rename(self, path: Parts, new_path: Parts) -> None:
        self._charge(0)
        node = self._node(path)
        if len(new_path) + node.depth() > MAX_DEPTH:
            raise DosError(Error.TOO_MANY_LEVELS)
        self._unlink(path)
        self._node(new_path[:-1], keep=True).children[new_path[-1]] = node

    def _unlink(self, path: Parts) -> None:
        parent = self._node(path[:-1], keep=True)
        if parent.origin is not None and self.source.info((*parent.origin, path[-1])):
            parent.children[path[-1]] = None
        else:
            parent.children.pop(path[-1], None)

    def _charge(self, size: int) -> None:
        if self.write_protected:
            raise DosError(Error.DISK_WRITE_PROTECTED)
        if self.mount.used + size > CAPACITY:
            raise DosError(Error.DISK_FULL)
        self.mount.used = max(0, self.mount.used + size)

    def _node(self, path: Parts, keep: bool = False) -> FileNode:
        """The node at a path. One made from the source joins the tree only if it is to be changed."""
        node = self.mount.root
        for name in path:
            child = node.children.get(name)
            if name not in node.children and node.origin is not None:
                origin = (*node.origin, name)
                info = self.source.info(origin)
                child = FileNode(info, origin) if info else None
            if not child:
                raise DosError(Error.OBJECT_NOT_FOUND)
            if keep:
                node.children[name] = child
            node = child
        return node


class KeptFolder(MountedVolume):
    """Changes go straight to the host's files, but for protection bits, comments and dates, which it does not keep."""

    source: Folders

    def create(self, path: Parts, is_dir: bool, date: Date) -> None:
        self._charge(ENTRY_COST)
        with host_errors(Error.WRITE_PROTECTED):
            if is_dir:
                self._new_entry(path).mkdir()
            else:
                self._new_entry(path).touch(exist_ok=False)

    def write(self, path: Parts, offset: int, data: bytes, date: Date) -> None:
        self._charge(max(0, offset + len(data) - self._node(path).info.size))
        with host_errors(Error.WRITE_PROTECTED), self.source.real(path).open("r+b") as file:
            file.seek(offset)
            file.write(data)

    def resize(self, path: Parts, size: int, date: Date) -> None:
        self._charge(size - self._node(path).info.size)
        with host_errors(Error.WRITE_PROTECTED):
            os.truncate(self.source.real(path), size)

    def describe(self, path: Parts, info: Info) -> None:
        return

    def delete(self, path: Parts) -> None:
        size, entry = self._node(path).info.size, self._entry(path)
        with host_errors(Error.DELETE_PROTECTED):
            if entry.is_dir() and not entry.is_symlink():
                entry.rmdir()
            else:
                entry.unlink()
        self._charge(-size - ENTRY_COST)

    def rename(self, path: Parts, new_path: Parts) -> None:
        entry = self._entry(path)
        with host_errors(Error.WRITE_PROTECTED):
            entry.rename(self._new_entry(new_path, replacing=entry))

    def _entry(self, path: Parts) -> Path:
        """The entry itself, even if it is a link."""
        for folder, _ in self.source.locate(path[:-1]):
            if os.path.lexists(folder / path[-1]):
                return folder / path[-1]
        raise DosError(Error.OBJECT_NOT_FOUND)

    def _new_entry(self, path: Parts, replacing: Path | None = None) -> Path:
        folder = self.source.real(path[:-1])
        entry = folder / path[-1]
        if entry.parent != folder or entry.name != path[-1] or entry.name == "..":
            raise DosError(Error.INVALID_COMPONENT_NAME)
        # The host may have something there that the guest cannot see, such as a link that leads out.
        if os.path.lexists(entry) and not (replacing and os.path.samestat(entry.lstat(), replacing.lstat())):
            raise DosError(Error.OBJECT_EXISTS)
        return entry
