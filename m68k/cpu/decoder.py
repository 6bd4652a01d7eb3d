"""Which handler runs each opcode, and with what constants."""

from functools import cache

from m68k.cpu import alu, arithmetic, control, exceptions, movement
from m68k.cpu.sizes import BYTE, WORD
from m68k.cpu.state import A0
from m68k.instructions import Mode, decode
from m68k.jit.dispatch import Handler

_OPERATIONS = {
    "and": alu.AND, "or": alu.OR, "eor": alu.EOR, "cmp": alu.CMP, "add": alu.ADD, "sub": alu.SUB,
    "addx": alu.ADDX, "subx": alu.SUBX, "abcd": alu.ABCD, "sbcd": alu.SBCD,
}  # fmt: skip
_UNARY = {
    "clr": arithmetic.CLR, "not": arithmetic.NOT, "neg": arithmetic.NEG, "negx": arithmetic.NEGX,
    "nbcd": arithmetic.NBCD,
}  # fmt: skip
_BITS = {"btst": arithmetic.BTST, "bchg": arithmetic.BCHG, "bclr": arithmetic.BCLR, "bset": arithmetic.BSET}
_SHIFTS = {"as": alu.ARITHMETIC_SHIFT, "ls": alu.LOGICAL_SHIFT, "rox": alu.ROTATE_WITH_EXTEND, "ro": alu.ROTATE}
_UNIMPLEMENTED_LINES = {0xA: exceptions.LINE_A, 0xF: exceptions.LINE_F}

Call = tuple[object, *tuple[int, ...]]


def _computation(name: str, mnemonic: str, size: int, first: int, last: int) -> Call:
    """The families whose members differ in their operation."""
    if mnemonic in _UNARY:
        return arithmetic.unary, _UNARY[mnemonic], size, last
    if mnemonic in _BITS:
        return arithmetic.single_bit, _BITS[mnemonic], first, last
    if mnemonic[:-1] in _SHIFTS:
        kind, left = _SHIFTS[mnemonic[:-1]], mnemonic.endswith("l")
        if name.endswith("_memory"):
            return arithmetic.shift_memory, kind, left, last
        return arithmetic.shift_register, kind, left, size, first
    operation = _OPERATIONS[mnemonic if mnemonic in _OPERATIONS else mnemonic[:-1]]  # less its A, I or Q
    if last in (Mode.CCR, Mode.SR):
        return control.logic_to_status, operation, size
    if last == Mode.ADDRESS_REGISTER:
        return arithmetic.to_address, operation, size, first
    if first == last == Mode.PREDECREMENT:
        return arithmetic.extended_in_memory, operation, size
    if name == "cmp" or name.endswith(("_register", "_registers")):
        return arithmetic.to_register, operation, size, first
    return arithmetic.to_operand, operation, size, first, last


def _call(name: str, mnemonic: str, condition: int, size: int, first: int, last: int) -> Call:
    """`first` and `last` are the operands' modes."""
    reach = BYTE if first == Mode.BRANCH_SHORT else WORD
    calls: dict[str, Call] = {
        "move": (movement.move, size, first, last),
        "movea": (movement.movea, size, first),
        "moveq": (movement.moveq,),
        "movem_to_memory": (movement.movem_to_memory, size, last),
        "movem_to_registers": (movement.movem_to_registers, size, first),
        "movep_to_memory": (movement.movep_to_memory, size),
        "movep_to_register": (movement.movep_to_register, size),
        "lea": (movement.lea, first),
        "pea": (movement.pea, first),
        "exg_data": (movement.exg, 0, 0),
        "exg_address": (movement.exg, A0, A0),
        "exg_mixed": (movement.exg, 0, A0),
        "swap": (movement.swap,),
        "link": (movement.link,),
        "unlk": (movement.unlk,),
        "cmpm": (arithmetic.cmpm, size),
        "tst": (arithmetic.tst, size, first),
        "tas": (arithmetic.tas, first),
        "scc": (arithmetic.scc, first),
        "ext": (arithmetic.ext, size),
        "mulu": (arithmetic.multiply, False, first),
        "muls": (arithmetic.multiply, True, first),
        "divu": (arithmetic.divide, False, first),
        "divs": (arithmetic.divide, True, first),
        "chk": (arithmetic.chk, first),
        "bra": (control.bcc, condition, reach),
        "bcc": (control.bcc, condition, reach),
        "bsr": (control.bsr, reach),
        "dbcc": (control.dbcc, condition),
        "jmp": (control.jmp, first),
        "jsr": (control.jsr, first),
        "rts": (control.rts,),
        "rtr": (control.return_with_status, BYTE),
        "rte": (control.return_with_status, WORD),
        "move_to_ccr": (control.move_to_status, BYTE, first),
        "move_to_sr": (control.move_to_status, WORD, first),
        "move_from_sr": (control.move_from_sr, last),
        "move_to_usp": (control.move_usp, True),
        "move_from_usp": (control.move_usp, False),
        "nop": (control.nop,),
        "stop": (control.stop,),
        "reset": (control.reset,),
        "trap": (control.trap,),
        "trapv": (control.trapv,),
    }
    return calls.get(name) or _computation(name, mnemonic, size, first, last)


@cache
def _handler(name: str, mnemonic: str, condition: int, size: int, first: int, last: int) -> Handler:
    function, *constants = _call(name, mnemonic, condition, size, first, last)
    return Handler(function, tuple(map(int, constants)))


def handler_for(opcode: int) -> Handler:
    instruction = decode(opcode)
    if instruction is None:
        return Handler(control.illegal, (_UNIMPLEMENTED_LINES.get(opcode >> 12, exceptions.ILLEGAL),))
    form, size, operands = instruction
    modes = [operand.mode for operand in operands] or [Mode.DATA_REGISTER]
    return _handler(form.name, form.mnemonic, form.condition, size, modes[0], modes[-1])
