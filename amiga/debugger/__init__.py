"""Stops, history, traces and views of a machine. `Amiga` is the way in.

Here are the words that its methods take and give.
"""

from amiga.debugger.breakpoints import library_functions
from amiga.debugger.c.variable import Variable
from amiga.debugger.checks import Mistake
from amiga.debugger.decode import blit_summary, copper_instruction, register_bits, register_fields
from amiga.debugger.errors import CallError, DebuggerError
from amiga.debugger.expressions import SYNTAX
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS, NotLoadedError
from amiga.debugger.points import Point
from amiga.debugger.stack import StackFrame
from amiga.debugger.stepping import BLITTER_STEPS
from amiga.debugger.text import Text, suggestion
from amiga.debugger.vectors import EXCEPTIONS, INTERRUPT_SOURCES, vector_name
from amiga.system.symbols import CodeLine

__all__ = [
    "BLITTER_STEPS",
    "CUSTOM_REGISTERS",
    "EXCEPTIONS",
    "INTERRUPT_SOURCES",
    "REGISTER_PAIRS",
    "SYNTAX",
    "CallError",
    "CodeLine",
    "DebuggerError",
    "Mistake",
    "NotLoadedError",
    "Point",
    "StackFrame",
    "Text",
    "Variable",
    "blit_summary",
    "copper_instruction",
    "library_functions",
    "register_bits",
    "register_fields",
    "suggestion",
    "vector_name",
]
