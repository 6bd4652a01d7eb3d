"""`amiga play`: a window, with sound and input."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from amiga.cli.debug import break_in
from amiga.cli.options import FILE_HELP, MachineOptions, script_option, with_file, with_machine_options
from amiga.cli.parameters import flag, path_option
from amiga.cli.rebuilding import rebuilder_for, watch_options
from amiga.cli.status import exit_status
from amiga.cli.terminal import Relay, echo, tell_outcome
from amiga.cli.tracing import load_symbols, symbols_option
from amiga.host.messages import tell

if TYPE_CHECKING:
    from amiga import Stop
    from amiga.input_scripts import Playback
    from amiga.saves.guard import OutputGuard
    from amiga.saves.keeper import Keeper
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
    """Until the machine ends. None means that the user has quit, or that a new build is ready."""
    while True:
        with Relay(player.amiga, [_show], [_show]) as relay:
            stop = player.play(lambda: relay.follow(player.amiga))
        if player.closed or player.is_outdated():
            return None
        if stop.reason not in _DEBUGGERS_REASONS:
            return stop
        if not sys.stdin.isatty():
            tell("the debugger needs a terminal: start amiga play from one")
        elif not break_in(player.amiga, player):
            player.closed = True
            return None


def _play_one_build(player: "Player", name: str) -> bool:
    """True when the next is ready. The window stays open after the program's end."""
    if stop := _play(player):
        tell_outcome(player.amiga, stop, name)
        tell("waiting for a change")
        player.wait_for_build()
    return not player.closed


class _PlayFiles(NamedTuple):
    program: str | None
    script: Path | None
    record: Path | None
    state: Path | None

    @property
    def is_state(self) -> bool:
        from amiga.media.state_header import is_state

        return bool(self.program and is_state(self.program))


@contextmanager
def _kept(
    machine: MachineOptions, playback: "Playback", files: _PlayFiles, fresh: bool = False
) -> "Iterator[tuple[Keeper, OutputGuard]]":
    """A block in which a machine has its saved games, and its writes are kept."""
    from amiga.saves.guard import Precious
    from amiga.saves.saved_games import SavedGames

    amiga, disks = playback.amiga, playback.disks
    guard = machine.guard(amiga, None if files.is_state else files.program, [files.script, *disks.files])
    for path, replaces in (files.state, [Precious.STATE]), (files.record, []):
        if path:
            guard.claim(path, replaces)

    games = None if machine.keep_writes else SavedGames(disks, files.program)
    if games and fresh:
        games.start_afresh()
    elif games and not (files.is_state or files.script):  # those bring all that they go on from
        playback.head_start = games.read()
        playback.head_start.apply(disks)

    with machine.keeping(amiga, files.program, disks, games) as keeper, guard.watching(amiga):
        yield keeper, guard


def _record(stack: ExitStack, playback: "Playback", path: Path | None) -> None:
    from amiga.input_scripts import Recorder

    if path:
        command_line = shlex.join(["amiga", *sys.argv[1:]])
        stack.callback(Recorder(playback.amiga, path, playback.disks, command_line, playback.head_start).save)


@click.command(epilog=FILE_HELP)
@with_file
@path_option("--swap", metavar="DISK", multiple=True, help="Another disk for DF0, on F12+D.")
@script_option
@path_option("--record", metavar="SCRIPT", help="Write the input down as a script.")
@path_option("--state-file", help="Where F12+S and F12+L keep the state.  [default: NAME.state]")
@flag("--fresh", help="Set the saved games aside, and start from the original files.")
@flag("--fullscreen", help="Start on the whole screen.")
@watch_options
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
    watch: bool,
    replay: bool,
    symbols: tuple[str, ...],
) -> None:
    """Play a disk or a program in a window. Hold F12 there for the emulator's own keys."""
    from amiga import Amiga
    from amiga.window import COMMANDS, Player

    if fresh and machine.keep_writes:
        raise click.BadParameter("cannot undo what --keep-writes has written to your files", param_hint="--fresh")
    if replay and (script_file or swap):
        raise click.BadParameter("cannot be combined with --input or --swap", param_hint="--replay")

    def build() -> "Playback":
        playback = machine.playback(file, args, script_file, swap)
        load_symbols(playback.amiga, symbols)
        return playback

    rebuilder, name = rebuilder_for(machine, file, build, watch, replay), str(file or machine.rom)
    playback, files = rebuilder.first() if rebuilder else build(), _PlayFiles(file, script_file, record, state_file)
    with ExitStack() as window, ExitStack() as present:
        keeper, guard = present.enter_context(_kept(machine, playback, files, fresh))
        player = window.enter_context(Player(playback.amiga, name, playback, keeper, guard))
        _record(present, playback, record)
        player.state_file = state_file or player.state_file
        player.may_replace_state = bool(state_file) or (files.is_state and Path(name) == player.state_file)
        player.display.fullscreen = fullscreen
        if not (record or replay):
            player.load_state = lambda path: Amiga.from_state(
                path, machine.keep_writes, include=player.amiga.host_folders
            )
        tell("F12 with: " + ", ".join(f"{key} {command.name}" for key, command in COMMANDS.items()))
        if rebuilder:
            rebuilder.begin(playback.amiga)
            player.is_outdated = rebuilder.is_ready
            while _play_one_build(player, name):
                present.close()
                keeper, guard = present.enter_context(_kept(machine, playback := rebuilder.take(), files))
                _record(present, playback, record)
                rebuilder.begin(playback.amiga, player.amiga)
                player.move_to(playback.amiga, keeper, guard, playback)
        elif stop := _play(player):
            present.close()
            tell_outcome(player.amiga, stop, name)
            if stop.reason == "exit" and not script_file:
                player.linger()
            sys.exit(exit_status(player.amiga, stop))
