"""What the commands print. Text that comes from a guest or from a file's name cannot steer the user's terminal."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from amiga import Amiga, Stop

_CONTROL = re.compile(
    r"(?:\x1b\[|\x9b)([0-9;]{0,32})m|(?:\x1b\[|\x9b)[ -?]*+[@-~]|[\x00-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f]"
)


def tell(*messages: str) -> None:
    """Print messages of one line or more on standard error."""
    from amiga.host.files import printable

    for message in filter(None, messages):
        print(*(printable(line.expandtabs()) for line in message.split("\n")), sep="\n", file=sys.stderr)


def echo(text: str) -> None:
    """Print a guest's output. A terminal gets its colours and styles, but none of its other control sequences."""
    if text:
        if sys.stdout.isatty():
            text = _CONTROL.sub(lambda found: "" if found[1] is None else f"\x1b[{found[1]}m", text)
            text += "\x1b[0m" if "\x1b" in text else ""
        print(text, end="", flush=True)


@contextmanager
def ending_as_by_ctrl_c() -> Iterator[None]:
    """A first SIGTERM or SIGHUP ends the block as Ctrl-C does, so that the files of a run are still written."""

    def interrupt(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if not callable(signal.getsignal(signal.SIGINT)):  # a shell's background job ignores Ctrl-C
            raise KeyboardInterrupt
        signal.raise_signal(signal.SIGINT)

    with ExitStack() as stack:
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                stack.callback(signal.signal, number, signal.signal(number, interrupt))
        yield


class Console:
    """Passes on what a guest prints, as it comes."""

    def __init__(self, amiga: "Amiga") -> None:
        self.skip(amiga)

    def skip(self, amiga: "Amiga") -> None:
        """Take all so far as printed."""
        self._amiga, self._printed = amiga, amiga.printed

    def echo(self, amiga: "Amiga") -> None:
        if amiga is self._amiga:
            echo(amiga.output_from(self._printed))
        self.skip(amiga)


def tell_outcome(amiga: "Amiga", stop: "Stop", name: str) -> None:
    tell(*(f"left allocated: {leak}" for leak in amiga.leaks))
    if stop.reason == "exit" and not (amiga.exit_code or ";" in stop.message):
        return  # a plain return, with nothing missing
    if stop.reason != "frames":
        tell(f"{name}: {stop.message or stop.reason}".replace("\n", "?"), stop.details)
