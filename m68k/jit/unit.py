"""What goes into one object file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Unit:
    entries: Sequence[Any]
    """The functions that the host or another unit calls."""
    imports: Sequence[Any] = ()
    """Entries of other units: called, but not compiled here."""
    bindings: Mapping[Any, Any] = field(default_factory=dict)
    """The compiled function that stands for each `external` one."""
