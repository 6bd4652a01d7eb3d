"""The state of one 8520."""

from typing import Annotated

from m68k.jit import Array, Bytes, Record, record

CIA_A, CIA_B = 0, 1
E_TICK = 5
"""Slots in one cycle of the E clock. The chips act in the first, and an access transfers its data in the second."""


@record
class Timer(Record):
    counter: int
    latch: int
    control: int
    """CRA or CRB."""
    clocked: bool
    """Started, and counting the E clock."""
    pulses: int
    """Count pulses on their way to the counter. They move up a bit with each tick."""
    loads: int
    """Likewise, requests to load the latch."""
    was_one_shot: bool
    """RUNMODE as the previous tick saw it."""
    underflowed: bool
    """On the latest tick."""
    toggle: bool


@record
class Tod(Record):
    count: int
    alarm: int
    running: bool
    latched: bool
    latch: int
    matching: bool
    """The latest comparison found the count equal to the alarm."""
    pulse_due: int
    """The slot at which the latest sync pulse reaches the counter."""


@record
class Cia(Record):
    unit: int
    tick: int
    """The timers stand as this E tick left them."""
    timers: Annotated[Array[Timer], 2]
    tod: Tod
    flags: int
    """ICR as it reads."""
    mask: int
    pin_due: int
    """The tick at which the interrupt pin falls."""
    icr_read: int
    """The tick of the latest read of ICR."""
    data: Annotated[Bytes, 2]
    directions: Annotated[Bytes, 2]
    sdr: int
    sdr_ready: int
    """The tick from which SDR holds a byte to send."""
    sent_due: int
    """The tick at which the byte being sent is reported."""
    shifter: int
    shifts: int
    """Bits received, or timer underflows left in the byte being sent."""
