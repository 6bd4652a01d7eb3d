"""The state of what is plugged in, and the addresses of the host's arrays behind it."""

from typing import Annotated

from amiga.core.clock import Count
from amiga.core.ports.floppy_format import TRACKS
from m68k.jit import Array, Record, record
from m68k.jit.bounds import AnyInt, span

DRIVE_COUNT = 4
AUDIO_RING = 1 << 19
"""Samples of each side that the host's buffer holds."""
SERIAL_RING = 1 << 12


@record
class DriveMechanism(Record):
    connected: bool
    loaded: bool
    """A disk is in the drive, or on its way in."""
    seated_at: AnyInt
    """The slot from which the drive has that disk, or could have the next one."""
    write_protected: bool
    changed: bool
    """The latch behind /CHNG."""
    motor: bool
    up_to_speed_at: AnyInt
    cylinder: Annotated[int, range(TRACKS // 2)]
    next_step_at: AnyInt
    tracks_read: Annotated[int, span(0, TRACKS)]
    """One more than the highest track of this disk from which DMA has tried to read."""


@record
class Queue(Record):
    """Words from the host, counted since power-on. The words themselves are in a `QueueArray`."""

    given: Count
    taken: Count


@record
class KeyboardController(Record):
    state: AnyInt
    queue: Queue
    greeting: AnyInt
    """The codes of the power-up stream still to send, the next in the low byte."""
    code: AnyInt
    """The code that awaits its handshake, or -1."""
    resyncing: bool
    """No handshake came, so it is sending single bits."""
    lost_sync: bool
    """The next code is the warning that one was lost."""
    bits: AnyInt
    bits_left: AnyInt
    sent_at: AnyInt
    """When the latest key's code set out."""
    data_low: bool
    """The computer is pulling KDAT low."""
    resetting: bool
    """It is pulling the machine's reset line."""
    reset_changed: bool
    """The machine has yet to notice a change of that."""


@record
class Axis(Record):
    count: AnyInt
    pending: AnyInt
    """Movement that the mouse has yet to make."""
    since: AnyInt
    """The slot from which it has been making it."""


@record
class Gameport(Record):
    axes: Annotated[Array[Axis], 2]
    switches: AnyInt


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
