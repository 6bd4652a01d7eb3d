"""`amiga conformance`: the chipset suite."""

import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.parameters import flag, path_option
from amiga.cli.progress import progress_bar
from amiga.host.files import naming, printable
from amiga.host.outputs import write_file
from amiga.saves.guard import OutputGuard, Precious

if TYPE_CHECKING:
    from amiga.conformance.report import Outcome

_FAILED, _NOTHING_SELECTED = 1, 2


def _run_probes(selection: str, pictures: Path | None, guard: OutputGuard) -> "list[Outcome]":
    from amiga import Amiga
    from amiga.conformance.report import difference_picture, probe_outcome
    from amiga.conformance.runner import Runner
    from amiga.conformance.suite import bundled_suite
    from amiga.media.pictures import save_image

    suite, outcomes = bundled_suite(), []
    runner, probes = Runner(suite, Amiga), [probe for probe in suite.probes if probe.matches(selection)]
    with progress_bar("Probing") as report:
        for probe in probes:
            result = runner.run(probe)
            outcomes.append(outcome := probe_outcome(result))
            if pictures and result.screen is not None:
                with naming(pictures):
                    pictures.mkdir(parents=True, exist_ok=True)
                outcome.facts["picture"] = str(path := pictures / f"{probe.name}.png")
                save_image(difference_picture(probe.pixels, result.screen), guard.claim(path))
            report(len(outcomes) / len(probes))
    return outcomes


def _run_vectors(selection: str, folder: Path) -> "list[Outcome]":
    from amiga.conformance.cpu_vectors import run_file, vector_files
    from amiga.conformance.report import vector_outcome

    files, outcomes = [path for path in vector_files(folder) if selection.lower() in path.name.lower()], []
    with progress_bar("Running vectors") as report:
        for path in files:
            outcomes.append(vector_outcome(run_file(path)))
            report(len(outcomes) / len(files))
    return outcomes


def _print(outcomes: "Sequence[Outcome]", verbose: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from amiga.conformance.report import explanation, passes

    console = Console(markup=False, highlight=False, emoji=False)
    for outcome in outcomes:
        if outcome.problems:
            console.print(printable(f"FAIL {outcome.name}"), style="red")
            console.print(*(printable(f"     {line}") for line in explanation(outcome)), sep="\n", soft_wrap=True)
        elif verbose:
            console.print(printable(f"ok   {outcome.name} ({explanation(outcome)[0]})"), soft_wrap=True)
    table = Table("Chip", "Part", Column("Passed", justify="right"), Column("Of", justify="right"), box=box.SIMPLE)
    for (chip, part), group in groupby(outcomes, lambda outcome: (outcome.chip, outcome.part)):
        rows = list(group)
        cells = printable(chip), printable(part), str(passes(rows)), str(len(rows))
        table.add_row(*cells, style="red" if passes(rows) < len(rows) else None)
    console.print(table)
    cases = sum(outcome.facts.get("cases", 0) for outcome in outcomes)
    console.print(f"{passes(outcomes)} of {len(outcomes)} passed" + (f", with {cases:,} cases" if cases else ""))


@click.command()
@click.option(
    "-k",
    "selection",
    metavar="TEXT",
    default="",
    show_default=False,
    help="Only probes whose chip, part or name holds this text.",
)
@flag("--verbose", "-v", help="List every probe, with its evidence.")
@path_option("--json", "json_file", help="Write the results as JSON.")
@path_option("--junit", help="Write the results as JUnit XML.")
@path_option("--pictures", metavar="DIR", help="Save a difference picture for each wrong screen.")
@path_option("--export", metavar="ADF", help="Run nothing; write the suite as a disk for any Amiga.")
@path_option("--cpu-vectors", metavar="DIR", help="Run the SingleStepTests 68000 files there instead.")
def conformance(
    selection: str,
    verbose: bool,
    json_file: Path | None,
    junit: Path | None,
    pictures: Path | None,
    export: Path | None,
    cpu_vectors: Path | None,
) -> None:
    """Check the emulator against known hardware behaviour."""
    from amiga.conformance.report import as_json, as_junit, passes
    from amiga.conformance.suite import bundled_suite

    guard = OutputGuard(cpu_vectors.glob("*.json*") if cpu_vectors else ())
    if export:
        if selection or json_file or junit or pictures or cpu_vectors:
            raise click.BadParameter("--export writes the whole suite and runs nothing, so it takes no other option")
        write_file(guard.check(export, [Precious.DISK]), bundled_suite().disk())
        return
    if json_file and junit and json_file.resolve() == junit.resolve():
        raise click.BadParameter("--json and --junit name the same file")
    for report in filter(None, (json_file, junit)):
        guard.claim(report)
    outcomes = _run_vectors(selection, cpu_vectors) if cpu_vectors else _run_probes(selection, pictures, guard)
    if not outcomes:
        click.echo(f"nothing matches {selection!r}", err=True)
        sys.exit(_NOTHING_SELECTED)
    _print(outcomes, verbose)
    for path, render in ((json_file, as_json), (junit, as_junit)):
        if path:
            write_file(path, render(outcomes).encode())
    if passes(outcomes) < len(outcomes):
        sys.exit(_FAILED)
