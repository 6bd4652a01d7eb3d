"""`amiga debug`: the debugger, on a terminal, a pipe or the command line."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from amiga.cli.options import FILE_HELP, MachineOptions, with_file, with_machine_options
from amiga.cli.parameters import flag
from amiga.cli.rebuilding import Rebuilder, rebuilder_for, watch_options
from amiga.cli.terminal import echo
from amiga.cli.tracing import load_symbols, symbols_option

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.input_scripts import Playback
    from amiga.repl import Repl, Session
    from amiga.window import Player


def _window(stack: ExitStack, amiga: "Amiga", name: str) -> "Player":
    from amiga.window import Player

    return stack.enter_context(Player(amiga, name))


@contextmanager
def _session(machine: MachineOptions, amiga: "Amiga", file: str | None, player: "Player | None") -> Iterator["Session"]:
    from amiga.repl import Session

    with machine.keeping(amiga, file) as keeper:
        guard = machine.guard(amiga, file)
        if player:
            player.move_to(amiga, keeper, guard)
        with Session(amiga, echo, player, guard, keeper) as session:
            yield session


def _start(machine: MachineOptions, file: str | None, args: tuple[str, ...], symbols: tuple[str, ...]) -> "Amiga":
    amiga = machine.start(file, args)
    load_symbols(amiga, symbols)
    return amiga


@contextmanager
def debugging(
    machine: MachineOptions, file: str | None, args: tuple[str, ...], symbols: tuple[str, ...], window: bool
) -> Iterator["Session"]:
    """A session on a machine that has not booted yet, whose writes are kept as the options ask."""
    amiga = _start(machine, file, args, symbols)
    with ExitStack() as stack:
        player = _window(stack, amiga, str(file or machine.rom)) if window else None
        yield stack.enter_context(_session(machine, amiga, file, player))


@contextmanager
def _following(machine: MachineOptions, file: str | None, window: bool, rebuilder: Rebuilder) -> Iterator["Repl"]:
    """A prompt whose session gives way to a new one with each build."""
    from amiga.repl import Repl, Restarts

    def begin(amiga: "Amiga", old: "Amiga | None") -> "Session":
        present.close()
        session = present.enter_context(_session(machine, amiga, file, player))
        session.show(rebuilder.begin(amiga, old) or session.boot())
        return session

    first = rebuilder.first().amiga
    with ExitStack() as stack, ExitStack() as present:
        player = _window(stack, first, str(file or machine.rom)) if window else None
        repl = Repl(begin(first, None))
        repl.follow(
            Restarts(
                rebuilder.has_changed, rebuilder.is_ready, lambda: begin(rebuilder.take().amiga, repl.session.amiga)
            )
        )
        yield repl


@click.command(epilog=FILE_HELP)
@with_file
@click.option("--command", "-c", "commands", multiple=True, help="Commands to run, with ; between them, and then quit.")
@flag("--interactive", "-i", help="Stay after the commands of -c.")
@flag("--window", help="Show the frame as the beam draws it.")
@watch_options
@symbols_option
@with_machine_options
def debug(
    machine: MachineOptions,
    file: str | None,
    args: tuple[str, ...],
    commands: tuple[str, ...],
    interactive: bool,
    window: bool,
    watch: bool,
    replay: bool,
    symbols: tuple[str, ...],
) -> None:
    """Step, trace and look into a program. It stops at its first instruction; `help` lists the commands."""
    from amiga.repl import Repl

    def build() -> "Playback":
        from amiga.input_scripts import InputScript, Playback

        return Playback(_start(machine, file, args, symbols), InputScript())

    with ExitStack() as stack:
        if rebuilder := rebuilder_for(machine, file, build, watch, replay):
            repl = stack.enter_context(_following(machine, file, window, rebuilder))
        else:
            repl = Repl(stack.enter_context(debugging(machine, file, args, symbols, window)))
            repl.session.begin()
        repl.run_script(commands)
        if interactive or watch or not commands:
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
