"""`amiga run`: run a disk or a program headless."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amiga.cli.options import File, GuestArguments, MachineOptions, with_machine_options
from amiga.cli.progress import progress_bar
from amiga.cli.status import CRASHED, TIMED_OUT, UNUSABLE

if TYPE_CHECKING:
    from amiga import Amiga, Stop

_BURST = 50
_STATUSES = {"frames": 0, "limit": TIMED_OUT, "no-disk": UNUSABLE, "unusable": UNUSABLE}


def _run(amiga: "Amiga", frames: int, echo: bool) -> "Stop":
    printed = 0
    with progress_bar("Running") as report:
        while True:
            stop = amiga.run(min(_BURST, frames - amiga.frame))
            if echo:
                print(amiga.output[printed:], end="", flush=True)
                printed = len(amiga.output)
            if stop.reason != "frames" or amiga.frame >= frames:
                return stop
            report(amiga.frame / frames)


def _status(amiga: "Amiga", stop: "Stop") -> int:
    if stop.reason == "exit":
        code = amiga.exit_code or 0
        return code if 0 <= code <= 255 else 255  # the host keeps only eight bits, which might be zero
    return _STATUSES.get(stop.reason, CRASHED)


@with_machine_options
def run(
    machine: MachineOptions,
    file: File = None,
    args: GuestArguments = None,
    frames: Annotated[int | None, typer.Option(min=0, help="Stop after this many frames.")] = None,
    screenshot: Annotated[Path | None, typer.Option(help="Save the last frame.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the outcome as one JSON object.")] = False,
) -> None:
    """Run a disk or a program headless. Its output goes to stdout, and its return code is the exit status."""
    from dataclasses import replace

    from amiga.machine import FRAME_LIMIT

    amiga = machine.start(file, args)
    stop = _run(amiga, FRAME_LIMIT if frames is None else frames, echo=not as_json)
    if frames is None and stop.reason == "frames":
        stop = replace(stop, reason="limit", message=f"still running after {FRAME_LIMIT} frames; give --frames")
    if screenshot:
        amiga.save_screenshot(screenshot)
    status = _status(amiga, stop)
    if as_json:
        leaks = [asdict(leak) for leak in amiga.leaks]
        outcome = {"status": status, "exit_code": amiga.exit_code, "output": amiga.output, "leaks": leaks}
        print(json.dumps(asdict(stop) | outcome, indent=2))
    else:
        notes = [f"left allocated: {leak}" for leak in amiga.leaks]
        if stop.reason not in ("frames", "exit"):
            notes += [f"{file or machine.rom}: {stop.message}", stop.details]
        print(*(f"{note}\n" for note in notes if note), sep="", end="", file=sys.stderr)
    raise typer.Exit(status)
