"""The debugger's command line: a thin layer over `Amiga`."""

from amiga.cli.repl import changing, looking, moving, other, stopping  # noqa: F401 (each adds its commands to the table)
from amiga.cli.repl.completion import completions
from amiga.cli.repl.session import Session
from amiga.cli.repl.shell import Repl

__all__ = ["Repl", "Session", "completions"]
