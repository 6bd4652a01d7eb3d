"""Results and flags, the undefined flags included. Operands are unsigned; a result may have bits above its size."""

from m68k.cpu.sizes import BYTE, signed, unsigned
from m68k.cpu.state import Cpu
from m68k.cpu.status import is_zero, set_n_and_z, set_nz, test
from m68k.jit import inline

AND, OR, EOR, CMP, ADD, SUB, ADDX, SUBX, ABCD, SBCD = range(10)
ARITHMETIC_SHIFT, LOGICAL_SHIFT, ROTATE_WITH_EXTEND, ROTATE = range(4)


@inline
def _add(cpu: Cpu, size: int, target: int, source: int, carry: int) -> int:
    result = target + source + carry
    cpu.c = (result >> (8 * size)) != 0
    cpu.v = signed((target ^ result) & (source ^ result), size) < 0
    return result


@inline
def _subtract(cpu: Cpu, size: int, target: int, source: int, borrow: int) -> int:
    result = target - source - borrow
    cpu.c = result < 0
    cpu.v = signed((target ^ source) & (target ^ result), size) < 0
    return result


@inline
def _add_decimal(cpu: Cpu, target: int, source: int, carry: int) -> int:
    binary = target + source + carry
    cpu.c = binary > 0x99
    result = binary + 0x06 * ((target & 15) + (source & 15) + carry > 9) + 0x60 * cpu.c
    cpu.v = signed(result & ~binary, BYTE) < 0
    return result


@inline
def _subtract_decimal(cpu: Cpu, target: int, source: int, borrow: int) -> int:
    binary = target - source - borrow
    result = binary - 0x06 * ((target & 15) < (source & 15) + borrow) - 0x60 * (binary < 0)
    cpu.c = result < 0
    cpu.v = signed(binary & ~result, BYTE) < 0
    return result


@inline
def logic(operation: int, target: int, source: int) -> int:
    return target & source if operation == AND else target | source if operation == OR else target ^ source


@inline
def operate(cpu: Cpu, operation: int, size: int, target: int, source: int) -> int:
    if operation <= EOR:
        result = logic(operation, target, source)
        test(cpu, result, size)
        return result
    extended = operation >= ADDX
    extend = 1 if extended and cpu.x else 0
    if operation == ABCD:
        result = _add_decimal(cpu, target, source, extend)
    elif operation == SBCD:
        result = _subtract_decimal(cpu, target, source, extend)
    elif (operation == ADD) | (operation == ADDX):
        result = _add(cpu, size, target, source, extend)
    else:
        result = _subtract(cpu, size, target, source, extend)
    if extended:
        set_n_and_z(cpu, signed(result, size) < 0, is_zero(cpu) & (unsigned(result, size) == 0))
    else:
        set_nz(cpu, result, size)
    if operation != CMP:
        cpu.x = cpu.c
    return result


@inline
def _rotate(value: int, width: int, left: int, count: int) -> int:
    places = (count if left else -count) % width
    return (value << places) | (value >> (width - places))


@inline
def shift(cpu: Cpu, kind: int, left: int, size: int, value: int, count: int) -> int:
    """Shift or rotate by 0 to 63 places."""
    bits = 8 * size
    cpu.v = False
    if kind == ROTATE:
        result = _rotate(value, bits, left, count)
        cpu.c = (count != 0) & (((result >> (0 if left else bits - 1)) & 1) != 0)
    elif kind == ROTATE_WITH_EXTEND:
        result = _rotate(value | (cpu.x * (1 << bits)), bits + 1, left, count)
        cpu.x = cpu.c = ((result >> bits) & 1) != 0
    else:
        if left:
            result = value << count
            cpu.c = ((result >> bits) & 1) != 0
            if kind == ARITHMETIC_SHIFT:
                cpu.v = (signed(result, size) >> count) != signed(value, size)
        else:
            with_carry = ((signed(value, size) if kind == ARITHMETIC_SHIFT else value) << 1) >> count
            result = with_carry >> 1
            cpu.c = (with_carry & 1) != 0
        if count:
            cpu.x = cpu.c
    set_nz(cpu, result, size)
    return result
