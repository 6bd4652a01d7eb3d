"""The whole machine as one record. Memory and the two picture buffers follow it in the same allocation.

Time is counted in bus slots (colour clocks) since power-on; the CPU's clock runs twice as fast.
"""

from typing import Annotated

from amiga.core.agnus.state import Agnus
from amiga.core.bus.fast_path import PAGE_COUNT, Bus
from amiga.core.denise.state import Denise
from amiga.core.peripherals_state import Attachments, Peripherals
from amiga.core.watch.state import Watch
from m68k.cpu.state import Cpu
from m68k.jit import Bytes, Ints, Record, Words, record

NEVER = 1 << 56
EVENT_COUNT = 20

# Why the core returns to the host: bits of `Board.requests`.
FRAMES_DONE, SLOT_REACHED, HOST_CALL, CPU_HALTED, PERIPHERALS, WATCH = 1, 2, 4, 8, 16, 32

# Bits of `Replay.edited`, above one for each of `Cpu.r`.
EDITED_PC, EDITED_SR, EDITED_OTHER_SP = 1 << 16, 1 << 17, 1 << 18


@record
class Region(Record):
    offset: int
    """From the start of the machine's record."""
    size: int


@record
class MemoryMap(Record):
    chip: Region
    slow: Region
    fast: Region
    rom: Region
    ext_rom: Region
    overlay: bool
    fast_base: int
    """Where autoconfiguration has put the fast RAM; zero before."""
    fast_base_low: int
    board_answered: bool
    """The board has left the configuration space."""
    host_port: bool
    """The ROM is the built-in one, and may call the host."""
    kinds: Annotated[Bytes, PAGE_COUNT]


@record
class Interrupts(Record):
    intena: int
    intreq: int
    held: int
    """Requests that a CIA's pin keeps set."""
    delayed: Annotated[Ints, 14]
    """The slot at which each request arrives."""
    sampled: int
    """The level that the CPU has seen."""
    level: int
    """What Paula is sending towards the CPU's pins."""
    changes: int
    change_clocks: Annotated[Ints, 8]
    change_levels: Annotated[Ints, 8]
    """Changes of the pins that the CPU has not sampled yet, oldest first."""


@record
class DelayedWrites(Record):
    """Register writes on their way to a chip, the last to arrive first."""

    count: int
    slots: Annotated[Ints, 24]
    writes: Annotated[Ints, 24]


@record
class Replay(Record):
    """An instruction that was stopped part-way. It goes on by running again against its finished bus cycles."""

    pending: bool
    cut_short: bool
    """The stop has come, and the rest of the instruction is running on nothing."""
    requests: int
    """Those that must wait for the instruction's end."""
    count: int
    position: int
    values: Annotated[Ints, 64]
    clocks: Annotated[Ints, 64]
    start: Cpu
    edited: int
    """The registers that the host has changed since the stop. They take effect when the instruction ends."""
    shown: Cpu
    """Those registers, while the instruction runs on."""


@record
class Control(Record):
    """How the host wants the machine run. None of it changes what the guest sees."""

    last_frame: int
    """Return when this frame begins."""
    stop_at: int
    """Return before this slot, even from inside an instruction. It needs `interruptible`."""
    interruptible: bool
    slot_by_slot: bool
    """Take no shortcuts: bring every chip up to date in every slot. It needs `interruptible`."""


@record
class Board(Record):
    bus: Bus
    now: int
    """The slot that the chips are in. All earlier ones are over."""
    next_event: int
    """No event is due before this slot."""
    due: Annotated[Ints, EVENT_COUNT]
    scheduled: int
    """A bit for each event that is due at some time."""
    requests: int
    """Bits that make the core return at the next instruction boundary."""
    host_call: int
    last_dma_word: int
    """Of the copper, the blitter, the disk or audio."""
    frame: int
    dmacon: int
    dma: int
    """The channels that DMACON enables, with its master bit taken into account."""
    agnus: Agnus
    interrupts: Interrupts
    delayed: DelayedWrites
    map: MemoryMap
    written: Annotated[Words, 256]
    """The last value written to each custom register."""
    peripherals: Peripherals
    denise: Denise
    replay: Replay
    control: Control
    attachments: Attachments
    watch: Watch
