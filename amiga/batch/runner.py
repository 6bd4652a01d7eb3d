"""A whole batch: which files have yet to run, and collecting their results."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import amiga
import m68k
from amiga.batch.finding import find
from amiga.batch.job import Job, Settings, content_digest, sha256
from amiga.batch.sheet import Results
from amiga.batch.store import Store
from amiga.batch.workers import run_locally, run_on_cluster
from amiga.errors import UnusableFileError
from amiga.host.files import PathLike
from amiga.host.paths import ROMS
from amiga.input_scripts import InputScript, Playback


def run_batch(
    files: Iterable[PathLike],
    out: PathLike,
    settings: Settings | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Results:
    """Run each file, and the programs in folders and archives, unless `out` has its result. Returns all, in order."""
    settings = settings or Settings()
    settings = replace(settings, machine=_absolute(settings.machine), script=_absolute(settings.script))
    shared = _shared_digest(settings)
    found = find(files, Path(out).resolve())
    digests = {path: digest for file, runs in found.items() if runs for digest in [sha256(file)] for path in runs}
    if not digests:
        raise UnusableFileError(f"there are no {'programs or disks' if found else 'files'} to run")
    jobs = [Job(path, _digest([shared, path, digest])[:20], settings, digest) for path, digest in digests.items()]
    store = Store(Path(out))
    waiting = [job for job in jobs if fresh or not _is_done(job, store)]
    store.begin(map(str, [*(job.file for job in waiting), *(found.keys() - digests.keys())]))
    with closing(run_on_cluster(waiting, scheduler) if scheduler else run_locally(waiting, workers)) as reports:
        for done, report in enumerate(reports, 1):
            store.add(report)
            progress(done / len(waiting))
    passed_over = sum(not runs for runs in found.values())
    store.finish(map(str, digests), passed_over)
    return Results((store.results[str(path)] for path in digests), passed_over)


def _is_done(job: Job, store: Store) -> bool:
    """A program may look for any file beside it, so its result serves only to resume a batch that was interrupted."""
    result = store.results.get(str(job.file))
    if not (result and result["key"] == job.key and store.has_picture(result)):
        return False
    if result.get("self_contained"):
        return True
    read = result.get("files_read")
    unchanged = isinstance(read, dict) and all(content_digest(Path(file)) == was for file, was in read.items())
    return unchanged and not store.was_finished


def _absolute(value: Any) -> Any:
    """A cluster's workers have other current folders."""
    if isinstance(value, dict):
        return {name: _absolute(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_absolute, value))
    return value.absolute() if isinstance(value, Path) else value


def _shared_digest(settings: Settings) -> str:
    """Of the emulator and the settings. A fault in these would spoil every run, so it is raised here."""
    playback = Playback(
        amiga.Amiga(**settings.machine), InputScript.read(settings.script) if settings.script else InputScript()
    )
    machine = settings.machine
    given = [settings.script, machine.get("rom"), machine.get("ext_rom"), *machine.get("disks", ())]
    code = [path for package in (amiga, m68k) for path in Path(package.__path__[0]).rglob("*.py")]
    files = [*filter(None, given), *playback.disks.files, *sorted(code), *sorted(ROMS.rglob("*"))]
    return _digest([settings, *(content_digest(Path(file)) for file in files)])


def _digest(parts: list[Any]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
