"""`amiga debug`: the debugger, on a terminal, a pipe or the command line."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from amiga.cli.options import FILE_HELP, MachineOptions, with_file, with_machine_options
from amiga.cli.parameters import flag
from amiga.cli.terminal import echo
from amiga.cli.tracing import load_symbols, symbols_option

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.repl import Session
    from amiga.window import Player


@contextmanager
def debugging(
    machine: MachineOptions, file: str | None, args: tuple[str, ...], symbols: tuple[str, ...], window: bool
) -> Iterator["Session"]:
    """A session on a machine that has not booted yet, whose writes are kept as the options ask."""
    from amiga.repl import Session

    amiga = machine.start(file, args)
    load_symbols(amiga, symbols)
    with ExitStack() as stack:
        keeper, guard, player = stack.enter_context(machine.keeping(amiga, file)), machine.guard(amiga, file), None
        if window:
            from amiga.window import Player

            player = stack.enter_context(Player(amiga, str(file or machine.rom), keeper=keeper, guard=guard))
        yield stack.enter_context(Session(amiga, echo, player, guard, keeper))


@click.command(epilog=FILE_HELP)
@with_file
@click.option("--command", "-c", "commands", multiple=True, help="Commands to run, with ; between them, and then quit.")
@flag("--interactive", "-i", help="Stay after the commands of -c.")
@flag("--window", help="Show the frame as the beam draws it.")
@symbols_option
@with_machine_options
def debug(
    machine: MachineOptions,
    file: str | None,
    args: tuple[str, ...],
    commands: tuple[str, ...],
    interactive: bool,
    window: bool,
    symbols: tuple[str, ...],
) -> None:
    """Step, trace and look into a program. It stops at its first instruction; `help` lists the commands."""
    from amiga.repl import Repl

    with debugging(machine, file, args, symbols, window) as session:
        repl = Repl(session)
        session.begin()
        repl.run_script(commands)
        if interactive or not commands:
            repl.read_input()
    sys.exit(int(repl.failed))


def break_in(amiga: "Amiga", player: "Player") -> bool:
    """Debug a machine that is being played. True means that the user wants to play on."""
    from amiga.repl import Repl, Session

    with Session(amiga, echo, player, player.guard, player.keeper) as session:
        session.can_resume = True
        session.show(session.stop_here("interrupted", "stopped; `play` goes on and `help` lists the commands"))
        Repl(session).read_input()
    amiga.serial.read()  # the session has shown it
    return session.resuming
