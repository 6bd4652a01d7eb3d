"""Paula's serial port. The far end always uses the same speed and word length, and sends no breaks."""

from amiga.core import events
from amiga.core.clock import NEVER, SHORT_LINE
from amiga.core.events import SERIAL_IN, SERIAL_OUT
from amiga.core.paula import interrupts
from amiga.core.ports import host_arrays
from amiga.core.ports.state import SERIAL_RING
from amiga.core.registers import RBF, SETCLR, TBE
from amiga.core.state import Board
from m68k.jit import Bytes, compiled, inline
from m68k.jit.primitives import array_at

PATIENT = 0x100
"""Marks a queued byte that is not sent while RBF is set."""

# ADKCON
UARTBRK = 0x0800
# SERPER
LONG, RATE = 0x8000, 0x7FFF
# SERDATR
OVRUN, RBF_MIRROR, TBE_MIRROR, TSRE, RXD = 0x8000, 0x4000, 0x2000, 0x1000, 0x0800

_TBE_DELAY = 2
_PATIENCE = SHORT_LINE
"""Slots between two looks at RBF."""


@compiled
def reset(m: Board) -> None:
    uart = m.peripherals.uart
    uart.serper = uart.waiting = uart.outgoing = uart.incoming = uart.received = 0
    uart.sending = uart.overrun = False
    expect_input(m)


@inline
def _bit_time(m: Board) -> int:
    return (m.peripherals.uart.serper & RATE) + 1


@compiled
def write_serper(m: Board, value: int) -> None:
    m.peripherals.uart.serper = value


@compiled
def write_serdat(m: Board, value: int) -> None:
    m.peripherals.uart.waiting = value
    if not m.peripherals.uart.sending:
        events.schedule(m, SERIAL_OUT, m.now + 1)


@inline
def _tell_host(m: Board, word: int) -> None:
    uart = m.peripherals.uart
    if m.attachments.serial_out:
        array_at(Bytes, m.attachments.serial_out, SERIAL_RING)[uart.sent & (SERIAL_RING - 1)] = word
    host_arrays.note_written(m, uart.sent, uart.sent + 1, SERIAL_RING)
    uart.sent += 1


@compiled
def send_bit(m: Board) -> None:
    """The shifter is empty once the word's highest 1 has gone."""
    uart = m.peripherals.uart
    uart.outgoing >>= 1
    if uart.outgoing == 0 and uart.waiting:
        if not (m.peripherals.adkcon & UARTBRK):
            _tell_host(m, uart.waiting)
        uart.outgoing, uart.waiting = uart.waiting << 1, 0
        interrupts.request(m, TBE, _TBE_DELAY)
    uart.sending = uart.outgoing != 0
    if uart.sending:
        events.schedule(m, SERIAL_OUT, m.now + _bit_time(m))


@compiled
def expect_input(m: Board) -> None:
    """The host has queued bytes."""
    if m.due[SERIAL_IN] == NEVER:
        events.schedule(m, SERIAL_IN, m.now + 1)


@inline
def _start_word(m: Board) -> None:
    uart, queue = m.peripherals.uart, m.peripherals.serial_queue
    item = host_arrays.front(queue, m.attachments.serial_in)
    if item < 0:
        return
    if item & PATIENT and m.interrupts.intreq & RBF:
        events.schedule(m, SERIAL_IN, m.now + _PATIENCE)
        return
    queue.taken += 1
    uart.arriving = (item & 0xFF) | (0x200 if uart.serper & LONG else 0x100)
    uart.incoming = uart.arriving << 1
    events.schedule(m, SERIAL_IN, m.now + _bit_time(m))


@compiled
def receive_bit(m: Board) -> None:
    uart = m.peripherals.uart
    if uart.incoming == 1:
        uart.received, uart.overrun = uart.arriving, (m.interrupts.intreq & RBF) != 0
        interrupts.request(m, RBF, 0)
    uart.incoming >>= 1
    if uart.incoming:
        linger = _bit_time(m) // 2 if uart.incoming == 1 else 0  # a word completes half a bit after its stop bit
        events.schedule(m, SERIAL_IN, m.now + _bit_time(m) + linger)
    else:
        _start_word(m)


@compiled
def read_serdatr(m: Board) -> int:
    uart = m.peripherals.uart
    value = uart.received | (0 if uart.waiting else TBE_MIRROR) | (0 if uart.sending else TSRE)
    if m.interrupts.intreq & RBF:
        value |= RBF_MIRROR | (OVRUN if uart.overrun else 0)
    return value | (RXD if uart.incoming == 0 or uart.incoming & 1 else 0)


@compiled
def intreq_written(m: Board, value: int) -> None:
    if value & SETCLR and value & RBF:
        m.peripherals.uart.overrun = True
