"""Paula as a whole: her reset, the strobe that starts her line, and ADKCON, which three of her parts obey."""

from amiga.core.paula import audio, disk, interrupts, pots, uart
from amiga.core.state import Board
from m68k.jit import compiled, inline


@compiled
def catch_up(m: Board) -> None:
    audio.catch_up(m)
    disk.catch_up(m)


@compiled
def reset(m: Board) -> None:
    m.peripherals.adkcon = 0
    audio.reset(m)
    disk.reset(m)
    uart.reset(m)
    pots.reset(m)


@inline
def start_line(m: Board) -> None:
    m.peripherals.lines += 1
    disk.start_line(m)
    audio.start_line(m)


@compiled
def read_adkconr(m: Board) -> int:
    return m.peripherals.adkcon


@compiled
def write_adkcon(m: Board, value: int) -> None:
    audio.catch_up(m)
    disk.set_adkcon(m, interrupts.set_or_clear(m.peripherals.adkcon, value))
    audio.plan(m)
