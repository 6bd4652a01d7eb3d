"""`amiga play`: a window, with sound and input."""

import os
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.debug import break_in
from amiga.cli.options import FILE_HELP, MachineOptions, script_option, with_file, with_machine_options
from amiga.cli.parameters import flag, path_option
from amiga.cli.status import exit_status
from amiga.cli.terminal import Relay, echo, tell_outcome
from amiga.cli.tracing import load_symbols, symbols_option
from amiga.host.messages import tell

if TYPE_CHECKING:
    from amiga import Stop
    from amiga.window import Player

_DEBUGGERS_REASONS = ("frames", "breakpoint", "watchpoint")
"""A play that stops at the end of a frame was asked to, by F12+B."""


def _show(text: str) -> None:
    """A game goes on although nobody reads what it prints."""
    try:
        echo(text)
    except OSError:
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115


def _play(player: "Player") -> "Stop | None":
    """Until the machine ends. None means that the user has quit."""
    while True:
        with Relay(player.amiga, [_show], [_show]) as relay:
            stop = player.play(lambda: relay.follow(player.amiga))
        if player.closed:
            return None
        if stop.reason not in _DEBUGGERS_REASONS:
            return stop
        if not sys.stdin.isatty():
            tell("the debugger needs a terminal: start amiga play from one")
        elif not break_in(player.amiga, player):
            return None


@click.command(epilog=FILE_HELP)
@with_file
@path_option("--swap", metavar="DISK", multiple=True, help="Another disk for DF0, on F12+D.")
@script_option
@path_option("--record", metavar="SCRIPT", help="Write the input down as a script.")
@path_option("--state-file", help="Where F12+S and F12+L keep the state.  [default: NAME.state]")
@flag("--fresh", help="Set the saved games aside, and start from the original files.")
@flag("--fullscreen", help="Start on the whole screen.")
@symbols_option
@with_machine_options
def play(
    machine: MachineOptions,
    file: str | None,
    args: tuple[str, ...],
    swap: tuple[Path, ...],
    script_file: Path | None,
    record: Path | None,
    state_file: Path | None,
    fresh: bool,
    fullscreen: bool,
    symbols: tuple[str, ...],
) -> None:
    """Play a disk or a program in a window. Hold F12 there for the emulator's own keys."""
    from amiga import Amiga
    from amiga.input_scripts import Recorder
    from amiga.media.state_header import is_state
    from amiga.saves.guard import Precious
    from amiga.saves.saved_games import SavedGames
    from amiga.window import COMMANDS, Player

    if fresh and machine.keep_writes:
        raise click.BadParameter("cannot undo what --keep-writes has written to your files", param_hint="--fresh")
    playback, name = machine.playback(file, args, script_file, swap), str(file or machine.rom)
    amiga, disks, head_start = playback.amiga, playback.disks, playback.head_start
    load_symbols(amiga, symbols)
    from_state = bool(file and is_state(file))
    guard = machine.guard(amiga, None if from_state else file, [script_file, *disks.files])
    for path, replaces in (state_file, [Precious.STATE]), (record, []):
        if path:
            guard.claim(path, replaces)

    games = None if machine.keep_writes else SavedGames(disks, file)
    if games and fresh:
        games.start_afresh()
    elif games and not (from_state or script_file):  # those bring all that they go on from
        head_start = games.read()
        head_start.apply(disks)

    with machine.keeping(amiga, file, disks, games) as keeper, guard.watching(amiga), ExitStack() as stack:
        player = stack.enter_context(Player(amiga, name, playback, keeper, guard))
        player.state_file = state_file or player.state_file
        player.may_replace_state = bool(state_file) or (from_state and Path(name) == player.state_file)
        player.display.fullscreen = fullscreen
        if record:
            command_line = shlex.join(["amiga", *sys.argv[1:]])
            stack.callback(Recorder(amiga, record, disks, command_line, head_start).save)
        else:
            player.load_state = lambda path: Amiga.from_state(path, machine.keep_writes, include=amiga.host_folders)
        tell("F12 with: " + ", ".join(f"{key} {command.name}" for key, command in COMMANDS.items()))
        stop = _play(player)
    if stop:
        tell_outcome(player.amiga, stop, name)
        sys.exit(exit_status(player.amiga, stop))
