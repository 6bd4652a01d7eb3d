"""The four pot pins, which carry the second and third buttons. No paddle is plugged in: only POTGO charges a pin."""

from amiga.core.clock import NEVER
from amiga.core.ports.gameport import BUTTON_2, BUTTON_3
from amiga.core.state import Board
from m68k.jit import compiled

# POTGO and POTGOR. Each pin's OUT bit lies above its DAT bit.
START, DATLX, DATLY = 0x0001, 0x0100, 0x0400
_DAT_BITS = 0x5500
_PINS, _PORT_SHIFT = 4, 4
_PAL_DISCHARGE, _NTSC_DISCHARGE = 8, 7
"""In lines."""


@compiled
def reset(m: Board) -> None:
    pots = m.peripherals.pots
    pots.charged, pots.counted_to = _DAT_BITS, NEVER


@compiled
def read_potgor(m: Board) -> int:
    pins = m.peripherals.pots.charged
    for port in range(2):
        switches = m.peripherals.gameports[port].switches
        grounded = (DATLY if switches & BUTTON_2 else 0) | (DATLX if switches & BUTTON_3 else 0)
        pins &= ~(grounded << (_PORT_SHIFT * port))
    return pins


@compiled
def _count(m: Board, pin: int) -> int:
    pots = m.peripherals.pots
    lines = 0 if pots.charged & (DATLX << (2 * pin)) else max(m.peripherals.lines - pots.counted_to, 0)
    return (pots.counts[pin] + lines) & 0xFF


@compiled
def read_potdat(m: Board, port: int) -> int:
    return (_count(m, 2 * port + 1) << 8) | _count(m, 2 * port)


@compiled
def write_potgo(m: Board, value: int) -> None:
    pots, line = m.peripherals.pots, m.peripherals.lines
    for pin in range(_PINS):
        pots.counts[pin] = 0 if value & START else _count(m, pin)
    if value & START:
        pots.charged = 0
        pots.counted_to = line + (_NTSC_DISCHARGE if m.agnus.beam.ntsc else _PAL_DISCHARGE)
    else:
        pots.counted_to = max(pots.counted_to, line)
    outputs = (value >> 1) & _DAT_BITS
    pots.charged = (pots.charged & ~outputs) | (value & outputs)
