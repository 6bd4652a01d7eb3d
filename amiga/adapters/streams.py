"""Keeps a protocol's streams to the protocol."""

import io
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, BinaryIO

_STDIN, _STDOUT, _STDERR = range(3)


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, for the caller alone: what any library prints from now on goes to standard error.

    That also spares Windows a deadlock, as loading a DLL waits for whichever thread is reading standard input.
    Neither is ever closed, since a thread may still be reading when the process ends.
    """
    streams = os.fdopen(os.dup(_STDIN), "rb", closefd=False), os.fdopen(os.dup(_STDOUT), "wb", 0, closefd=False)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, _STDIN)
    os.close(nothing)
    os.dup2(_STDERR, _STDOUT)
    return streams


def send(stream: BinaryIO, data: bytes) -> None:
    """A client that has gone is no error here: the end of its requests tells of that."""
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[stream.write(rest) :]
    except OSError:
        pass


@contextmanager
def repeating(stream: BinaryIO, data: bytes, seconds: float) -> Iterator[None]:
    """Send something again and again for as long as the block takes, the first time after `seconds`."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            send(stream, data)

    (thread := threading.Thread(target=repeat, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class _Forwarder(io.RawIOBase):
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._write(bytes(data).decode(errors="replace"))
        return len(data)


@contextmanager
def printing_to(write: Callable[[str], object]) -> Iterator[None]:
    """In the block, warnings and all else that Python prints go to a function, in whole lines."""
    stream = io.TextIOWrapper(io.BufferedWriter(_Forwarder(write)), "utf-8", "replace", "\n", line_buffering=True)
    with stream, redirect_stdout(stream), redirect_stderr(stream):
        yield
