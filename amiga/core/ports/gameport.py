"""The mice and joysticks in the two gameports: their buttons, and the pulses that `denise.counters` counts.

A mouse makes a move at a limited speed, so that a program that reads the counters once a frame sees all of it.
"""

from amiga.core.ports.state import Axis
from amiga.core.state import Board
from m68k.jit import compiled, inline

# `Gameport.switches`. The buttons are pins 6, 9 and 5: a mouse's left, right and middle.
UP, DOWN, LEFT, RIGHT, BUTTON_1, BUTTON_2, BUTTON_3 = 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40

SLOTS_PER_COUNT, SUDDEN_COUNTS = 720, 20
"""A mouse at rest moves this many counts at once and then 99 a field, short of the 128 that would look backward."""

X, Y = 0, 1
PHASE = 0x03
"""The bits of a counter that come straight from its two pins."""
_FIR0 = 0x40


@inline
def moved(m: Board, axis: Axis) -> int:
    limit = (m.now - axis.since) // SLOTS_PER_COUNT
    return max(-limit, min(axis.pending, limit))


@compiled
def settle(m: Board, axis: Axis) -> None:
    counts = moved(m, axis)
    axis.count = (axis.count + counts) & 0xFF
    axis.pending -= counts
    axis.since = max(axis.since + abs(counts) * SLOTS_PER_COUNT, m.now - SUDDEN_COUNTS * SLOTS_PER_COUNT)


@compiled
def move_mouse(m: Board, port: int, right: int, down: int) -> None:
    for index in range(2):
        axis = m.peripherals.gameports[port].axes[index]
        settle(m, axis)
        axis.pending += right if index == X else down


@compiled
def _set_phase(m: Board, axis: Axis, pin: bool, quadrature_pin: bool) -> None:
    settle(m, axis)
    axis.count = (axis.count & ~PHASE) | (2 if quadrature_pin else 0) | (1 if pin != quadrature_pin else 0)


@compiled
def set_switches(m: Board, port: int, switches: int) -> None:
    gameport = m.peripherals.gameports[port]
    if (switches ^ gameport.switches) & (UP | DOWN | LEFT | RIGHT):
        _set_phase(m, gameport.axes[X], (switches & DOWN) != 0, (switches & RIGHT) != 0)
        _set_phase(m, gameport.axes[Y], (switches & UP) != 0, (switches & LEFT) != 0)
    gameport.switches = switches


@inline
def fire_buttons(m: Board) -> int:
    """The pins of CIA-A's port A that a button is pulling low."""
    pins = 0
    for port in range(2):
        if m.peripherals.gameports[port].switches & BUTTON_1:
            pins |= _FIR0 << port
    return pins
