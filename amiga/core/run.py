"""The run loop."""

from typing import Any

from amiga.core.access import Bus
from m68k.jit import compiled


@compiled
def reset_line(bus: Bus) -> None:
    pass


ENTRIES: list[Any] = []
