"""Holds a loaded state to what a real run can reach: each field to the bound in its annotation, and some to others."""

import ctypes
from collections.abc import Iterator

from amiga.core import events
from amiga.core.state import LONGEST_INSTRUCTION, Board
from amiga.errors import UnusableFileError
from amiga.states.fields import saved_fields
from m68k.jit import Record
from m68k.jit.bounds import Mark, bound_of


def check(m: Board) -> None:
    for path, value in _misfits(m, m, ""):
        raise UnusableFileError(f"is damaged: {path} cannot be {value}")
    for what, holds in _relations(m).items():
        if not holds:
            raise UnusableFileError(f"is damaged: {what} does not agree with the time")


def _misfits(m: Board, record: Record, path: str) -> Iterator[tuple[str, int]]:
    for name in saved_fields(record):
        value, bound = getattr(record, name), bound_of(type(record), name)
        items = value if isinstance(value, ctypes.Array) else [value]
        if isinstance(items[0], Record):
            for item in items:
                yield from _misfits(m, item, f"{path}{name}.")
        elif bound is not None and not isinstance(bound, Mark):
            allowed = bound(m) if callable(bound) else bound
            yield from ((path + name, item) for item in items if item not in allowed)


def _relations(m: Board) -> dict[str, bool]:
    cpu, replay, cias = m.bus.cpu, m.replay, m.peripherals.cias
    keeps_up = cpu.clock == replay.start.clock if replay.pending else cpu.clock >= 2 * m.now
    lead = max(cpu.clock, replay.start.clock, replay.shown.clock) - 2 * m.now
    return {
        "the end of the line": m.due[events.NEW_LINE] == m.bus.line_start + m.agnus.beam.line_length,
        "the CPU's clock": keeps_up and lead <= LONGEST_INSTRUCTION,
        "a CIA's serial port": all(cia.sent_due > cia.tick for cia in (cias[0], cias[1])),
    }
