"""An assembler for the Devpac dialect of 68000 assembly language."""

from m68k.asm.assembler import Binary, assemble, assemble_binary, assemble_line
from m68k.asm.files import SourceFiles
from m68k.asm.messages import AssemblyError, Message
from m68k.module import Module

__all__ = [
    "AssemblyError",
    "Binary",
    "Message",
    "Module",
    "SourceFiles",
    "assemble",
    "assemble_binary",
    "assemble_line",
]
