"""The directives that lay down data and padding."""

from functools import partial

from m68k.asm.expressions import HERE, Value, names_in, parse_expression, string_bytes
from m68k.asm.forms import NOP
from m68k.asm.lines import QUOTES, Statement, is_string
from m68k.asm.messages import SourceError
from m68k.asm.statements import Directive, by_name, count, number, operands, place_label, width_of
from m68k.asm.unit import Assembly
from m68k.instructions import INDEX_REGISTER_SHIFT, REGISTER_NAMES
from m68k.module import SectionKind

_MOVEC, _CONTROL_REGISTERS = 0x4E7A, {"sfc": 0, "dfc": 1, "cacr": 2, "usp": 0x800, "vbr": 0x801}


def _start_data(unit: Assembly, statement: Statement) -> int:
    """Places the label, and returns the width. Devpac moves words to an even address, and vasm does not."""
    width = width_of(statement)
    place_label(unit, statement, even=width > 1 and not unit.vasm)
    return width


def _constants(unit: Assembly, statement: Statement) -> None:
    """`*` is the start of the line to Devpac, and of the item to vasm."""
    width = _start_data(unit, statement)
    unit.note_line()
    line_start = unit.statement_start
    for text in operands(unit, statement, most=None):
        if text[:1] in QUOTES and is_string(text) and (len(characters := string_bytes(text)) > width or width == 1):
            if width > 1:
                unit.extension(f"a string that is longer than the items of {statement.operation}")
            unit.fill(characters + bytes(-len(characters) % width))
            continue
        expression = parse_expression(text, unit.notation)
        if HERE in text and len(unit.section.data) != line_start and HERE in names_in(expression):
            unit.doubt("* is the start of the line to Devpac, and of the item to vasm")
            unit.statement_start = len(unit.section.data) if unit.vasm else line_start
        unit.emit(expression, width)
    unit.statement_start = line_start


def _put_distance(unit: Assembly, offset: int, width: int, target: Value | None) -> None:
    unit.put_displacement(target, offset, width, offset)


def _distances(unit: Assembly, statement: Statement) -> None:
    width = _start_data(unit, statement)
    unit.note_line()
    for text in operands(unit, statement, most=None):
        unit.when_known(unit.parse(text), partial(_put_distance, unit, unit.reserve(width), width))


def _block(unit: Assembly, statement: Statement) -> None:
    width = _start_data(unit, statement)
    length, *filler = operands(unit, statement, most=2)
    times = count(unit, length)
    expression = unit.parse(filler[0]) if filler else 0
    value = unit.evaluate(expression)
    unit.check_room(times * width)
    if times:
        unit.note_line()
        unit.check_position_independent(expression)
    if value is not None and not isinstance(value, int):
        unit.extension(f"an address as the filling of {statement.keyword}")
        for _ in range(times):
            unit.put(value, unit.reserve(width), width)
    elif times:
        if value is not None and (value >> (8 * width)) not in (0, -1):
            unit.warn(f"{value} is cut down to the size of {statement.operation}")
            value %= 1 << (8 * width)
        unit.put(value, unit.reserve(width), width)
        unit.fill(bytes(unit.section.data[-width:]), times - 1)


def _pad(unit: Assembly, statement: Statement, size: int) -> None:
    unit.fill(b"\0", size)
    place_label(unit, statement)


def _even(unit: Assembly, statement: Statement) -> None:
    _pad(unit, statement, unit.padding_to(2))


def _odd(unit: Assembly, statement: Statement) -> None:
    """vasm goes by way of an even address."""
    _pad(unit, statement, unit.padding_to(2) + 1 if unit.vasm else unit.padding_to(2, 1))


def _cnop(unit: Assembly, statement: Statement) -> None:
    """Devpac pads with zeros. vasm pads code with NOPs, so that it can run through the gap.

    It does so from a boundary of 4 up, and a label on the line takes it to that boundary with zeros.
    """
    offset, alignment = operands(unit, statement, 2, 2)
    boundary = count(unit, alignment) or 1
    size = unit.padding_to(boundary) + number(unit, offset)
    if size < 0:
        raise SourceError(f"the offset {offset} leads backwards")
    zeros = unit.padding_to(boundary if statement.label else 2)
    if unit.section.kind == SectionKind.CODE and statement.keyword == "cnop" and boundary > 3 and size - zeros >= 2:
        unit.doubt("cnop pads code with zeros in Devpac, and with nop in vasm")
        if unit.vasm:
            unit.fill(b"\0", zeros)
            unit.fill(NOP, (size - zeros) // 2)
            size = (size - zeros) % 2
    _pad(unit, statement, size)


def _align(unit: Assembly, statement: Statement) -> None:
    """vasm's `align bits`, or Asm-One's `align offset,boundary`."""
    first, *others = operands(unit, statement, most=2)
    if others:
        _cnop(unit, statement)
    else:
        _pad(unit, statement, unit.padding_to(1 << min(count(unit, first), 32)))


def _relative_origin(unit: Assembly, statement: Statement) -> None:
    gap = count(unit, operands(unit, statement)[0]) - len(unit.section.data)
    if gap < 0:
        raise SourceError(f"the section is already {-gap} bytes past that offset")
    _pad(unit, statement, gap)


def _move_control(unit: Assembly, statement: Statement) -> None:
    """The 68010's MOVEC, which startup code often holds, behind a test of the processor, to read VBR."""
    source, destination = (text.lower() for text in operands(unit, statement, 2, 2))
    writes = destination in _CONTROL_REGISTERS
    control, general = (destination, source) if writes else (source, destination)
    if control not in _CONTROL_REGISTERS or general not in REGISTER_NAMES:
        raise SourceError("movec moves between a register and vbr, cacr, usp, sfc or dfc")
    if unit.options.processor < 10:
        unit.extension("movec for the 68000")
    place_label(unit, statement, even=True)
    unit.note_line()
    unit.emit(_MOVEC | writes, 2)
    unit.emit((REGISTER_NAMES.index(general) << INDEX_REGISTER_SHIFT) | _CONTROL_REGISTERS[control], 2)


def _sized(directive: Directive, suffix: str) -> Directive:
    return lambda unit, statement: directive(unit, statement._replace(suffix=suffix))


DIRECTIVES = by_name(
    {
        "dc": _constants,
        "db": _sized(_constants, "b"),
        "dw": _sized(_constants, "w"),
        "dl": _sized(_constants, "l"),
        "dr": _distances,
        "ds dcb blk dx": _block,
        "movec": _move_control,
        "even": _even,
        "odd": _odd,
        "cnop": _cnop,
        "align": _align,
        "rorg": _relative_origin,
    }
)
