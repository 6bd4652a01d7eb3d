"""The directives that define symbols, lay down data, choose sections and set options."""

import re
from collections.abc import Callable
from functools import partial

from m68k.asm.encoder import NOP
from m68k.asm.expressions import Value, parse_expression, string_bytes, unsigned
from m68k.asm.lines import QUOTES, Statement, is_string, split_operands, unquote
from m68k.asm.messages import IgnoreCase, SourceError
from m68k.asm.operands import register_mask
from m68k.asm.unit import EXECUTABLE_OUTPUT, LINKABLE_OUTPUT, Assembly, Optimisation
from m68k.instructions import INDEX_REGISTER_SHIFT, REGISTER_NAMES
from m68k.module import MemoryType, SectionKind

Directive = Callable[[Assembly, Statement], None]

_WIDTHS = {"b": 1, "w": 2, "l": 4, "": 2}
_KINDS = {
    "code": SectionKind.CODE,
    "text": SectionKind.CODE,
    "cseg": SectionKind.CODE,
    "data": SectionKind.DATA,
    "dseg": SectionKind.DATA,
    "bss": SectionKind.BSS,
}
_MEMORIES = {"": MemoryType.ANY, "_p": MemoryType.ANY, "_c": MemoryType.CHIP, "_f": MemoryType.FAST}
_SECTION_TYPES = {name + end: (kind, memory) for name, kind in _KINDS.items() for end, memory in _MEMORIES.items()}
_MOVEC, _CONTROL_REGISTERS = 0x4E7A, {"sfc": 0, "dfc": 1, "cacr": 2, "usp": 0x800, "vbr": 0x801}
_MEMORY_NAMES = {"chip": MemoryType.CHIP, "fast": MemoryType.FAST, "public": MemoryType.ANY}


def operands(statement: Statement, least: int = 1, most: int | None = 1) -> tuple[str, ...]:
    texts = split_operands(statement.rest).texts
    if len(texts) > 1 and not texts[-1]:
        texts = texts[:-1]  # a trailing comma
    if len(texts) < least:
        raise SourceError(f"{statement.keyword} needs {'an operand' if least == 1 else f'{least} operands'}")
    if most is not None and len(texts) > most:
        raise SourceError(f"{statement.keyword} has too many operands")
    return texts


def number(unit: Assembly, text: str) -> int:
    """The value of a constant expression; 0 after an error."""
    return unit.number(parse_expression(text)) or 0


def count(unit: Assembly, text: str) -> int:
    if (value := number(unit, text)) < 0:
        unit.error(f"the count {value} is negative")
    return max(value, 0)


def place_label(unit: Assembly, statement: Statement, width: int = 1) -> None:
    """Moves to an even address, unless bytes come next, and defines the line's label there."""
    section = unit.section
    if width > 1 and (len(section.data) + (section.origin or 0)) % 2:
        unit.fill(b"\0")
    unit.statement_start = len(section.data)
    if statement.label:
        try:
            unit.define_label(statement.label)
        except SourceError as error:
            unit.error(str(error))


def _width(statement: Statement) -> int:
    if statement.suffix not in _WIDTHS:
        raise SourceError(f"{statement.keyword} cannot have the size .{statement.suffix}")
    return _WIDTHS[statement.suffix]


# Symbols


def _equate(unit: Assembly, statement: Statement, variable: bool = False) -> None:
    value = None
    try:
        value = unit.evaluate(parse_expression(operands(statement)[0]))
    finally:
        unit.symbols.define(statement.label, value, unit.place, variable)


def _name_registers(unit: Assembly, statement: Statement) -> None:
    registers = unit.symbols.spell_out_registers(operands(statement)[0])
    if register_mask(registers) is None or not statement.label:
        raise SourceError(f"{statement.keyword} needs a label and registers")
    unit.symbols.name_registers(statement.label, registers)


def _reserve_offset(unit: Assembly, statement: Statement) -> None:
    width, offset = _width(statement), unit.counters["__RS"]
    offset += offset % min(width, 2)
    unit.counters["__RS"] = offset + width * number(unit, operands(statement)[0])
    if statement.label:
        unit.symbols.define(statement.label, offset, unit.place)


def _set_offset(unit: Assembly, statement: Statement) -> None:
    unit.counters["__RS"] = number(unit, operands(statement)[0])


def _reset_offset(unit: Assembly, statement: Statement) -> None:
    unit.counters["__RS"] = 0


def _even_offset(unit: Assembly, statement: Statement) -> None:
    unit.counters["__RS"] += unit.counters["__RS"] % 2


def _stack_arguments(unit: Assembly, statement: Statement) -> None:
    names, offset = operands(statement, most=None), 4  # past the return address
    if names[0].startswith("#"):
        names, offset = names[1:], number(unit, names[0][1:])
    for text in names:
        sized = text[-2:].lower() in (".b", ".w", ".l")
        unit.symbols.define(text[:-2] if sized else text, offset, unit.place)
        offset += 4 if text.lower().endswith(".l") else 2


def _export(unit: Assembly, statement: Statement) -> None:
    unit.exports |= dict.fromkeys(operands(statement, most=None), unit.place)


def _import(unit: Assembly, statement: Statement) -> None:
    unit.imports |= {unit.symbols.key(name): name for name in operands(statement, most=None)}


def _share(unit: Assembly, statement: Statement) -> None:
    _import(unit, statement)
    _export(unit, statement)


# Data


def _constants(unit: Assembly, statement: Statement) -> None:
    width = _width(statement)
    place_label(unit, statement, width)
    unit.note_line()
    for text in operands(statement, most=None):
        if text[:1] in QUOTES and is_string(text) and (len(characters := string_bytes(text)) > width or width == 1):
            unit.fill(characters + bytes(-len(characters) % width))
        else:
            unit.emit(parse_expression(text), width)


def _block(unit: Assembly, statement: Statement) -> None:
    width = _width(statement)
    place_label(unit, statement, width)
    length, *filler = operands(statement, most=2)
    times = count(unit, length)
    value: Value | None = unit.evaluate(parse_expression(filler[0])) if filler else 0
    unit.check_room(times * width)
    if value is not None and not isinstance(value, int):
        for _ in range(times):
            unit.put(value, unit.reserve(width), width)
    elif times:
        unit.put(value, unit.reserve(width), width)
        unit.fill(bytes(unit.section.data[-width:]), times - 1)


def _pad(unit: Assembly, statement: Statement, boundary: int, offset: int = 0) -> None:
    """Code is padded with NOPs, so that it can run through the gap."""
    if boundary > 0:
        size = unit.padding_to(boundary) + offset
        odd = min(size, unit.padding_to(2))
        unit.fill(b"\0", odd)
        unit.fill(NOP if unit.section.kind == SectionKind.CODE else bytes(2), (size - odd) // 2)
        unit.fill(b"\0", (size - odd) % 2)
    place_label(unit, statement)


def _even(unit: Assembly, statement: Statement) -> None:
    _pad(unit, statement, 2)


def _odd(unit: Assembly, statement: Statement) -> None:
    unit.fill(b"\0", unit.padding_to(2, 1))
    place_label(unit, statement)


def _cnop(unit: Assembly, statement: Statement) -> None:
    offset, boundary = (count(unit, text) for text in operands(statement, 2, 2))
    _pad(unit, statement, boundary, offset)


def _align(unit: Assembly, statement: Statement) -> None:
    """vasm's `align bits`, or Asm-One's `align offset,boundary`."""
    first, *others = operands(statement, most=2)
    if others:
        _cnop(unit, statement)
    else:
        _pad(unit, statement, 1 << min(count(unit, first), 32))


def _move_control(unit: Assembly, statement: Statement) -> None:
    """The 68010's MOVEC, which startup code often holds, behind a test of the processor, to read VBR."""
    source, destination = (text.lower() for text in operands(statement, 2, 2))
    writes = destination in _CONTROL_REGISTERS
    control, general = (destination, source) if writes else (source, destination)
    if control not in _CONTROL_REGISTERS or general not in REGISTER_NAMES:
        raise SourceError("movec moves between a register and vbr, cacr, usp, sfc or dfc")
    place_label(unit, statement, 2)
    unit.note_line()
    unit.emit(_MOVEC | writes, 2)
    unit.emit(REGISTER_NAMES.index(general) << INDEX_REGISTER_SHIFT | _CONTROL_REGISTERS[control], 2)


# Sections


def _section(unit: Assembly, statement: Statement) -> None:
    name, *attributes = map(unquote, operands(statement, most=3))
    kind, memory = _SECTION_TYPES.get("" if attributes else name.lower(), (None, MemoryType.ANY))
    for attribute in map(str.lower, attributes):
        if attribute in _SECTION_TYPES:
            kind, memory = _SECTION_TYPES[attribute]
        elif attribute in _MEMORY_NAMES:
            kind, memory = kind or SectionKind.CODE, _MEMORY_NAMES[attribute]
        else:
            raise SourceError(f"{attribute} is not a section type: use CODE, DATA or BSS, with _C or _F if needed")
    unit.open_section(name, kind, memory)
    place_label(unit, statement)


def _typed_section(unit: Assembly, statement: Statement) -> None:
    unit.open_section(statement.keyword.upper(), *_SECTION_TYPES[statement.keyword])
    place_label(unit, statement)


def _origin(unit: Assembly, statement: Statement) -> None:
    unit.set_origin(unsigned(number(unit, operands(statement)[0])))
    place_label(unit, statement)


def _relative_origin(unit: Assembly, statement: Statement) -> None:
    gap = count(unit, operands(statement)[0]) - len(unit.section.data)
    if gap < 0:
        raise SourceError(f"the section is already {-gap} bytes past that offset")
    unit.fill(b"\0", gap)
    place_label(unit, statement)


def _offset_table(unit: Assembly, statement: Statement) -> None:
    unit.open_offset_table(sum(number(unit, text) for text in operands(statement, least=0)))
    place_label(unit, statement)


# Options and messages

_OPTION_WORDS = {"case": "c+", "nocase": "c-", "warn": "w+", "nowarn": "w-", "link": "l+", "alink": "l+", "amiga": "l-"}
_OPTION_WORDS |= {"localu": "u+", "localdot": "u-"}
_SWITCH = re.compile(r"([a-z]+)(\d{0,3})([+-])")


def _options(unit: Assembly, statement: Statement) -> None:
    """The options that are not handled here only affect listings, checks and debug output."""
    for text in operands(statement, most=None):
        if not (match := _SWITCH.fullmatch(_OPTION_WORDS.get(text.lower(), text.lower()))):
            continue
        letter, digits, on = match[1], match[2], match[3] == "+"
        if letter == "c" and not (on or unit.symbols.ignores_case):
            raise IgnoreCase
        if letter == "l":
            unit.linkable = on
            unit.counters["__LK"] = LINKABLE_OUTPUT if on else EXECUTABLE_OUTPUT
        elif letter == "w":
            unit.warns = on
        elif letter == "u":
            unit.symbols.local_prefix = "_" if on else "."
        elif letter == "o":
            chosen = {int(digits)} if digits else set(Optimisation)
            unit.optimisations = unit.optimisations | chosen if on else unit.optimisations - chosen


def _identify(unit: Assembly, statement: Statement) -> None:
    unit.name = "".join(map(unquote, operands(statement, least=0)))


def _fail(unit: Assembly, statement: Statement) -> None:
    raise SourceError(f"fail: {unquote(statement.rest.strip())}".removesuffix(": "))


def _ignore(unit: Assembly, statement: Statement) -> None:
    pass


def _after_label(directive: Directive) -> Directive:
    def labelled(unit: Assembly, statement: Statement) -> None:
        place_label(unit, statement)
        directive(unit, statement)

    return labelled


def _sized(directive: Directive, suffix: str) -> Directive:
    return lambda unit, statement: directive(unit, statement._replace(suffix=suffix))


_WITHOUT_EFFECT = (
    "list nolist page nopage plen llen spc ttl subttl format listchar mask2 noobj output machine mc68000 mc68010 "
    "echo printt printv jumpptr load auto debug"
)
_BY_NAMES: dict[str, Directive] = {
    "equ =": _equate,
    "set": partial(_equate, variable=True),
    "equr reg equrl": _name_registers,
    "rs so": _reserve_offset,
    "rsset setso": _after_label(_set_offset),
    "rsreset clrso": _after_label(_reset_offset),
    "rseven": _after_label(_even_offset),
    "cargs": _after_label(_stack_arguments),
    "xdef": _after_label(_export),
    "xref nref": _after_label(_import),
    "public global": _after_label(_share),
    "dc": _constants,
    "db": _sized(_constants, "b"),
    "dw": _sized(_constants, "w"),
    "dl": _sized(_constants, "l"),
    "ds dcb blk dx": _block,
    "movec": _move_control,
    "even": _even,
    "odd": _odd,
    "cnop": _cnop,
    "align": _align,
    "section": _section,
    " ".join(_SECTION_TYPES): _typed_section,
    "org": _origin,
    "rorg": _relative_origin,
    "offset": _offset_table,
    "opt": _after_label(_options),
    "idnt": _after_label(_identify),
    "fail": _after_label(_fail),
    _WITHOUT_EFFECT: _after_label(_ignore),
}
DIRECTIVES = {name: directive for names, directive in _BY_NAMES.items() for name in names.split()}
