"""Denise's state.

X counts lores pixels, as DIWSTRT does. A line is drawn in stages, each into a buffer with one element to a hires
pixel, so that element 2X is the first half of pixel X. A stage writes whole groups of lanes, past the end of its
span if need be; the next span then overwrites the excess.
"""

from typing import Annotated

from m68k.jit import Array, Ints, Record, Words, record

FIRST_LINE, FIRST_X = 26, 0x5E
"""The top left corner of the picture."""
COLUMNS, ROWS, NTSC_ROWS = 724, 286, 236
ROW_STRIDE = 768
PICTURE_WORDS = ROWS * ROW_STRIDE

LINE_BUFFER = 1024
PAST_THE_LINE = LINE_BUFFER // 2


@record
class Shifters(Record):
    """The odd or the even planes."""

    scroll: int
    load_pending: bool
    loaded_at: int
    """The X from which `words` show."""
    words: Annotated[Ints, 3]


@record
class Sprite(Record):
    hstart: int
    data: int
    datb: int
    armed: bool
    compared: int
    """HSTART has been compared with every X before this."""


@record
class Line(Record):
    """The line being drawn. How far it has got depends on when Denise was last asked, and nothing else does."""

    odd: Annotated[Words, LINE_BUFFER]
    even: Annotated[Words, LINE_BUFFER]
    """The planes of each parity, in bits 0, 2 and 4."""
    sprites: Annotated[Words, LINE_BUFFER]
    """Two bits to a sprite."""
    pixels: Annotated[Words, LINE_BUFFER]
    """What `priority` has decided."""
    changes: Annotated[Ints, 256]
    """Colour writes that have not been painted yet."""
    change_count: int
    planes_from: int
    sprites_from: int
    sprites_to: int
    """The buffers are zero outside these."""
    has_ham: bool
    shifted: int
    resolved: int
    painted: int
    """Each stage has drawn up to this X."""
    held: int
    """HAM's colour."""


@record
class Denise(Record):
    line: Line
    palette: Annotated[Words, 32]
    origin: int
    """The number of slot 0 of the line being drawn."""
    line_end: int
    """The slot with which Denise's next line begins, once Agnus has begun it."""
    vpos: int
    pictures: int
    """The offset of the two picture buffers."""
    drawing: int
    """Which of them is being drawn."""
    bplcon0: int
    bplcon2: int
    mode: int
    planes: int
    """How many planes are loaded into the shifters."""
    bpldat: Annotated[Ints, 6]
    snapshot: Annotated[Ints, 6]
    shifters: Annotated[Array[Shifters], 2]
    border_end: int
    """Where the line's first BPL1DAT write ends the border."""
    hstart: int
    hstop: int
    window_open: bool
    sprites: Annotated[Array[Sprite], 8]
    attached: int
    """A bit for each pair."""
    clxcon: int
    clxdat: int
