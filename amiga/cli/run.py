"""`amiga run`: run a disk or a program headless."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.options import FILE_HELP, MachineOptions, read_script, script_option, with_file, with_machine_options
from amiga.cli.parameters import flag, number_option, path_option
from amiga.cli.progress import progress_bar
from amiga.cli.status import exit_status
from amiga.cli.terminal import Console, echo, ending_as_by_ctrl_c, tell_outcome
from amiga.cli.tracing import MISTAKES, observing
from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga import Amiga, Stop
    from amiga.input_scripts import Playback

_BURST = 50
_STANDARD_OUTPUT = Path("-")


def _run(playback: "Playback", frames: int | None, burst: int, after_burst: Callable[[], None]) -> "Stop":
    from amiga.machine import FRAME_LIMIT

    amiga, first = playback.amiga, playback.amiga.frame
    wanted = playback.end if frames is None else first + frames
    last = first + FRAME_LIMIT if wanted is None else wanted
    with progress_bar("Running") as report:
        while True:
            stop = playback.run(min(burst, last - amiga.frame))
            after_burst()
            if stop.reason != "frames" or amiga.frame >= last:
                break
            report((amiga.frame - first) / (last - first))
    if wanted is None and stop.reason == "frames":
        return replace(stop, reason="limit", message=f"still running after {FRAME_LIMIT} frames; give --frames")
    return stop


def _no_disk(path: Path) -> UnusableFileError:
    return UnusableFileError(f"{path}: cannot be written, since there is no disk in DF0:")


def _save_disk(amiga: "Amiga", path: Path) -> None:
    if not amiga.drives[0].disk:
        raise _no_disk(path)
    amiga.save_disk(path)


def _echo_serial(amiga: "Amiga") -> None:
    if sys.stdout.isatty():
        echo(amiga.serial.read().decode("latin-1"))
    else:
        sys.stdout.buffer.write(amiga.serial.read())
        sys.stdout.flush()


@click.command(epilog=FILE_HELP)
@with_file
@number_option("--frames", least=0, help="Stop after this many frames.")
@script_option
@path_option("--screenshot", help="Save the last frame.")
@path_option("--wav", help="Save the sound.")
@path_option("--video", help="Save a film: a .gif, or an .mp4 with sound.")
@path_option("--serial", help="Save what the serial port sends; - prints it.")
@path_option("--save-state", help="Save the machine at the end.")
@path_option("--save-disk", help="Save the disk in DF0 at the end, as .adf or .adz.")
@path_option("--trace", help="Stream a trace: JSON Lines to a .jsonl, VCD to a .vcd, else text; - prints it.")
@click.option("--trace-only", metavar="KINDS", help="Trace only some of cpu,copper,blits,writes,bus.")
@flag("--check", help=f"Report classic mistakes, and exit {MISTAKES} if there are any.")
@flag("--json", "as_json", help="Print the outcome as one JSON object.")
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
    serial: Path | None,
    save_state: Path | None,
    save_disk: Path | None,
    trace: Path | None,
    trace_only: str | None,
    check: bool,
    as_json: bool,
) -> None:
    """Run a disk or a program headless. Its output goes to stdout, and its return code is the exit status."""
    from amiga.capture import Capture
    from amiga.host.outputs import write_file
    from amiga.input_scripts import Playback
    from amiga.media.state_header import is_state
    from amiga.results.outcome import outcome

    prints_serial = serial == _STANDARD_OUTPUT
    serial = None if prints_serial else serial
    goes_on = file and is_state(file) and save_state == Path(file)
    outputs = [screenshot, wav, video, serial, save_state, save_disk, None if trace == _STANDARD_OUTPUT else trace]
    machine.check_outputs(outputs, [None if goes_on else file, script_file])
    if screenshot:
        from amiga.media.pictures import check_picture_name

        check_picture_name(screenshot)
    if save_disk and save_disk.suffix.lower() not in (".adf", ".adz"):
        raise UnusableFileError(f"{save_disk}: a disk can be saved only as .adf or .adz")
    script, amiga = read_script(script_file), machine.start(file, args)

    # All files are written even after Ctrl-C, or when one of them cannot be.
    with ending_as_by_ctrl_c(), ExitStack() as files:
        playback = Playback(amiga, script, files.enter_context(machine.disks(amiga, file)))
        machine.check_outputs(outputs, [*amiga.source_files, *playback.disks.files])
        capture, console = Capture(amiga, wav, video), Console(amiga)
        if save_disk and not (amiga.drives[0].disk or playback.disks.files):
            raise _no_disk(save_disk)
        mistakes = files.enter_context(observing(amiga, trace, trace_only, check))
        files.enter_context(capture)
        savers: list[tuple[Path | None, Callable[[Path], None]]] = [
            (screenshot, amiga.save_screenshot),
            (serial, lambda path: write_file(path, amiga.serial.output)),
            (save_state, amiga.save_state),
            (save_disk, lambda path: _save_disk(amiga, path)),
        ]
        for path, save in savers:
            if path:
                files.callback(save, path)

        def after_burst() -> None:
            capture.add()
            if not as_json:
                console.echo(amiga)
                if prints_serial:
                    _echo_serial(amiga)

        stop = _run(playback, frames, 1 if video else _BURST, after_burst)

    status = exit_status(amiga, stop) or (MISTAKES if mistakes else 0)
    if as_json:
        print(json.dumps({"status": status} | outcome(amiga, stop), indent=2), flush=True)
    else:
        tell_outcome(amiga, stop, str(file or machine.rom))
    sys.exit(status)
