"""The state of Paula, the CIAs and what is plugged into them."""

from typing import Annotated

from amiga.core.cia.state import Cia
from amiga.core.paula.state import Audio, DiskController, Mixer, Pots, Uart
from m68k.jit import Array, Record, record

DRIVE_COUNT = 4
AUDIO_RING = 1 << 19
"""Samples of each side that the host's buffer holds."""
SERIAL_RING = 1 << 12

PAL_SLOT_RATE, NTSC_SLOT_RATE = 3_546_895, 3_579_545
MILLISECOND = PAL_SLOT_RATE // 1000
"""In slots. Mechanical delays are too rough for NTSC's faster clock to matter."""


@record
class DriveMechanism(Record):
    connected: bool
    loaded: bool
    """A disk is in the drive, or on its way in."""
    seated_at: int
    """The slot from which the drive has that disk, or could have the next one."""
    write_protected: bool
    changed: bool
    """The latch behind /CHNG."""
    motor: bool
    up_to_speed_at: int
    cylinder: int
    next_step_at: int


@record
class Queue(Record):
    """Words from the host, counted since power-on. The words themselves are in a `QueueArray`."""

    given: int
    taken: int


@record
class KeyboardController(Record):
    state: int
    queue: Queue
    greeting: int
    """The codes of the power-up stream still to send, the next in the low byte."""
    code: int
    """The code that awaits its handshake, or -1."""
    resyncing: bool
    """No handshake came, so it is sending single bits."""
    lost_sync: bool
    """The next code is the warning that one was lost."""
    bits: int
    bits_left: int
    sent_at: int
    """When the latest key's code set out."""
    data_low: bool
    """The computer is pulling KDAT low."""


@record
class Axis(Record):
    count: int
    pending: int
    """Movement that the mouse has yet to make."""
    since: int
    """The slot from which it has been making it."""


@record
class Gameport(Record):
    axes: Annotated[Array[Axis], 2]
    switches: int


@record
class Peripherals(Record):
    powered: bool
    lines: int
    """Since power-on."""
    adkcon: int
    cias: Annotated[Array[Cia], 2]
    drive_lines: int
    """CIA-B's port B as the drives last saw it."""
    drives: Annotated[Array[DriveMechanism], DRIVE_COUNT]
    disk: DiskController
    keyboard: KeyboardController
    gameports: Annotated[Array[Gameport], 2]
    pots: Pots
    uart: Uart
    serial_queue: Queue
    audio: Audio
    mixer: Mixer


@record
class DiskArrays(Record):
    mfm: int
    bits: int
    writable: bool
    """No snapshot or other machine shares them."""


@record
class QueueArray(Record):
    address: int
    first: int
    """How many words had been given before the array's first."""


@record
class Attachments(Record):
    """Addresses of arrays that the host owns. They are no part of a snapshot."""

    disks: Annotated[Array[DiskArrays], DRIVE_COUNT]
    keys: QueueArray
    serial_in: QueueArray
    serial_out: int
    audio_out: int
    """The left side's ring, then the right side's."""
