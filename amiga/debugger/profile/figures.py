"""The parts of a profile. All times are in bus slots."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

STOPPED = "(stopped)"


class Routine(NamedTuple):
    """The time of whatever has this name."""

    name: str
    running: int
    bus: int
    """Waiting for a slot that display, copper, sound or disk DMA had."""
    blitter: int
    """Waiting for a slot that the blitter had, or in a loop that tests BBUSY."""

    @property
    def total(self) -> int:
        return self.running + self.bus + self.blitter


@dataclass
class Branch:
    """A routine as one chain of calls has reached it."""

    name: str
    calls: int
    own: Routine
    whole: Routine
    """With all that it called, but without the interrupts that came meanwhile."""
    idle: int
    """The part of `whole` that passed in STOP or in a loop that waits."""
    children: "list[Branch]" = field(repr=False)
    """The largest first."""

    def walk(self) -> "Iterator[Branch]":
        yield self
        for child in self.children:
            yield from child.walk()

    def __getitem__(self, name: str) -> "Branch":
        return {child.name: child for child in self.children}[name]


class LineTime(NamedTuple):
    file: str
    line: int
    routine: str
    runs: int
    own: Routine
    whole: Routine
    """With the calls that it made."""
    idle: int
    """The part of `own` that passed in a loop that waits."""


class FrameDifference(NamedTuple):
    """Work in one frame, beside the median of the frames."""

    name: str
    """A chain of calls, such as "main > update", for the work of the last alone; or a line, such as "game.s:12"."""
    work: int
    usual_work: int
    runs: int
    usual_runs: int


class Frame(NamedTuple):
    """All the work that began in one frame of the display."""

    number: int
    work: int
    overran: bool
    """It went on for longer than a frame without a wait."""
    calls: list[FrameDifference]
    lines: list[FrameDifference]
    """Both have what took longer than usual, the largest excess first."""
