"""What the tests of both games need: the games' own constants, their pixels, and ways to wait for something."""

import zlib
from itertools import groupby
from types import SimpleNamespace

import numpy as np

from amiga.media.bundled import GAMES
from amiga.media.source import Builder

SCREEN_LINE, SCREEN_PIXEL = 26, 94
"""The line and the low-resolution pixel, as the display window counts them, at the corner of `Amiga.screen`."""


def constants(source):
    """The equates of a source file under roms/games."""
    return SimpleNamespace(**Builder().module(GAMES / source).constants)


def word(amiga, symbol, offset=0):
    return amiga.memory.read_word(amiga.symbols[symbol] + offset, signed=True)


def points_at(amiga, address):
    """The names of what the long word at an address, or a symbol, points at."""
    target = amiga.memory.read_long(address)
    return {name for name, value in amiga.symbols.items() if value == target}


def window(amiga, line, pixel, height, width):
    """The display window, as 12-bit colours."""
    rgb = amiga.screen[line - SCREEN_LINE :, 2 * (pixel - SCREEN_PIXEL) :: 2][:height, :width] >> 4
    return rgb @ np.array([0x100, 0x10, 1])


def tap(amiga, device, name):
    device.press(name)
    amiga.run(frames=3)
    device.release(name)
    amiga.run(frames=3)


def wait_until(amiga, condition, frames, step=1):
    for _ in range(frames // step):
        if condition():
            return
        amiga.run(frames=step)
    raise AssertionError(f"not within {frames} frames")


def pictures(amiga, frames):
    """A checksum of each of the next frames."""
    checksums = []
    for _ in range(frames):
        amiga.run(frames=1)
        checksums.append(zlib.crc32(amiga.screen))
    return checksums


def assert_shows(amiga, expected, within, late=0):
    """Waits for the first of the pictures. The rest must follow in order, with at most `late` frames of delay."""
    wait_until(amiga, lambda: zlib.crc32(amiga.screen) == expected[0], within)
    seen = [expected[0], *pictures(amiga, len(expected) - 1 + late)]
    wanted = [picture for picture, _ in groupby(expected)]
    assert [picture for picture, _ in groupby(seen)][: len(wanted)] == wanted


def system_state(amiga):
    """What a game must put back."""
    return amiga.custom.dmacon & 0x7FF, amiga.custom.intena, amiga.custom.cop1lc, amiga.memory[0x64:0x80]


def assert_left_cleanly(amiga, idle, code=0):
    """`idle` is a machine that has run a program that does nothing."""
    assert amiga.run(frames=100).reason == "exit"
    assert (amiga.exit_code, amiga.leaks) == (code, [])
    assert system_state(amiga) == system_state(idle)
