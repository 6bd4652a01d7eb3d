"""Saved states and clones: a whole emulation at one moment, even inside an instruction."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse
from pathlib import Path
from typing import Any

from amiga.emulation import Emulation
from amiga.host.files import PathLike, naming, printable
from amiga.host.outputs import write_file
from amiga.states import folders
from amiga.system.files.mounts import Mounts
from amiga.system.host import DosHost

__all__ = ["clone", "describe", "host_folders", "load", "save"]


def save(emulation: Emulation, path: PathLike) -> None:
    from amiga.states import container, document

    with naming(path):
        values = document.describe(emulation)
        values["relative_folders"] = folders.relative_paths(_mounts(emulation), _home(path))
        content = container.pack(values)
    write_file(path, content)


def load(
    path: PathLike, keep_writes: bool = False, include: Sequence[Path] = (), assign: Mapping[str, Path] | None = None
) -> Emulation:
    """Nothing in the file lets the guest change the host's folders, or see one outside the state's own folder."""
    from amiga.states import container, document

    with naming(path), Path(path).open("rb") as file:
        values = container.unpack(file)
        emulation, relative = document.rebuild(values, keep_writes), document.relative_folders(values)
    folders.grant(_mounts(emulation), relative, _home(path), include, assign or {})
    if emulation.dos_host:
        with naming(path):
            emulation.dos_host.settle(emulation, Path(path).stat().st_mtime_ns)
    for message in _shortcomings(_mounts(emulation)):
        warnings.warn(printable(f"{path}: {message}"), stacklevel=3)
    return emulation


def describe(path: PathLike) -> dict[str, Any]:
    """What a state holds, as values for JSON. No machine is made."""
    from amiga.states import container, document

    with naming(path), Path(path).open("rb") as file:
        values = container.unpack(file)
        (facts, mounts), relative = document.summarise(values), document.relative_folders(values)
    folders.grant(mounts, relative, _home(path), (), {})
    facts["folders"] = [
        {"volume": mount.name, "path": folder, "granted": folder in mount.granted}
        for mount in mounts.volumes.values()
        for folder in mount.folders
    ]
    return facts


def clone(emulation: Emulation) -> Emulation:
    """An emulation that goes on separately. What its guest writes never reaches the host's folders."""
    twin = emulation.blank(emulation.dos_host and DosHost())
    twin.restore(emulation.snapshot())
    return twin


def host_folders(emulation: Emulation) -> list[Path]:
    """The folders in which the guest can read."""
    return [Path(folder) for mount in _mounts(emulation).volumes.values() for folder in mount.granted]


def _shortcomings(mounts: Mounts) -> Iterator[str]:
    for mount in mounts.volumes.values():
        for folder in filterfalse(folders.is_bundled, mount.withheld):
            yield (
                f"the folder {folder} is gone or outside the state's own, so the guest finds only the files that it "
                "wrote there: name it with --include to let the guest in"
            )
        if mount.is_overfull:
            yield f"the files written to {mount.name}: do not fit on that disk, so they are in this state alone"


def _mounts(emulation: Emulation) -> Mounts:
    return emulation.dos_host.mounts if emulation.dos_host else Mounts()


def _home(path: PathLike) -> Path:
    return Path(os.path.realpath(path)).parent
