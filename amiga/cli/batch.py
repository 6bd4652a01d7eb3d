"""`amiga batch`: run many files."""

from pathlib import Path
from typing import Annotated

import typer

from amiga.cli.options import MachineOptions, ScriptFile, with_machine_options
from amiga.cli.progress import progress_bar
from amiga.cli.terminal import tell


@with_machine_options
def batch(
    machine: MachineOptions,
    files: Annotated[list[Path], typer.Argument(help="Disks and programs, or folders to search for them.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for the results.")] = Path("amiga-batch"),
    frames: Annotated[int, typer.Option(min=0, help="How long each file runs.")] = 1000,
    script_file: ScriptFile = None,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Processes.  [default: one a core]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Run files again that have a result.")] = False,
) -> None:
    """Run many files on all cores. Writes results.jsonl and a contact sheet, and resumes if it was interrupted."""
    from amiga.batch import Settings, run_batch
    from amiga.batch.sheet import summary

    if machine.keep_writes:
        raise typer.BadParameter("a batch never changes your files", param_hint="--keep-writes")
    machine.prepare()
    settings = Settings(frames, machine.keywords(), script_file)
    with progress_bar("Running") as report:
        results = run_batch(files, out, settings, workers=jobs, scheduler=scheduler, fresh=fresh, progress=report)
    tell(f"{summary(results)}; see {out / 'index.html'}")
