"""Running a machine under an input script."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from amiga import FRAME_LIMIT
from amiga.devices import Input
from amiga.input_scripts.language import END, InputScript
from amiga.saves.disk_box import DiskBox

if TYPE_CHECKING:
    from amiga import Amiga, Stop


class Playback:
    """The script's time 0 is the frame at which the machine stands. Its disks are read now, not when they are due."""

    def __init__(self, amiga: "Amiga", script: InputScript, disks: DiskBox | None = None) -> None:
        self.amiga, self.disks = amiga, disks or DiskBox(amiga)
        timed = [(time.in_frames(amiga.configuration.video), given) for time, given in script.events]
        timed.sort(key=lambda event: event[0])
        self.end = next((amiga.frame + frame for frame, given in timed if given == END), None)
        """The frame of the script's `end`, if it has one."""
        self._waiting = deque((amiga.frame + frame, given) for frame, given in timed if given != END)
        for _, given in self._waiting:
            if given.action == "insert":
                self.disks.add(*given.arguments)
        self.head_start = script.head_start
        self.head_start.apply(self.disks)

    def run(self, frames: int) -> "Stop":
        """As `Amiga.run`, with each input given before the frame that it is timed for."""
        return deque(self.bursts(frames), maxlen=1).pop()

    def bursts(self, frames: int | None, size: Callable[[], int] = lambda: FRAME_LIMIT) -> Iterator["Stop"]:
        """As `Amiga.bursts`. A burst also ends where input is due."""

        def give_input() -> int:
            while self._waiting and self._waiting[0][0] <= self.amiga.frame:
                self._apply(self._waiting.popleft()[1])
            return min(size(), self._waiting[0][0] - self.amiga.frame) if self._waiting else size()

        return self.amiga.bursts(frames, size=give_input)

    def _apply(self, given: Input) -> None:
        if given.action == "insert":
            self.disks.insert(given.arguments[0], given.unit)
        elif given.action == "eject":
            self.disks.eject(given.unit)
        else:
            self.amiga.devices.apply(given)
