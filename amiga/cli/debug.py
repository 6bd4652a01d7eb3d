"""`amiga debug`: the debugger, on a terminal, a pipe or the command line."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from amiga.cli.options import File, GuestArguments, MachineOptions, with_machine_options

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.window import Player


@with_machine_options
def debug(
    machine: MachineOptions,
    file: File = None,
    args: GuestArguments = None,
    commands: Annotated[
        list[str] | None, typer.Option("--command", "-c", help="Commands to run, with ; between them, and then quit.")
    ] = None,
    interactive: Annotated[bool, typer.Option("--interactive", "-i", help="Stay after the commands of -c.")] = False,
    window: Annotated[bool, typer.Option("--window", help="Show the frame as the beam draws it.")] = False,
) -> None:
    """Step, trace and look into a program. It stops at its first instruction; `help` lists the commands."""
    from amiga.cli.repl import Repl

    amiga = machine.start(file, args)
    with ExitStack() as stack:
        stack.enter_context(machine.disks(amiga, file))
        player = None
        if window:
            from amiga.window import Player

            player = stack.enter_context(Player(amiga, str(file or machine.rom)))
        repl = stack.enter_context(Repl(amiga, player))
        repl.protect([file, machine.rom, machine.ext_rom, *(machine.disk or ())])
        repl.begin()
        repl.run_script(commands or ())
        if interactive or not commands:
            repl.read_input()
    raise typer.Exit(int(repl.failed))


def break_in(amiga: "Amiga", player: "Player") -> bool:
    """Debug a machine that is being played. True means that the user wants to play on."""
    from amiga.cli.repl import Repl

    with Repl(amiga, player) as repl:
        repl.can_resume = True
        repl.show(amiga.debugger.computer.stop("interrupted", "stopped; `play` goes on and `help` lists the commands"))
        repl.read_input()
    return repl.resuming
