"""What the bus and Agnus see of Paula, the CIAs and the devices behind them."""

from typing import Any

from amiga.core import events
from amiga.core import peripheral_events as event
from amiga.core import registers as r
from amiga.core.cia import chip, wiring
from amiga.core.cia.state import CIA_A, CIA_B
from amiga.core.paula import audio, disk, interrupts, mixer, pots, uart
from amiga.core.peripherals_state import DRIVE_COUNT
from amiga.core.ports import gameport, keyboard
from amiga.core.state import Board
from m68k.jit import compiled, inline

cia_cycle = wiring.cia_cycle


@compiled
def _power_on(m: Board) -> None:
    state = m.peripherals
    state.powered = state.drives[0].connected = True
    state.drive_lines = 0xFF
    for unit in range(DRIVE_COUNT):
        state.drives[unit].changed = True
    keyboard.power_on(m)
    mixer.power_on(m)


@compiled
def reset(m: Board) -> None:
    """Power-on, or the reset line, which does not reach the keyboard."""
    if m.peripherals.powered:
        audio.catch_up(m)
        disk.catch_up(m)
    else:
        _power_on(m)
    for number in range(event.CIA_TOD, event.END):
        if number != event.KEYBOARD:
            events.cancel(m, number)
    m.peripherals.adkcon = 0
    for unit in range(DRIVE_COUNT):
        m.peripherals.drives[unit].motor = False
    audio.reset(m)
    disk.reset(m)
    uart.reset(m)
    pots.reset(m)
    wiring.reset(m)


@inline
def start_line(m: Board) -> None:
    """Slot 0 of every line, after the beam has moved to it."""
    m.peripherals.lines += 1
    wiring.start_line(m)
    disk.start_line(m)
    audio.start_line(m)


@compiled
def dma_changed(m: Board, before: int) -> None:
    """`m.dma` has changed from `before`."""
    audio.set_enabled(m, m.dma & audio.ALL_CHANNELS * r.AUD0EN)


@compiled
def _read_adkconr(m: Board) -> int:
    return m.peripherals.adkcon


@compiled
def _write_adkcon(m: Board, value: int) -> None:
    audio.catch_up(m)
    m.peripherals.adkcon = interrupts.set_or_clear(m.peripherals.adkcon, value)
    audio.plan(m)


EVENTS: dict[int, tuple[Any, ...]] = {
    **{event.CIA_TOD + unit: (chip.settle_tod, unit) for unit in (CIA_A, CIA_B)},
    **{event.CIA_TICK + unit: (chip.wake, unit) for unit in (CIA_A, CIA_B)},
    event.KEYBOARD: (keyboard.wake,),
    event.DRIVE: (disk.drive_event,),
    event.DISK_CELL: (disk.catch_up,),
    event.DISK_SLOT: (disk.transfer,),
    event.AUDIO_STEP: (audio.wake,),
    event.AUDIO_SLOT: (audio.transfer,),
    event.MIXER: (audio.finish_block,),
    event.SERIAL_OUT: (uart.send_bit,),
    event.SERIAL_IN: (uart.receive_bit,),
}
"""Event number to `(handler, *constants)`; called as `handler(m, *constants)`."""

READERS: dict[int, tuple[Any, ...]] = {
    r.JOY0DAT: (gameport.read_joydat, 0),
    r.JOY1DAT: (gameport.read_joydat, 1),
    r.ADKCONR: (_read_adkconr,),
    r.POT0DAT: (pots.read_potdat, 0),
    r.POT1DAT: (pots.read_potdat, 1),
    r.POTGOR: (pots.read_potgor,),
    r.SERDATR: (uart.read_serdatr,),
    r.DSKBYTR: (disk.read_dskbytr,),
}
"""Custom register to `(reader, *constants)`; called as `reader(m, *constants)`."""

WRITERS: dict[int, tuple[Any, ...]] = {
    r.DSKPTH: (disk.write_dskpt, 0),
    r.DSKPTL: (disk.write_dskpt, 1),
    r.DSKLEN: (disk.write_dsklen,),
    r.SERDAT: (uart.write_serdat,),
    r.SERPER: (uart.write_serper,),
    r.POTGO: (pots.write_potgo,),
    r.JOYTEST: (gameport.write_joytest,),
    r.DSKSYNC: (disk.write_dsksync,),
    r.INTREQ: (audio.intreq_written,),
    r.ADKCON: (_write_adkcon,),
    **{
        register + r.AUDIO_STRIDE * number: (audio.write_register, number, register)
        for number in range(audio.CHANNELS)
        for register in range(r.AUD0LCH, r.AUD0DAT + 2, 2)
    },
}
"""Custom register to `(writer, *constants)`; called as `writer(m, value, *constants)`."""

ENTRIES: list[Any] = [
    disk.eject,
    disk.insert,
    gameport.move_mouse,
    gameport.set_switches,
    keyboard.send_next,
    uart.expect_input,
]
"""Compiled functions that the host calls."""
