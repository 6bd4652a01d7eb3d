"""The keyboard's controller: it clocks key codes into CIA-A's serial port and waits for a handshake after each.

Its buffer never overflows, and a handshake of any length counts. As an A500's does, it resets without a warning.
"""

from amiga.core import events
from amiga.core.cia import chip
from amiga.core.cia.state import CIA_A
from amiga.core.clock import MILLISECOND
from amiga.core.events import KEYBOARD
from amiga.core.ports import host_arrays
from amiga.core.state import Board
from m68k.jit import compiled

KEY_UP = 0x80
PACED = 0x100
"""Marks a queued code that waits until the one before it has been out for `PACE` slots."""
PACE = 45 * MILLISECOND

_IDLE, _SENDING, _WAITING = range(3)
_LOST_SYNC, _STREAM_START, _STREAM_END = 0xF9, 0xFD, 0xFE
_BIT_TIME = 60 * MILLISECOND // 1000
_TIMEOUT, _SELF_TEST = 143 * MILLISECOND, 1000 * MILLISECOND
_NO_CODE = -1


@compiled
def restart(m: Board) -> None:
    """After power-on, and after it has reset the machine. A handshake cuts the self-test short."""
    keyboard = m.peripherals.keyboard
    keyboard.resyncing = keyboard.lost_sync = False
    keyboard.state, keyboard.code = _WAITING, _NO_CODE
    keyboard.greeting = (_STREAM_END << 8) | _STREAM_START
    events.schedule(m, KEYBOARD, m.now + _SELF_TEST)


@compiled
def set_reset_line(m: Board, pulled: int) -> None:
    """Ctrl and both Amiga keys are all down, or no longer. Codes that were waiting are lost."""
    keyboard = m.peripherals.keyboard
    keyboard.resetting, keyboard.reset_changed = pulled != 0, True
    keyboard.queue.taken = keyboard.queue.given


@compiled
def _send(m: Board, bits: int, count: int) -> None:
    keyboard = m.peripherals.keyboard
    keyboard.state, keyboard.bits, keyboard.bits_left = _SENDING, bits, count
    events.schedule(m, KEYBOARD, m.now + _BIT_TIME)


@compiled
def _take_code(m: Board) -> int:
    keyboard = m.peripherals.keyboard
    if keyboard.greeting:
        code, keyboard.greeting = keyboard.greeting & 0xFF, keyboard.greeting >> 8
        return code
    code = host_arrays.front(keyboard.queue, m.attachments.keys)
    if code < 0:
        return _NO_CODE
    if code & PACED and m.now < keyboard.sent_at + PACE:
        events.schedule(m, KEYBOARD, keyboard.sent_at + PACE)
        return _NO_CODE
    keyboard.queue.taken += 1
    keyboard.sent_at = m.now
    return code & 0xFF


@compiled
def send_next(m: Board) -> None:
    """Start on the next code, if there is one and the line is free."""
    keyboard = m.peripherals.keyboard
    if keyboard.state != _IDLE or keyboard.data_low:
        return
    if keyboard.code == _NO_CODE:
        keyboard.code = _take_code(m)
    if keyboard.code != _NO_CODE:
        code = _LOST_SYNC if keyboard.lost_sync else keyboard.code
        _send(m, (code << 1) | (code >> 7), 8)


@compiled
def wake(m: Board) -> None:
    keyboard = m.peripherals.keyboard
    if keyboard.state == _SENDING:
        keyboard.bits_left -= 1
        chip.clock_in(m, m.peripherals.cias[CIA_A], (~keyboard.bits >> keyboard.bits_left) & 1)
        if keyboard.bits_left == 0:
            keyboard.state = _WAITING
        events.schedule(m, KEYBOARD, m.now + (_BIT_TIME if keyboard.bits_left else _TIMEOUT))
    elif keyboard.state == _WAITING:
        keyboard.lost_sync, keyboard.resyncing = keyboard.code != _NO_CODE, True
        _send(m, 1, 1)
    else:
        send_next(m)


@compiled
def set_data_line(m: Board, low: bool) -> None:
    """The computer pulls KDAT low or lets go of it. Letting go completes a handshake."""
    keyboard = m.peripherals.keyboard
    released, keyboard.data_low = keyboard.data_low and not low, low
    if not released or keyboard.state == _SENDING:
        return
    if keyboard.state == _WAITING:
        if keyboard.resyncing:
            keyboard.resyncing = False
        elif keyboard.lost_sync:
            keyboard.lost_sync = False
        else:
            keyboard.code = _NO_CODE
        keyboard.state = _IDLE
    events.schedule(m, KEYBOARD, m.now + MILLISECOND)
