"""Errors and warnings, and the places in the source that they point to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Location(NamedTuple):
    """A line of source. For a line in the body of a macro, `caller` is where that macro was used."""

    file: str
    line: int
    macro: str = ""
    caller: "Location | None" = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def callers(self) -> Iterator["Location"]:
        """This line, then the macro calls that led to it."""
        place: Location | None = self
        while place:
            yield place
            place = place.caller

    def macro_chain(self) -> list[str]:
        """The macro calls that led here, innermost first, with a recursion given once."""
        calls = (f"in macro {place.macro}, used at {place.caller}" for place in self.callers() if place.caller)
        return list(dict.fromkeys(calls))


class Message(NamedTuple):
    place: Location
    text: str

    def __str__(self) -> str:
        chain = "; ".join(self.place.macro_chain())
        return f"{self.place}: {self.text}" + (f" ({chain})" if chain else "")


class AssemblyError(ValueError):
    """The source has errors. `messages` holds them all, and the text has one on each line.

    `printed` is what the source had printed, which is how it may explain a `fail`.
    """

    def __init__(self, messages: Sequence[Message], printed: Sequence[str] = ()) -> None:
        super().__init__(messages)
        self.printed = list(printed)
        self.messages = list(messages)

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


def not_devpac(what: str) -> str:
    return f"Devpac does not accept {what}"


class SourceError(Exception):
    """The current line is wrong. It is reported, and assembly goes on with the next."""


class FatalError(Exception):
    """Assembly cannot usefully go on: a limit has been passed, or a block has no end."""


class Unindented(Exception):
    """The source has instructions in the first column, as Seka allowed, so the pass must start again."""
