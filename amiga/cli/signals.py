"""Ending in good order when the terminal closes or the process is told to end."""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from amiga.cli.status import INTERRUPTED
from amiga.host.interrupts import interrupt

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")
_GRACE = 4.5
"""Seconds in which to write the files, whatever other signals come. Windows gives a closing console five."""
_CTRL_CLOSE_EVENT = 2


class Terminated(SystemExit):
    """Unlike Ctrl-C, which may only stop a run, it ends the command."""


@contextmanager
def ending_in_order() -> Iterator[None]:
    """A signal to end raises `Terminated` in the block. Those that follow, as from a closing terminal, must wait."""
    heard_at = -math.inf

    def end(number: int, frame: object) -> None:
        nonlocal heard_at
        if time.monotonic() > heard_at + _GRACE:
            heard_at = time.monotonic()
            interrupt(Terminated(INTERRUPTED))

    with ExitStack() as stack:
        for number in signal.Signals:
            if number.name in _ENDINGS and signal.getsignal(number) == signal.SIG_DFL:  # nohup's choice stands
                stack.callback(signal.signal, number, signal.signal(number, end))
        stack.enter_context(_console_close_as_break())
        yield


@contextmanager
def _console_close_as_break() -> Iterator[None]:
    """Windows ends the process as soon as its handler returns, so that handler waits for the block to end."""
    ended = threading.Event()
    with ExitStack() as stack:
        if sys.platform == "win32":
            import ctypes

            @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
            def handler(event: int) -> bool:
                if event < _CTRL_CLOSE_EVENT:  # Ctrl-C and Ctrl-Break reach Python by themselves
                    return False
                signal.raise_signal(signal.SIGBREAK)
                ended.wait(_GRACE)
                return True

            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        stack.callback(ended.set)
        yield
