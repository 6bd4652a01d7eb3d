"""Turns an instruction into words: picks its form from the instruction table, then emits its operands."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from m68k.asm.expressions import Value
from m68k.asm.messages import SourceError
from m68k.asm.operands import Argument, parse_operand
from m68k.asm.unit import Assembly, Optimisation
from m68k.instructions import FORMS, ILLEGAL, Form, Mode, Operand, Size, Slot, movem_mask, signed

# What else a mnemonic may stand for, in order of preference. In Devpac `add #n,Dn` is ADDI, but `cmp #n,Dn` is CMP.
_STANDS_FOR = {
    **{name: (f"{name}i", name, f"{name}a") for name in ("add", "sub")},
    **{name: (f"{name}i", name) for name in ("and", "or", "eor")},
    **{f"{name}i": (f"{name}i", f"{name}a", name) for name in ("add", "sub", "cmp")},
    **{f"{name}a": (f"{name}a", f"{name}i", name) for name in ("add", "sub", "cmp")},
    **{f"{name}i": (f"{name}i", name) for name in ("and", "or", "eor")},
    "cmp": ("cmp", "cmpi", "cmpa", "cmpm"),
    "move": ("move", "movea"),
    "movea": ("movea", "move"),
    "dbra": ("dbf",),
    **{f"{stem}hs": (f"{stem}cc",) for stem in ("b", "db", "s")},
    **{f"{stem}lo": (f"{stem}cs",) for stem in ("b", "db", "s")},
}


def _forms_by_mnemonic() -> dict[str, list[Form]]:
    forms = defaultdict(list)
    for form in (*FORMS, ILLEGAL):
        forms[form.mnemonic].append(form)
    return forms | {name: [form for other in others for form in forms[other]] for name, others in _STANDS_FOR.items()}


MNEMONICS = _forms_by_mnemonic()
NOP = MNEMONICS["nop"][0].opcode.to_bytes(2)

_SIZES = {"b": Size.BYTE, "s": Size.BYTE, "w": Size.WORD, "l": Size.LONG}
_SHIFTS = {form.mnemonic for form in FORMS if form.name.endswith("_quick")}
# Where there is only one size, a wrong one is overlooked, unless it would ask for a different operation.
_STRICTLY_SIZED = {"mulu", "muls", "divu", "divs", "chk", "link", "abcd", "sbcd", "nbcd", *_SHIFTS}

# How else an operand may be read when the instruction does not take it as written.
_READINGS = {
    Mode.IMMEDIATE: (Mode.QUICK, Mode.REGISTER_LIST),
    Mode.ABSOLUTE_LONG: (Mode.BRANCH_WORD,),
    Mode.DATA_REGISTER: (Mode.REGISTER_LIST,),
    Mode.ADDRESS_REGISTER: (Mode.REGISTER_LIST,),
}
_ONE = Argument(Operand(Mode.IMMEDIATE), 1)


class _Choice(NamedTuple):
    form: Form
    size: Size
    operands: tuple[Operand, ...]
    opcode: int  # complete but for a QUICK value or a short branch's displacement
    steps: tuple[tuple[int, "_Step"], ...]  # the operands that need more than the opcode, by index and in order


def _fit(operand: Operand, slot: Slot) -> Operand | None:
    if operand in slot:
        return operand
    if operand.mode == Mode.INDIRECT and (displaced := operand._replace(mode=Mode.DISPLACEMENT)) in slot:
        return displaced
    first = next(iter(slot))
    return first if first.mode in _READINGS.get(operand.mode, ()) else None


def _size(form: Form, suffix: str) -> Size | None:
    if not suffix:
        return Size.WORD if Size.WORD in form.sizes else next(iter(form.sizes))
    if suffix not in _SIZES:
        return None
    if suffix != "s" and _SIZES[suffix] in form.sizes:
        return _SIZES[suffix]
    return _size(form, "") if len(form.sizes) == 1 and form.mnemonic not in _STRICTLY_SIZED else None


@cache
def _choose(mnemonic: str, suffix: str, written: tuple[Operand, ...]) -> _Choice:
    forms = [form for form in MNEMONICS[mnemonic] if len(form.slots) == len(written)]
    if not forms:
        count = len(MNEMONICS[mnemonic][0].slots)
        raise SourceError(
            f"{mnemonic} takes {count} operand{'s' * (count != 1)}, not {len(written)}"
            + " (a space ends the operands)" * (0 < len(written) < count)
        )
    problem = f"{mnemonic} cannot take these addressing modes on the 68000"
    for form in forms:
        operands = tuple(filter(None, map(_fit, written, form.slots)))
        if len(operands) < len(written):
            continue
        size = _size(form, suffix)
        if size is not None and form.allows(size, operands):
            bits = sum(slot[fit] for slot, fit in zip(form.slots, operands, strict=True) if fit.mode != Mode.QUICK)
            steps = [(index, _STEPS[mode]) for index, (mode, _) in enumerate(operands) if mode in _STEPS]
            if form.name == "movem_to_registers":
                steps.reverse()
            elif suffix in ("s", "b") and steps == [(0, _emit_branch)]:
                steps = [(0, _emit_short_branch)]
            return _Choice(form, size, operands, form.opcode | form.sizes[size] | bits, tuple(steps))
        problem = f"{mnemonic} cannot have the size .{suffix} with these operands on the 68000"
    raise SourceError(problem)


def _parse(unit: Assembly, text: str) -> Argument:
    if text[-2:] in (".w", ".l", ".W", ".L") and unit.symbols.find(text) is not None:  # a label that looks sized
        return Argument(Operand(Mode.ABSOLUTE_LONG), text, unsized=True)
    return parse_operand(unit.symbols.spell_out_registers(text) if unit.symbols.registers else text)


def _shorten_operand(unit: Assembly, argument: Argument) -> Argument:
    mode, register = argument.operand
    value = unit.settled_value(argument.expression)
    if mode == Mode.DISPLACEMENT and value == 0 and Optimisation.ZERO_DISPLACEMENT in unit.optimisations:
        return Argument(Operand(Mode.INDIRECT, register))
    if argument.unsized and _fits(value, 16) and Optimisation.SHORT_ADDRESS in unit.optimisations:
        return Argument(Operand(Mode.ABSOLUTE_SHORT), argument.expression)
    return argument


def _fits(value: object, bits: int) -> bool:
    return isinstance(value, int) and signed(value, bits) == value


def _optimise(unit: Assembly, mnemonic: str, suffix: str, arguments: list[Argument]) -> tuple[str, str, list[Argument]]:
    choice = _choose(mnemonic, suffix, tuple(argument.operand for argument in arguments))
    name, modes = choice.form.name, [operand.mode for operand in choice.operands]
    value = unit.settled_value(arguments[0].expression) if arguments else None
    if Mode.BRANCH_WORD in modes:
        if len(modes) == 1 and not suffix and value is not None and Optimisation.SHORT_BRANCH in unit.optimisations:
            distance = unit.distance(value, unit.statement_start + 2)
            suffix = "s" if distance and _fits(distance, 8) else ""
        return mnemonic, suffix, arguments
    if modes[:1] == [Mode.IMMEDIATE] and isinstance(value, int):
        if (name, choice.size, modes[-1]) == ("move", Size.LONG, Mode.DATA_REGISTER):
            mnemonic = "moveq" if _fits(value, 8) and Optimisation.MOVEQ in unit.optimisations else mnemonic
        elif name in ("addi", "adda", "subi", "suba") and 1 <= value <= 8 and Optimisation.ADDQ in unit.optimisations:
            mnemonic = f"{name[:3]}q"
    return mnemonic, suffix, [_shorten_operand(unit, argument) for argument in arguments]


def _put_quick(unit: Assembly, choice: _Choice, start: int, value: Value | None) -> None:
    form, slot = choice.form, choice.form.slots[0]
    if (number := unit.constant(value)) is None:
        return
    if form.name == "moveq" and 0x80 <= number <= 0xFF:
        unit.warn(f"moveq extends the sign of {number}, which gives {signed(number, 8)}")
        number = signed(number, 8)
    if (bits := slot.get(Operand(Mode.QUICK, number))) is None:
        unit.error(f"{form.mnemonic} takes a number from {min(slot).register} to {max(slot).register}, not {number}")
    else:
        unit.put(choice.opcode | bits, start, 2)


def _emit_quick(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.when_known(argument.expression or 0, partial(_put_quick, unit, choice, unit.statement_start))


def _put_branch(unit: Assembly, choice: _Choice, offset: int, width: int, target: Value | None) -> None:
    pc = offset + width % 2  # a short displacement is the opcode's low byte
    distance = unit.put_displacement(target, offset, width, pc)
    if distance is not None and distance % 2:
        unit.error("the branch's target is at an odd address (is an `even` missing?)")
    elif width == 1 and distance == 0 and choice.form.name == "bsr":
        unit.error("bsr.s cannot reach the very next instruction")
    elif width == 1 and distance == 0:
        unit.warn("a short branch to the next instruction becomes nop")
        unit.section.data[pc - 2 : pc] = NOP


def _emit_branch(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.when_known(argument.expression or 0, partial(_put_branch, unit, choice, unit.reserve(2), 2))


def _emit_short_branch(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.when_known(argument.expression or 0, partial(_put_branch, unit, choice, unit.statement_start + 1, 1))


def _emit_register_list(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    mode, register = argument.operand
    if argument.expression is None:
        mask = 1 << register + 8 * (mode == Mode.ADDRESS_REGISTER)
    else:
        mask = unit.number(argument.expression) or 0
    unit.emit(mask if mode == Mode.IMMEDIATE else movem_mask(mask, choice.operands), 2)


def _emit_immediate(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    width = choice.form.immediate_size(choice.size)
    if choice.operands[-1].mode is Mode.CCR and isinstance(mask := argument.expression, int) and mask >> 8 == 0xFF:
        argument = argument._replace(expression=mask & 0xFF)  # `andi #$fffe,ccr`
    unit.reserve(width % 2)
    unit.emit(argument.expression or 0, width)


def _emit_address(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.emit(argument.expression or 0, 4)


def _emit_displacement(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.emit(argument.expression or 0, 2, is_signed=True)


def _emit_index(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.section.data.append(argument.index_bits >> 8)
    unit.emit(argument.expression or 0, 1, is_signed=True)


def _put_pc_relative(unit: Assembly, offset: int, width: int, target: Value | None) -> None:
    """In relocatable code the 2 of `2(pc)` cannot be an address, so it is the displacement itself."""
    if isinstance(target, int) and unit.section.origin is None:
        unit.put(target, offset, width, is_signed=True)
    else:
        unit.put_displacement(target, offset, width, offset - width % 2)


def _emit_pc_relative(unit: Assembly, choice: _Choice, argument: Argument, width: int = 2) -> None:
    offset = unit.reserve(width)
    if argument.expression is not None:
        unit.when_known(argument.expression, partial(_put_pc_relative, unit, offset, width))


def _emit_pc_index(unit: Assembly, choice: _Choice, argument: Argument) -> None:
    unit.section.data.append(argument.index_bits >> 8)
    _emit_pc_relative(unit, choice, argument, 1)


_Step = Callable[[Assembly, _Choice, Argument], None]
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


def encode(unit: Assembly, mnemonic: str, suffix: str, texts: tuple[str, ...]) -> None:
    """Emits one instruction at the end of the current section."""
    arguments = [_parse(unit, text) for text in texts] if MNEMONICS[mnemonic][0].slots else []
    if mnemonic == "exg":
        arguments.sort(key=lambda argument: argument.operand.mode)
    elif mnemonic in _SHIFTS and len(arguments) == 1 and arguments[0].operand.mode == Mode.DATA_REGISTER:
        arguments.insert(0, _ONE)
    elif (
        mnemonic in _SHIFTS
        and len(arguments) == 2
        and arguments[0] == _ONE
        and arguments[1].operand.mode >= Mode.INDIRECT
    ):
        del arguments[0]  # a shift in memory is always by one
    if unit.optimisations:
        mnemonic, suffix, arguments = _optimise(unit, mnemonic, suffix, arguments)

    choice = _choose(mnemonic, suffix, tuple([argument.operand for argument in arguments]))
    unit.section.data += choice.opcode.to_bytes(2)
    for index, step in choice.steps:
        step(unit, choice, arguments[index])
