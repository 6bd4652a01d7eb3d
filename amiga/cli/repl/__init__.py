"""The debugger's command line: a thin layer over `Amiga`."""

from amiga.cli.repl import changing, looking, moving, stopping  # noqa: F401 (each adds its commands to the table)
from amiga.cli.repl.shell import Repl

__all__ = ["Repl"]
