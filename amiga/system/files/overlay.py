"""A source with the guest's changes on top, in memory: RAM:, an archive, or a host folder that is to stay as it is."""

from dataclasses import replace

from amiga.system.codes import DosError, Error
from amiga.system.files.mounts import ENTRY_COST, Mount
from amiga.system.files.nodes import PIECE_BYTES, Content, FileNode
from amiga.system.files.sources import MAX_DEPTH, Date, Info, Parts, Source

_NODE_BYTES = 2500
"""With its way through the map of its directory."""


class LayeredVolume:
    def __init__(self, mount: Mount, source: Source) -> None:
        self.mount, self.source = mount, source

    def names(self, directory: Parts) -> list[str]:
        node = self._existing(directory)
        below = [] if node.origin is None else self.source.names(node.origin)
        return list(dict.fromkeys([*below, *node.children.to_plain()]))

    def spellings(self, directory: Parts, name: str) -> list[str]:
        if not (node := self.node(directory)):
            return []
        return [*node.children.alike(name), *([] if node.origin is None else self.source.spellings(node.origin, name))]

    def info(self, path: Parts) -> Info | None:
        return node.info if (node := self.node(path)) else None

    def read(self, path: Parts, offset: int, size: int) -> bytes:
        node = self._existing(path)
        return node.data.read(offset, size) if node.origin is None else self.source.read(node.origin, offset, size)

    def create(self, path: Parts, is_dir: bool, date: Date) -> None:
        self.mount.charge(ENTRY_COST)
        self._put(path, FileNode(Info(is_dir, date=date)))

    def write(self, path: Parts, offset: int, data: bytes, date: Date) -> None:
        node = self._existing(path)
        self._fill(path, node, self._resized(node, max(node.info.size, offset + len(data))).written(offset, data), date)
        self.mount.churn += len(data) + PIECE_BYTES

    def resize(self, path: Parts, size: int, date: Date) -> None:
        node = self._existing(path)
        self._fill(path, node, self._resized(node, size), date)

    def describe(self, path: Parts, info: Info, date: Date) -> None:
        self._put(path, replace(self._existing(path), info=info))

    def delete(self, path: Parts, date: Date) -> None:
        node = self._existing(path)
        self.mount.charge(-node.data.size - ENTRY_COST)
        self.mount.is_overfull = False
        self._unlink(path)

    def rename(self, path: Parts, new_path: Parts, date: Date) -> None:
        node = self._existing(path)
        if max(depth for depth, _ in node.below(len(new_path))) > MAX_DEPTH:
            raise DosError(Error.TOO_MANY_LEVELS)
        self._unlink(path)
        self._put(new_path, node)

    def node(self, path: Parts) -> FileNode | None:
        node: FileNode | None = self.mount.root
        for name in path:
            node = node and self._child(node, name)
        return node

    def _child(self, directory: FileNode, name: str) -> FileNode | None:
        """One that is made from the source joins the tree only when it is changed."""
        if name in (alike := directory.children.alike(name)) or directory.origin is None:
            return alike.get(name)
        origin = (*directory.origin, name)
        return FileNode(info, origin) if (info := self.source.info(origin)) else None

    def _existing(self, path: Parts) -> FileNode:
        if not (node := self.node(path)):
            raise DosError(Error.OBJECT_NOT_FOUND)
        return node

    def _resized(self, node: FileNode, size: int) -> Content:
        self.mount.charge(size - node.data.size)
        if node.origin is None:
            return node.data.resized(size)
        try:
            data = self.source.read(node.origin, 0, size)
        except DosError:
            self.mount.charge(-size)
            raise
        self.mount.churn += len(data)
        return Content.from_plain(data).resized(size)

    def _fill(self, path: Parts, node: FileNode, data: Content, date: Date) -> None:
        self._put(path, FileNode(replace(node.info, size=data.size, date=date), data=data))

    def _unlink(self, path: Parts) -> None:
        parent, name = self._existing(path[:-1]), path[-1]
        if parent.origin is not None and self.source.info((*parent.origin, name)):
            self._put(path, None)
        else:
            self._put(path[:-1], replace(parent, children=parent.children.without(name)))

    def _put(self, path: Parts, node: FileNode | None) -> None:
        self.mount.churn += _NODE_BYTES * (len(path) + 1)
        for depth in reversed(range(len(path))):
            node = self._existing(path[:depth]).holding(path[depth], node)
        assert node
        self.mount.root = node
