"""The `amiga` command."""

import sys
import warnings
from typing import Any

import typer

from amiga.cli.asm import asm
from amiga.cli.batch import batch
from amiga.cli.conformance import conformance
from amiga.cli.debug import debug
from amiga.cli.info import info
from amiga.cli.play import play
from amiga.cli.run import run
from amiga.cli.status import UNUSABLE
from amiga.cli.terminal import tell
from amiga.errors import UnusableFileError

app = typer.Typer(
    help="A cycle-accurate Amiga 500 (OCS) emulator.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _command in (run, debug, play, asm, info, batch, conformance):
    app.command()(_command)


def main() -> None:
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in filter(None, streams):
        stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *place, **more: tell(str(message))
    try:
        app(prog_name="amiga")
    except UnusableFileError as error:
        tell(str(error))
        sys.exit(UNUSABLE)
