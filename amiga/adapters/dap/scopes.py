"""What the editor shows as variables: registers, custom registers, symbols, variables of C, and the values of expressions."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from amiga import Amiga
from amiga.debugger import CUSTOM_REGISTERS, REGISTER_PAIRS, Variable, register_bits, register_fields

_CPU_REGISTERS = [*(f"{bank}{number}" for bank in "da" for number in range(8)), "pc", "sr", "usp", "ssp"]
_SR_FIELDS = [("T", 15, 1), ("S", 13, 1), ("I", 8, 3), ("X", 4, 1), ("N", 3, 1), ("Z", 2, 1), ("V", 1, 1), ("C", 0, 1)]
_SET_CLEAR = ("DMACON", "INTENA", "INTREQ", "ADKCON")
_SET = 0x8000
_FOLDERS = {"AUD": "Audio", "SPR": "Sprites", "COLOR": "Colours"}
_STROBES = ("COPJMP", "STR", "COPINS", "REFPTR", "BLTDDAT", "DSKDAT")
"""They hold nothing to look at."""
_SUFFIXES = {1: ".b", 2: ".w", 4: ".l"}
_DATA_DIRECTIVE = re.compile(r"\S*\s*\b(?:dc|ds|dcb|dx|blk|incbin)(?:\.([bwl]))?\s", re.IGNORECASE)
_FIELD = re.compile(r"([\w.]+)\((?:a[0-7]|sp)\)|\(([\w.]+),(?:a[0-7]|sp)\)", re.IGNORECASE)
_MEMORY = re.compile(r"\[([^\[\]]+)\](\.[bwl])?", re.IGNORECASE)
_SHOWN_NUMBER = re.compile(r"""^(\$?-?\w+) (?:<.*>|".*"\.*|'.')$""")
_PREVIEWED = 4


@dataclass(frozen=True)
class Entry:
    """One line of the editor's tree. In its value, all after a semicolon is a remark."""

    name: str
    value: str = ""
    expression: str | None = None
    type: str | None = None
    address: int | None = None
    """Where a view of memory opens."""
    watched: tuple[str, int | None] | None = None
    """What a data breakpoint on it covers: a place and a size, or a register of the CPU."""
    assign: Callable[[str], object] | None = None
    """Takes an expression."""
    members: "Callable[[], Iterable[Entry]] | None" = None
    element: "Callable[[int], Entry] | None" = None
    length: int = 0
    """Of an array, whose elements are made only when they are asked for."""


def _number(amiga: Amiga, value: int, size: int = 4, is_pointer: bool = False) -> str:
    """Such as "$FFFE ; 65534, -2" or, for a pointer, "$00C01234 ; main+$1a"."""
    bits, sign = value % (1 << (8 * size)), 1 << (8 * size - 1)
    decimal = f"{value}, {value - 2 * sign}" if sign <= value < 2 * sign else str(value)
    place = amiga.names.near(value) if size == 4 and value > 0 else None
    remark = ", ".join(filter(None, (None if is_pointer else decimal, place)))
    return f"${bits:0{2 * size}X}" + f" ; {remark}" * bool(remark)


def _bit_fields(
    fields: Iterable[tuple[str, int, int]], whole: int, amiga: Amiga, write: Callable[[int], object]
) -> Iterator[Entry]:
    def assign(lowest: int, width: int, text: str) -> None:
        if not 0 <= (value := amiga.evaluate(text)) < 1 << width:
            raise ValueError(f"the field takes 0 to {(1 << width) - 1}")
        write((whole & ~(((1 << width) - 1) << lowest)) | (value << lowest))

    for name, lowest, width in fields:
        yield Entry(name, str((whole >> lowest) & ((1 << width) - 1)), assign=partial(assign, lowest, width))


def cpu_register(amiga: Amiga, name: str) -> Entry:
    """Or a part of one, such as "d0.w"."""
    value, assign = amiga.evaluate(name), partial(amiga.set_register, name)
    if name == "sr":
        flags = "".join(flag if (value >> bit) & 1 else "-" for flag, bit, width in _SR_FIELDS if width == 1)
        return Entry(
            name,
            f"${value:04X} ; {flags}, mask {(value >> 8) & 7}",
            name,
            assign=assign,
            members=lambda: _bit_fields(_SR_FIELDS, amiga.cpu.sr, amiga, assign),
        )
    size = next((size for size, suffix in _SUFFIXES.items() if name.endswith(suffix)), 4)
    entry = Entry(name, _number(amiga, value, size, name[0] != "d" and size == 4), name, assign=assign)
    if name[1].isdigit():
        entry = replace(entry, watched=(name, None))
    if name[0] == "d" and size == 4:
        entry = replace(entry, members=lambda: [cpu_register(amiga, name + suffix) for suffix in (".w", ".b")])
    return replace(entry, address=value % len(amiga.memory)) if size == 4 else entry


def cpu_registers(amiga: Amiga) -> list[Entry]:
    return [cpu_register(amiga, name) for name in _CPU_REGISTERS]


def beam(amiga: Amiga) -> list[Entry]:
    frame, vpos, hpos = amiga.position
    values = {"frame": str(frame), "vpos": f"{vpos} ; ${vpos:02X}", "hpos": f"${hpos:02X} ; {hpos}"}
    return [Entry(name, value, name) for name, value in values.items()]


def custom_register(amiga: Amiga, name: str) -> Entry:
    def write(value: int) -> None:
        """The editor shows which bits are set, so that is what its user types too, unless bit 15 says otherwise."""
        if name in _SET_CLEAR and not value & _SET:
            amiga.set_register(name, ~value & (_SET - 1))
            value |= _SET
        amiga.set_register(name, value)

    def fields() -> Iterator[Entry]:
        layout = [field for field in register_fields(name, amiga.custom[name]) if field[0] != "SET"]
        return _bit_fields(layout, amiga.custom[name], amiga, write)

    value = amiga.custom[name]
    entry = Entry(name, expression=name, assign=lambda text: write(amiga.evaluate(text)))
    if name in REGISTER_PAIRS:
        text = " ; ".join(filter(None, (f"${value:06X}", amiga.names.near(value))))
        return replace(entry, value=text, address=value, watched=(name, 4))
    text = " ; ".join(filter(None, (f"${value:04X}", register_bits(name, value))))
    return replace(entry, value=text, watched=(name, 2), members=fields if register_fields(name, value) else None)


def custom_registers(amiga: Amiga, *prefixes: str) -> list[Entry]:
    """Those that begin with one of the prefixes. Without any, all: the long rows of alike ones are in folders."""
    paired = dict.fromkeys(name[:-1] if name[:-1] in REGISTER_PAIRS else name for name in CUSTOM_REGISTERS)
    names = [name for name in paired if not name.startswith(_STROBES)]
    if prefixes:
        return [custom_register(amiga, name) for name in names if name.startswith(prefixes)]
    loose = [custom_register(amiga, name) for name in names if not name.startswith(tuple(_FOLDERS))]
    return loose + [Entry(title, members=partial(custom_registers, amiga, start)) for start, title in _FOLDERS.items()]


def blitter(amiga: Amiga) -> list[Entry]:
    """What its channels hold, and then its registers."""
    channels = [line.strip().split(" holds ") for line in amiga.view.blitter().split("\n")[1:]]
    return [Entry(name, text.replace(",", " ;", 1)) for name, text in channels] + custom_registers(amiga, "BLT")


def _in_memory(amiga: Amiga, name: str, where: str, size: int, length: int = 1) -> Entry:
    """`length` values of `size` bytes each."""
    address = amiga.address_of(where) % len(amiga.memory)
    entry = Entry(name, address=address, watched=(where, size * length))
    if length == 1:

        def assign(text: str) -> None:
            if not -(1 << (8 * size - 1)) <= (value := amiga.evaluate(text)) < 1 << (8 * size):
                raise ValueError(f"{text} does not fit in {8 * size} bits")
            amiga.patch(address, (value % (1 << (8 * size))).to_bytes(size))

        value = int.from_bytes(amiga.memory.read(address, size))
        return replace(
            entry, value=_number(amiga, value, size), expression=f"[{where}]{_SUFFIXES[size]}", assign=assign
        )
    first = amiga.memory.read(address, size * min(length, _PREVIEWED)).hex(" ", size).upper()
    return replace(
        entry,
        value=f"{first}{' ...' * (length > _PREVIEWED)} ; {size * length} bytes at ${address:06X}",
        expression=where,
        element=lambda index: _in_memory(amiga, f"[{index}]", f"{where}+{index * size}", size),
        length=length,
    )


def _data_shape(amiga: Amiga, address: int, starts: list[int]) -> tuple[int, int] | None:
    """The size and the number of the values from a label to the next. None for code."""
    table = amiga.names.table
    if not (segment := table.segment_at(address)):
        return None
    line = table.line_at(address)
    directive = _DATA_DIRECTIVE.match((line and amiga.names.source(line)) or "")
    if segment.kind == "code" and not directive:
        return None
    following = starts[bisect_right(starts, address) :][:1]
    extent = min([*following, segment.address + segment.size]) - address
    if directive and directive[1]:
        size = {"b": 1, "w": 2, "l": 4}[directive[1].lower()]
    else:
        size = extent if extent in _SUFFIXES else 2
    if line and directive and extent < 4 + size and address + extent == segment.address + segment.size:
        extent = size * (amiga.names.source(line) or "").partition(";")[0].count(",") + size  # the rest pads the hunk
    return size, max(extent // size, 1)


def _label(amiga: Amiga, name: str, starts: list[int]) -> Entry | None:
    shape = _data_shape(amiga, amiga.symbols[name], starts)
    return shape and _in_memory(amiga, name, name, *shape)


def _place(amiga: Amiga, name: str) -> Entry:
    address = amiga.symbols[name]
    return Entry(name, " ; ".join(filter(None, (f"${address:06X}", amiga.names.line(address)))), name, address=address)


def symbols(amiga: Amiga) -> list[Entry]:
    """The labels of data with what lies there, and then folders for those of code and for the equates."""
    starts = sorted(amiga.symbols.values())
    of_c = {variable.name for variable in amiga.global_variables()}
    data = {name: _label(amiga, name, starts) for name in sorted(amiga.symbols.keys() - of_c, key=str.lower)}
    constants = sorted(amiga.names.constants.items())
    return [
        *filter(None, data.values()),
        Entry("Code labels", members=lambda: [_place(amiga, name) for name, entry in data.items() if not entry]),
        Entry("Equates", members=lambda: [Entry(name, _number(amiga, value), name) for name, value in constants]),
    ]


def c_variable(amiga: Amiga, variable: Variable) -> Entry:
    def assign(text: str) -> None:
        """The editor offers the value as it is shown, where a name or a text may follow the number."""
        variable.set(_SHOWN_NUMBER.sub(r"\1", text))

    entry = Entry(variable.name, variable.text, variable.expression, variable.type_name)
    if variable.is_scalar:
        entry = replace(entry, assign=assign)
    if variable.address is not None:
        is_global = amiga.symbols.get(variable.expression) == variable.address
        where = variable.expression if is_global else f"${variable.address:06X}"
        entry = replace(entry, address=variable.address, watched=(where, variable.size or 1))
    children = variable.children
    if children and children[0].name == "[0]":
        return replace(entry, element=lambda index: c_variable(amiga, children[index]), length=len(children))
    return replace(entry, members=lambda: [c_variable(amiga, one) for one in variable.children]) if children else entry


def c_locals(amiga: Amiga, depth: int) -> list[Entry]:
    return [c_variable(amiga, variable) for variable in amiga.variables(depth)]


def c_globals(amiga: Amiga) -> list[Entry]:
    return [c_variable(amiga, variable) for variable in amiga.global_variables()]


def evaluated(amiga: Amiga, text: str, depth: int = 0) -> Entry:
    """A label of data, or a field such as Score(a6), gives what lies there. In a larger expression it is an address."""
    text, names = text.strip(), amiga.names
    if names.debug_infos and (variable := amiga.variable(text, depth)):
        return c_variable(amiga, variable)
    if re.fullmatch(r"[da][0-7](\.[bwl])?|pc|sr|[us]?sp", text.lower()):
        return cpu_register(amiga, "a7" if text.lower() == "sp" else text.lower())
    if text in amiga.symbols:
        return _label(amiga, text, sorted(amiga.symbols.values())) or _place(amiga, text)
    if text.upper() in CUSTOM_REGISTERS or text.upper() in REGISTER_PAIRS:
        return custom_register(amiga, text.upper())
    if found := _MEMORY.fullmatch(text):
        size = next((size for size, suffix in _SUFFIXES.items() if suffix == (found[2] or "").lower()), 4)
        return _in_memory(amiga, text, found[1], size)
    if found := _FIELD.fullmatch(text):
        where = text if found[1] else f"{found[2]}({text[-3:-1]})"
        if (register := names.label(amiga.evaluate(where))) in CUSTOM_REGISTERS:
            return custom_register(amiga, register[:-1] if register[:-1] in REGISTER_PAIRS else register)
        size = names.fields.get(found[1] or found[2]) or 2
        unit = size if size in _SUFFIXES else 2 - size % 2
        return _in_memory(amiga, text, where, unit, size // unit)
    value = amiga.evaluate(text, depth)
    return Entry(text, _number(amiga, value), text, address=value % len(amiga.memory), watched=(text, 2))


def logged_value(amiga: Amiga, text: str) -> str:
    """For a log point: decimal, or hex after a comma and an x."""
    expression, in_hex = (text[:-2], True) if text.endswith(",x") else (text, False)
    entry = evaluated(amiga, expression)
    if entry.type and not in_hex:
        return entry.value
    value = amiga.evaluate(entry.expression or expression)
    return f"${value & 0xFFFFFFFF:X}" if in_hex else str(value)
