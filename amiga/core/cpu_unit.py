"""The 68000 joined to the Amiga's bus: one of the core's two object files."""

from m68k.cpu import run

ENTRIES = [run.advance, run.reset]
BINDINGS: dict[object, object] = {}
"""What stands for the external functions of `m68k.cpu`."""
