"""The directives that define, scope, import and export names."""

from functools import partial

from m68k.asm.lines import Statement
from m68k.asm.messages import SourceError
from m68k.asm.operands import parse_operand, register_mask, spell_out_numbered
from m68k.asm.statements import after_label, by_name, number, operands, width_of
from m68k.asm.symbols import LOCAL_SEPARATOR
from m68k.asm.unit import Assembly
from m68k.instructions import Mode


def _equate(unit: Assembly, statement: Statement, variable: bool = False) -> None:
    try:
        expression = unit.parse(operands(unit, statement)[0])
    except SourceError:
        unit.define(statement.label, None, variable)
        raise
    if variable and statement.label == "CARG" and not (unit.strict or unit.symbols.is_defined("CARG")):
        unit.counters["CARG"] = unit.number(expression) or 0
        if unit.place.caller:
            return
    unit.equate(statement.label, expression, variable)


def _name_registers(unit: Assembly, statement: Statement) -> None:
    """A list is also a number: its mask, with D0 in bit 0."""
    symbols, text = unit.symbols, operands(unit, statement)[0]
    registers = spell_out_numbered(symbols.spell_out_registers(text, with_lists=not unit.strict))
    if (mask := register_mask(registers, unit.strict)) is None or not statement.label:
        raise SourceError(f"{statement.keyword} needs a label and registers")
    unit.scope_equate(statement.label)
    if symbols.is_defined(statement.label):
        unit.extension(f"a second definition of {statement.label}")
    if statement.keyword == "equr":
        symbols.registers[symbols.key(statement.label)] = registers
    else:
        unit.define(statement.label, mask, variable=True)
        symbols.register_lists[symbols.key(statement.label)] = registers


def _reserve_offset(unit: Assembly, statement: Statement, counter: str) -> None:
    """A structure's offsets count up, and a stack frame's down."""
    width, offset = width_of(statement), unit.counters[counter]
    size = width * number(unit, operands(unit, statement)[0])
    if width > 1 and offset % 2 and not unit.vasm:
        offset += 1 if counter == "__RS" else -1
        unit.doubt(f"Devpac moves {statement.operation} to an even offset, and vasm does not")
    if counter == "__FO":
        offset -= size
    unit.counters[counter] = offset + size * (counter == "__RS")
    if statement.label:
        unit.symbols.rescope(statement.label)
        unit.define(statement.label, offset)
        unit.fields[statement.label] = size


def _set_offset(unit: Assembly, statement: Statement, counter: str) -> None:
    unit.counters[counter] = number(unit, operands(unit, statement)[0])


def _reset_offset(unit: Assembly, statement: Statement, counter: str) -> None:
    unit.counters[counter] = 0


def _even_offset(unit: Assembly, statement: Statement) -> None:
    unit.counters["__RS"] += unit.counters["__RS"] % 2


def _stack_arguments(unit: Assembly, statement: Statement) -> None:
    names, offset = operands(unit, statement, most=None), 4  # past the return address
    if names[0].startswith("#"):
        names, offset = names[1:], number(unit, names[0][1:])
    for text in names:
        sized = text[-2:].lower() in (".b", ".w", ".l")
        unit.define(text[:-2] if sized else text, offset)
        offset += 4 if text.lower().endswith(".l") else 2


def _address_register(unit: Assembly, text: str) -> int:
    mode, register = parse_operand(unit.symbols.spell_out_registers(text), unit.notation).operand
    if mode != Mode.ADDRESS_REGISTER:
        raise SourceError(f"{text} is not an address register")
    return register


def _start_base(unit: Assembly, statement: Statement) -> None:
    base, register = operands(unit, statement, 2, 2)
    unit.bases[_address_register(unit, register)] = unit.evaluate(unit.parse(base))


def _end_base(unit: Assembly, statement: Statement) -> None:
    name = operands(unit, statement)[0]
    if (register := _address_register(unit, name)) not in unit.bases:
        raise SourceError(f"{name} has had no basereg")
    del unit.bases[register]


def _new_scope(unit: Assembly, statement: Statement) -> None:
    symbols = unit.symbols
    unit.scopes_made += 1
    symbols.open_scope(f"{symbols.scope.partition(LOCAL_SEPARATOR)[0]}{LOCAL_SEPARATOR}{unit.scopes_made}")


def _start_inline(unit: Assembly, statement: Statement) -> None:
    unit.outer_scopes.append(unit.symbols.scope)
    _new_scope(unit, statement)


def _end_inline(unit: Assembly, statement: Statement) -> None:
    if not unit.outer_scopes:
        raise SourceError("einline has no inline to end")
    unit.symbols.scope = unit.outer_scopes.pop()


def _export(unit: Assembly, statement: Statement) -> None:
    unit.exports |= dict.fromkeys(operands(unit, statement, most=None), unit.place)


def _import(unit: Assembly, statement: Statement) -> None:
    unit.imports |= {unit.symbols.key(name): name for name in operands(unit, statement, most=None)}


def _share(unit: Assembly, statement: Statement) -> None:
    _import(unit, statement)
    _export(unit, statement)


DIRECTIVES = by_name(
    {
        "equ =": _equate,
        "set": partial(_equate, variable=True),
        "equr reg equrl": _name_registers,
        "rs so": partial(_reserve_offset, counter="__RS"),
        "rsset setso": after_label(partial(_set_offset, counter="__RS")),
        "rsreset clrso": after_label(partial(_reset_offset, counter="__RS")),
        "rseven": after_label(_even_offset),
        "fo": partial(_reserve_offset, counter="__FO"),
        "setfo": after_label(partial(_set_offset, counter="__FO")),
        "clrfo": after_label(partial(_reset_offset, counter="__FO")),
        "cargs": after_label(_stack_arguments),
        "basereg": after_label(_start_base),
        "endb": after_label(_end_base),
        "local": after_label(_new_scope),
        "inline": after_label(_start_inline),
        "einline": after_label(_end_inline),
        "xdef": after_label(_export),
        "xref nref": after_label(_import),
        "public global": after_label(_share),
    }
)
