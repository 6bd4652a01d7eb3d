"""Turns an instruction into words: picks its form from the instruction table, then emits its operands."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from m68k.asm.messages import SourceError
from m68k.asm.operands import Argument, parse_operand
from m68k.asm.unit import Optimisation, Unit
from m68k.instructions import FORMS, ILLEGAL, Form, Mode, Operand, Size, Slot, movem_mask, signed

# What else a mnemonic may stand for, in order of preference. In Devpac `add #n,Dn` is ADDI, but `cmp #n,Dn` is CMP.
_STANDS_FOR = {
    **{name: (f"{name}i", name, f"{name}a") for name in ("add", "sub")},
    **{name: (f"{name}i", name) for name in ("and", "or", "eor")},
    **{f"{name}i": (f"{name}i", f"{name}a") for name in ("add", "sub", "cmp")},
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
_EXTENDED = {mode for mode in Mode if Mode.DISPLACEMENT <= mode <= Mode.IMMEDIATE}
_INDEXED, _PC_RELATIVE = {Mode.INDEXED, Mode.PC_INDEXED}, {Mode.PC_DISPLACEMENT, Mode.PC_INDEXED}
_ONE = Argument(Operand(Mode.IMMEDIATE), 1)


class _Choice(NamedTuple):
    form: Form
    size: Size
    operands: tuple[Operand, ...]
    opcode: int  # complete but for a QUICK value or a short branch's displacement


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
            return _Choice(form, size, operands, form.opcode | form.sizes[size] | bits)
        problem = f"{mnemonic} cannot have the size .{suffix} with these operands on the 68000"
    raise SourceError(problem)


def _parse(unit: Unit, text: str) -> Argument:
    if text[-2:] in (".w", ".l", ".W", ".L") and unit.symbols.find(text) is not None:  # a label that looks sized
        return Argument(Operand(Mode.ABSOLUTE_LONG), text, unsized=True)
    return parse_operand(unit.symbols.spell_out_registers(text))


def _shorten_operand(unit: Unit, argument: Argument) -> Argument:
    mode, register = argument.operand
    value = unit.settled_value(argument.expression)
    if mode == Mode.DISPLACEMENT and value == 0 and Optimisation.ZERO_DISPLACEMENT in unit.optimisations:
        return Argument(Operand(Mode.INDIRECT, register))
    if argument.unsized and _fits(value, 16) and Optimisation.SHORT_ADDRESS in unit.optimisations:
        return Argument(Operand(Mode.ABSOLUTE_SHORT), argument.expression)
    return argument


def _fits(value: object, bits: int) -> bool:
    return isinstance(value, int) and signed(value, bits) == value


def _optimise(unit: Unit, mnemonic: str, suffix: str, arguments: list[Argument]) -> tuple[str, str, list[Argument]]:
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


def _quick_bits(unit: Unit, form: Form, argument: Argument) -> int:
    slot = form.slots[0]
    value = unit.number(argument.expression or 0)
    if value is None:
        return 0
    if form.name == "moveq" and 0x80 <= value <= 0xFF:
        unit.warn(f"moveq extends the sign of {value}, which gives {signed(value, 8)}")
        value = signed(value, 8)
    if (bits := slot.get(Operand(Mode.QUICK, value))) is None:
        unit.error(f"{form.mnemonic} takes a number from {min(slot).register} to {max(slot).register}, not {value}")
    return bits or 0


def _emit_branch(unit: Unit, choice: _Choice, argument: Argument, short: bool) -> None:
    data, pc = unit.section.data, unit.statement_start + 2
    if short:
        del data[-1]  # the displacement takes the opcode's low byte
    distance = unit.emit_displacement(unit.evaluate(argument.expression or 0), 1 if short else 2, pc)
    if distance is not None and distance % 2:
        unit.error("the branch's target is at an odd address (is an `even` missing?)")
    elif short and distance == 0 and choice.form.name == "bsr":
        unit.error("bsr.s cannot reach the very next instruction")
    elif short and distance == 0:
        unit.warn("a short branch to the next instruction becomes nop")
        data[-2:] = NOP


def _emit_register_list(unit: Unit, choice: _Choice, argument: Argument) -> None:
    mode, register = argument.operand
    if argument.expression is None:
        mask = 1 << register + 8 * (mode == Mode.ADDRESS_REGISTER)
    else:
        mask = unit.number(argument.expression) or 0
    unit.emit_value(mask if mode == Mode.IMMEDIATE else movem_mask(mask, choice.operands), 2)


def _emit_extension(unit: Unit, choice: _Choice, mode: Mode, argument: Argument) -> None:
    data = unit.section.data
    pc = len(data)
    value = unit.evaluate(argument.expression or 0)
    width = 2
    if mode in _INDEXED:
        data.append(argument.index_bits >> 8)
        width = 1
    if mode == Mode.IMMEDIATE:
        width = choice.form.immediate_size(choice.size)
        if width == Size.BYTE:
            data.append(0)
        unit.emit_value(value, width)
    elif mode == Mode.ABSOLUTE_LONG:
        unit.emit_value(value, 4)
    elif mode in _PC_RELATIVE and not _is_plain_displacement(unit, argument, value):
        unit.emit_displacement(value, width, pc)
    else:
        unit.emit_value(value, width, is_signed=True)


def _is_plain_displacement(unit: Unit, argument: Argument, value: object) -> bool:
    """In relocatable code the 2 of `2(pc)` cannot be an address, so it is the displacement itself."""
    return argument.expression is None or (isinstance(value, int) and unit.section.origin is None)


def encode(unit: Unit, mnemonic: str, suffix: str, texts: tuple[str, ...]) -> None:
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
    opcode = choice.opcode
    if arguments and choice.operands[0].mode == Mode.QUICK:
        opcode |= _quick_bits(unit, choice.form, arguments[0])
    unit.section.data += opcode.to_bytes(2)

    fields = list(zip(choice.operands, arguments, strict=True))
    if choice.form.name == "movem_to_registers":
        fields.reverse()
    for (mode, _), argument in fields:
        if mode in _EXTENDED:
            _emit_extension(unit, choice, mode, argument)
        elif mode == Mode.BRANCH_WORD:
            _emit_branch(unit, choice, argument, short=suffix in ("s", "b") and len(fields) == 1)
        elif mode == Mode.REGISTER_LIST:
            _emit_register_list(unit, choice, argument)
