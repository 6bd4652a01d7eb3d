"""All devices of one machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from amiga.core.state import PERIPHERALS, Board
from amiga.devices.audio import Sound
from amiga.devices.drives import Drives
from amiga.devices.gameports import Joystick, Mouse
from amiga.devices.inputs import Device, Input, Link, look_up
from amiga.devices.keyboard import Keyboard, KeyboardSnapshot
from amiga.devices.serial import Serial, SerialSnapshot
from amiga.media.disk import Disk
from m68k.jit.uncompiled import Code


class DeviceSnapshot(NamedTuple):
    """What the devices know beyond the machine's record. Nothing in it ever changes."""

    disks: tuple[Disk | None, ...]
    keyboard: KeyboardSnapshot
    serial: SerialSnapshot


class Devices:
    def __init__(self, state: Board, library: Code) -> None:
        """Plug everything into a machine. It takes input once it has been switched on."""
        self._state = state
        link = Link(state, library, self.apply)
        self.joysticks = (Joystick(link, 0), Joystick(link, 1))
        self.mice = (Mouse(link, 0), Mouse(link, 1))
        self.joystick, self.mouse = self.joysticks[1], self.mice[0]
        self.keyboard, self.drives, self.serial, self.audio = Keyboard(link), Drives(link), Serial(link), Sound(state)
        self.listeners: list[Callable[[Input], None]] = []
        """Each hears every input that has been applied."""
        kinds = (self.joysticks, self.mice, [self.keyboard], list(self.drives), [self.serial])
        self._units: dict[str, dict[int, Device]] = {units[0].name: dict(enumerate(units)) for units in kinds}

    def apply(self, given: Input) -> None:
        """All input comes through here, and takes effect in the slot where the machine stands."""
        if not self._state.peripherals.powered:
            raise RuntimeError("the machine has not been switched on")
        device = look_up(look_up(self._units, given.device, "device"), given.unit, f"{given.device} number")
        device.perform(given.action, given.arguments)
        for listener in self.listeners:
            listener(given)

    def service(self) -> None:
        """Answer the core's request for the host, if it has made one."""
        if self._state.requests & PERIPHERALS:
            self._state.requests &= ~PERIPHERALS
            self.audio.drain()
            self.serial.drain()
            for drive in self.drives:
                drive.allow_writing()

    def snapshot(self) -> DeviceSnapshot:
        disks = tuple(drive.disk for drive in self.drives)
        return DeviceSnapshot(disks, self.keyboard.snapshot(), self.serial.snapshot())

    def restore(self, snapshot: DeviceSnapshot) -> None:
        """Call this after putting back the machine's record, all but its `attachments`."""
        for drive, disk in zip(self.drives, snapshot.disks, strict=True):
            drive.restore(disk)
        self.keyboard.restore(snapshot.keyboard)
        self.serial.restore(snapshot.serial)
        self.audio.clear()

    @contextmanager
    def keeping_streams(self) -> Iterator[None]:
        """Keep the sound and the serial output across a restore and a replay to about the same moment."""
        with self.audio.keeping_stream(), self.serial.keeping_stream():
            yield
