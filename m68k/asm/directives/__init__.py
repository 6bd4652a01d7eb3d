"""The directives that need only their own line. Those that lead to other lines or files are the reader's."""

from m68k.asm.directives import control, data, names, sections

DIRECTIVES = names.DIRECTIVES | data.DIRECTIVES | sections.DIRECTIVES | control.DIRECTIVES
