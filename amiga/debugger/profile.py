"""Where the raster time goes, by routine."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.core import dma
from amiga.core.agnus.beam import field_lines
from amiga.core.clock import SHORT_LINE
from amiga.core.registers import BBUSY, CUSTOM_BASE, DMACONR
from amiga.core.watch import state as p
from amiga.debugger.control import EventSink
from amiga.debugger.events import NO_EVENTS, Rows
from amiga.debugger.parts import Debugger
from amiga.stop import Stop

STOPPED = "(stopped)"

_STOP = 0x4E72
_LONGEST_POLL = 4
"""Instructions in a loop that waits for the blitter."""


class Routine(NamedTuple):
    """The time between a symbol and the next, in bus slots."""

    name: str
    running: int
    bus: int
    """Waiting for a slot that display, copper, sound or disk DMA had."""
    blitter: int
    """Waiting for a slot that the blitter had, or in a loop that tests BBUSY."""

    @property
    def total(self) -> int:
        return self.running + self.bus + self.blitter


def _polling(events: Rows, starts: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each instruction, whether it lies between a look at a busy blitter and the same look again."""
    looks = events[(events["kind"] == p.READ) & (events["address"] == CUSTOM_BASE + DMACONR)]
    index = np.searchsorted(starts, looks["slot"], "right") - 1
    busy = (np.where(looks["size"] == 1, looks["value"] << 8, looks["value"]) & BBUSY) != 0
    again = (busy & (index >= 0))[:-1] & (np.diff(looks["pc"]) == 0) & (np.diff(index) <= _LONGEST_POLL)
    edges = np.bincount(index[:-1][again], minlength=len(starts)) - np.bincount(index[1:][again], minlength=len(starts))
    return np.asarray(np.cumsum(edges) > 0)


class Profile:
    """`routines` has the figures, the largest first; printing gives them as raster lines a frame."""

    def __init__(self, debugger: Debugger) -> None:
        self._names, self._lines = debugger.names, field_lines(debugger.state)
        self._slots: defaultdict[str, NDArray[np.int64]] = defaultdict(lambda: np.zeros(3, np.int64))
        self._unfinished = NO_EVENTS
        self._routines: dict[int, str] = {}
        self.recorder = EventSink(p.INSTRUCTION | p.STALL | p.READ, self._hear)
        self.stop: Stop | None = None

    def _routine(self, pc: int) -> str:
        if pc < 0:
            return STOPPED
        if pc not in self._routines:
            self._routines[pc] = self._names.routine(pc) or f"${pc & ~0xFF:06X}"
        return self._routines[pc]

    def _hear(self, batch: Rows) -> None:
        events = np.concatenate([self._unfinished, batch[batch["agent"] == dma.CPU]])
        where = np.flatnonzero(events["kind"] == p.INSTRUCTION)
        self._unfinished = events[where[-1] :].copy() if len(where) else NO_EVENTS
        if len(where) < 2:
            return
        events, instructions = events[where[0] : where[-1]], events[where]
        starts, stalls = instructions["slot"], events[events["kind"] == p.STALL]
        stalled, by_blitter = np.searchsorted(starts, stalls["slot"], "right") - 1, stalls["value"] == dma.BLITTER
        bus, blitter = (
            np.bincount(stalled[chosen], minlength=len(starts))[:-1] for chosen in (~by_blitter, by_blitter)
        )
        lengths, polling = np.diff(starts), _polling(events, starts)[:-1]
        bus, blitter = np.where(polling, 0, bus), np.where(polling, lengths, blitter)
        pcs = np.where(((instructions["value"] >> 16) & 0xFFFF) == _STOP, -1, instructions["pc"])[:-1]
        places, index = np.unique(pcs, return_inverse=True)
        sums = np.stack([np.bincount(index, part) for part in (lengths - bus - blitter, bus, blitter)], 1)
        for pc, slots in zip(places.tolist(), sums.astype(np.int64), strict=True):
            self._slots[self._routine(pc)] += slots

    @property
    def routines(self) -> list[Routine]:
        return sorted((Routine(name, *slots.tolist()) for name, slots in self._slots.items()), key=lambda r: -r.total)

    def __getitem__(self, name: str) -> Routine:
        return {routine.name: routine for routine in self.routines}[name]

    def table(self, rows: int = 20) -> str:
        routines = self.routines
        total = sum(routine.total for routine in routines) or 1
        per_frame = SHORT_LINE * max(1, total / (SHORT_LINE * self._lines))
        if rest := routines[rows:]:
            routines[rows:] = [Routine(f"({len(rest)} more)", *map(sum, list(zip(*rest, strict=True))[1:]))]
        lines = ["raster lines a frame: share   total running     bus blitter"]
        for routine in routines:
            figures = "".join(f"{slots / per_frame:8.1f}" for slots in (routine.total, *routine[1:]))
            lines.append(f"{routine.name:20} {routine.total / total:6.1%}{figures}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.table()
