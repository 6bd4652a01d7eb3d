"""The host's side of everything that plugs into the machine."""

from amiga.devices.audio import Sound
from amiga.devices.devices import Devices, DeviceSnapshot
from amiga.devices.drives import Drives
from amiga.devices.gameports import Joystick, Mouse
from amiga.devices.inputs import Input
from amiga.devices.keyboard import Keyboard
from amiga.devices.serial import Serial

__all__ = ["DeviceSnapshot", "Devices", "Drives", "Input", "Joystick", "Keyboard", "Mouse", "Serial", "Sound"]
