"""The debugger's commands, for a terminal or an editor: a thin layer over `Amiga`."""

from amiga.repl import changing, looking, moving, other, stopping  # noqa: F401 (each adds its commands to the table)
from amiga.repl.completion import completions
from amiga.repl.session import Session
from amiga.repl.shell import Repl, Restarts
from amiga.repl.table import find, statements

__all__ = ["Repl", "Restarts", "Session", "completions", "find", "statements"]
