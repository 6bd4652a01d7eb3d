"""Copies of DOS's state, for history and clones."""

from dataclasses import dataclass
from typing import Any

_PART_BYTES = 64


@dataclass(frozen=True)
class DosSnapshot:
    state: Any

    def bytes_beyond(self, earlier: "DosSnapshot | None") -> int:
        """Roughly the memory that it holds and an earlier one does not."""
        return _new_bytes(self.state, earlier and earlier.state)


def _new_bytes(plain: Any, earlier: Any) -> int:
    if plain is earlier:
        return 0
    if type(plain) is dict:
        before = earlier if type(earlier) is dict else {}
        return _PART_BYTES * len(plain) + sum(_new_bytes(item, before.get(key)) for key, item in plain.items())
    if type(plain) is list:
        before = dict(enumerate(earlier if type(earlier) is list else ()))
        return _PART_BYTES * len(plain) + sum(_new_bytes(item, before.get(key)) for key, item in enumerate(plain))
    return len(plain) if type(plain) is bytes else 0
