"""Holding back what a signal raises, so that it never leaves a machine or a file half changed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_blocks: list[list[Callable[[], object]]] = []
"""For each `uninterrupted` block that the main thread is in, the handlers that wait for its end."""


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C, and whatever is given to `interrupt`, until the block has ended."""
    if _blocks or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.getsignal(signal.SIGINT)
    waiting: list[Callable[[], object]] = []
    if callable(handler):
        signal.signal(signal.SIGINT, lambda number, frame: waiting.append(lambda: handler(number, frame)))
    try:
        _blocks.append(waiting)
        yield
    finally:
        _blocks.clear()
        if callable(handler):
            signal.signal(signal.SIGINT, handler)
        for held in waiting:
            held()


def interrupt(error: BaseException) -> None:
    """For a signal's handler: raise this now, or at the end of the `uninterrupted` block."""

    def throw() -> None:
        raise error

    if not _blocks:
        throw()
    _blocks[0].insert(0, throw)
