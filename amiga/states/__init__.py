"""Saved states and clones: a whole emulation at one moment, even inside an instruction."""

import warnings
from pathlib import Path

from amiga.emulation import Emulation
from amiga.host.files import PathLike, naming, printable
from amiga.host.outputs import write_file
from amiga.states import container, document
from amiga.system.host import DosHost

__all__ = ["clone", "host_folders", "load", "save"]


def save(emulation: Emulation, path: PathLike) -> None:
    with naming(path):
        content = container.pack(document.describe(emulation))
    write_file(path, content)


def load(path: PathLike, keep_writes: bool = False) -> Emulation:
    """Only the caller's `keep_writes`, and nothing in the file, lets the guest change the host's folders."""
    with naming(path), Path(path).open("rb") as file:
        emulation = document.rebuild(container.unpack(file), keep_writes)
    for folder in host_folders(emulation):
        if not folder.is_dir():
            message = f"{path}: the folder {folder} is gone, so the guest finds only the files that it wrote there"
            warnings.warn(printable(message), stacklevel=3)
    return emulation


def clone(emulation: Emulation) -> Emulation:
    """An emulation that goes on separately. What its guest writes never reaches the host's folders."""
    twin = Emulation(emulation.arena.configuration, emulation.rom, emulation.ext_rom, emulation.dos_host and DosHost())
    twin.restore(emulation.snapshot())
    return twin


def host_folders(emulation: Emulation) -> list[Path]:
    """The folders in which the guest can read."""
    volumes = emulation.dos_host.to_state()["mounts"]["volumes"].values() if emulation.dos_host else ()
    return [Path(folder) for volume in volumes for folder in volume["folders"]]
