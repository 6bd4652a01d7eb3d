"""Saved states and clones: a whole computer at one moment, even inside an instruction."""

import warnings
from pathlib import Path

from amiga.computer import Computer, Snapshot
from amiga.media.hostfile import PathLike, naming, printable, write_atomically
from amiga.states import container, document
from amiga.system.host import System

__all__ = ["clone", "host_folders", "load", "save"]


def save(computer: Computer, path: PathLike) -> None:
    with naming(path):
        write_atomically(Path(path), container.pack(document.describe(computer)))


def load(path: PathLike, keep_writes: bool = False) -> Computer:
    """Only the caller's `keep_writes`, and nothing in the file, lets the guest change the host's folders."""
    with naming(path), Path(path).open("rb") as file:
        computer = document.rebuild(container.unpack(file), keep_writes)
    for folder in host_folders(computer):
        if not folder.is_dir():
            message = f"{path}: the folder {folder} is gone, so the guest finds only the files that it wrote there"
            warnings.warn(printable(message), stacklevel=3)
    return computer


def clone(computer: Computer) -> Computer:
    """A computer that goes on separately. What its guest writes never reaches the host's folders."""
    twin = Computer(computer.hardware.configuration, computer.rom, computer.ext_rom, computer.system and System())
    memory = computer.hardware.arena[: computer.state.map.rom.offset]  # a snapshot of its own would copy it twice
    twin.restore(Snapshot(memory, computer.devices.snapshot(), computer.system_state, computer.halt))
    return twin


def host_folders(computer: Computer) -> list[Path]:
    """The folders in which the guest can read."""
    volumes = computer.system_state["mounts"]["volumes"].values() if computer.system_state else ()
    return [Path(folder) for volume in volumes for folder in volume["folders"]]
