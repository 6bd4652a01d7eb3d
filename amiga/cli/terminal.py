"""The standard streams. Text that comes from a guest or from a file's name cannot steer the user's terminal."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Self

from amiga.host.messages import styles_only, tell

if TYPE_CHECKING:
    from amiga import Amiga, Stop
    from amiga.results.verdict import Verdict

Sink = Callable[[str], object]
"""Takes what a guest sends, with a character for each byte."""

_MOST_HELD = 1 << 16
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def prepare_streams() -> None:
    """Make them behave alike on every host, however the command was started."""
    # Writing to a standard output that was closed must fail, and not reach the next file to get its descriptor.
    for name, flags, mode in ("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8"))
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        stream.reconfigure(errors="backslashreplace")
        if sys.platform == "win32":
            _prepare_for_windows(stream)


if sys.platform == "win32":

    def _prepare_for_windows(stream: Any) -> None:
        """A console must be told to obey colours. A pipe would get CR LF, and a code page that lacks some bytes."""
        import ctypes
        import msvcrt

        if not stream.isatty():
            stream.reconfigure(newline="\n", encoding=None if os.environ.get("PYTHONIOENCODING") else "utf-8")
            stream.reconfigure(errors="backslashreplace")
            return
        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)


def echo(text: str) -> None:
    """Print a guest's output. A terminal gets its colours and styles, but none of its other control sequences."""
    if text:
        print(styles_only(text) if sys.stdout.isatty() else text, end="", flush=True)


class Relay:
    """In a `with` block, hands all that a guest prints, and all that it sends on the serial port, to their sinks.

    Little is held back, and nothing after a `flush`. A slow sink makes the guest wait.
    """

    def __init__(self, amiga: "Amiga", console: Sequence[Sink], serial: Sequence[Sink]) -> None:
        self._console, self._serial = console, serial
        self._held: list[str] = []
        self._size = 0
        self._amiga, self._listening = amiga, ExitStack()

    def __enter__(self) -> Self:
        self._listening = self._amiga.on_output(self._hold)
        return self

    def __exit__(self, *error: object) -> None:
        self._listening.close()
        self.flush()

    def follow(self, amiga: "Amiga") -> None:
        """Flush, and go on with this machine if it is another."""
        self.flush()
        if amiga is not self._amiga:
            self._listening.close()
            self._amiga, self._listening = amiga, amiga.on_output(self._hold)

    def flush(self) -> None:
        self._pass_on_held()
        if sent := self._amiga.serial.read():
            for sink in self._serial:
                sink(sent.decode("latin-1"))

    def _hold(self, text: str) -> None:
        self._held.append(text)
        self._size += len(text)
        if self._size > _MOST_HELD:
            self._pass_on_held()

    def _pass_on_held(self) -> None:
        text, self._held, self._size = "".join(self._held), [], 0
        for sink in self._console if text else ():
            sink(text)


def tell_outcome(amiga: "Amiga", stop: "Stop", name: str, verdict: "Verdict | None" = None) -> None:
    """Nothing is said of a run that went well."""
    tell(*(f"left allocated: {leak}" for leak in amiga.leaks))
    is_usual = not stop.lacking and (stop.reason == "frames" or (stop.reason == "exit" and not amiga.exit_code))
    words = "" if is_usual else stop.message or stop.reason
    if verdict and (verdict.word != "ran" or verdict.evidence.causes):
        is_news = not amiga.ended or (is_usual and verdict.word == "blank")
        earlier = "" if words in verdict.why else words
        words = "; ".join(filter(None, (earlier, str(verdict)))) if is_news else verdict.why
    if words:
        tell(f"{name}: {words}".replace("\n", "?"), stop.details)
