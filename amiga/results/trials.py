"""Why a picture stands still. Copies of the machine run on, with and without input, so the machine itself stays."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from amiga.core.bus.memory_map import CHIP_END, SLOW_START
from amiga.system.onlooker import glimpse

if TYPE_CHECKING:
    from amiga import Amiga

_GAPS = (2, 6, 14, 22, 38, 46, 72)
"""Frames between looks: uneven, so that no blinking hides, but never odd, since interlaced fields differ."""
_BUSY_BYTES = 4096
"""Counters and stacks change fewer."""
_KEYS = ("space", "return", "1", "f1", "y", "esc")
_HELD, _REACTION = 4, 20
_SHORT_LOOP = 64


@dataclass(frozen=True)
class Spin:
    """Where the CPU spends a frame."""

    address: int
    words: str
    is_wild: bool = False


def _signs(amiga: "Amiga", with_picture: bool = True) -> tuple[object, ...]:
    system = glimpse(amiga.memory, amiga.custom.COP1LC)
    drives = [drive.cylinder for drive in amiga.drives]
    picture = amiga.screen.tobytes() if with_picture else None
    return amiga.ended, picture, drives, system and (system.has_command, system.has_display, system.windows > 1)


def _ram(amiga: "Amiga") -> bytes:
    sizes = amiga.configuration
    regions = (0, sizes.chip_kb), (SLOW_START, sizes.slow_kb), (CHIP_END, sizes.fast_kb)
    return b"".join(amiga.memory.read(start, kb * 1024) for start, kb in regions)


def goes_on(amiga: "Amiga") -> bool:
    """Whether it will show, print or load something in the next four seconds, or is working on something."""
    twin, before = amiga.clone(), (_signs(amiga), amiga.printed)
    twin.serial.read()
    for frames in _GAPS:
        stop = twin.run(frames)
        if (_signs(twin), twin.printed) != before or twin.serial.read():
            return stop.reason in ("frames", "exit")
    then, now = (np.frombuffer(_ram(machine), np.uint8) for machine in (amiga, twin))
    return int(np.count_nonzero(then != now)) > _BUSY_BYTES


def waits_for_input(amiga: "Amiga") -> bool:
    """Whether a window or a console asks for input, or the buttons, the stick or some common keys have an effect."""
    system = glimpse(amiga.memory, amiga.custom.COP1LC)
    if amiga.wants_input or (system and system.listens and _sleeps(amiga)):
        return True
    # A system moves the pointer, shows menus and echoes keys in its shell even for a program that hangs.
    is_systems = bool(system and system.shows_only_shell)
    calm, poked = amiga.clone(), amiga.clone()
    presses: list[tuple[Any, str]] = [(poked.keyboard, key) for key in _KEYS]
    presses += [(poked.mouse, "left"), (poked.joystick, "fire"), (poked.joystick, "down")]
    if is_systems or not (system and system.has_display):
        presses.append((poked.mouse, "right"))
        poked.mouse.move(40, 40)
    for device, name in presses:
        for action, frames in (device.press, _HELD), (device.release, _REACTION if name == presses[-1][1] else _HELD):
            action(name)
            calm.run(frames)
            poked.run(frames)
            if _signs(calm, not is_systems) != _signs(poked, not is_systems):
                return True
    return False


def _sleeps(amiga: "Amiga") -> bool:
    """Whether the CPU is stopped at the start of most frames, as when all tasks wait."""
    twin = amiga.clone()
    return any(twin.run(1) and twin.cpu.stopped for _ in range(4))


def spin(amiga: "Amiga") -> Spin:
    twin = amiga.clone()
    executed = twin.trace(1, "cpu").cpu
    if twin.cpu.stopped or not len(executed):
        place = twin.names.place(twin.cpu.pc)
        return Spin(twin.cpu.pc, "every task waits" if twin.names.is_rom(twin.cpu.pc) else f"the CPU sleeps at {place}")
    addresses, counts = np.unique(executed["pc"], return_counts=True)
    address = int(addresses[counts >= counts.max() - 1][0])
    place = twin.names.place(address)
    is_data = np.isin(executed["opcode"], (0x0000, 0xFFFF, 0x4AFC))
    is_outside_memory = CHIP_END + amiga.configuration.fast_kb * 1024 <= address < SLOW_START
    if np.count_nonzero(is_data) > len(executed) // 8 or is_outside_memory:
        return Spin(address, f"the CPU runs wild at {place}", is_wild=True)
    in_loop = counts[abs(addresses.astype(int) - address) <= _SHORT_LOOP].sum() > len(executed) // 2
    return Spin(address, f"the CPU {'spins' if in_loop else 'is busy'} at {place}")
