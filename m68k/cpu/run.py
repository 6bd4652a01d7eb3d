"""The 68000 from one instruction boundary to a later one."""

from m68k.cpu.state import Cpu
from m68k.jit import compiled


@compiled
def advance(cpu: Cpu) -> None:
    """Take a pending exception, or run instructions: at least one, and on until `cpu.deadline`."""


@compiled
def reset(cpu: Cpu) -> None:
    """The reset exception."""
