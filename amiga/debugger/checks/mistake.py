"""What the checks report."""

from dataclasses import dataclass
from typing import NamedTuple

from amiga.stop import moment

KINDS = (
    "overrun",
    "unallocated",
    "use-after-free",
    "null-pointer",
    "unmapped",
    "stack-overflow",
    "free-list",
    "blitter-race",
    "blitter-busy",
    "not-chip-ram",
    "write-only",
    "byte-write",
    "protected-register",
    "copper-end",
    "wait-order",
    "interrupts-off",
)


@dataclass(frozen=True)
class Mistake:
    kind: str
    """One of `KINDS`."""
    message: str
    address: int
    """Of the CPU's or the copper's instruction; for DMA, of the one that started it."""
    place: str
    """Its source line, if that is known."""
    frame: int
    vpos: int
    hpos: int

    def __str__(self) -> str:
        return f"{self.place}: warning: {self.message} ({moment(self.frame, self.vpos, self.hpos)})"


class Complaint(NamedTuple):
    """The part of a mistake that depends on its kind."""

    kind: str
    message: str
    address: int
