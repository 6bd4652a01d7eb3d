"""The host's side of the core's watch: rules to give them, and the events that they answer with."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.core import dma
from amiga.core.watch.state import COLUMNS, CPU_ALONE
from amiga.debugger.errors import DebuggerError

Rows = NDArray[np.void]
"""A structured array."""

EVENT = np.dtype([(name, np.int64) for name in COLUMNS])
NO_EVENTS: Rows = np.empty(0, EVENT)

AGENTS = {
    dma.REFRESH: "refresh",
    dma.DISK: "disk",
    dma.COPPER: "copper",
    dma.BLITTER: "blitter",
    dma.CPU: "cpu",
    dma.BLOCKED: "blocked",
    CPU_ALONE: "cpu",
    **{dma.BITPLANE_1 + n: f"bpl{n + 1}" for n in range(6)},
    **{dma.AUDIO_0 + n: f"aud{n}" for n in range(4)},
    **{dma.SPRITE_0 + n: f"spr{n}" for n in range(8)},
}
WATCHABLE = ("cpu", "copper", "blitter", "disk")


class Rule(NamedTuple):
    """As `watch.state.Rule`."""

    kinds: int
    start: int = 0
    stop: int = 1 << 32
    agents: int = -1
    mask: int = 0
    wanted: int = 0
    changes_only: bool = False
    stops: bool = True


class Event(NamedTuple):
    """One row of `watch.state.COLUMNS`."""

    rule: int
    kind: int
    slot: int
    frame: int
    vpos: int
    hpos: int
    agent: int
    pc: int
    address: int
    size: int
    value: int
    extra: int


def each(events: Rows) -> Iterable[Event]:
    return map(Event._make, events.tolist())


def agent_bits(names: str | Iterable[str] | None) -> int:
    """`Rule.agents` for some of `WATCHABLE`, or for all of them."""
    chosen = {name.lower() for name in (names.split(",") if isinstance(names, str) else names or WATCHABLE)}
    if unknown := chosen.difference(WATCHABLE):
        raise DebuggerError(f"{min(unknown)!r} does not use memory; choose from: {', '.join(WATCHABLE)}")
    return sum(1 << agent for agent, name in AGENTS.items() if name in chosen)


def moment(frame: int, vpos: int, hpos: int) -> str:
    return f"frame {frame}, line {vpos}, slot ${hpos:02X}"
