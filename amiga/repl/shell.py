"""Reads commands, from a terminal, a pipe or a list, and runs them."""

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase
from itertools import chain
from typing import cast

from amiga import UnusableFileError
from amiga.debugger import CallError
from amiga.host.messages import tell
from amiga.repl.session import Session
from amiga.repl.table import Arguments, find, statements


def _piped_lines() -> Iterator[str]:
    """Each as soon as it has come, in UTF-8 or UTF-16 and with any kind of line end."""
    chunks = iter(cast(BufferedIOBase, sys.stdin.buffer).read1, b"")
    first, rest = next(chunks, b""), ""
    for text in codecs.iterdecode(chain([first], chunks), json.detect_encoding(first), "replace"):
        *lines, rest = re.split("[\r\n]", rest + text)
        yield from lines
    yield rest


def _is_typed() -> bool:
    """Windows calls NUL a terminal too, and its prompt needs a console to draw on."""
    return sys.stdin.isatty() and (sys.platform != "win32" or sys.stdout.isatty())


class Repl:
    def __init__(self, session: Session, complain: Callable[[str], object] = tell) -> None:
        self.session, self._complain = session, complain
        self.failed = False
        """The last command was a mistake."""
        self._repeatable = ""

    def execute(self, statement: str, is_repeat: bool = False) -> None:
        session = self.session
        name, *text = ("?", statement[1:]) if statement.startswith("?") else statement.split(maxsplit=1)
        self.failed, self._repeatable = False, ""
        try:
            found = find(name)
            arguments = Arguments("".join(text), found, session.amiga.evaluate)
            arguments.is_repeat = is_repeat
            if (answer := found.perform(session, arguments)) is not None:
                session.say(answer)
            self._repeatable = statement if found.repeats else ""
        except KeyboardInterrupt:
            print()
            session.show(session.stop_here("interrupted"))
        except (ValueError, CallError, UnusableFileError) as error:
            self.failed = True
            self._complain(f"error: {error}")
        session.settle()

    def run_script(self, lines: Iterable[str]) -> None:
        for line in () if self.session.finished else lines:
            for statement in statements(line.removeprefix("\ufeff")):
                self.execute(statement)
                if self.session.finished:
                    return

    def read_input(self) -> None:
        """From the terminal, or else from the pipe."""
        if sys.stdin:
            self._interact() if _is_typed() else self.run_script(_piped_lines())

    def _interact(self) -> None:
        from amiga.repl.prompt import Prompt

        prompt = Prompt(self.session.amiga, self.session.player)
        while not self.session.finished and (line := prompt.read()) is not None:
            if line.strip():
                self.run_script([line])
            elif self._repeatable:
                self.execute(self._repeatable, is_repeat=True)
        self.failed = False
