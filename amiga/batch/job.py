"""One file's run: what a worker is sent, and what it sends back."""

import hashlib
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from amiga.errors import UnusableFileError
from amiga.host.files import SIZE_LIMIT

Result = dict[str, Any]
"""A line of results.jsonl."""


@dataclass(frozen=True)
class Settings:
    """What all runs of a batch share."""

    frames: int = 1000
    machine: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments of `Amiga`."""
    script: Path | None = None


class Job(NamedTuple):
    file: Path
    key: str
    """A digest of what the result depends on."""
    settings: Settings


class Report(NamedTuple):
    job: Job
    result: Result
    picture: bytes = b""
    """The last frame, as a PNG."""


def content_digest(path: Path) -> str:
    """Of the file, or of the archive that it is in. One that cannot be read is reported by its run."""
    with suppress(OSError, StopIteration), next(filter(Path.is_file, (path, *path.parents))).open("rb") as file:
        return hashlib.sha256(file.read(SIZE_LIMIT + 1)).hexdigest()[:16]
    return ""


def failure(job: Job, message: str, reason: str = "failed") -> Report:
    return Report(job, {"reason": reason, "message": message})


def perform(job: Job) -> Report:
    try:
        return _perform(job)
    except UnusableFileError as error:
        return failure(job, str(error), "unusable")
    except Exception as error:
        return failure(job, f"{type(error).__name__}: {error}")


def _perform(job: Job) -> Report:
    from amiga import Amiga
    from amiga.input_scripts import InputScript, Playback
    from amiga.media.pictures import screen_image
    from amiga.results.outcome import outcome
    from amiga.saves.disk_box import DiskBox

    settings = job.settings
    if job.file.exists() and not job.file.is_file():
        raise UnusableFileError(f"{job.file}: is not a plain file")  # a pipe would never answer
    amiga = Amiga(job.file, **{**settings.machine, "keep_writes": False})
    disks = DiskBox(amiga, [job.file, *settings.machine.get("disks", ())])
    self_contained = 0 in amiga.given_disks and not amiga.host_folders
    script = InputScript.read(settings.script) if settings.script else InputScript()
    stop = Playback(amiga, script, disks).run(settings.frames)
    picture = io.BytesIO()
    screen_image(amiga.screen).save(picture, "PNG", compress_level=3)
    more = {
        "screen_sha256": hashlib.sha256(amiga.screen.data).hexdigest(),
        "self_contained": self_contained,
        "files_read": {str(file): content_digest(file) for file in sorted({*amiga.source_files, *amiga.files_read})},
    }
    return Report(job, outcome(amiga, stop) | more, picture.getvalue())
