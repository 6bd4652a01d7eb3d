"""The mouse counters, whose low bits also show a joystick's switches."""

from amiga.core.ports.gameport import PHASE, X, Y, moved, settle
from amiga.core.state import Board
from m68k.jit import compiled


@compiled
def read_joydat(m: Board, port: int) -> int:
    x, y = m.peripherals.gameports[port].axes[X], m.peripherals.gameports[port].axes[Y]
    return (((y.count + moved(m, y)) & 0xFF) << 8) | ((x.count + moved(m, x)) & 0xFF)


@compiled
def write_joytest(m: Board, value: int) -> None:
    for port in range(2):
        for index in range(2):
            axis = m.peripherals.gameports[port].axes[index]
            settle(m, axis)
            axis.count = ((value >> (8 * index)) & 0xFF & ~PHASE) | (axis.count & PHASE)
