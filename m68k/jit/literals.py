"""A numba pass that types every integer constant as int64.

numba would give each a type of its own, which slows inference and trips it where a variable starts as a constant.
"""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass


@register_pass(mutates_CFG=False, analysis_only=False)
class PlainConstants(FunctionPass):  # type: ignore[misc]
    _name = "plain_constants"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.find_insts(ir.Assign):
                constant = statement.value
                if isinstance(constant, ir.Const | ir.Global) and isinstance(constant.value, int):
                    kind = types.boolean if isinstance(constant.value, bool) else types.int64
                    state.locals.setdefault(statement.target.name, kind)
        return True
