"""Errors and warnings, and the places in the source that they point to."""

from collections.abc import Sequence
from typing import NamedTuple


class Location(NamedTuple):
    """A line of source. For a line in the body of a macro, `caller` is where that macro was used."""

    file: str
    line: int
    macro: str = ""
    caller: "Location | None" = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def macro_chain(self) -> list[str]:
        """The macro calls that led here, innermost first, with a recursion given once."""
        calls, place = [], self
        while place.caller:
            calls.append(f"in macro {place.macro}, used at {place.caller}")
            place = place.caller
        return list(dict.fromkeys(calls))


class Message(NamedTuple):
    place: Location
    text: str

    def __str__(self) -> str:
        chain = "; ".join(self.place.macro_chain())
        return f"{self.place}: {self.text}" + (f" ({chain})" if chain else "")


class AssemblyError(ValueError):
    """The source has errors. `messages` holds them all, and the text has one on each line."""

    def __init__(self, messages: Sequence[Message]) -> None:
        super().__init__(messages)
        self.messages = list(messages)

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


class SourceError(Exception):
    """The current line is wrong. It is reported, and assembly goes on with the next."""


class FatalError(Exception):
    """Assembly cannot usefully go on: a limit has been passed, or a block has no end."""


class IgnoreCase(Exception):
    """The source says that letter case does not matter, so the pass must start again."""


class Unindented(Exception):
    """The source has instructions in the first column, as Seka allowed, so the pass must start again."""
