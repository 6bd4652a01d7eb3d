"""Turns an instruction into words: its opcode, then its operands."""

from collections.abc import Callable
from functools import cache, partial

from m68k.asm.checks import check_instruction
from m68k.asm.expressions import Value, names_in, subtract
from m68k.asm.forms import MNEMONICS, NOP, SHIFTS, Choice, choose
from m68k.asm.lines import Operands
from m68k.asm.messages import SourceError
from m68k.asm.operands import Argument, parse_operand
from m68k.asm.optimiser import Written, optimise
from m68k.asm.options import DEFAULT_OPTIONS, Optimisation
from m68k.asm.unit import Assembly
from m68k.instructions import Mode, Operand, Size, movem_mask, signed

_ONE = Argument(Operand(Mode.IMMEDIATE), 1)
_BRANCHES = {mnemonic for mnemonic, forms in MNEMONICS.items() if forms[0].name in ("bra", "bsr", "bcc")}
_LONG_BRANCH, _FROM_CCR = 0xFF, 0x0200  # what later processors add to the opcodes of a branch and of MOVE from SR


def _parse(unit: Assembly, text: str, with_lists: bool) -> Argument:
    symbols = unit.symbols
    if text[-2:] in (".w", ".l", ".W", ".L") and symbols.find(text) is not None:  # a label that looks sized
        return Argument(Operand(Mode.ABSOLUTE_LONG), text, unsized=True)
    if symbols.registers or with_lists:
        text = symbols.spell_out_registers(text, with_lists and not (unit.strict and "/" in text))
    return parse_operand(text, unit.notation)


def _put_quick(unit: Assembly, choice: Choice, start: int, sized: bool, value: Value | None) -> None:
    form, slot = choice.form, choice.form.slots[0]
    if (number := unit.constant(value)) is None:
        return
    if form.name == "moveq" and 0x80 <= number <= 0xFF:
        if not sized:
            unit.warn(f"moveq extends the sign of {number}, which gives {signed(number, 8)}")
        number = signed(number, 8)
    if number == 0 and unit.options.allows_zero and Operand(Mode.QUICK) not in slot:
        number = 8
    if (bits := slot.get(Operand(Mode.QUICK, number))) is None:
        unit.error(f"{form.mnemonic} takes a number from {min(slot).register} to {max(slot).register}, not {number}")
    else:
        unit.put(choice.opcode | bits, start, 2)


def _emit_quick(unit: Assembly, choice: Choice, argument: Argument, sized: bool = False) -> None:
    unit.when_known(argument.expression or 0, partial(_put_quick, unit, choice, unit.statement_start, sized))


def _put_branch(unit: Assembly, choice: Choice, offset: int, width: int, target: Value | None) -> None:
    pc = offset + width % 2  # a short displacement is the opcode's low byte
    distance = unit.put_displacement(target, offset, width, pc)
    if distance is not None and distance % 2:
        unit.error("the branch's target is at an odd address (is an `even` missing?)")
    elif width == 1 and distance == 0 and choice.form.name == "bsr":
        unit.error("bsr.s cannot reach the very next instruction")
    elif width == 1 and distance == 0:
        if Optimisation.EMPTY_BRANCH not in unit.options.optimisations:
            unit.extension("a short branch to the next instruction without opt o7+")
            unit.warn("a short branch to the next instruction becomes nop")
        unit.section.data[pc - 2 : pc] = NOP


def _emit_branch(unit: Assembly, choice: Choice, argument: Argument) -> None:
    unit.when_known(argument.expression or 0, partial(_put_branch, unit, choice, unit.reserve(2), 2))


def _emit_short_branch(unit: Assembly, choice: Choice, argument: Argument) -> None:
    unit.when_known(argument.expression or 0, partial(_put_branch, unit, choice, unit.statement_start + 1, 1))


def _emit_long_branch(unit: Assembly, choice: Choice, argument: Argument) -> None:
    if unit.options.processor < 20 or unit.options.word_for_long_branch:
        if unit.options.branch_size == "l":
            unit.extension("opt brl for the 68000")
        _emit_branch(unit, choice, argument)
        return
    unit.warn("the source has chosen a later processor, so this is a long branch, which a 68000 lacks")
    unit.section.data[-1] = _LONG_BRANCH
    unit.when_known(argument.expression or 0, partial(_put_branch, unit, choice, unit.reserve(4), 4))


def _emit_register_list(unit: Assembly, choice: Choice, argument: Argument) -> None:
    mode, register = argument.operand
    if argument.expression is None:
        mask = 1 << (register + 8 * (mode == Mode.ADDRESS_REGISTER))
    else:
        mask = unit.number(argument.expression) or 0
    unit.emit(mask if mode == Mode.IMMEDIATE else movem_mask(mask, choice.operands), 2)


def _emit_immediate(unit: Assembly, choice: Choice, argument: Argument) -> None:
    width = choice.form.immediate_size(choice.size)
    if choice.operands[-1].mode is Mode.CCR:
        width = Size.WORD  # so `andi #$fffe,ccr` is stored as it stands
    unit.reserve(width % 2)
    unit.emit(argument.expression or 0, width)


def _emit_address(unit: Assembly, choice: Choice, argument: Argument) -> None:
    unit.emit(argument.expression or 0, 4)


def _put_from_base(unit: Assembly, base: Value | None, offset: int, width: int, value: Value | None) -> None:
    """After `basereg`, an address is taken as its distance from the base, and a number as it is."""
    unit.put(None if value is None or base is None else subtract(value, base), offset, width, is_signed=True)


def _emit_displacement(unit: Assembly, choice: Choice, argument: Argument, width: int = 2) -> None:
    expression, (mode, register) = argument.expression or 0, argument.operand
    if unit.bases and register in unit.bases and mode != Mode.ABSOLUTE_SHORT and unit.foreseen_address(expression):
        unit.when_known(expression, partial(_put_from_base, unit, unit.bases[register], unit.reserve(width), width))
    else:
        unit.emit(expression, width, is_signed=True)


def _emit_index(unit: Assembly, choice: Choice, argument: Argument) -> None:
    unit.section.data.append(argument.index_bits >> 8)
    _emit_displacement(unit, choice, argument, 1)


def _put_pc_relative(unit: Assembly, offset: int, width: int, target: Value | None) -> None:
    """In relocatable code the 2 of `2(pc)` cannot be an address, so it is the displacement itself."""
    if isinstance(target, int) and unit.section.origin is None and unit.options.checks_types:
        unit.extension("a number before (pc)")
        unit.put(target, offset, width, is_signed=True)
    else:
        unit.put_displacement(target, offset, width, offset - width % 2)


def _emit_pc_relative(unit: Assembly, choice: Choice, argument: Argument, width: int = 2) -> None:
    offset = unit.reserve(width)
    if argument.expression is not None:
        unit.when_known(argument.expression, partial(_put_pc_relative, unit, offset, width))


def _emit_pc_index(unit: Assembly, choice: Choice, argument: Argument) -> None:
    unit.section.data.append(argument.index_bits >> 8)
    _emit_pc_relative(unit, choice, argument, 1)


_Step = Callable[[Assembly, Choice, Argument], None]
_STEPS: dict[Mode, _Step] = {
    Mode.QUICK: _emit_quick,
    Mode.BRANCH_WORD: _emit_branch,
    Mode.REGISTER_LIST: _emit_register_list,
    Mode.IMMEDIATE: _emit_immediate,
    Mode.ABSOLUTE_LONG: _emit_address,
    Mode.ABSOLUTE_SHORT: _emit_displacement,
    Mode.DISPLACEMENT: _emit_displacement,
    Mode.INDEXED: _emit_index,
    Mode.PC_DISPLACEMENT: _emit_pc_relative,
    Mode.PC_INDEXED: _emit_pc_index,
}


_SIZED_STEPS: dict[tuple[_Step, str], _Step] = {
    (_emit_branch, "s"): _emit_short_branch,
    (_emit_branch, "b"): _emit_short_branch,
    (_emit_branch, "l"): _emit_long_branch,
    (_emit_quick, "l"): partial(_emit_quick, sized=True),
}


@cache
def _plan(
    mnemonic: str, suffix: str, written: tuple[Operand, ...], vasm: bool
) -> tuple[Choice, list[tuple[int, _Step]]]:
    """The form, and how to emit the operands that need more than the opcode, by index and in order."""
    choice = choose(mnemonic, suffix, written, vasm)
    steps = [(index, _STEPS[mode]) for index, (mode, _) in enumerate(choice.operands) if mode in _STEPS]
    if choice.form.name == "movem_to_registers":
        steps.reverse()
    elif choice.form.name != "dbcc":
        steps = [(index, _SIZED_STEPS.get((step, suffix), step)) for index, step in steps]
    return choice, steps


def _as_in_table(unit: Assembly, mnemonic: str, arguments: list[Argument]) -> list[Argument]:
    """The operands of an EXG or a shift, in the number and order that the instruction table has."""
    modes = [argument.operand.mode for argument in arguments]
    if mnemonic == "exg":
        # Of two address registers, Devpac encodes the second first.
        swaps = modes[:1] == [Mode.ADDRESS_REGISTER] and not (unit.vasm and modes[0] == modes[-1])
        return arguments[::-1] if swaps else arguments
    if modes == [Mode.DATA_REGISTER]:
        return [_ONE, *arguments]
    if len(modes) == 2 and arguments[0] == _ONE and modes[1] >= Mode.INDIRECT:
        unit.extension("a count for a shift in memory")
        return arguments[1:]
    return arguments


def _registers_or_symbols(unit: Assembly, mnemonic: str, suffix: str, arguments: list[Argument]) -> list[Argument]:
    """`r0` to `r15` are registers wherever the instruction can take them."""
    with_symbols = [argument.with_symbols or argument for argument in arguments]
    try:
        choose(mnemonic, suffix, tuple(argument.operand for argument in arguments), unit.vasm)
    except SourceError:
        return with_symbols if mnemonic in _BRANCHES or mnemonic.startswith("db") or not unit.strict else arguments
    for argument, other in zip(arguments, with_symbols, strict=True):
        for name in {*names_in(other.expression)} - {*names_in(argument.expression)}:
            if unit.symbols.find(name) is not None:
                unit.doubt(f"{name} is a register to Devpac, and a symbol to vasm")
    return arguments


def encode(unit: Assembly, mnemonic: str, suffix: str, operands: Operands) -> None:
    """Emits one instruction at the end of the current section."""
    texts, _, unspaced = operands
    wanted, options, later_bits = len(MNEMONICS[mnemonic][0].slots), unit.options, 0
    arguments = [_parse(unit, text, mnemonic == "movem") for text in texts[: max(wanted, unspaced)]] if wanted else []
    written = tuple([argument.operand for argument in arguments])
    if mnemonic == "exg" or mnemonic in SHIFTS:
        arguments, written = _as_in_table(unit, mnemonic, arguments), ()
    elif mnemonic == "move" and written and written[0].mode is Mode.CCR:
        arguments[0], written = Argument(Operand(Mode.SR)), ()
        later_bits = _FROM_CCR if options.processor >= 10 else 0
        unit.warn("a 68000 lacks move from ccr" + ", so this is a move from sr" * (not later_bits))
    for argument in arguments:
        if argument.with_symbols:
            arguments, written = _registers_or_symbols(unit, mnemonic, suffix, arguments), ()
            break
    if options is not DEFAULT_OPTIONS:
        if options.optimisations or options.auto_pc:
            (mnemonic, suffix, arguments), written = optimise(unit, Written(mnemonic, suffix, arguments)), ()
        suffix = suffix or (options.branch_size if mnemonic in _BRANCHES else "")

    choice, steps = _plan(mnemonic, suffix, written or tuple([argument.operand for argument in arguments]), unit.vasm)
    if unit.strict or options is not DEFAULT_OPTIONS:
        check_instruction(unit, choice, arguments)
    unit.section.data += (choice.opcode | later_bits).to_bytes(2)
    for index, step in steps:
        step(unit, choice, arguments[index])
