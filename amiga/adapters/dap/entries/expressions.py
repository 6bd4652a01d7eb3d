"""What an expression stands for in a hover, a watch or a log message."""

import re

from amiga import Amiga
from amiga.adapters.dap.entries.c_variables import c_variable
from amiga.adapters.dap.entries.entry import SIZES, ScopeEntry, number_text
from amiga.adapters.dap.entries.registers import cpu_register, custom_register
from amiga.adapters.dap.entries.symbols import code_label, data_label, in_memory
from amiga.debugger import CUSTOM_REGISTERS, REGISTER_PAIRS

_FIELD = re.compile(r"([\w.]+)\((?:a[0-7]|sp)\)|\(([\w.]+),(?:a[0-7]|sp)\)", re.IGNORECASE)
_MEMORY = re.compile(r"\[([^\[\]]+)\](\.[bwl])?", re.IGNORECASE)


def evaluated(amiga: Amiga, text: str, depth: int = 0) -> ScopeEntry:
    """A label of data, or a field such as Score(a6), gives what lies there. In a larger expression it is an address."""
    text, names = text.strip(), amiga.names
    if names.debug_infos and (variable := amiga.variable(text, depth)):
        return c_variable(amiga, variable)
    if re.fullmatch(r"[da][0-7](\.[bwl])?|pc|sr|[us]?sp", text.lower()):
        return cpu_register(amiga, "a7" if text.lower() == "sp" else text.lower())
    if text in amiga.symbols:
        return data_label(amiga, text, sorted(amiga.symbols.values())) or code_label(amiga, text)
    if text.upper() in CUSTOM_REGISTERS or text.upper() in REGISTER_PAIRS:
        return custom_register(amiga, text.upper())
    if found := _MEMORY.fullmatch(text):
        return in_memory(amiga, text, found[1], SIZES[(found[2] or ".l").lower()])
    if found := _FIELD.fullmatch(text):
        where = text if found[1] else f"{found[2]}({text[-3:-1]})"
        if (register := names.label(amiga.evaluate(where))) in CUSTOM_REGISTERS:
            return custom_register(amiga, register[:-1] if register[:-1] in REGISTER_PAIRS else register)
        size = names.fields.get(found[1] or found[2]) or 2
        unit = size if size in SIZES.values() else 2 - size % 2
        return in_memory(amiga, text, where, unit, size // unit)
    value = amiga.evaluate(text, depth)
    return ScopeEntry(text, number_text(amiga, value), text, address=value % len(amiga.memory), watched=(text, 2))


def logged_value(amiga: Amiga, text: str) -> str:
    """For a log point: decimal, or hex after a comma and an x."""
    expression, in_hex = (text[:-2], True) if text.endswith(",x") else (text, False)
    entry = evaluated(amiga, expression)
    if entry.type and not in_hex:
        return entry.value
    value = amiga.evaluate(entry.expression or expression)
    return f"${value & 0xFFFFFFFF:X}" if in_hex else str(value)
