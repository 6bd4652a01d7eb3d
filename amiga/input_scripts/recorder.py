"""Writing down a machine's input as a script."""

from pathlib import Path
from typing import TYPE_CHECKING

from amiga.devices import Input
from amiga.host.files import PathLike, naming, printable
from amiga.host.outputs import check_writable, write_file
from amiga.input_scripts.language import DEVICES, SAVES
from amiga.saves.disk_box import DiskBox
from amiga.saves.head_start import HeadStart, name_from

if TYPE_CHECKING:
    from amiga import Amiga

_NAMES = {device: name for name, device in reversed(DEVICES.items())}
_SAVES_WIDTH = 112


class Recorder:
    """A script times input by frames, so a replay is exact for input that was given between frames.

    Disks must go in through `disks`, which knows their files. The script carries the machine's `head_start`.
    """

    def __init__(
        self, amiga: "Amiga", path: PathLike, disks: DiskBox, comment: str = "", head_start: HeadStart | None = None
    ) -> None:
        check_writable(path)
        self._amiga, self._path, self._disks, self._start = amiga, Path(path), disks, amiga.frame
        self._lines = [f"# {printable(comment)}"] if comment else []
        with naming(path):
            text = head_start.to_text(self._path.parent) if head_start else ""
        self._saves = [f"{SAVES} {text[at : at + _SAVES_WIDTH]}" for at in range(0, len(text), _SAVES_WIDTH)]
        amiga.devices.listeners.append(self._note)

    def save(self) -> None:
        """Write the script. It ends at the present frame or, if the program has ended within that, after it."""
        lines = [*self._lines, self._timed("end", later=self._amiga.ended), *self._saves, ""]
        write_file(self._path, "\n".join(lines).encode(errors="replace"))

    def _timed(self, text: str, later: int = 0) -> str:
        return f"{self._amiga.frame + later - self._start:<6} {text}"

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
                if not (boxed := self._disks.in_drives.get(given.unit)) or not boxed.file:
                    raise ValueError("a disk that is to be recorded must go in through the DiskBox")
                name = name_from(self._path.parent, boxed.file)
                words.append(f"./{name}" if '"' in name else f'"{name}"')
            case _:
                words += map(str, given.arguments)
        self._lines.append(self._timed(" ".join(words)))


def _quoted(data: bytes) -> str:
    plain = (chr(byte) if 0x20 <= byte < 0x7F and byte not in b'"\\' else f"\\x{byte:02x}" for byte in data)
    return f'"{"".join(plain)}"'
