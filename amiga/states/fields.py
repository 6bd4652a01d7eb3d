"""The machine's record by field name, so that a state outlasts changes of layout.

A field that a state lacks keeps its value from power-on, and one that the record lacks is passed over. A time that
never comes is None.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

from amiga.core import events, peripheral_events
from amiga.core.state import NEVER, Board
from amiga.errors import UnusableFileError
from m68k.jit import Record

DERIVED = {
    *(f"Bus.{name}" for name in ("window", "limits", "size", "flat", "free_slots", "read_pages", "write_pages")),
    *(f"Bus.{name}" for name in ("watch_start", "watch_size", "deadline", "marks")),
    *(f"MemoryMap.{name}" for name in ("chip", "slow", "fast", "rom", "ext_rom", "host_port", "kinds")),
    *("Board.scheduled", "Board.next_event"),
    *("Beam.ntsc", "Denise.pictures", "Mixer.samples_per_slot", "Cia.unit", "Peripherals.powered", "Replay.cut_short"),
}
"""What follows from the configuration and the other fields. It is worked out again, never taken from a file."""

_HOSTS_OWN = Board.control.offset
_INT64 = range(-(1 << 63), 1 << 63)


def saved_fields(record: Record) -> Iterator[tuple[str, str]]:
    """Each field's name, alone and as "Class.field"."""
    kind = type(record)
    for name, *_ in kind._fields_:
        full_name = f"{kind.__name__}.{name}"
        if full_name not in DERIVED and not (kind is Board and getattr(kind, name).offset >= _HOSTS_OWN):
            yield name, full_name


def _event_numbers() -> dict[str, int]:
    """`Board.due` goes by the events' names, since their numbers change with their order."""
    named = vars(events) | vars(peripheral_events)
    others = ("FIRST_PERIPHERAL", "END", "EVENT_COUNT", "NEVER")
    names = {number: name for name, number in named.items() if type(number) is int and name not in others}
    return {names.get(number) or f"{names[number - 1]}_B": number for number in range(peripheral_events.END)}


def read_machine(machine: Board) -> dict[str, Any]:
    return dict(_read(machine), due={name: _read(machine.due[number]) for name, number in _event_numbers().items()})


def write_machine(machine: Board, values: dict[str, Any]) -> None:
    due = list(_read(machine.due))
    for name, number in _event_numbers().items():
        due[number] = values["due"].get(name, due[number])
    _write(machine, values | {"due": due}, "machine")
    derive_schedule(machine)


def derive_schedule(machine: Board) -> None:
    slots = [machine.due[event] for event in range(len(machine.due))]
    machine.scheduled = sum(1 << event for event, slot in enumerate(slots) if slot < NEVER)
    machine.next_event = min(slots)


def _read(value: Any) -> Any:
    if isinstance(value, Record):
        return {name: _read(getattr(value, name)) for name, _ in saved_fields(value)}
    if isinstance(value, ctypes.Array):
        return list(map(_read, value))
    return None if value == NEVER else value


def _write(target: Any, value: Any, path: str) -> Any:
    """Fill a record or an array in place. Returns what the field that held `target` is to hold."""
    if isinstance(target, Record) and isinstance(value, dict):
        for name, _ in saved_fields(target):
            if name in value:
                setattr(target, name, _write(getattr(target, name), value[name], f"{path}.{name}"))
    elif isinstance(target, ctypes.Array) and isinstance(value, list):
        for index, item in enumerate(value[: len(target)]):
            target[index] = _write(target[index], item, path)
    elif isinstance(target, int) and (value is None or (isinstance(value, int) and value in _INT64)):
        return NEVER if value is None else int(value)
    else:
        raise UnusableFileError(f"is damaged: {path} is of the wrong type")
    return target
