"""The two gameports: Denise's mouse counters, which also show a joystick's switches, and the buttons.

A mouse makes a move at a limited speed, so that a program that reads the counters once a frame sees all of it.
"""

from amiga.core.peripherals_state import Axis
from amiga.core.state import Board
from m68k.jit import compiled, inline

# `Gameport.switches`. The buttons are pins 6, 9 and 5: a mouse's left, right and middle.
UP, DOWN, LEFT, RIGHT, BUTTON_1, BUTTON_2, BUTTON_3 = 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40

SLOTS_PER_COUNT, SUDDEN_COUNTS = 720, 20
"""A mouse at rest moves this many counts at once and then 99 a field, short of the 128 that would look backward."""

_X, _Y = 0, 1
_PHASE = 0x03
"""The bits of a counter that come straight from its two pins."""
_FIR0 = 0x40


@inline
def _moved(m: Board, axis: Axis) -> int:
    limit = (m.now - axis.since) // SLOTS_PER_COUNT
    return max(-limit, min(axis.pending, limit))


@compiled
def _settle(m: Board, axis: Axis) -> None:
    moved = _moved(m, axis)
    axis.count = axis.count + moved & 0xFF
    axis.pending -= moved
    axis.since = max(axis.since + abs(moved) * SLOTS_PER_COUNT, m.now - SUDDEN_COUNTS * SLOTS_PER_COUNT)


@compiled
def move_mouse(m: Board, port: int, right: int, down: int) -> None:
    for index in range(2):
        axis = m.peripherals.gameports[port].axes[index]
        _settle(m, axis)
        axis.pending += right if index == _X else down


@compiled
def _set_phase(m: Board, axis: Axis, pin: bool, quadrature_pin: bool) -> None:
    _settle(m, axis)
    axis.count = axis.count & ~_PHASE | (2 if quadrature_pin else 0) | (1 if pin != quadrature_pin else 0)


@compiled
def set_switches(m: Board, port: int, switches: int) -> None:
    gameport = m.peripherals.gameports[port]
    if (switches ^ gameport.switches) & (UP | DOWN | LEFT | RIGHT):
        _set_phase(m, gameport.axes[_X], switches & DOWN != 0, switches & RIGHT != 0)
        _set_phase(m, gameport.axes[_Y], switches & UP != 0, switches & LEFT != 0)
    gameport.switches = switches


@compiled
def read_joydat(m: Board, port: int) -> int:
    x, y = m.peripherals.gameports[port].axes[_X], m.peripherals.gameports[port].axes[_Y]
    return (y.count + _moved(m, y) & 0xFF) << 8 | x.count + _moved(m, x) & 0xFF


@compiled
def write_joytest(m: Board, value: int) -> None:
    for port in range(2):
        for index in range(2):
            axis = m.peripherals.gameports[port].axes[index]
            _settle(m, axis)
            axis.count = value >> 8 * index & 0xFF & ~_PHASE | axis.count & _PHASE


@inline
def fire_buttons(m: Board) -> int:
    """The pins of CIA-A's port A that a button is pulling low."""
    pins = 0
    for port in range(2):
        if m.peripherals.gameports[port].switches & BUTTON_1:
            pins |= _FIR0 << port
    return pins
