"""The `amiga` command."""

import sys

import typer

from amiga.cli.info import info
from amiga.cli.run import run
from amiga.cli.status import UNUSABLE
from amiga.errors import UnusableFileError

app = typer.Typer(
    help="A cycle-accurate Amiga 500 (OCS) emulator.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _command in (run, info):
    app.command()(_command)


def main() -> None:
    try:
        app(prog_name="amiga")
    except UnusableFileError as error:
        print(error, file=sys.stderr)
        sys.exit(UNUSABLE)
