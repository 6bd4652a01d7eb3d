"""Stops, history, traces and views of a machine. `Amiga` is the way in; here are the words that its methods take."""

from amiga.debugger.breakpoints import library_functions
from amiga.debugger.checks import Mistake
from amiga.debugger.errors import CallError, DebuggerError
from amiga.debugger.expressions import SYNTAX
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS
from amiga.debugger.points import Point
from amiga.debugger.stepping import BLITTER_STEPS
from amiga.debugger.text import Text, suggestion
from amiga.debugger.vectors import EXCEPTIONS, INTERRUPT_SOURCES

__all__ = [
    "BLITTER_STEPS",
    "CUSTOM_REGISTERS",
    "EXCEPTIONS",
    "INTERRUPT_SOURCES",
    "REGISTER_PAIRS",
    "SYNTAX",
    "CallError",
    "DebuggerError",
    "Mistake",
    "Point",
    "Text",
    "library_functions",
    "suggestion",
]
