"""What happened during a run, as NumPy structured arrays."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from amiga.core import registers
from amiga.core.watch import state as p
from amiga.debugger.control import EventSink, RunControl
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import AGENTS, NO_EVENTS, Event, Rows, each
from amiga.debugger.names import register_name
from amiga.stop import Stop

Kinds = str | Iterable[str] | None
"""Some of `EVENTS`, in a list or with commas between. None is all."""

EVENTS = {
    "cpu": p.INSTRUCTION,
    "copper": p.COPPER_FETCHED,
    "blits": p.BLIT_CHANNEL | p.BLIT_START | p.BLIT_END,
    "writes": p.REGISTER,
    "bus": p.READ | p.WRITE | p.FETCH | p.NO_TRANSFER,
}

_WHEN: list[Any] = [("slot", "i8"), ("frame", "i4"), ("vpos", "i2"), ("hpos", "i2")]
_BY: list[Any] = [("by", "U7"), ("pc", "u4")]
CHANNELS = "cbad"
"""In the order of their registers."""
DTYPES = {
    "cpu": np.dtype([*_WHEN, ("pc", "u4"), ("opcode", "u2"), ("sr", "u2"), ("words", "u2", 5)]),
    "copper": np.dtype([*_WHEN, ("address", "u4"), ("ir1", "u2"), ("ir2", "u2"), ("skipped", "?")]),
    "blits": np.dtype(
        [*_WHEN, *_BY]
        + [(name, "u2") for name in ("width", "height", "bltcon0", "bltcon1", "afwm", "alwm")]
        + [(c + name, kind) for c in CHANNELS for name, kind in (("pt", "u4"), ("mod", "i2"), ("dat", "u2"))][:-1]
        + [("end_slot", "i8"), ("cycles", "i4"), ("lost", "i4")]
    ),
    "writes": np.dtype([*_WHEN, *_BY, ("register", "u2"), ("name", "U8"), ("value", "u2")]),
    "bus": np.dtype([*_WHEN, ("owner", "U7"), ("address", "u4"), ("size", "u1"), ("value", "u2"), ("write", "?")]),
}


def event_kinds(only: Kinds) -> int:
    names = {name.strip().lower() for name in (only.split(",") if isinstance(only, str) else only or EVENTS)}
    if unknown := names.difference(EVENTS):
        raise DebuggerError(f"there is no {min(unknown)!r} to trace; choose from: {', '.join(EVENTS)}")
    return sum(EVENTS[name] for name in names)


@dataclass(frozen=True, repr=False)
class Trace:
    """Each array is in the order of time, and begins with the fields `slot`, `frame`, `vpos` and `hpos`."""

    cpu: Rows
    copper: Rows
    blits: Rows
    writes: Rows
    bus: Rows
    stop: Stop | None = None
    """What ended the run."""

    def __repr__(self) -> str:
        return f"Trace({', '.join(f'{len(getattr(self, kind))} {kind}' for kind in EVENTS)})"


class Gatherer:
    """Joins traces as they come. Most of the cost is in touching new memory, so each array grows in a few big steps."""

    def __init__(self) -> None:
        self._bytes = {kind: np.empty(0, np.uint8) for kind in EVENTS}
        self._lengths = dict.fromkeys(EVENTS, 0)

    def add(self, part: Trace) -> None:
        for kind, start in self._lengths.items():
            data, old = getattr(part, kind).view(np.uint8), self._bytes[kind]
            stop = self._lengths[kind] = start + len(data)
            if stop > len(old):
                self._bytes[kind] = np.empty(4 * stop, np.uint8)
                self._bytes[kind][:start] = old[:start]
            self._bytes[kind][start:stop] = data

    def result(self, stop: Stop | None = None) -> Trace:
        arrays = {kind: self._bytes[kind][:length].view(DTYPES[kind]) for kind, length in self._lengths.items()}
        return Trace(**arrays, stop=stop)


def _templates(kind: str, name: str, texts: list[str]) -> Rows:
    """Rows that hold only a text. Copying one is quicker than setting that field."""
    rows = np.zeros(len(texts), DTYPES[kind])
    rows[name] = texts
    return rows


_AGENTS = [AGENTS.get(agent, "") for agent in range(p.CPU_ALONE + 1)]
_OWNERS = _templates("bus", "owner", _AGENTS)
_REGISTERS = _templates(
    "writes", "name", [register_name(offset) for offset in range(0, registers.REGISTER_MASK + 2, 2)]
)


def _pick(rows: Rows, indices: Any) -> Rows:
    """`rows[indices]`, several times as fast."""
    picked: Rows = rows.view(np.uint8).reshape(-1, rows.itemsize).take(indices, axis=0).view(rows.dtype)
    return picked.ravel()


def _filled(rows: Rows, events: Rows, **columns: Any) -> Rows:
    """Fields that are not given come from the events' own, if they have them."""
    for name in rows.dtype.names or ():
        if name in columns or name in p.COLUMNS:
            rows[name] = columns[name] if name in columns else events[name]
    return rows


class Tracer:
    """Turns batches of events into traces. A blit comes out with the batch in which it ends."""

    def __init__(self) -> None:
        self._channels: list[int] = []
        self._blit: tuple[Any, ...] | None = None
        self._earliest_end = 0
        """Less its cycles. Even on a free bus a slot passes before the first cycle, and one before the last write."""

    def convert(self, events: Rows) -> Trace:
        kinds = np.where(events["agent"] == p.CPU_ALONE, 0, events["kind"]).astype(np.uint16)
        cpu, copper, blits, writes, bus = (
            _pick(events, np.flatnonzero((kinds & mask) != 0)) for mask in EVENTS.values()
        )
        code = np.stack([cpu["value"] >> 16, cpu["value"], cpu["extra"] >> 32, cpu["extra"] >> 16, cpu["extra"]], 1)
        words, register = copper["value"], writes["address"]
        return Trace(
            _filled(np.empty(len(cpu), DTYPES["cpu"]), cpu, opcode=code[:, 0], sr=cpu["value"] >> 32, words=code),
            _filled(
                np.empty(len(copper), DTYPES["copper"]), copper, ir1=words >> 16, ir2=words, skipped=copper["extra"]
            ),
            np.array([blit for event in each(blits) if (blit := self._follow_blit(event))], DTYPES["blits"]),
            _filled(_pick(_REGISTERS, register // 2), writes, by=_OWNERS["owner"][writes["agent"]], register=register),
            _filled(
                _pick(_OWNERS, bus["agent"]),
                bus,
                size=bus["size"] * (bus["kind"] != p.NO_TRANSFER),
                write=bus["kind"] == p.WRITE,
            ),
        )

    def finish(self) -> Trace:
        blits = np.array([blit] if (blit := self._unfinished()) else [], DTYPES["blits"])
        return replace(self.convert(NO_EVENTS), blits=blits)

    def _unfinished(self) -> tuple[Any, ...] | None:
        blit, self._blit = self._blit, None
        return blit and (*blit, -1, 0, 0)

    def _follow_blit(self, event: Event) -> tuple[Any, ...] | None:
        if event.kind == p.BLIT_CHANNEL:
            self._channels += event.address, event.value, event.extra
            return None
        if event.kind == p.BLIT_END:
            blit, self._blit = self._blit, None
            return blit and (*blit, event.slot, event.value, event.slot - self._earliest_end - event.value)
        cut_short, size = self._unfinished(), event.address
        shape = ((size - 1) & 63) + 1, (((size >> 6) - 1) & 1023) + 1
        self._blit = (event.slot, event.frame, event.vpos, event.hpos, AGENTS[event.agent], event.pc, *shape)
        self._blit += (*divmod(event.value, 0x10000), *divmod(event.extra, 0x10000), *self._channels[:-1])
        self._channels = []
        drains = (event.value >> 16) & registers.USED and not (event.value & registers.LINE)
        self._earliest_end = event.slot + 1 + bool(drains)
        return cut_short


@contextmanager
def tracing(control: RunControl, only: Kinds, hear: Callable[[Trace], object]) -> Iterator[None]:
    tracer = Tracer()
    with control.recording(EventSink(event_kinds(only), lambda events: hear(tracer.convert(events)))):
        yield
    hear(tracer.finish())
