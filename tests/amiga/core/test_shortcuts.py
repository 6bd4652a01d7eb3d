"""The core's shortcuts are invisible: however a run is sliced, and with them or without, it ends in the same state."""

import ctypes
import random

import numpy as np
import pytest

from amiga.core.state import FRAMES_DONE, NEVER, SLOT_REACHED, Board
from amiga.emulation import Emulation
from amiga.runtime.arena import Configuration
from tests.amiga.core.chaos import Chaos

FRAMES = 8

# What only says how far the lazy parts have got, or how the host wants the machine run.
BOOKKEEPING = {
    "bus.cpu.deadline", "bus.limits", "bus.watch_start", "bus.watch_size", "next_event", "replay", "denise.line",
    "denise.sprites.compared",
}  # fmt: skip


def fields(record, path=""):
    for name, _ in record._fields_:
        value, place = getattr(record, name), path + name
        if place in BOOKKEEPING or (not path and getattr(Board, name).offset >= Board.control.offset):
            continue
        if isinstance(value, ctypes.Structure):
            yield from fields(value, place + ".")
        elif isinstance(value, ctypes.Array) and isinstance(value[0], ctypes.Structure):
            for number, part in enumerate(value):
                yield from ((f"{key}[{number}]", item) for key, item in fields(part, place + "."))
        else:
            yield place, list(value) if isinstance(value, ctypes.Array) else value


def differences(first, second):
    """The names of the parts that differ."""
    sides = []
    for emulation in (first, second):
        emulation.arena.core.draw_to_now(emulation.state)
        memories = {name: emulation.arena.region(name).tobytes() for name in ("chip", "slow")}
        outputs = {"screen": emulation.arena.picture().tobytes(), "sound": emulation.devices.audio.samples.tobytes()}
        sides.append(dict(fields(emulation.state)) | memories | outputs)
    return [name for name in sides[0] if sides[0][name] != sides[1][name]]


def run_frame(emulation, slices=None, slot_by_slot=False):
    """One frame. With `slices`, parts of it end at random slots, most of them inside an instruction."""
    control = emulation.state.control
    control.last_frame, control.slot_by_slot = emulation.frame + 1, slot_by_slot
    stops = slices.choice([0, 3, 200]) if slices else 0
    while True:
        control.interruptible = slot_by_slot or stops > 0
        control.stop_at = emulation.state.now + slices.randint(1, slices.choice([3, 50, 9000])) if stops > 0 else NEVER
        requests = emulation.advance()
        stops -= bool(requests & SLOT_REACHED)
        if requests & FRAMES_DONE:
            return


def first_difference(seed):
    chance, rom = random.Random(seed), 2 * Chaos(seed).rom()
    configuration = Configuration(video=chance.choice(["pal", "pal", "ntsc"]))
    plain, sliced, control = computers = [Emulation(configuration, rom) for _ in range(3)]
    for frame in range(FRAMES):
        key = chance.choice("abc")
        for emulation in computers:
            emulation.devices.keyboard.press(key)
            emulation.devices.keyboard.release(key)
        run_frame(plain)
        run_frame(sliced, chance)
        run_frame(control, chance, slot_by_slot=True)
        for name, other in (("sliced", sliced), ("slot by slot", control)):
            if parts := differences(plain, other):
                return f"frame {frame}, {name}: {parts}"
    return None


@pytest.mark.parametrize("seed", range(40))
def test_a_random_program_ends_alike_in_every_mode(seed):
    assert first_difference(seed) is None


def test_the_random_programs_draw_and_take_interrupts():
    computers = [Emulation(Configuration(), 2 * Chaos(seed).rom()) for seed in range(10)]
    for emulation in computers:
        for _ in range(FRAMES):
            run_frame(emulation)
    assert sum(len(np.unique(emulation.arena.picture()[100:200], axis=1)[0]) > 100 for emulation in computers) >= 5
    assert sum(emulation.state.bus.cpu.exceptions >= FRAMES - 2 for emulation in computers) >= 5
