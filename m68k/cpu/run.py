"""The 68000 from one instruction boundary to a later one."""

from m68k.cpu import bus, exceptions
from m68k.cpu.cycles import is_abandoned, wait
from m68k.cpu.state import INTERRUPT_MASK, MASK_SHIFT, SUPERVISOR, TRACE, Cpu
from m68k.cpu.status import set_system
from m68k.jit import compiled, inline
from m68k.jit.dispatch import Handler, threaded
from m68k.jit.primitives import unlikely

_UNMASKABLE = 7


def _handlers() -> list[Handler]:
    from m68k.cpu.decoder import handler_for  # a compiled core loads without the instructions

    return [handler_for(opcode) for opcode in range(0x10000)]


@inline
def _begin_instruction(cpu: Cpu) -> int:
    cpu.instruction_pc, cpu.ird = cpu.pc, cpu.ir
    return cpu.ir


@inline
def _is_due(cpu: Cpu) -> bool:
    return unlikely(cpu.clock >= cpu.deadline) and bus.must_return(cpu)


@threaded(_handlers, _begin_instruction, _is_due)
def _run_instructions(cpu: Cpu) -> None:
    """At least one, and on until the deadline."""


@inline
def _wait(cpu: Cpu) -> None:
    wait(cpu)
    cpu.deadline = 0


@inline
def accepts(cpu: Cpu, level: int) -> bool:
    """Whether this level on the pins interrupts."""
    return (level << MASK_SHIFT) > (cpu.system & INTERRUPT_MASK) or (level == _UNMASKABLE and not cpu.level_7_taken)


@compiled
def advance(cpu: Cpu) -> None:
    """Take a pending exception, or run instructions: at least one, and on until `cpu.deadline`."""
    cpu.level_7_taken &= cpu.ipl == _UNMASKABLE
    if cpu.halted:
        _wait(cpu)
    elif cpu.trace_pending:
        exceptions.preempt(cpu, exceptions.TRACE)
    elif accepts(cpu, cpu.ipl):
        cpu.level_7_taken = cpu.ipl == _UNMASKABLE
        exceptions.interrupt(cpu, cpu.ipl)
    elif not cpu.stopped:
        if cpu.system & TRACE:
            cpu.trace_pending, cpu.deadline = True, 0
        _run_instructions(cpu)
        while unlikely(bus.goes_on(cpu)):
            _run_instructions(cpu)
    elif cpu.system & SUPERVISOR:
        _wait(cpu)
    else:  # STOP waits by running again and again, which it may not do once it has left supervisor mode
        cpu.pc = cpu.instruction_pc
        exceptions.preempt(cpu, exceptions.PRIVILEGE_VIOLATION)
    if is_abandoned(cpu):
        exceptions.address_error(cpu)
    bus.end_fetches(cpu)


@compiled
def reset(cpu: Cpu) -> None:
    """The reset exception."""
    exceptions.reset(cpu)
    bus.end_fetches(cpu)


@inline
def hold_in_reset(cpu: Cpu) -> None:
    """Do nothing until `reset`."""
    set_system(cpu, SUPERVISOR | INTERRUPT_MASK)
    cpu.stopped, cpu.halted, cpu.trace_pending = True, False, False
