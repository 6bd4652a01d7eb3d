"""--watch: a new machine whenever a file that the program comes from has changed."""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from amiga.cli.options import MachineOptions
from amiga.cli.parameters import Command, flag
from amiga.errors import UnusableFileError
from amiga.host.messages import tell

if TYPE_CHECKING:
    from amiga import Amiga, Stop
    from amiga.input_scripts import Playback

_INTERVAL = 0.1
"""Seconds between looks. A change counts when two in a row agree, as a tool may still be writing."""
_PLACE_OF_ERROR = re.compile(r"^(.+?):\d+: ", re.MULTILINE)

Stamps = dict[Path, tuple[int, int, int] | None]


def watch_options(command: Command) -> Command:
    watch = flag("--watch", help="Build and restart when a source or the program changes.")
    return watch(flag("--replay", help="With --watch: after a restart, hurry through the input so far.")(command))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def _stamps(paths: Iterable[Path]) -> Stamps:
    return {path: _stamp(path) for path in paths}


class Rebuilder:
    """`build` makes a machine that has not run yet. Its errors are told, and leave the old machine as it is."""

    def __init__(
        self, machine: MachineOptions, file: str | None, build: "Callable[[], Playback]", replays: bool
    ) -> None:
        from amiga.media.state_header import is_state

        given = [Path(file), *Path(file).parents] if file else []  # it may be a member of an archive
        self._given = [*filter(Path.is_file, given), *filter(None, [machine.rom])]
        if file and is_state(file):
            raise click.BadParameter("a saved state cannot be built again", param_hint="--watch")
        if not self._given:
            raise click.BadParameter(f"there is no file {file or 'to run'}", param_hint="--watch")
        if replays and machine.keep_writes:
            raise click.BadParameter("would repeat what --keep-writes has written", param_hint="--replay")
        self._build, self._replays, self._keeps_writes = build, replays, machine.keep_writes
        self._built_from = self._seen = _stamps(self._given)
        self._next_look = 0.0
        self._next: Playback | None = None
        self._inputs: list[tuple[int, Any]] = []
        """What the present machine has been given, by frame."""

    def _try(self) -> None:
        before = _stamps(self._built_from)
        try:
            self._next = self._build()
            paths = [*self._given, *self._next.amiga.source_files]
        except UnusableFileError as error:
            tell(str(error), "waiting for a change")
            files = [*(path for path in before if not path.is_dir()), *map(Path, _PLACE_OF_ERROR.findall(str(error)))]
            self._next, paths = None, [*files, *(path.parent for path in files)]  # where a missing file may turn up
        self._built_from = self._seen = {path: before.get(path) or _stamp(path) for path in paths}

    def first(self) -> "Playback":
        """Waits until there is a program without errors."""
        self._try()
        while not self.is_ready():
            time.sleep(_INTERVAL)
        playback = self.take()
        if self._keeps_writes and 0 in playback.amiga.given_disks:
            raise click.BadParameter("would restart whenever --keep-writes changes the disk", param_hint="--watch")
        return playback

    def has_changed(self, at_once: bool = False) -> bool:
        """Most calls only look at the clock. `at_once` looks now, and waits for any change to settle."""
        while at_once or time.monotonic() >= self._next_look:
            earlier, self._seen = self._seen, _stamps(self._built_from)
            self._next_look = time.monotonic() + _INTERVAL
            if self._seen in (earlier, self._built_from):
                return self._seen != self._built_from
            time.sleep(_INTERVAL * at_once)
        return False

    def is_ready(self, at_once: bool = False) -> bool:
        """Builds if something has changed. True means that `take` has a new machine."""
        if self.has_changed(at_once):
            self._try()
        return self._next is not None

    def take(self) -> "Playback":
        playback, self._next = self._next, None
        assert playback
        return playback

    def begin(self, amiga: "Amiga", old: "Amiga | None" = None) -> "Stop | None":
        """Let a new machine take over from an old one. Returns where a replay has brought it, if there was one."""
        earlier, stop = self._inputs, None
        inputs = self._inputs = []

        def note(given: object) -> None:
            while inputs and inputs[-1][0] > amiga.frame:  # the debugger has gone back
                inputs.pop()
            inputs.append((amiga.frame, given))

        if self._replays:
            amiga.devices.listeners.append(note)
        if old:
            stop = _replay(amiga, earlier, old.frame) if self._replays else None
            tell(f"restarted, and replayed {amiga.frame} frames" if stop else "restarted")
            tell(*amiga.breakpoints.adopt(old.breakpoints))
        return stop


def _replay(amiga: "Amiga", inputs: list[tuple[int, Any]], last_frame: int) -> "Stop | None":
    stop = None
    for frame, given in [*(entry for entry in inputs if entry[0] <= last_frame), (last_frame, None)]:
        if frame > amiga.frame and not amiga.ended:
            stop = amiga.run(frame - amiga.frame)
        if given:
            amiga.devices.apply(given)
    if amiga.loads_program and not (0 in amiga.given_disks or amiga.ended or amiga.names.table.segments):
        stop = amiga.run_to_entry()
    amiga.sound.clear()
    return stop


def rebuilder_for(
    machine: MachineOptions, file: str | None, build: "Callable[[], Playback]", watch: bool, replay: bool
) -> Rebuilder | None:
    if replay and not watch:
        raise click.BadParameter("needs --watch", param_hint="--replay")
    return Rebuilder(machine, file, build, replay) if watch else None
