"""`amiga play`: a window, with sound and input."""

import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from amiga.cli.debug import break_in
from amiga.cli.options import FILE_HELP, MachineOptions, read_script, script_option, with_file, with_machine_options
from amiga.cli.parameters import flag, path_option
from amiga.cli.status import exit_status
from amiga.cli.terminal import Console, ending_as_by_ctrl_c, tell, tell_outcome

_DEBUGGERS_REASONS = ("frames", "breakpoint", "watchpoint")
"""A play that stops at the end of a frame was asked to, by F12+B."""


@click.command(epilog=FILE_HELP)
@with_file
@path_option("--swap", metavar="DISK", multiple=True, help="Another disk for DF0, on F12+D.")
@script_option
@path_option("--record", metavar="SCRIPT", help="Write the input down as a script.")
@path_option("--state-file", help="Where F12+S and F12+L keep the state.  [default: NAME.state]")
@flag("--fullscreen", help="Start on the whole screen.")
@with_machine_options
def play(
    machine: MachineOptions,
    file: str | None,
    args: tuple[str, ...],
    swap: tuple[Path, ...],
    script_file: Path | None,
    record: Path | None,
    state_file: Path | None,
    fullscreen: bool,
) -> None:
    """Play a disk or a program in a window. Hold F12 there for the emulator's own keys."""
    from amiga.input_scripts import Playback, Recorder
    from amiga.window.player import COMMANDS, Player

    machine.check_outputs([record], [file, script_file, state_file, *swap])
    script, amiga, name = read_script(script_file), machine.start(file, args), str(file or machine.rom)
    with ending_as_by_ctrl_c(), ExitStack() as stack:
        disks = stack.enter_context(machine.disks(amiga, file))
        for disk in swap:
            disks.add(disk)
        player = stack.enter_context(Player(amiga, name, Playback(amiga, script, disks), machine.keep_writes))
        machine.check_outputs([record], [*amiga.source_files, *disks.files])
        player.state_file, player.can_load = state_file or player.state_file, record is None
        player.display.fullscreen = fullscreen
        if record:
            stack.callback(Recorder(amiga, record, disks, shlex.join(["amiga", *sys.argv[1:]])).save)
        tell("F12 with: " + ", ".join(f"{key} {command.name}" for key, command in COMMANDS.items()))
        console = Console(amiga)
        while True:
            stop = player.play(lambda: console.echo(player.amiga))
            if player.closed or stop.reason not in _DEBUGGERS_REASONS:
                break
            if not sys.stdin.isatty():
                tell("the debugger needs a terminal: start amiga play from one")
            elif break_in(player.amiga, player):
                console.skip(player.amiga)  # the debugger has shown the output so far
            else:
                return
    if not player.closed:
        tell_outcome(player.amiga, stop, name)
        sys.exit(exit_status(player.amiga, stop))
