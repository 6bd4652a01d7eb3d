"""The variables of C."""

import re
from dataclasses import replace

from amiga import Amiga
from amiga.adapters.dap.entries.entry import ScopeEntry
from amiga.debugger import Variable

_SHOWN_NUMBER = re.compile(r"""^(\$?-?\w+) (?:<.*>|".*"\.*|'.')$""")


def c_variable(amiga: Amiga, variable: Variable) -> ScopeEntry:
    def assign(text: str) -> None:
        """The editor offers the value as it is shown, where a name or a text may follow the number."""
        variable.set(_SHOWN_NUMBER.sub(r"\1", text))

    entry = ScopeEntry(variable.name, variable.text, variable.expression, variable.type_name)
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


def c_locals(amiga: Amiga, depth: int) -> list[ScopeEntry]:
    return [c_variable(amiga, variable) for variable in amiga.variables(depth)]


def c_globals(amiga: Amiga) -> list[ScopeEntry]:
    return [c_variable(amiga, variable) for variable in amiga.global_variables()]
