"""`amiga dap`: the Debug Adapter Protocol on standard input and output."""

import shlex
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from amiga.cli.debug import debug, debugging
from amiga.cli.options import MachineOptions
from amiga.host.files import naming

if TYPE_CHECKING:
    from amiga.repl import Session

_MACHINE = [field.name for field in fields(MachineOptions)]
LAUNCH_OPTIONS = [*_MACHINE, "symbols", "window"]
"""Those of `amiga debug` that a launch takes."""


def _plain(name: str) -> str:
    """So that chipKb, chip_kb and chip-kb are one option, and so are disk and disks."""
    return name.lower().replace("_", "").replace("-", "").removesuffix("s")


def _words(value: object) -> list[str]:
    if isinstance(value, dict):
        return [f"{name}={item}" for name, item in value.items()]
    return [str(item) for item in (value if isinstance(value, list) else [value])]


def _command_line(arguments: dict[str, Any]) -> Iterator[str]:
    """That of `amiga debug` for the same machine. Editors add arguments of their own, so unknown ones are passed by."""
    options = {_plain(name): option for option in debug.params if (name := option.name or "") in LAUNCH_OPTIONS}
    for name, value in arguments.items():
        if not isinstance(option := options.get(_plain(name)), click.Option):
            continue
        if not option.is_flag:
            yield from (f"{option.opts[0]}={word}" for word in _words(value))
        elif not isinstance(value, bool):
            raise ValueError(f"{name} is true or false")
        elif value:
            yield option.opts[0]
    program, args = arguments.get("program"), arguments.get("args", [])
    if not (isinstance(program, str) and program) and (program or args or "rom" not in arguments):
        raise ValueError("a launch needs a program: a source, an executable, a disk or a saved state")
    if program:
        yield from ("--", program, *(shlex.split(args) if isinstance(args, str) else _words(args)))


@contextmanager
def _launch(arguments: dict[str, Any]) -> Iterator["Session"]:
    try:
        given = debug.make_context("launch", list(_command_line(arguments))).params
        machine = MachineOptions(**{name: given[name] for name in _MACHINE})
        with ExitStack() as stack:
            with naming(folder := str(arguments.get("cwd") or ".")):
                stack.enter_context(chdir(folder))
            yield stack.enter_context(
                debugging(machine, *(given[name] for name in ("file", "args", "symbols", "window")))
            )
    except click.ClickException as error:
        raise ValueError(error.format_message()) from None


@click.command()
def dap() -> None:
    """Serve an editor such as VS Code or Neovim, by the Debug Adapter Protocol on standard input and output."""
    from amiga.adapters.dap import Adapter
    from amiga.adapters.streams import take_standard_streams
    from amiga.cli.signals import ending_in_order

    with ending_in_order():
        Adapter(_launch, *take_standard_streams()).serve()
