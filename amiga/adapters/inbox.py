"""A client's messages. A thread reads them, so that the main thread is free for the machine and its window."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from amiga import Amiga
from amiga.repl import Session

T = TypeVar("T")

_TICK = 0.03
"""Seconds between looks at the window. Windows also notices a signal no sooner."""


class Inbox(Generic[T]):
    """An urgent message pauses the machine, and so does the client's going away."""

    def __init__(self, messages: Iterable[T], is_urgent: Callable[[T], bool]) -> None:
        self._is_urgent = is_urgent
        self._messages: deque[T] = deque()
        self._has_ended = False
        self._running: Amiga | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._read, args=(messages,), name="client", daemon=True).start()

    def _read(self, messages: Iterable[T]) -> None:
        try:
            with suppress(OSError):
                for message in messages:
                    with self._changed:
                        self._messages.append(message)
                        self._pause_if(self._is_urgent(message))
                        self._changed.notify()
        finally:
            with self._changed:
                self._has_ended = True
                self._pause_if(True)
                self._changed.notify()

    def _pause_if(self, wanted: bool) -> None:
        if wanted and self._running:
            self._running.pause()

    def _wants_pause(self) -> bool:
        return self._has_ended or any(map(self._is_urgent, self._messages))

    def take(self, session: Session | None) -> T | None:
        """Wait for the next. None means that the client has gone, or that the user has closed the window."""
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._messages or self._has_ended, _TICK):
                    return self._messages.popleft() if self._messages else None
            if session and session.player:
                session.player.idle()
                if session.player.closed:
                    return None

    def take_during_run(self) -> T | None:
        """The next, if it has come and can be served without ending the run."""
        with self._changed:
            if self._messages and not self._is_urgent(self._messages[0]):
                return self._messages.popleft()
            self._pause_if(self._wants_pause())
            return None

    @contextmanager
    def interrupting(self, amiga: Amiga) -> Iterator[None]:
        """A block whose runs and steps can be paused. A pause that comes too late for them is dropped."""
        with self._changed:
            outer, self._running = self._running, amiga
            self._pause_if(self._wants_pause())
        try:
            yield
        finally:
            with self._changed:
                self._running = outer
                amiga.cancel_pause()
