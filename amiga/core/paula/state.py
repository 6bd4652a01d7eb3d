"""Paula's state, apart from her interrupts."""

from typing import Annotated

from m68k.jit import Array, Longs, Record, Words, record

SAMPLE_RATE = 44100
MIXER_BLOCK = 1056
"""Room for the samples of one field and for the tail of its last step."""


@record
class Channel(Record):
    state: int
    """The manual's number for it."""
    location: int
    length: int
    period: int
    volume: int
    data: int
    """AUDxLC to AUDxDAT, as written."""
    pointer: int
    words_left: int
    buffer: int
    playing_volume: int
    expires: int
    """The slot at which the period counter runs out."""
    block_done: bool
    """The length has run out, and the interrupt for that is still to come."""
    level: int
    """Sample times volume."""


@record
class Side(Record):
    """The left or the right output. Levels are in the mixer's fixed point."""

    reach: int
    """`changes` is zero from here on."""
    level: int
    smoothed: int
    """After the fixed low-pass filter."""
    led_band: int
    led_low: int
    """The two integrators of the switched filter."""
    bias: int
    """What the high-pass filter takes away."""
    changes: Annotated[Longs, MIXER_BLOCK]
    """From each sample of the current block to the next."""


@record
class Mixer(Record):
    block_start: int
    """The slot at which the current block began."""
    block_phase: int
    """The fraction of a sample that was over by then."""
    samples_per_slot: int
    led: bool
    produced: int
    """Samples since power-on."""
    sides: Annotated[Array[Side], 2]


@record
class Audio(Record):
    channels: Annotated[Array[Channel], 4]
    active: int
    """A bit for each channel that is not idle."""
    enabled: int
    """Those with DMA on."""
    raised: int
    """Those whose bit of INTREQ is known to be set, so that their next interrupt would change nothing."""
    wanting: int
    """Those that will ask Agnus for a word at the next strobe."""
    granted: int
    """Those whose slot Agnus will use on this line."""


@record
class DiskController(Record):
    state: int
    dsklen: int
    words_left: int
    pointer: int
    sync: int
    source: int
    """The drive whose head is reading, or -1."""
    track: int
    track_cells: int
    cell: int
    """The bit cells that have passed the head, counted as if this track had been turning since power-on."""
    gathered: int
    """Bits of the current word."""
    stop_cell: int
    """The sync word does not come before `cell` has reached this."""
    sync_at_stop: bool
    byte: int
    byte_ready: bool
    fifo: Annotated[Words, 4]
    fifo_count: int
    granted: int
    """The slots that Agnus will still use on this line."""


@record
class Uart(Record):
    serper: int
    waiting: int
    """SERDAT, until the shifter takes it."""
    outgoing: int
    """The bits still to send."""
    sending: bool
    sent: int
    """Bytes since power-on."""
    incoming: int
    """The rest of the word on the RXD pin, from the present bit up."""
    arriving: int
    """That word whole."""
    received: int
    overrun: bool


@record
class Pots(Record):
    charged: int
    """The pins whose capacitors are above the threshold, in the bits of POTGOR."""
    counted_to: int
    """The line up to which `counts` holds; later than the present one while the capacitors are being emptied."""
    counts: Annotated[Words, 4]
