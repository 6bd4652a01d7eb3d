"""Labels and equates, and the data that lies at a label."""

import re
from bisect import bisect_right
from dataclasses import replace

from amiga import Amiga
from amiga.adapters.dap.entries.entry import SIZES, ScopeEntry, number_text

_SUFFIX = {size: suffix for suffix, size in SIZES.items()}
_DATA_DIRECTIVE = re.compile(r"\S*\s*\b(dc|ds|dcb|dx|blk|incbin)(?P<size>\.[bwl])?\s([^;]*)", re.IGNORECASE)
_PREVIEWED = 4


def in_memory(amiga: Amiga, name: str, where: str, size: int, length: int = 1) -> ScopeEntry:
    """`length` values of `size` bytes each."""
    address = amiga.address_of(where) % len(amiga.memory)
    entry = ScopeEntry(name, address=address, watched=(where, size * length))
    if length == 1:

        def assign(text: str) -> None:
            if not -(1 << (8 * size - 1)) <= (value := amiga.evaluate(text)) < (1 << (8 * size)):
                raise ValueError(f"{text} does not fit in {8 * size} bits")
            amiga.patch(address, (value % (1 << (8 * size))).to_bytes(size))

        value = int.from_bytes(amiga.memory.read(address, size))
        return replace(
            entry, value=number_text(amiga, value, size), expression=f"[{where}]{_SUFFIX[size]}", assign=assign
        )
    first = amiga.memory.read(address, size * min(length, _PREVIEWED)).hex(" ", size).upper()
    return replace(
        entry,
        value=f"{first}{' ...' * (length > _PREVIEWED)} ; {size * length} bytes at ${address:06X}",
        expression=where,
        element=lambda index: in_memory(amiga, f"[{index}]", f"{where}+{index * size}", size),
        length=length,
    )


def _data_shape(amiga: Amiga, address: int, starts: list[int]) -> tuple[int, int] | None:
    """The size and the number of the values from a label to the next. None for code."""
    table = amiga.names.table
    if not (segment := table.segment_at(address)):
        return None
    line, end = table.line_at(address), segment.address + segment.size
    directive = _DATA_DIRECTIVE.match((line and amiga.names.source(line)) or "")
    if segment.kind == "code" and not directive:
        return None
    following = bisect_right(starts, address)
    extent = min([*starts[following : following + 1], end]) - address
    size = (directive and SIZES.get((directive["size"] or "").lower())) or (extent if extent in _SUFFIX else 2)
    is_single = directive and directive[1].lower() == "dc" and not re.search("[,'\"]", directive[3])
    if is_single and extent <= 4 and table.line_at(end - 1) == line:
        return size, 1  # the rest pads the hunk
    return size, max(extent // size, 1)


def data_label(amiga: Amiga, name: str, starts: list[int]) -> ScopeEntry | None:
    shape = _data_shape(amiga, amiga.symbols[name], starts)
    return shape and in_memory(amiga, name, name, *shape)


def code_label(amiga: Amiga, name: str) -> ScopeEntry:
    address = amiga.symbols[name]
    return ScopeEntry(
        name, " ; ".join(filter(None, (f"${address:06X}", amiga.names.line(address)))), name, address=address
    )


def symbols(amiga: Amiga) -> list[ScopeEntry]:
    """The labels of data with what lies there, and then folders for those of code and for the equates."""
    starts = sorted(amiga.symbols.values())
    of_c = {variable.name for variable in amiga.global_variables()}
    data = {name: data_label(amiga, name, starts) for name in sorted(amiga.symbols.keys() - of_c, key=str.lower)}
    constants = sorted(amiga.names.constants.items())
    return [
        *filter(None, data.values()),
        ScopeEntry(
            "Code labels", members=lambda: [code_label(amiga, name) for name, entry in data.items() if not entry]
        ),
        ScopeEntry(
            "Equates", members=lambda: [ScopeEntry(name, number_text(amiga, value), name) for name, value in constants]
        ),
    ]
