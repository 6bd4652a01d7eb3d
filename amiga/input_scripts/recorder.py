"""Writing down a machine's input as a script."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from amiga.devices import Input
from amiga.host.files import PathLike, printable
from amiga.host.outputs import check_writable, write_file
from amiga.input_scripts.language import DEVICES
from amiga.saves.disk_box import DiskBox

if TYPE_CHECKING:
    from amiga import Amiga

_NAMES = {device: name for name, device in reversed(DEVICES.items())}


class Recorder:
    """A script times input by frames, so a replay is exact for input that was given between frames.

    Disks must go in through `disks`, which knows their files.
    """

    def __init__(self, amiga: "Amiga", path: PathLike, disks: DiskBox, comment: str = "") -> None:
        check_writable(path)
        self._amiga, self._path, self._disks, self._start = amiga, Path(path), disks, amiga.frame
        self._lines = [f"# {printable(comment)}"] if comment else []
        amiga.devices.listeners.append(self._note)

    def save(self) -> None:
        """Write the script, which ends at the present frame."""
        write_file(self._path, "\n".join([*self._lines, self._timed("end"), ""]).encode(errors="replace"))

    def _timed(self, text: str) -> str:
        return f"{self._amiga.frame - self._start:<6} {text}"

    def _note(self, given: Input) -> None:
        words = [_NAMES[given.device, given.unit], given.action]
        match given.action:
            case "write_track":  # the guest's doing
                return
            case "type":
                words = ["type", _quoted(given.arguments[0].encode())]
            case "send":
                words.append(_quoted(given.arguments[0]))
            case "insert":
                name = os.path.relpath(self._disks.in_drives[given.unit], self._path.parent.resolve())
                words.append(f'"{Path(name).as_posix()}"')
            case _:
                words += map(str, given.arguments)
        self._lines.append(self._timed(" ".join(words)))


def _quoted(data: bytes) -> str:
    plain = (chr(byte) if 0x20 <= byte < 0x7F and byte not in b'"\\' else f"\\x{byte:02x}" for byte in data)
    return f'"{"".join(plain)}"'
