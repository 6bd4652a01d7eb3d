"""Everything the 68000 remembers."""

from typing import Annotated

from m68k.jit import Ints, Record, record


@record
class Cpu(Record):
    r: Annotated[Ints, 16]
    """D0-D7 and A0-A7."""
    pc: int
    irc: int
    """The word most recently prefetched."""
    clock: int
    """CPU clocks since power-on."""
    deadline: int
    """`advance` returns at the first instruction boundary at or after this clock."""
    sampled_at: int
    """The clock at which the interrupt pins were last sampled."""
    ipl: int
    """The level on the pins at `sampled_at`. The system sets it before each `advance`."""
    stopped: bool
    """Waiting in STOP."""
    halted: bool
    """Dead after a double fault."""
