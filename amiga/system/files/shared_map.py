"""A mapping that never changes. A changed one shares all but a few small dicts with it.

pyrsistent has the same, but every start of a program would have to import it.
"""

from collections.abc import Hashable, Iterator
from typing import Any, Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_WIDTH = 16


class SharedMap(Generic[K, V]):
    """Dicts inside one another, three deep by digits of the key's hash, which suits the 16,384 keys of a volume."""

    __slots__ = ("_top",)

    def __init__(self, top: dict[int, Any] | None = None) -> None:
        self._top = top or {}

    def __bool__(self) -> bool:
        return bool(self._top)

    def get(self, key: K) -> V | None:
        level: Any = self._top
        for step in _way(key):
            if (level := level.get(step)) is None:
                break
        value: V | None = level
        return value

    def items(self) -> Iterator[tuple[K, V]]:
        """In an order that differs from one process to the next."""
        return (
            item for two in self._top.values() for one in two.values() for leaf in one.values() for item in leaf.items()
        )

    def holding(self, key: K, value: V | None) -> "SharedMap[K, V]":
        """An empty value removes the key."""
        return SharedMap(_changed(self._top, _way(key), value))


def _way(key: Hashable) -> tuple[Hashable, ...]:
    code = hash(key)
    return code // _WIDTH**2 % _WIDTH, code // _WIDTH % _WIDTH, code % _WIDTH, key


def _changed(level: dict[Any, Any], way: tuple[Hashable, ...], value: object) -> dict[Any, Any]:
    inner = _changed(level.get(way[0], {}), way[1:], value) if way[1:] else value
    changed = {**level, way[0]: inner}
    if not inner:
        del changed[way[0]]
    return changed
