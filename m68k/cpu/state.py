"""Everything the 68000 remembers. Copying a `Cpu` between instructions copies the processor."""

from typing import Annotated

from m68k.jit import Longs, Record, inline, record
from m68k.jit.bounds import AnyInt, bits

A0, SP = 8, 15
"""Indices into `Cpu.r`."""

# The bits of the status register.
CARRY, OVERFLOW, ZERO, NEGATIVE, EXTEND = 1, 2, 4, 8, 16
MASK_SHIFT, SUPERVISOR, TRACE = 8, 0x2000, 0x8000
INTERRUPT_MASK = 7 << MASK_SHIFT
SYSTEM_BITS = TRACE | SUPERVISOR | INTERRUPT_MASK

NZ_NEGATIVE, NZ_NOT_ZERO = -1 << 32, (1 << 32) - 1
"""The bits of `Cpu.nz` that stand for each flag."""

RECENT_JUMPS = 16


@record
class Fault(Record):
    """The last address error: what its stack frame holds, and the registers as it found them."""

    address: AnyInt
    access: AnyInt
    """The frame's first word: the direction and the function code."""
    opcode: AnyInt
    pc: AnyInt
    sr: AnyInt
    clock: AnyInt
    sampled_at: AnyInt
    other_sp: AnyInt
    r: Annotated[Longs, 16]


@record
class Cpu(Record):
    r: Annotated[Longs, 16]
    """D0-D7 and A0-A7."""
    pc: AnyInt
    """Between instructions, the address of the next one. It moves on as the queue does; only 32 bits count."""
    irc: Annotated[int, bits(16)]
    """The word most recently prefetched, from `pc + 2`."""
    ir: Annotated[int, bits(16)]
    """The opcode of the next instruction."""
    clock: Annotated[int, bits(61)]
    """CPU clocks since power-on."""
    deadline: AnyInt
    """`advance` returns at the first instruction boundary at or after this clock."""
    sampled_at: AnyInt
    """The clock at which the interrupt pins were last sampled."""
    instruction_pc: AnyInt
    """The address of the instruction under way, or else of the last one."""
    nz: AnyInt
    """N is set if this is negative, and Z if its low 32 bits are zero: mostly it is just the last result."""
    v: bool
    c: bool
    x: bool
    stopped: bool
    """Waiting in STOP."""
    halted: bool
    """Dead after a double fault."""
    trace_pending: bool
    ird: Annotated[int, bits(16)]
    """The opcode of the instruction under way."""
    system: Annotated[int, bits(16)]
    """The status register without the condition codes."""
    other_sp: AnyInt
    """The stack pointer that is not in A7."""
    ipl: Annotated[int, bits(3)]
    """The level on the pins at `sampled_at`. The system sets it before each `advance`."""
    level_7_taken: bool
    """Level 7 has interrupted, and the pins have not left it since."""
    exceptions: AnyInt
    """How many exceptions have been taken, interrupts included."""
    exception_vector: AnyInt
    exception_pc: AnyInt
    """The instruction that caused the last exception or, for an interrupt or a trace, the one that it put off."""
    jumps: AnyInt
    jump_origins: Annotated[Longs, RECENT_JUMPS]
    """A ring of the addresses of the last JMP, JSR, BSR and return instructions. `jumps` counts them."""
    later_mode_pc: AnyInt
    """The first instruction whose index word had bits that only a 68020 obeys, or zero."""
    fault: Fault


@inline
def next_fetch(cpu: Cpu) -> int:
    return cpu.pc + 4
