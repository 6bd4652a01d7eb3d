"""The machine's record by field name, so that a state outlasts changes of layout.

A field that a state lacks keeps its value from power-on, and one that the record lacks is passed over. A time that
never comes is None. `Board.due` goes by the events' names, since their numbers change with their order.
"""

import ctypes
from typing import Any

from amiga.core import events
from amiga.core.clock import NEVER
from amiga.core.state import Board
from amiga.errors import UnusableFileError
from m68k.jit import Record
from m68k.jit.bounds import DERIVED, HOSTS, bound_of

_INT64 = range(-(1 << 63), 1 << 63)


def saved_fields(record: Record) -> list[str]:
    kind = type(record)
    return [name for name, *_ in kind._fields_ if bound_of(kind, name) not in (DERIVED, HOSTS)]


def read_machine(machine: Board) -> dict[str, Any]:
    return dict(_read(machine), due={name: _read(machine.due[number]) for name, number in events.NUMBERS.items()})


def write_machine(machine: Board, values: dict[str, Any]) -> None:
    due = list(_read(machine.due))
    for name, number in events.NUMBERS.items():
        due[number] = values["due"].get(name, due[number])
    _write(machine, values | {"due": due}, "machine")
    derive_schedule(machine)


def derive_schedule(machine: Board) -> None:
    slots = [machine.due[event] for event in range(len(machine.due))]
    machine.scheduled = sum(1 << event for event, slot in enumerate(slots) if slot < NEVER)
    machine.next_event = min(slots)


def _read(value: Any) -> Any:
    if isinstance(value, Record):
        return {name: _read(getattr(value, name)) for name in saved_fields(value)}
    if isinstance(value, ctypes.Array):
        return list(map(_read, value))
    return None if value == NEVER else value


def _write(target: Any, value: Any, path: str) -> Any:
    """Fill a record or an array in place. Returns what the field that held `target` is to hold."""
    if isinstance(target, Record) and isinstance(value, dict):
        for name in saved_fields(target):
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
