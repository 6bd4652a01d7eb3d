"""The `Amiga` class: the public face of the emulator."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from amiga.computer import Computer
from amiga.core.denise.state import COLUMNS, FIRST_LINE, FIRST_X
from amiga.core.hardware import Configuration, Picture, Video
from amiga.media.disk import Disk
from amiga.media.hostfile import PathLike, naming
from amiga.media.rom import read_rom
from amiga.stop import Stop

if TYPE_CHECKING:
    from amiga.devices.audio import Samples
    from amiga.media.program import Program
    from amiga.system.state import Leak

FRAME_LIMIT = 30_000
"""How far `run` goes when it is given no number of frames: ten minutes of PAL."""

_BURST = 50
"""Frames that the core runs at a time. Python sees Ctrl-C only in between."""


def _open(file: PathLike | Disk, include: Sequence[Path], assign: Mapping[str, Path]) -> "Disk | Program":
    from amiga.media.identify import open_file

    return file if isinstance(file, Disk) else open_file(file, include, assign)


class Amiga:
    """An Amiga 500, just switched on.

    `file` is a disk, an executable, a Devpac source or a bundled name. `args` is the program's command line.
    `include` and `assign` are folders, and volume names for folders, in which sources and DOS look for files; what
    the guest writes reaches them only with `keep_writes`. `disks` go into DF1 and on. `ram_seed` fills the RAM with
    noise instead of zeros.
    """

    def __init__(
        self,
        file: PathLike | Disk | None = None,
        *,
        args: str | Sequence[str] = "",
        include: Sequence[PathLike] = (),
        assign: Mapping[str, PathLike] | None = None,
        keep_writes: bool = False,
        disks: Sequence[PathLike | Disk] = (),
        rom: PathLike | None = None,
        ext_rom: PathLike | None = None,
        chip_kb: int = 512,
        slow_kb: int = 512,
        fast_kb: int = 0,
        video: Video = "pal",
        ram_seed: int | None = None,
    ) -> None:
        configuration = Configuration(chip_kb, slow_kb, fast_kb, video)
        folders = [Path(folder) for folder in include]
        volumes = {name: Path(folder) for name, folder in (assign or {}).items()}
        medium = None if file is None else _open(file, folders, volumes)
        disk, program = (medium, None) if isinstance(medium, Disk) else (None, medium)
        extension = None if ext_rom is None else read_rom(ext_rom).image
        if rom is None:
            from amiga.system.host import System
            from amiga.system.rom import builtin_rom

            system = System(program, args, volumes, folders, keep_writes)
            computer = Computer(configuration, builtin_rom().image, extension, system)
        else:
            computer = Computer(configuration, read_rom(rom).image, extension)
            if program:
                from amiga.media.filesystem import disk_for_program

                with naming(str(file)):
                    disk = disk_for_program(program, args)
        if ram_seed is not None:
            computer.hardware.fill_ram(ram_seed)
        self._attach(computer)
        for unit, given in enumerate([disk, *disks]):
            if given is not None:
                self.insert_disk(given, unit)

    def _attach(self, computer: Computer) -> None:
        self._computer = computer
        self._screen: tuple[tuple[int, int], Picture] | None = None
        self.configuration = computer.hardware.configuration
        self.cpu, self.memory, self.custom = computer.cpu, computer.memory, computer.custom
        self.devices = devices = computer.devices
        self.joystick, self.mouse, self.keyboard = devices.joystick, devices.mouse, devices.keyboard
        self.joysticks, self.mice = devices.joysticks, devices.mice
        self.drives, self.serial, self.sound = devices.drives, devices.serial, devices.audio

    @classmethod
    def _around(cls, computer: Computer) -> Self:
        amiga = cls.__new__(cls)
        amiga._attach(computer)
        return amiga

    @classmethod
    def from_state(cls, path: PathLike, keep_writes: bool = False) -> Self:
        """The machine that `save_state` saved."""
        from amiga import states

        return cls._around(states.load(path, keep_writes))

    def save_state(self, path: PathLike) -> None:
        """Save the machine as it stands, with its ROM, its disks and what the guest has written."""
        from amiga import states

        states.save(self._computer, path)

    def clone(self) -> Self:
        """A second machine in the same state, without this one's breakpoints, hooks and history."""
        from amiga import states

        return self._around(states.clone(self._computer))

    @property
    def host_folders(self) -> list[Path]:
        """The folders of the host that the guest can see."""
        from amiga import states

        return list(states.host_folders(self._computer))

    def disk(self, unit: int = 0) -> Disk | None:
        """The disk in a drive, with all that the guest has written."""
        disk, system = self.drives[unit].disk, self._computer.system
        return system.with_written_files(disk) if disk and system else disk

    def save_disk(self, path: PathLike, unit: int = 0) -> None:
        if not (disk := self.disk(unit)):
            raise ValueError(f"there is no disk in DF{unit}:")
        disk.save(path)

    def send_input(self, text: str) -> None:
        """Add to what the program reads from its console. It needs the built-in ROM."""
        self._computer.type(text)

    def insert_disk(self, disk: PathLike | Disk, unit: int = 0) -> None:
        """Put a disk into DF0 to DF3, in place of the one that is there."""
        if not isinstance(disk, Disk):
            from amiga.media.identify import open_disk

            disk = open_disk(disk)
        self.drives.insert(disk, unit)

    def run(self, frames: int | None = None) -> Stop:
        """Run a number of frames or, without one, until the program ends. An exit or a crash ends any run."""
        if frames is not None and frames < 0:
            raise ValueError("frames cannot be negative")
        computer, state = self._computer, self._computer.state
        last = state.frame + (FRAME_LIMIT if frames is None else frames)
        while state.frame < last and not computer.halt:
            state.control.last_frame = min(last, state.frame + _BURST)
            computer.advance()
        position = (*computer.hardware.position, self.cpu.pc)
        if halt := computer.halt:
            return Stop(halt.reason, *position, halt.message, halt.details)
        if frames is None:
            return Stop("limit", *position, f"still running after {FRAME_LIMIT} frames")
        return Stop("frames", *position)

    @property
    def frame(self) -> int:
        """How many fields have been finished."""
        return self._computer.frame

    @property
    def screen(self) -> Picture:
        """The last finished field, as rows of RGB hires pixels. The array never changes."""
        moment = self.frame, self._computer.restores
        if not self._screen or self._screen[0] != moment:
            picture = self._computer.hardware.picture()
            picture.flags.writeable = False
            self._screen = moment, picture
        return self._screen[1]

    @property
    def screen_so_far(self) -> Picture:
        """The field that the beam is drawing. What it has yet to reach shows `screen`, dimmed."""
        picture, denise = self._computer.hardware.picture(finished=False), self._computer.state.denise
        row, column = denise.vpos - FIRST_LINE, 2 * (denise.line.painted - FIRST_X)
        drawn = max(0, row * COLUMNS + min(max(column, 0), COLUMNS))
        picture.reshape(-1, 3)[drawn:] = self.screen.reshape(-1, 3)[drawn:] // 3
        return picture

    def _repr_png_(self) -> bytes:
        """In Jupyter a machine shows its screen."""
        from amiga.media.pictures import screen_image

        return screen_image(self.screen)._repr_png_() or b""

    def save_screenshot(self, path: PathLike) -> None:
        """Save `screen` with the right aspect ratio, in the format that the name asks for."""
        from amiga.media.pictures import save_screen

        save_screen(self.screen, path)

    @property
    def audio(self) -> "Samples":
        """The sound so far, as rows of left and right. See `sound` for how much is kept."""
        return self.sound.samples

    @property
    def symbols(self) -> Mapping[str, int]:
        """The addresses of the symbols of what DOS has loaded."""
        return self._computer.symbols

    @property
    def output(self) -> str:
        """What the program has printed."""
        return self._computer.system.output if self._computer.system else ""

    @property
    def exit_code(self) -> int | None:
        """What the program returned, once it has."""
        return self._computer.system.exit_code if self._computer.system else None

    @property
    def leaks(self) -> "list[Leak]":
        """The memory that the program left allocated when it returned."""
        return self._computer.system.leaks if self._computer.system else []
