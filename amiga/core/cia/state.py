"""The state of one 8520."""

from typing import Annotated

from m68k.jit import Array, Bytes, Record, record
from m68k.jit.bounds import DERIVED, AnyInt, bits, span

CIA_A, CIA_B = 0, 1
E_TICK = 5
"""Slots in one cycle of the E clock. The chips act in the first, and an access transfers its data in the second."""


@record
class Timer(Record):
    counter: Annotated[int, bits(16)]
    latch: Annotated[int, bits(16)]
    control: AnyInt
    """CRA or CRB."""
    clocked: bool
    """Started, and counting the E clock."""
    pulses: AnyInt
    """Count pulses on their way to the counter. They move up a bit with each tick."""
    loads: AnyInt
    """Likewise, requests to load the latch."""
    was_one_shot: bool
    """RUNMODE as the previous tick saw it."""
    underflowed: bool
    """On the latest tick."""
    toggle: bool


@record
class Tod(Record):
    count: AnyInt
    alarm: AnyInt
    running: bool
    latched: bool
    latch: AnyInt
    matching: bool
    """The latest comparison found the count equal to the alarm."""
    pulse_due: AnyInt
    """The slot at which the latest sync pulse reaches the counter."""


@record
class Cia(Record):
    unit: Annotated[int, DERIVED]
    tick: Annotated[int, lambda m: span(0, m.now // E_TICK)]
    """The timers stand as this E tick left them."""
    timers: Annotated[Array[Timer], 2]
    tod: Tod
    flags: AnyInt
    """ICR as it reads."""
    mask: AnyInt
    pin_due: AnyInt
    """The tick at which the interrupt pin falls."""
    data: Annotated[Bytes, 2]
    directions: Annotated[Bytes, 2]
    sdr: AnyInt
    sdr_ready: AnyInt
    """The tick from which SDR holds a byte to send."""
    sent_due: AnyInt
    """The tick at which the byte being sent is reported."""
    shifter: AnyInt
    shifts: AnyInt
    """Bits received, or timer underflows left in the byte being sent."""
