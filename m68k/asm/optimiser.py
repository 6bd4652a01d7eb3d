"""Rewrites an instruction as its options ask. Like Devpac, it shortens only for values defined above the line."""

from typing import NamedTuple

from m68k.asm.forms import choose
from m68k.asm.operands import Argument
from m68k.asm.options import Optimisation
from m68k.asm.unit import Assembly
from m68k.instructions import Mode, Operand, Size, signed

_PC_RELATIVE = Operand(Mode.PC_DISPLACEMENT)
_TAKE_A_WORD_FOR_A_LONG = {"move", "movea", "adda", "suba", "cmpa"}  # as spelt: `cmp.l #1,a0` stays as it is


class Written(NamedTuple):
    mnemonic: str
    suffix: str
    arguments: list[Argument]


def optimise(unit: Assembly, written: Written) -> Written:
    mnemonic, suffix, arguments = written
    choice = choose(mnemonic, suffix, tuple(argument.operand for argument in arguments), unit.vasm)
    modes = [operand.mode for operand in choice.operands]
    if Mode.BRANCH_WORD in modes:
        return _shorten_branch(unit, written) if len(modes) == 1 and not suffix else written
    if len(arguments) == 2 and isinstance(value := unit.settled_value(arguments[0].expression), int):
        if modes[0] == Mode.IMMEDIATE:
            written = _shorten_immediate(unit, written, choice.size, value)
            if written.mnemonic == "lea":
                return written
        elif mnemonic == "lea" and Optimisation.LEA_TO_ADDQ in unit.options.optimisations:
            steps = choice.operands[0] == Operand(Mode.DISPLACEMENT, choice.operands[1].register)
            if steps and 1 <= abs(value) <= 8:
                step = Argument(Operand(Mode.IMMEDIATE), abs(value))
                return Written("addq" if value > 0 else "subq", "w", [step, arguments[1]])
    slots = zip(arguments, choice.form.slots, strict=True)
    return written._replace(
        arguments=[_shorten_operand(unit, operand, _PC_RELATIVE in slot) for operand, slot in slots]
    )


def _fits(value: object, bits: int) -> bool:
    return isinstance(value, int) and signed(value, bits) == value


def _shorten_branch(unit: Assembly, written: Written) -> Written:
    target = unit.settled_value(written.arguments[0].expression)
    if target is None or Optimisation.SHORT_BRANCH not in unit.options.optimisations:
        return written
    distance = unit.distance(target, unit.statement_start + 2)
    if not isinstance(distance, int) or distance in (0, 2) or not _fits(distance - 2 * (distance > 0), 8):
        return written
    if distance < 0:
        return written._replace(suffix="s")
    # A target such as `*+6` was counted past a word branch, so it comes nearer by the word that is saved.
    nearer = unit.parse(f"*+${distance:x}")
    return Written(written.mnemonic, "s", [written.arguments[0]._replace(expression=nearer)])


def _shorten_immediate(unit: Assembly, written: Written, size: Size, value: int) -> Written:
    """The spelling counts: `add` is shortened, while `addi` and `adda` are taken to be meant."""
    chosen, mnemonic, destination = unit.options.optimisations, written.mnemonic, written.arguments[1]
    mode, register = destination.operand
    if (mnemonic, size, mode) == ("move", Size.LONG, Mode.DATA_REGISTER):
        return written._replace(mnemonic="moveq") if _fits(value, 8) and Optimisation.MOVEQ in chosen else written
    if mnemonic in ("add", "sub"):
        if 1 <= value <= 8 and chosen & {Optimisation.ADDQ, Optimisation.ADD_TO_LEA}:
            return written._replace(mnemonic=f"{mnemonic}q")
        step = value if mnemonic == "add" else -value
        if mode == Mode.ADDRESS_REGISTER and _fits(step, 16) and Optimisation.ADD_TO_LEA in chosen:
            return Written("lea", "", [Argument(Operand(Mode.DISPLACEMENT, register), step), destination])
    extends_sign = mnemonic in _TAKE_A_WORD_FOR_A_LONG and mode == Mode.ADDRESS_REGISTER
    if extends_sign and _fits(value, 16) and Optimisation.WORD_TO_ADDRESS in chosen:
        return written._replace(suffix="w")
    return written


def _shorten_operand(unit: Assembly, argument: Argument, takes_pc: bool) -> Argument:
    chosen, (mode, register) = unit.options.optimisations, argument.operand
    value = unit.settled_value(argument.expression)
    if mode == Mode.DISPLACEMENT and value == 0 and Optimisation.ZERO_DISPLACEMENT in chosen:
        return Argument(Operand(Mode.INDIRECT, register))
    if not argument.unsized:
        return argument
    by_pc = unit.options.auto_pc and takes_pc
    if by_pc and (place := unit.foreseen_address(argument.expression)) and place.base == unit.index:
        return Argument(_PC_RELATIVE, argument.expression)
    if _fits(value, 16) and Optimisation.SHORT_ADDRESS in chosen:
        return Argument(Operand(Mode.ABSOLUTE_SHORT), argument.expression)
    if by_pc:
        unit.extension("an address outside the section after opt a+, unless it has .w or .l")
    return argument
