"""Exception processing, in the order of its bus cycles. There is no bus error: nothing here drives that pin."""

from m68k.cpu import bus
from m68k.cpu.cycles import (
    DATA,
    NOT_INSTRUCTION,
    check_target,
    fetch_from,
    idle,
    is_abandoned,
    prefetch,
    read,
    write,
)
from m68k.cpu.sizes import LONG, WORD, unsigned
from m68k.cpu.state import INTERRUPT_MASK, MASK_SHIFT, SP, SUPERVISOR, SYSTEM_BITS, Cpu
from m68k.cpu.status import get_sr, set_ccr, set_system
from m68k.jit import compiled, outlined
from m68k.jit.primitives import copy

ADDRESS_ERROR, ILLEGAL, ZERO_DIVIDE, CHK, TRAPV, PRIVILEGE_VIOLATION, TRACE, LINE_A, LINE_F = range(3, 12)
TRAP_0 = 32

_RESET_PC = 4
_ACKNOWLEDGE_ADDRESS = 0xFFFFF1
_ACCESS_BITS = 0x1F


@compiled
def enter_supervisor(cpu: Cpu) -> int:
    """Stop tracing and take the supervisor's stack. Returns the status register as it was."""
    sr = get_sr(cpu)
    set_system(cpu, (sr & INTERRUPT_MASK) | SUPERVISOR)
    cpu.stopped = False
    return sr


@outlined
def _stack(cpu: Cpu, offset: int, word: int) -> None:
    write(cpu, cpu.r[SP] + offset, WORD, DATA, word)


@compiled
def _note(cpu: Cpu, vector: int, pc: int) -> None:
    if not is_abandoned(cpu):
        cpu.exceptions += 1
        cpu.exception_vector, cpu.exception_pc = vector, unsigned(pc, LONG)


@outlined
def _jump_through(cpu: Cpu, address: int, space: int) -> None:
    handler = read(cpu, address, LONG, space)
    check_target(cpu, handler, address)
    fetch_from(cpu, handler)
    idle(cpu, 2)
    prefetch(cpu)


@compiled
def _begin_frame(cpu: Cpu, pc: int) -> None:
    _stack(cpu, -2, pc)


@compiled
def _end_frame(cpu: Cpu, sr: int, pc: int) -> None:
    _stack(cpu, -6, sr)
    _stack(cpu, -4, pc >> 16)
    cpu.r[SP] -= 6


@outlined
def enter_handler(cpu: Cpu, vector: int, sr: int, pc: int) -> None:
    """Stack a frame and go to the handler, once in supervisor mode."""
    _note(cpu, vector, pc if vector == TRACE else cpu.instruction_pc)
    _begin_frame(cpu, pc)
    _end_frame(cpu, sr, pc)
    _jump_through(cpu, LONG * vector, DATA)


@outlined
def trap(cpu: Cpu, vector: int, clocks: int) -> None:
    """An exception that an instruction causes by running. Its handler returns to the next instruction."""
    idle(cpu, clocks)
    enter_handler(cpu, vector, enter_supervisor(cpu), cpu.pc + 2)


@compiled
def _mark_outside_instruction(cpu: Cpu) -> None:
    if is_abandoned(cpu):
        cpu.fault.access |= NOT_INSTRUCTION


@outlined
def preempt(cpu: Cpu, vector: int) -> None:
    """An exception that takes the place of the instruction at `pc`, which is therefore not traced."""
    cpu.trace_pending = False
    idle(cpu, 4)
    enter_handler(cpu, vector, enter_supervisor(cpu), cpu.pc)
    _mark_outside_instruction(cpu)


@compiled
def is_allowed(cpu: Cpu) -> bool:
    """Whether a privileged instruction may run. If not, its exception has been taken."""
    if cpu.system & SUPERVISOR:
        return True
    preempt(cpu, PRIVILEGE_VIOLATION)
    return False


@outlined
def interrupt(cpu: Cpu, level: int) -> None:
    sr = enter_supervisor(cpu)
    cpu.system = SUPERVISOR | (level << MASK_SHIFT)
    idle(cpu, 6)
    _begin_frame(cpu, cpu.pc)
    if not is_abandoned(cpu):
        vector = bus.cycle(cpu, _ACKNOWLEDGE_ADDRESS + 2 * level, bus.ACKNOWLEDGE | bus.BYTE, 0)
        _note(cpu, vector, cpu.pc)
        idle(cpu, 4)
        _end_frame(cpu, sr, cpu.pc)
        _jump_through(cpu, LONG * vector, DATA)
    _mark_outside_instruction(cpu)


@compiled
def _rewind(cpu: Cpu) -> None:
    """Undo what an abandoned instruction did after its address error."""
    fault = cpu.fault
    copy(cpu.r, 0, fault.r, 0, len(cpu.r))
    set_ccr(cpu, fault.sr)
    cpu.system, cpu.other_sp = fault.sr & SYSTEM_BITS, fault.other_sp
    cpu.clock, cpu.sampled_at = fault.clock, fault.sampled_at
    cpu.trace_pending = False


@compiled
def _halt_if_abandoned(cpu: Cpu) -> None:
    if is_abandoned(cpu):
        _rewind(cpu)
        cpu.pc = cpu.instruction_pc
        cpu.halted = True


@outlined
def address_error(cpu: Cpu) -> None:
    """Take the exception of an abandoned instruction. A second address error on the way is a double fault."""
    _rewind(cpu)
    _note(cpu, ADDRESS_ERROR, cpu.instruction_pc)
    fault = cpu.fault
    sr = enter_supervisor(cpu)
    idle(cpu, bus.CYCLE + 8)  # the cycle that failed, which never strobes the bus, and then internal work
    _begin_frame(cpu, fault.pc)
    _end_frame(cpu, sr, fault.pc)
    _stack(cpu, -2, fault.opcode)
    _stack(cpu, -4, fault.address)
    _stack(cpu, -8, (fault.opcode & ~_ACCESS_BITS) | fault.access)
    _stack(cpu, -6, fault.address >> 16)
    cpu.r[SP] -= 8
    _jump_through(cpu, LONG * ADDRESS_ERROR, DATA)
    _halt_if_abandoned(cpu)


@compiled
def reset(cpu: Cpu) -> None:
    set_system(cpu, SUPERVISOR | INTERRUPT_MASK)
    cpu.stopped = cpu.halted = cpu.trace_pending = False
    idle(cpu, 14)
    cpu.r[SP] = read(cpu, 0, LONG, bus.PROGRAM)
    _jump_through(cpu, _RESET_PC, bus.PROGRAM)
    _halt_if_abandoned(cpu)
