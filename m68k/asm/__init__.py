"""An assembler for 68000 assembly language, as Devpac or vasm reads it."""

from m68k.asm.assembler import Binary, assemble, assemble_binary, assemble_line
from m68k.asm.files import SourceFiles
from m68k.asm.messages import AssemblyError, Message
from m68k.asm.settings import DIALECTS, SourceSettings
from m68k.module import Module

__all__ = [
    "DIALECTS",
    "AssemblyError",
    "Binary",
    "Message",
    "Module",
    "SourceFiles",
    "SourceSettings",
    "assemble",
    "assemble_binary",
    "assemble_line",
]
