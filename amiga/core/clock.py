"""Time, which is counted in bus slots (colour clocks) since power-on. The CPU's clock runs twice as fast."""

from typing import Annotated

from m68k.jit.bounds import span

NEVER = 1 << 56
LATEST = 1 << 52
"""Forty years."""

PAL_SLOT_RATE, NTSC_SLOT_RATE = 3_546_895, 3_579_545
MILLISECOND = PAL_SLOT_RATE // 1000
"""Mechanical delays are too rough for NTSC's faster clock to matter."""
SHORT_LINE, LONG_LINE = 227, 228
"""PAL's lines are all short, and NTSC's long and short by turns."""
LONGEST_WRITE_DELAY = 8
"""No chip hears of a register write later than this."""

Count = Annotated[int, span(0, LATEST)]
"""Of slots, or of something rarer, since power-on."""
Due = Annotated[int, span(0, NEVER)]
