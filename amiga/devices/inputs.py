"""Input from the outside world as plain data, and what all devices share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from amiga.core.ports.state import Queue, QueueArray
from amiga.core.state import Board
from m68k.jit.uncompiled import Code

T = TypeVar("T")
Actions = dict[str, Callable[..., None]]


class Input(NamedTuple):
    """One thing that the user does, such as `Input("joystick", 1, "press", ("up",))`."""

    device: str
    unit: int
    """The gameport or the drive; otherwise 0."""
    action: str
    arguments: tuple[Any, ...] = ()
    """Strings, numbers, bytes, or a disk that never changes."""


@cache
def _function(code: Code, entry: Callable[..., None]) -> Callable[..., None]:
    return code.function(entry)


@dataclass(frozen=True)
class Link:
    """A device's connection to its machine."""

    state: Board
    library: Code
    apply: Callable[[Input], None]

    def call(self, entry: Callable[..., None], *arguments: int) -> None:
        _function(self.library, entry)(self.state, *arguments)


class Device:
    """Public methods only describe an `Input`. It comes back to one of the `actions`, which acts on it."""

    name: str

    def __init__(self, link: Link, unit: int = 0) -> None:
        self._link, self._unit = link, unit

    def _submit(self, action: str, *arguments: Any) -> None:
        self._link.apply(Input(self.name, self._unit, action, arguments))

    def actions(self) -> Actions:
        raise NotImplementedError

    def perform(self, action: str, arguments: tuple[Any, ...]) -> None:
        look_up(self.actions(), action, f"{self.name} action")(*arguments)


def look_up(choices: Mapping[Any, T], name: object, what: str) -> T:
    key = name.lower() if isinstance(name, str) else name
    if key not in choices:
        raise ValueError(f"unknown {what} {name!r}; choose from: {' '.join(map(str, choices))}")
    return choices[key]


class Feed:
    """The words of one of the core's queues."""

    def __init__(self, queue: Queue, array: QueueArray) -> None:
        self._queue, self._array = queue, array
        self.restore(())

    def waiting(self) -> tuple[int, ...]:
        first = self._array.first
        return tuple(self._words[self._queue.taken - first : self._queue.given - first].tolist())

    def restore(self, waiting: Iterable[int]) -> None:
        """Make these the words that the core has yet to take."""
        self._queue.given = self._array.first = self._queue.taken
        self._words = np.empty(0, np.uint16)
        self.extend(waiting)

    def extend(self, words: Iterable[int]) -> None:
        queue, array, more = self._queue, self._array, np.fromiter(words, np.uint16)
        if queue.given - array.first + len(more) > len(self._words):
            waiting = self._words[queue.taken - array.first : queue.given - array.first]
            self._words = np.concatenate([waiting, np.empty(len(waiting) + len(more), np.uint16)])
            array.address, array.first = self._words.ctypes.data, queue.taken
        self._words[queue.given - array.first :][: len(more)] = more
        queue.given += len(more)
