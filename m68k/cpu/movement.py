"""The instructions that move data. Each reads in the order of its bus cycles."""

from m68k.cpu.cycles import (
    DATA,
    LOW_FIRST,
    PC_AHEAD,
    SAMPLED,
    idle,
    next_word,
    prefetch,
    prefetch_unsampled,
    push,
    read,
    sample,
    write,
)
from m68k.cpu.operands import (
    ABSOLUTE_LONG,
    DATA_REGISTER,
    DISPLACEMENT,
    INDEXED,
    POSTINCREMENT,
    PREDECREMENT,
    address_of,
    in_memory,
    is_absolute,
    is_indexed,
    queued_address,
    read_operand,
    rx,
    ry,
    set_data,
    space,
    step,
)
from m68k.cpu.sizes import BYTE, LONG, WORD, signed
from m68k.cpu.state import A0, SP, Cpu
from m68k.cpu.status import set_nz, test
from m68k.jit import inline
from m68k.jit.primitives import trailing_zeros, unlikely


@inline
def _test_moved(cpu: Cpu, value: int, size: int, source: int, target: int, address: int) -> None:
    """The flags of a long take two steps, and an address error can come before or between them."""
    if size != LONG or not unlikely((address & 1) != 0):
        test(cpu, value, size)
    elif in_memory(source):
        test(cpu, value, WORD if target <= POSTINCREMENT or target == ABSOLUTE_LONG else LONG)
    elif target > INDEXED:
        test(cpu, value, LONG)
    elif target > POSTINCREMENT:
        set_nz(cpu, value, LONG)


@inline
def _move_to_predecrement(cpu: Cpu, register: int, size: int, value: int) -> None:
    test(cpu, value, size)
    address = cpu.r[A0 + register] - step(register, size)
    prefetch(cpu)
    if size == WORD:  # an address error finds the decrement made and the next instruction decoded
        cpu.r[A0 + register], cpu.ird = address, cpu.ir
    write(cpu, address, size, LOW_FIRST, value)
    cpu.r[A0 + register] = address


@inline
def move(cpu: Cpu, opcode: int, size: int, source: int, target: int) -> None:
    value = read_operand(cpu, source, ry(opcode), size)
    register = rx(opcode)
    if target == DATA_REGISTER:
        test(cpu, value, size)
        set_data(cpu, register, size, value)
        prefetch(cpu)
        return
    if target == PREDECREMENT:
        _move_to_predecrement(cpu, register, size, value)
        return
    writes_early = target == ABSOLUTE_LONG and in_memory(source)
    samples_early = target == POSTINCREMENT or (size == LONG and target <= INDEXED and not in_memory(source))
    address = queued_address(cpu, target, register) if writes_early else address_of(cpu, target, register)
    _test_moved(cpu, value, size, source, target, address)
    write(cpu, address, size, (SAMPLED * samples_early) | (PC_AHEAD * (target <= POSTINCREMENT)), value)
    if target == POSTINCREMENT:
        cpu.r[A0 + register] = address + step(register, size)
    if writes_early:
        next_word(cpu)
    if samples_early:
        prefetch_unsampled(cpu)
    else:
        prefetch(cpu)


@inline
def movea(cpu: Cpu, opcode: int, size: int, mode: int) -> None:
    cpu.r[A0 + rx(opcode)] = signed(read_operand(cpu, mode, ry(opcode), size), size)
    prefetch(cpu)


@inline
def moveq(cpu: Cpu, opcode: int) -> None:
    cpu.r[rx(opcode)] = signed(opcode, BYTE)
    test(cpu, opcode, BYTE)
    prefetch(cpu)


@inline
def movem_to_memory(cpu: Cpu, opcode: int, size: int, mode: int) -> None:
    registers = next_word(cpu)
    address = address_of(cpu, mode, ry(opcode))
    while registers:
        bit = trailing_zeros(registers)
        registers &= registers - 1
        if mode == PREDECREMENT:
            address -= size
            write(cpu, address, size, LOW_FIRST | PC_AHEAD, cpu.r[SP - bit])
        else:
            write(cpu, address, size, PC_AHEAD, cpu.r[bit])
            address += size
    if mode == PREDECREMENT:
        cpu.r[A0 + ry(opcode)] = address
    prefetch(cpu)


@inline
def movem_to_registers(cpu: Cpu, opcode: int, size: int, mode: int) -> None:
    registers = next_word(cpu)
    address = address_of(cpu, mode, ry(opcode))
    while registers:
        cpu.r[trailing_zeros(registers)] = signed(read(cpu, address, size, space(mode) | PC_AHEAD), size)
        registers &= registers - 1
        address += size
    read(cpu, address, WORD, space(mode) | PC_AHEAD)  # the microcode runs one word ahead
    if mode == POSTINCREMENT:
        cpu.r[A0 + ry(opcode)] = address
    prefetch(cpu)


@inline
def movep_to_memory(cpu: Cpu, opcode: int, size: int) -> None:
    address = address_of(cpu, DISPLACEMENT, ry(opcode))
    for byte in range(size):
        write(cpu, address + 2 * byte, BYTE, DATA, cpu.r[rx(opcode)] >> (8 * (size - 1 - byte)))
    prefetch(cpu)


@inline
def movep_to_register(cpu: Cpu, opcode: int, size: int) -> None:
    address = address_of(cpu, DISPLACEMENT, ry(opcode))
    value = 0
    for byte in range(size):
        sample(cpu)
        value = (value << 8) | read(cpu, address + 2 * byte, BYTE, DATA)
    set_data(cpu, rx(opcode), size, value)
    prefetch_unsampled(cpu)


@inline
def _effective_address(cpu: Cpu, opcode: int, mode: int) -> int:
    address = address_of(cpu, mode, ry(opcode))
    idle(cpu, 2 * is_indexed(mode))
    return address


@inline
def lea(cpu: Cpu, opcode: int, mode: int) -> None:
    cpu.r[A0 + rx(opcode)] = _effective_address(cpu, opcode, mode)
    prefetch(cpu)


@inline
def pea(cpu: Cpu, opcode: int, mode: int) -> None:
    address = _effective_address(cpu, opcode, mode)
    if is_indexed(mode):
        sample(cpu)
        prefetch_unsampled(cpu)
    elif not is_absolute(mode):
        prefetch(cpu)
    push(cpu, address)
    if is_absolute(mode):
        prefetch(cpu)


@inline
def exg(cpu: Cpu, opcode: int, x_bank: int, y_bank: int) -> None:
    x, y = x_bank + rx(opcode), y_bank + ry(opcode)
    cpu.r[x], cpu.r[y] = cpu.r[y], cpu.r[x]
    prefetch(cpu)
    idle(cpu, 2)


@inline
def swap(cpu: Cpu, opcode: int) -> None:
    value = cpu.r[ry(opcode)]
    cpu.r[ry(opcode)] = value = (value << 16) | (value >> 16)
    test(cpu, value, LONG)
    prefetch(cpu)


@inline
def link(cpu: Cpu, opcode: int) -> None:
    displacement = signed(next_word(cpu), WORD)
    sample(cpu)
    push(cpu, cpu.r[A0 + ry(opcode)])
    cpu.r[A0 + ry(opcode)] = cpu.r[SP]
    cpu.r[SP] += displacement
    prefetch_unsampled(cpu)


@inline
def unlk(cpu: Cpu, opcode: int) -> None:
    frame = cpu.r[A0 + ry(opcode)]
    saved = read(cpu, frame, LONG, SAMPLED | PC_AHEAD)
    cpu.r[SP] = frame + LONG
    cpu.r[A0 + ry(opcode)] = saved
    prefetch_unsampled(cpu)
