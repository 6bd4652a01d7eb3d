"""The directives that say where the next bytes go."""

from m68k.asm.expressions import unsigned
from m68k.asm.lines import Statement, unquote
from m68k.asm.messages import SourceError
from m68k.asm.statements import after_label, by_name, number, operands, place_label
from m68k.asm.unit import Assembly
from m68k.module import MemoryType, SectionKind

_KINDS = {
    **dict.fromkeys(("code", "text", "cseg"), SectionKind.CODE),
    **dict.fromkeys(("data", "dseg"), SectionKind.DATA),
    "bss": SectionKind.BSS,
}
_MEMORIES = {"": MemoryType.ANY, "_p": MemoryType.ANY, "_c": MemoryType.CHIP, "_f": MemoryType.FAST}
_TYPES = {name + end: (kind, memory) for name, kind in _KINDS.items() for end, memory in _MEMORIES.items()}
_MEMORY_NAMES = {"chip": MemoryType.CHIP, "fast": MemoryType.FAST, "public": MemoryType.ANY}


def _section(unit: Assembly, statement: Statement) -> None:
    """Without a type it is code, whatever its name; but a name such as `data_c` still gets its memory."""
    name, *attributes = map(unquote, operands(unit, statement, most=3))
    kind, memory = None, MemoryType.ANY
    if not attributes and name.lower() in _TYPES:
        memory = _TYPES[name.lower()][1]
    for attribute in map(str.lower, attributes):
        if attribute in _TYPES:
            kind, memory = _TYPES[attribute]
        elif attribute in _MEMORY_NAMES:
            kind, memory = kind or SectionKind.CODE, _MEMORY_NAMES[attribute]
        else:
            raise SourceError(f"{attribute} is not a section type: use CODE, DATA or BSS, with _C or _F if needed")
    unit.open_section(name, kind, memory)
    place_label(unit, statement)


def _typed_section(unit: Assembly, statement: Statement) -> None:
    name = "code" if unit.vasm and statement.keyword == "text" else statement.keyword
    unit.open_section(name.upper(), *_TYPES[name])
    place_label(unit, statement)


def _push(unit: Assembly, statement: Statement) -> None:
    unit.pushed_sections.append((unit.section, unit.index))


def _pop(unit: Assembly, statement: Statement) -> None:
    if not unit.pushed_sections:
        raise SourceError("popsection has had no pushsection")
    unit.enter(*unit.pushed_sections.pop())


def _origin(unit: Assembly, statement: Statement) -> None:
    unit.set_origin(unsigned(number(unit, operands(unit, statement)[0])))
    place_label(unit, statement)


def _offset_table(unit: Assembly, statement: Statement) -> None:
    """Without a start, Devpac begins at 0 and vasm where the last table ended."""
    start = [number(unit, text) for text in operands(unit, statement, least=0)]
    if not start and (end := (unit.offset_table.origin or 0) + len(unit.offset_table.data)):
        unit.doubt(f"this table starts at 0 in Devpac, and at {end} in vasm")
        start = [end * unit.vasm]
    unit.open_offset_table(sum(start))
    place_label(unit, statement)


DIRECTIVES = by_name(
    {
        "section": _section,
        " ".join(_TYPES): _typed_section,
        "pushsection": after_label(_push),
        "popsection": after_label(_pop),
        "org": _origin,
        "offset": _offset_table,
    }
)
