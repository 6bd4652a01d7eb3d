"""The instructions of program control and system control."""

from m68k.cpu import bus, exceptions
from m68k.cpu.alu import logic
from m68k.cpu.cycles import (
    SAMPLED,
    check_target,
    fetch_from,
    idle,
    is_abandoned,
    jump,
    next_word,
    pop,
    prefetch,
    prefetch_unsampled,
    push,
    wait,
    write,
)
from m68k.cpu.exceptions import is_allowed
from m68k.cpu.operands import (
    ABSOLUTE_LONG,
    DATA_REGISTER,
    INDIRECT,
    is_indexed,
    locate_and_read,
    queued_address,
    read_operand,
    ry,
    set_data,
    write_back,
)
from m68k.cpu.sizes import BYTE, LONG, WORD, signed, unsigned
from m68k.cpu.state import A0, RECENT_JUMPS, Cpu
from m68k.cpu.status import get_sr, holds, set_ccr, set_sr
from m68k.jit import compiled, inline


@inline
def _remember_jump(cpu: Cpu) -> None:
    if not is_abandoned(cpu):
        cpu.jump_origins[cpu.jumps & (RECENT_JUMPS - 1)] = cpu.instruction_pc
        cpu.jumps += 1
        bus.note_jump(cpu)


@inline
def _branch_target(cpu: Cpu, opcode: int, size: int) -> int:
    return cpu.pc + 2 + signed(opcode if size == BYTE else cpu.irc, size)


@inline
def bcc(cpu: Cpu, opcode: int, condition: int, size: int) -> None:
    if holds(cpu, condition):
        idle(cpu, 2)
        jump(cpu, _branch_target(cpu, opcode, size), cpu.pc + 2)
        return
    idle(cpu, 4)
    if size == WORD:
        next_word(cpu)
    prefetch(cpu)


@inline
def bsr(cpu: Cpu, opcode: int, size: int) -> None:
    target = _branch_target(cpu, opcode, size)
    idle(cpu, 2)
    push(cpu, cpu.pc + 2 * size)
    _remember_jump(cpu)
    jump(cpu, target, target)


@inline
def dbcc(cpu: Cpu, opcode: int, condition: int) -> None:
    following = cpu.pc + 4
    idle(cpu, 2)
    if holds(cpu, condition):
        idle(cpu, 2)
        fetch_from(cpu, following)
    else:
        target, count = _branch_target(cpu, opcode, WORD), unsigned(cpu.r[ry(opcode)], WORD)
        check_target(cpu, target, following)
        set_data(cpu, ry(opcode), WORD, count - 1)
        fetch_from(cpu, target)  # before the count is known to have run out
        if count == 0:
            fetch_from(cpu, following)
    prefetch(cpu)


@inline
def _jump_target(cpu: Cpu, opcode: int, mode: int) -> int:
    """Leaves `pc` at the instruction's last word. No fetch replaces that word, so none hides the addition."""
    _remember_jump(cpu)
    if mode == INDIRECT:
        return cpu.r[A0 + ry(opcode)]
    target = queued_address(cpu, mode, ry(opcode))
    cpu.pc += 2
    idle(cpu, 0 if mode == ABSOLUTE_LONG else 4 if is_indexed(mode) else 2)
    return target


@inline
def jmp(cpu: Cpu, opcode: int, mode: int) -> None:
    jump(cpu, _jump_target(cpu, opcode, mode), cpu.instruction_pc + 2)


@inline
def jsr(cpu: Cpu, opcode: int, mode: int) -> None:
    target = _jump_target(cpu, opcode, mode)
    following = cpu.pc + 2
    check_target(cpu, target, following)
    fetch_from(cpu, target)
    push(cpu, following)
    prefetch(cpu)


@inline
def _return_to(cpu: Cpu, target: int) -> None:
    _remember_jump(cpu)
    jump(cpu, target, cpu.pc + 2)


@inline
def rts(cpu: Cpu, opcode: int) -> None:
    _return_to(cpu, pop(cpu, LONG))


@compiled
def _may_set(cpu: Cpu, size: int) -> bool:
    """The condition codes are a byte, and free to all. The whole status register is a word, and privileged."""
    return size == BYTE or is_allowed(cpu)


@compiled
def _set_status(cpu: Cpu, size: int, value: int) -> None:
    if size == BYTE:
        set_ccr(cpu, value)
    else:
        set_sr(cpu, value)


@inline
def return_with_status(cpu: Cpu, opcode: int, size: int) -> None:
    """RTR and RTE."""
    if _may_set(cpu, size):
        status = pop(cpu, WORD)
        target = pop(cpu, LONG)
        _set_status(cpu, size, status)
        _return_to(cpu, target)


@compiled
def _change_status(cpu: Cpu, size: int, value: int, clocks: int) -> None:
    """The queue is filled anew, as the address space may have changed."""
    idle(cpu, clocks)
    _set_status(cpu, size, value)
    fetch_from(cpu, cpu.pc + 2)
    prefetch(cpu)


@inline
def move_to_status(cpu: Cpu, opcode: int, size: int, mode: int) -> None:
    if _may_set(cpu, size):
        _change_status(cpu, size, read_operand(cpu, mode, ry(opcode), WORD), 4)


@inline
def logic_to_status(cpu: Cpu, opcode: int, operation: int, size: int) -> None:
    if _may_set(cpu, size):
        _change_status(cpu, size, logic(operation, get_sr(cpu), next_word(cpu)), 8)


@inline
def move_from_sr(cpu: Cpu, opcode: int, mode: int) -> None:
    address, _ = locate_and_read(cpu, mode, ry(opcode), WORD)
    if mode == DATA_REGISTER:
        write_back(cpu, opcode, mode, address, WORD, get_sr(cpu), 2)
    else:
        prefetch_unsampled(cpu)
        write(cpu, address, WORD, SAMPLED, get_sr(cpu))


@inline
def move_usp(cpu: Cpu, opcode: int, to_usp: int) -> None:
    if is_allowed(cpu):
        if to_usp:
            cpu.other_sp = cpu.r[A0 + ry(opcode)]
        else:
            cpu.r[A0 + ry(opcode)] = cpu.other_sp
        prefetch(cpu)


@inline
def nop(cpu: Cpu, opcode: int) -> None:
    prefetch(cpu)


@inline
def stop(cpu: Cpu, opcode: int) -> None:
    """Fetches nothing: the exception that ends the wait fills the queue."""
    if is_allowed(cpu):
        set_sr(cpu, cpu.irc)
        wait(cpu)
        cpu.pc += 4
        cpu.stopped = True


@inline
def reset(cpu: Cpu, opcode: int) -> None:
    if is_allowed(cpu):
        idle(cpu, 4)
        bus.reset_devices(cpu)
        idle(cpu, 124)
        prefetch(cpu)


@inline
def trap(cpu: Cpu, opcode: int) -> None:
    exceptions.trap(cpu, exceptions.TRAP_0 + (opcode & 15), 4)


@inline
def trapv(cpu: Cpu, opcode: int) -> None:
    if cpu.v:
        sr = exceptions.enter_supervisor(cpu)
        prefetch(cpu)
        exceptions.enter_handler(cpu, exceptions.TRAPV, sr, cpu.pc)
    else:
        prefetch(cpu)


@inline
def illegal(cpu: Cpu, opcode: int, vector: int) -> None:
    exceptions.preempt(cpu, vector)
