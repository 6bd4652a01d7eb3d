"""Copies of DOS's state, for history and clones.

Only lists, dicts and dataclasses that can change are copied. Whatever can grow large, such as a volume's files, is
made of values that never change, so a copy costs the same however much the guest has written.
"""

from dataclasses import dataclass, is_dataclass
from functools import cache
from operator import is_
from typing import Any, TypeVar, cast

from amiga.system.files.mounts import Mount
from amiga.system.files.nodes import FileNode
from amiga.system.state import DosState

T = TypeVar("T")

_PART_BYTES = 64


@dataclass(frozen=True, eq=False)
class DosSnapshot:
    state: DosState
    """Nothing may change it."""

    def bytes_beyond(self, earlier: "DosSnapshot | None") -> int:
        """Roughly the memory that it holds and an earlier one does not."""
        return _new_bytes(self.state, earlier and earlier.state)


@cache
def _is_mutable(kind: Any) -> bool:
    return kind in (list, dict) or (is_dataclass(kind) and not cast(Any, kind).__dataclass_params__.frozen)


def copied(value: T, earlier: object = None) -> T:
    """A copy, which shares with an earlier copy the parts that have not changed."""
    kind: Any = type(value)
    parts, before = _parts(value), _parts(earlier) if type(earlier) is kind else None
    new = {
        key: copied(part, before and before.get(key)) if _is_mutable(part.__class__) else part
        for key, part in parts.items()
    }
    # Two dicts in different orders are equal to Python, but a guest could tell them apart.
    if before is not None and list(new) == list(before) and all(map(is_, new.values(), before.values())):
        return cast(T, earlier)
    return cast(T, list(new.values()) if kind is list else new if kind is dict else kind(**new))


def _parts(value: Any) -> dict[Any, Any]:
    return value if type(value) is dict else dict(enumerate(value)) if type(value) in (list, tuple) else vars(value)


def _new_bytes(value: Any, earlier: Any) -> int:
    kind = type(value)
    if value is earlier or kind is FileNode:
        return 0
    earlier = earlier if type(earlier) is kind else None
    if kind in (bytes, str):
        return len(value)
    if not (kind in (list, tuple, dict) or is_dataclass(kind)):
        return 0
    parts, before = _parts(value), {} if earlier is None else _parts(earlier)
    held = set(map(id, before.values()))
    size = sum(_PART_BYTES + (0 if id(p) in held else _new_bytes(p, before.get(key))) for key, p in parts.items())
    if kind is Mount:
        size += value.churn - earlier.churn if earlier and earlier.churn <= value.churn else value.used
    return size
