"""The status register and the conditions that test it."""

from m68k.cpu.sizes import signed
from m68k.cpu.state import (
    CARRY,
    EXTEND,
    NEGATIVE,
    NZ_NEGATIVE,
    NZ_NOT_ZERO,
    OVERFLOW,
    SP,
    SUPERVISOR,
    SYSTEM_BITS,
    ZERO,
    Cpu,
)
from m68k.jit import compiled, inline

# The even conditions. Each odd one is the opposite of the one before it.
TRUE, HIGH, CARRY_CLEAR, NOT_EQUAL, OVERFLOW_CLEAR, PLUS, GREATER_OR_EQUAL, GREATER = range(0, 16, 2)


@inline
def is_negative(cpu: Cpu) -> bool:
    return cpu.nz < 0


@inline
def is_zero(cpu: Cpu) -> bool:
    return (cpu.nz & NZ_NOT_ZERO) == 0


@inline
def set_n_and_z(cpu: Cpu, negative: bool, zero: bool) -> None:
    cpu.nz = (NZ_NEGATIVE * negative) | (not zero)


@compiled
def get_sr(cpu: Cpu) -> int:
    nz = (is_negative(cpu) * NEGATIVE) | (is_zero(cpu) * ZERO)
    return cpu.system | (cpu.x * EXTEND) | nz | (cpu.v * OVERFLOW) | (cpu.c * CARRY)


@compiled
def set_ccr(cpu: Cpu, value: int) -> None:
    cpu.x = (value & EXTEND) != 0
    set_n_and_z(cpu, (value & NEGATIVE) != 0, (value & ZERO) != 0)
    cpu.v = (value & OVERFLOW) != 0
    cpu.c = (value & CARRY) != 0


@compiled
def set_system(cpu: Cpu, value: int) -> None:
    """Set the upper byte. It may unmask an interrupt or start tracing, so the next boundary needs attention."""
    if (value ^ cpu.system) & SUPERVISOR:
        cpu.r[SP], cpu.other_sp = cpu.other_sp, cpu.r[SP]
    cpu.system = value & SYSTEM_BITS
    cpu.deadline = 0


@compiled
def set_sr(cpu: Cpu, value: int) -> None:
    set_system(cpu, value)
    set_ccr(cpu, value)


@inline
def set_nz(cpu: Cpu, value: int, size: int) -> None:
    cpu.nz = signed(value, size)


@inline
def test(cpu: Cpu, value: int, size: int) -> None:
    """Set the flags as a move or a logical operation does."""
    set_nz(cpu, value, size)
    cpu.v = cpu.c = False


@inline
def holds(cpu: Cpu, condition: int) -> bool:
    even = condition & ~1
    if even == TRUE:
        fails = False
    elif even == HIGH:
        fails = cpu.c | is_zero(cpu)
    elif even == CARRY_CLEAR:
        fails = cpu.c
    elif even == NOT_EQUAL:
        fails = is_zero(cpu)
    elif even == OVERFLOW_CLEAR:
        fails = cpu.v
    elif even == PLUS:
        fails = is_negative(cpu)
    elif even == GREATER_OR_EQUAL:
        fails = is_negative(cpu) ^ cpu.v
    else:
        fails = (is_negative(cpu) ^ cpu.v) | is_zero(cpu)
    return fails == (condition != even)
