"""Reads commands, from a terminal, a pipe or a list, and runs them."""

import codecs
import json
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from queue import Empty, SimpleQueue
from typing import NamedTuple

from amiga import UnusableFileError
from amiga.debugger import CallError
from amiga.host.messages import tell
from amiga.repl.session import OutdatedError, Session
from amiga.repl.table import COMMANDS, Arguments, find, statements

_TICK, _CHUNK = 0.03, 1 << 16


class Restarts(NamedTuple):
    """How a prompt follows a program that is being edited."""

    has_changed: Callable[[], bool]
    is_ready: Callable[[bool], bool]
    """Builds if need be; its argument asks for a look at the files at once."""
    restart: Callable[[], Session]


def _piped_chunks() -> Iterator[bytes]:
    """Past Python's buffer, whose lock a waiting thread would hold at the exit."""
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return iter(lambda: stream.read(_CHUNK) or b"", b"")


def _awaited(chunks: Iterator[bytes], idle: Callable[[], object]) -> Iterator[bytes]:
    """The same, with something done while none comes."""
    arrived = SimpleQueue[bytes]()

    def read() -> None:
        with suppress(OSError):
            for chunk in chunks:
                arrived.put(chunk)
        arrived.put(b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            if not (chunk := arrived.get(timeout=_TICK)):
                return
            yield chunk
        except Empty:
            idle()


def _lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """Each as soon as it has come, in UTF-8 or UTF-16 and with any kind of line end."""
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
        self._restarts: Restarts | None = None

    def follow(self, restarts: Restarts) -> None:
        """From now on, a new build takes over: between commands, at the prompt, or in the midst of a run."""
        self._restarts = restarts
        self.session.is_outdated = lambda: restarts.is_ready(False)

    def _restart_if_ready(self, at_once: bool) -> None:
        if self._restarts and self._restarts.is_ready(at_once):
            self.session = self._restarts.restart()
            self.follow(self._restarts)
            self.session.settle()

    def _idle(self) -> None:
        self._restart_if_ready(at_once=False)
        if self.session.player:
            self.session.player.idle()

    def execute(self, statement: str, is_repeat: bool = False) -> None:
        """If a new build ends a plain `go`, that goes on in the new machine."""
        self._restart_if_ready(at_once=True)
        while True:
            with suppress(OutdatedError):
                return self._perform(statement, is_repeat)
            self._restart_if_ready(at_once=False)
            if COMMANDS.get(statement) is not COMMANDS["go"]:
                return None

    def _perform(self, statement: str, is_repeat: bool) -> None:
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
        if sys.stdin and _is_typed():
            self._interact()
        elif sys.stdin:
            self.run_script(_lines(_awaited(_piped_chunks(), self._idle) if self._restarts else _piped_chunks()))

    def _interact(self) -> None:
        from amiga.repl.prompt import Prompt

        has_changed = self._restarts.has_changed if self._restarts else None
        prompt = Prompt(lambda: self.session.amiga, self.session.player, has_changed)
        while not self.session.finished and (line := prompt.read()) is not None:
            if prompt.was_interrupted:
                self._restart_if_ready(at_once=True)
            elif line.strip():
                self.run_script([line])
            elif self._repeatable:
                self.execute(self._repeatable, is_repeat=True)
        self.failed = False
