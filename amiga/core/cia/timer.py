"""One interval timer of an 8520.

A count pulse takes three ticks to reach the counter. An underflow happens when the counter is zero and another pulse
is about to arrive; that pulse loads the latch instead, which makes the period latch + 1.

This pipeline of delayed pulses and loads is Wolfgang Lorenz's, from "A Software Model of the CIA6526". The 8520's
timers descend from that chip's.
"""

from amiga.core.cia.state import Timer
from amiga.core.clock import NEVER
from m68k.jit import compiled, inline

# CRA and CRB
START, PBON, OUTMODE, RUNMODE, LOAD = 0x01, 0x02, 0x04, 0x08, 0x10

# The stages of `Timer.pulses` and of `Timer.loads`
_ENTERING, _ENTERED, _NEXT, _ARRIVING = 1, 2, 4, 8
_STREAM = _ENTERING | _ENTERED | _NEXT | _ARRIVING
_STARTING, _STARTED = 4, 8
"""In `Timer.loads`: the write to the high byte that starts a one-shot timer holds START set for two ticks."""


@compiled
def reset(timer: Timer) -> None:
    timer.counter = timer.latch = 0xFFFF
    timer.control = timer.pulses = timer.loads = 0
    timer.clocked = timer.was_one_shot = timer.underflowed = timer.toggle = False


@inline
def tick(timer: Timer) -> None:
    pulses, one_shot = timer.pulses, (timer.control & RUNMODE) != 0
    if pulses & _ARRIVING:
        timer.counter = (timer.counter - 1) & 0xFFFF
    was_underflowing, timer.underflowed = timer.underflowed, timer.counter == 0 and (pulses & _NEXT) != 0
    if timer.underflowed:
        timer.toggle ^= not was_underflowing  # with a latch of zero the pulses merge into one
        if (one_shot or timer.was_one_shot) and not (timer.loads & _STARTED):
            timer.control &= ~START
            timer.clocked, pulses = False, 0
    if timer.underflowed or timer.loads & _ENTERED:
        timer.counter = timer.latch
        pulses &= ~_NEXT
    timer.pulses = ((pulses << 1) & _STREAM) | (_ENTERING if timer.clocked else 0)
    timer.loads = (timer.loads << 1) & (_ENTERED | _STARTED)
    timer.was_one_shot = one_shot


@inline
def plain_ticks(timer: Timer) -> int:
    """How many ticks will do nothing but count down, or nothing at all."""
    if timer.loads:
        return 0
    if timer.pulses == _STREAM:
        return max(timer.counter - 1, 0)
    return 0 if timer.pulses else NEVER


@inline
def skip(timer: Timer, ticks: int) -> None:
    """Let one or more of the `plain_ticks` pass."""
    if timer.pulses:
        timer.counter -= ticks
    timer.underflowed = False
    timer.was_one_shot = (timer.control & RUNMODE) != 0


@inline
def count_pulse(timer: Timer) -> None:
    """One pulse from CNT or from the other timer."""
    if timer.control & START:
        timer.pulses |= _ENTERED


@compiled
def write_control(timer: Timer, value: int, input_bits: int) -> None:
    """`input_bits` are those of the register that choose an input other than the E clock."""
    if value & ~timer.control & START:
        timer.toggle = True
    timer.clocked = (value & (START | input_bits)) == START
    timer.pulses = (timer.pulses & (_NEXT | _ARRIVING)) | (_ENTERING | _ENTERED if timer.clocked else 0)
    if value & LOAD:
        timer.loads |= _ENTERING
    timer.control = value & ~LOAD


@compiled
def write_high(timer: Timer, value: int, input_bits: int) -> None:
    write_latch(timer, (value << 8) | (timer.latch & 0xFF))
    if timer.control & RUNMODE:
        write_control(timer, timer.control | START | LOAD, input_bits)
        timer.loads |= _STARTING
    elif not (timer.control & START):
        timer.loads |= _ENTERING


@inline
def write_latch(timer: Timer, latch: int) -> None:
    timer.latch = latch
    if timer.underflowed:  # the reload is still under way
        timer.counter = latch


@inline
def output(timer: Timer) -> bool:
    """What the timer puts on PB6 or PB7."""
    return timer.toggle if timer.control & OUTMODE else timer.underflowed
