"""`amiga run`: run a disk or a program headless."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.options import FILE_HELP, MachineOptions, script_option, with_file, with_machine_options
from amiga.cli.parameters import flag, number_option, path_option
from amiga.cli.progress import progress_bar
from amiga.cli.standard_input import StandardInput
from amiga.cli.status import exit_status
from amiga.cli.terminal import Relay, Sink, echo, tell_outcome
from amiga.cli.tracing import (
    MISTAKES,
    allow_option,
    coverage_option,
    load_symbols,
    measuring,
    observing,
    own_option,
    profile_option,
    symbols_option,
)
from amiga.errors import UnusableFileError
from amiga.host.outputs import STANDARD_OUTPUT, Output

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from amiga import Amiga, Stop
    from amiga.input_scripts import Playback

_BURST = 50


def _run(
    playback: "Playback", frames: int | None, burst: "Callable[[], int]", after_burst: "Sequence[Callable[[], None]]"
) -> "Stop":
    from amiga import FRAME_LIMIT

    first = playback.amiga.frame
    if frames is None and playback.end is not None:
        frames = playback.end - first
    with progress_bar("Running") as report:
        for stop in playback.bursts(frames, burst):
            for job in after_burst:
                job()
            report((stop.frame - first) / (frames or FRAME_LIMIT))
    return replace(stop, message=f"{stop.message}; give --frames") if stop.reason == "limit" else stop


def _no_disk(path: Path) -> UnusableFileError:
    return UnusableFileError(f"{path}: cannot be written, since there is no disk in DF0:")


def _save_disk(amiga: "Amiga", path: Path) -> None:
    if not amiga.drives[0].disk:
        raise _no_disk(path)
    amiga.save_disk(path)


def _check_names(screenshot: Path | None, save_disk: Path | None) -> None:
    if screenshot:
        from amiga.media.pictures import check_picture_name

        check_picture_name(screenshot)
    if save_disk and save_disk.suffix.lower() not in (".adf", ".adz"):
        raise UnusableFileError(f"{save_disk}: a disk can be saved only as .adf or .adz")


def _bytes_to(files: ExitStack, path: Path | None, earlier: bytes, may_print: bool) -> list[Sink]:
    """A sink for a file, which begins with what a saved state has brought, or for the standard output."""
    if not path or (path == STANDARD_OUTPUT and not may_print):
        return []
    if path == STANDARD_OUTPUT and sys.stdout.isatty():
        return [echo]
    output = files.enter_context(Output(path))
    if path != STANDARD_OUTPUT:
        output.write(earlier)
    return [lambda text: output.write(text.encode("latin-1"))]


@click.command(epilog=FILE_HELP)
@with_file
@number_option("--frames", least=0, help="Stop after this many frames.")
@script_option
@path_option("--screenshot", help="Save the last frame.")
@path_option("--wav", help="Save the sound.")
@path_option("--video", help="Save a film: a .gif, or an .mp4 with sound.")
@path_option("--output", help="Save the bytes that the program prints; - prints them as they are, not as text.")
@path_option("--serial", help="Save what the serial port sends; - prints it.")
@path_option("--save-state", help="Save the machine at the end.")
@path_option("--save-disk", help="Save the disk in DF0 at the end, as .adf or .adz.")
@path_option("--trace", help="Stream a trace: JSON Lines to a .jsonl, VCD to a .vcd, else text; - prints it.")
@click.option("--trace-only", metavar="KINDS", help="Trace only some of cpu,copper,blits,writes,bus.")
@profile_option
@coverage_option
@flag("--check", help=f"Report corrupted memory and other mistakes, and exit {MISTAKES} if there are any.")
@own_option
@allow_option
@flag("--json", "as_json", help="Print the outcome as one JSON object.")
@symbols_option
@with_machine_options
def run(
    machine: MachineOptions,
    file: str | None,
    args: tuple[str, ...],
    frames: int | None,
    script_file: Path | None,
    screenshot: Path | None,
    wav: Path | None,
    video: Path | None,
    output: Path | None,
    serial: Path | None,
    save_state: Path | None,
    save_disk: Path | None,
    trace: Path | None,
    trace_only: str | None,
    profile: Path | None,
    coverage: Path | None,
    check: bool,
    own: tuple[str, ...],
    allow: tuple[str, ...],
    as_json: bool,
    symbols: tuple[str, ...],
) -> None:
    """Run a disk or a program headless. Its output goes to stdout, and its return code is the exit status."""
    from amiga.capture import Capture
    from amiga.media.state_header import is_state
    from amiga.results.verdict import Judge
    from amiga.saves.guard import Precious

    _check_names(screenshot, save_disk)
    playback = machine.playback(file, args, script_file)
    amiga, disks = playback.amiga, playback.disks
    load_symbols(amiga, symbols)
    guard = machine.guard(amiga, None if file and is_state(file) else file, [script_file, *disks.files])
    for captured in filter(None, (screenshot, wav, video, output, serial, trace, profile, coverage)):
        guard.claim(captured)
    for path, kind in (save_state, Precious.STATE), (save_disk, Precious.DISK):
        if path:
            guard.claim(path, [kind])
    if save_disk and not disks.disks:
        raise _no_disk(save_disk)

    judge = Judge(amiga)
    with ExitStack() as stack:
        report = None
        console: list[Sink] = [] if as_json or output == STANDARD_OUTPUT else [echo]
        cable: list[Sink] = []
        if as_json:
            from amiga.cli.json_outcome import JsonOutcome

            report = stack.enter_context(JsonOutcome(amiga))
            console, cable = [report.add_output], [report.add_serial]

        # All files are written even after Ctrl-C, or when one of them cannot be.
        with machine.keeping(amiga, file, disks) as keeper, guard.watching(amiga), ExitStack() as files:
            capture = Capture(amiga, wav, video)
            mistakes = files.enter_context(observing(amiga, trace, trace_only, check, own, allow))
            files.enter_context(measuring(amiga, profile, coverage))
            files.enter_context(capture)
            console += _bytes_to(files, output, amiga.output.encode("latin-1"), not as_json)
            cable += _bytes_to(files, serial, amiga.serial.output, not as_json)
            savers: list[Callable[[Path], None]] = [amiga.save_screenshot, amiga.save_state, partial(_save_disk, amiga)]
            for path, save in zip((screenshot, save_state, save_disk), savers, strict=True):
                if path:
                    files.callback(save, path)
            relay = files.enter_context(Relay(amiga, console, cable))
            typed = StandardInput(keeper, is_scripted=bool(script_file))
            jobs = [keeper.poll, judge.look, capture.add, relay.flush, typed.serve]
            stop = _run(playback, frames, lambda: 1 if video or typed.is_flowing else _BURST, jobs)

        name = str(file or machine.rom)
        status = exit_status(amiga, stop) or (MISTAKES if mistakes else 0)
        if report:
            report.print(stop, status, judge.verdict(stop))
        elif frames == 0:  # as to convert a disk
            tell_outcome(amiga, stop, name)
        else:
            tell_outcome(amiga, stop, name, judge.verdict(stop))
    sys.exit(status)
