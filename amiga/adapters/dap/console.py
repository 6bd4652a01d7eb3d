"""The debug console: the commands of `amiga debug`, and expressions."""

import re
from collections.abc import Iterator
from contextlib import suppress

from amiga.adapters.dap.places import Places
from amiga.adapters.dap.protocol import Body, RequestError, present, request
from amiga.debugger import DebuggerError
from amiga.repl import Repl, Session, completions, find, statements

_MOST_COMPLETIONS = 2000


def _groups(text: str) -> Iterator[str | None]:
    """The heading in `help` of each command in a text. None stands for what is no command."""
    for line in text.splitlines():
        for statement in statements(line):
            group = None
            with suppress(DebuggerError):
                group = find("?" if statement.startswith("?") else statement.split()[0]).group
            yield group


def is_command(text: str) -> bool:
    return any(_groups(text))


def moves_machine(text: str) -> bool:
    return "Running" in _groups(text)


def _units(text: str) -> int:
    """The protocol counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class DebugConsole:
    def __init__(self, session: Session, places: Places) -> None:
        self._session, self._places = session, places

    def execute(self, text: str) -> str:
        """What the commands say. If the last is a mistake, that is raised instead."""
        session, said = self._session, list[str]()
        write, session.write = session.write, said.append
        try:
            repl = Repl(session, session.say)
            repl.run_script(text.splitlines())
        finally:
            session.write = write
        answer = "".join(said).strip("\n")
        if repl.failed:
            raise RequestError(answer.removeprefix("error: "))
        return answer

    @request
    def completions(self, text: str, column: int, line: int | None = None) -> Body:
        lines = re.split(r"\r?\n", text)
        number = 1 if line is None else self._places.line_from_editor(line)
        whole = lines[min(max(number, 1), len(lines)) - 1].encode("utf-16-le", "surrogatepass")
        typed = whole[: 2 * max(column - self._places.first_column, 0)].decode("utf-16-le", "replace")
        start, words = completions(self._session.amiga, typed)
        if start == typed.strip() and start:  # it may be an expression as well as a command
            words += completions(self._session.amiga, f"print {start}")[1]
        return {"targets": [present(label=word, length=_units(start)) for word in words[:_MOST_COMPLETIONS]]}
