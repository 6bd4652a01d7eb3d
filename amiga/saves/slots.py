"""The data folder. Each disk or folder that a guest has changed has a slot there: a folder with an `index.json`."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import platformdirs

from amiga.errors import UnusableFileError
from amiga.host.files import naming
from amiga.host.names import host_name
from amiga.host.outputs import write_file
from amiga.saves.kept_file import alone, digest

_INDEX = "index.json"
_LONGEST_NAME = 100


def saves_folder() -> Path:
    home = os.environ.get("XDG_DATA_HOME")
    return (Path(home, "amiga-ocs") if home else platformdirs.user_data_path("amiga-ocs", appauthor=False)) / "saves"


def flat_name(path: str) -> str:
    """A name that every host allows, and a different one for each path."""
    name = "%2F".join(map(host_name, path.split("/")))
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}-{digest(name.encode())}"


@dataclass
class Index:
    origin: str
    """The path of the user's disk or folder, or "" for a disk that has none."""
    content: str
    """A checksum of the disk or the program, by which it is known again after a move."""
    entries: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    """By the guest's path: "file", "folder" or "deleted", and the digest of the user's file that this hides."""


class Slot:
    """It is on the host only once something has been kept in it."""

    def __init__(self, folder: Path, origin: str, content: str) -> None:
        self.folder, self.origin, self.content = folder, origin, content

    @classmethod
    def named(cls, root: Path, title: str, origin: str, content: str, identity: str) -> "Slot":
        return cls(root / f"{flat_name(title)}-{digest(os.fsencode(identity))[:8]}", origin, content)

    def read(self) -> Index:
        return _read_index(self.folder) or Index(self.origin, self.content)

    def make(self) -> None:
        with self.changing():
            pass

    @contextmanager
    def changing(self) -> Iterator[Index]:
        """The index as it is now, which is written back. No other run changes it meanwhile."""
        with alone():
            index = self.read()
            index.origin, index.content = self.origin, self.content
            yield index
            with naming(self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
            write_file(self.folder / _INDEX, json.dumps(asdict(index), indent=1).encode())


def all_slots(root: Path) -> Iterator[Slot]:
    """The newest first, without those that were set aside or are damaged."""
    with naming(root):
        paths = sorted(root.glob(f"*-{'[0-9a-f]' * 8}/{_INDEX}"), key=lambda path: -path.stat().st_mtime)
    for path in paths:
        with suppress(UnusableFileError):
            if index := _read_index(path.parent):
                yield Slot(path.parent, index.origin, index.content)


def _read_index(folder: Path) -> Index | None:
    path = folder / _INDEX
    with naming(path):
        try:
            index = Index(**json.loads(path.read_bytes()))
            index.entries = {path: (kind, hidden) for path, (kind, hidden) in index.entries.items()}
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError, AttributeError):
            raise UnusableFileError("is damaged: mend it, or start afresh with --fresh") from None
    return index
