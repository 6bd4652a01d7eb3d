"""`amiga batch`: run many files."""

from pathlib import Path

import click

from amiga.cli.options import MachineOptions, script_option, with_machine_options
from amiga.cli.parameters import PATH, flag, number_option, path_option
from amiga.cli.progress import progress_bar
from amiga.cli.signals import ending_in_order
from amiga.host.messages import tell


@click.command()
@click.argument("files", type=PATH, nargs=-1, required=True)
@path_option("--out", "-o", metavar="DIR", default="amiga-batch", help="The folder for the results.")
@number_option("--frames", least=0, default=1000, help="How long each file runs.")
@script_option
@number_option("--jobs", "-j", least=1, help="Processes.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@flag("--fresh", help="Run files again that have a result.")
@flag("--no-retry", help="Do not try a failed run again with other memory.")
@with_machine_options
def batch(
    machine: MachineOptions,
    files: tuple[Path, ...],
    out: Path,
    frames: int,
    script_file: Path | None,
    jobs: int | None,
    scheduler: str | None,
    fresh: bool,
    no_retry: bool,
) -> None:
    """Run many files on all cores.

    FILES are disks and programs, or folders to search for them. It writes results.jsonl and a contact sheet, and
    resumes if it was interrupted.
    """
    from amiga.batch import Settings, run_batch, summary

    if machine.keep_writes:
        raise click.BadParameter("a batch never changes your files", param_hint="--keep-writes")
    machine.prepare()
    settings = Settings(frames, machine.keywords(), script_file, retry=not no_retry)
    with ending_in_order(), progress_bar("Running") as report:
        results = run_batch(files, out, settings, workers=jobs, scheduler=scheduler, fresh=fresh, progress=report)
    tell(f"{summary(results)}; see {out / 'index.html'}")
