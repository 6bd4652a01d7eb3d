"""Trees of files that never change. A changed tree shares all that it can with the old one, which history keeps."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from amiga.system.files.shared_map import SharedMap
from amiga.system.files.sources import Info, Parts, fold

PIECE_BYTES = 4096


class Content:
    """The bytes of a file, in pieces by number. What the pieces lack is zeros."""

    __slots__ = ("_pieces", "size")

    def __init__(self, pieces: "SharedMap[int, bytes] | None" = None, size: int = 0) -> None:
        self._pieces, self.size = pieces or SharedMap(), size

    @classmethod
    def from_plain(cls, data: bytes) -> "Content":
        return cls().written(0, data)

    def to_plain(self) -> bytes:
        return self.read(0, self.size)

    def read(self, offset: int, size: int) -> bytes:
        if (end := min(self.size, offset + size)) <= offset:
            return b""
        whole = b"".join(map(self._piece, range(offset // PIECE_BYTES, -(-end // PIECE_BYTES))))
        return whole[offset % PIECE_BYTES :][: end - offset]

    def written(self, offset: int, data: bytes) -> "Content":
        pieces, end = self._pieces, offset + len(data)
        for number in range(offset // PIECE_BYTES, -(-end // PIECE_BYTES)):
            start = number * PIECE_BYTES
            before = self._piece(number)[: max(0, offset - start)]
            part = before + data[max(0, start - offset) : start + PIECE_BYTES - offset]
            pieces = pieces.holding(number, part + (pieces.get(number) or b"")[len(part) :])
        return Content(pieces, max(self.size, end))

    def resized(self, size: int) -> "Content":
        if size >= self.size:
            return Content(self._pieces, size)
        last, rest = divmod(size, PIECE_BYTES)
        pieces = self._pieces.holding(last, self._piece(last)[:rest])
        for number in range(last + 1, self.size // PIECE_BYTES + 1):
            pieces = pieces.holding(number, None)
        return Content(pieces, size)

    def _piece(self, number: int) -> bytes:
        return (self._pieces.get(number) or b"").ljust(PIECE_BYTES, b"\0")


class Children:
    """The changed entries of a directory. None stands for an entry of the source that is gone."""

    __slots__ = ("_by_fold",)

    def __init__(self, by_fold: "SharedMap[str, dict[str, FileNode | None]] | None" = None) -> None:
        self._by_fold = by_fold or SharedMap()

    @classmethod
    def from_plain(cls, nodes: "dict[str, FileNode | None]") -> "Children":
        children = cls()
        for name, node in nodes.items():
            children = children.holding(name, node)
        return children

    def to_plain(self) -> "dict[str, FileNode | None]":
        return {name: node for _, alike in sorted(self._by_fold.items()) for name, node in alike.items()}

    def __bool__(self) -> bool:
        return bool(self._by_fold)

    def alike(self, name: str) -> "dict[str, FileNode | None]":
        """Those of that name in any letter case."""
        return self._by_fold.get(fold(name)) or {}

    def holding(self, name: str, node: "FileNode | None") -> "Children":
        return Children(self._by_fold.holding(fold(name), {**self.alike(name), name: node}))

    def without(self, name: str) -> "Children":
        rest = {other: node for other, node in self.alike(name).items() if other != name}
        return Children(self._by_fold.holding(fold(name), rest))


@dataclass(frozen=True, eq=False)
class FileNode:
    """A file or directory that the guest has made or changed, or a directory on the way to one."""

    info: Info
    origin: Parts | None = None
    """Where the source has the content, if `data` does not."""
    data: Content = field(default_factory=Content)
    children: Children = field(default_factory=Children)

    def holding(self, name: str, child: "FileNode | None") -> Self:
        return replace(self, children=self.children.holding(name, child))

    def below(self, depth: int = 0) -> "Iterator[tuple[int, FileNode]]":
        """This node and all under it, with their depths."""
        yield depth, self
        for child in filter(None, self.children.to_plain().values()):
            yield from child.below(depth + 1)

    def with_file(self, path: Parts, data: bytes) -> Self:
        """With the directories above it."""
        if len(path) == 1:
            return self.holding(path[0], FileNode(Info(False, len(data)), data=Content.from_plain(data)))
        directory = self.children.alike(path[0]).get(path[0]) or FileNode(Info(is_dir=True))
        return self.holding(path[0], directory.with_file(path[1:], data))


UNCHANGED = FileNode(Info(is_dir=True), origin=())
"""The root of a volume that is just what its source has."""
