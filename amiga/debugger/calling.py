"""Calls one routine of the guest from the host."""

from collections.abc import Mapping
from dataclasses import dataclass

from amiga.core.clock import SHORT_LINE
from amiga.core.watch import state as p
from amiga.debugger.errors import CallError, DebuggerError
from amiga.debugger.events import Rule
from amiga.debugger.expressions import CPU_REGISTERS, Where
from amiga.debugger.names import NotLoadedError
from amiga.debugger.parts import Debugger
from amiga.debugger.points import Point, is_hook
from amiga.runtime.edits import Edit
from amiga.stop import Stop
from m68k.cpu.state import INTERRUPT_MASK, TRACE

_RETURN_ADDRESS = 0xFFFFF0
"""The ROM's autovector numbers, which nothing runs."""


@dataclass(frozen=True)
class Call:
    """The registers as a routine left them, unsigned. `d0` to `a7` are attributes too."""

    d: tuple[int, ...]
    a: tuple[int, ...]
    sr: int
    cycles: int
    """CPU clocks from its first instruction to the end of its RTS, with all waiting for the bus."""

    @property
    def lines(self) -> float:
        """The same time in raster lines."""
        return self.cycles / (2 * SHORT_LINE)

    def __getattr__(self, name: str) -> int:
        if name not in CPU_REGISTERS:
            raise AttributeError(name)
        return (self.d + self.a)[CPU_REGISTERS.index(name)]


def _require(debugger: Debugger, stop: Stop | None, frames: int) -> None:
    if not stop or stop.reason != "until":
        raise CallError(stop or debugger.emulation.stop("limit", f"still running after {frames} frames"))


def call(debugger: Debugger, routine: Where, registers: Mapping[str, Where], interrupts: bool, frames: int) -> Call:
    emulation, cpu, state = debugger.emulation, debugger.emulation.cpu, debugger.state
    last_frame = state.frame + frames
    if unknown := [name for name in registers if name not in CPU_REGISTERS]:
        raise TypeError(f"{unknown[0]} is not one of the registers d0 to a7")
    try:
        debugger.expressions.value(routine)
    except NotLoadedError:
        while not debugger.names.table.segments and state.frame < last_frame:
            _require(debugger, debugger.stepper.to_entry(last_frame - state.frame, is_hook), frames)
    while state.replay.pending:
        if (stop := debugger.control.go(until=state.now + 1, heeds=is_hook)) and stop.reason == "paused":
            raise CallError(stop)
    address, values = debugger.expressions.value(routine), [debugger.expressions.value(v) for v in registers.values()]
    if address & 1:
        raise DebuggerError(f"no routine begins at the odd address ${address:06X}")

    saved: dict[int | str, int] = {"sr": cpu.sr, "usp": cpu.usp, "ssp": cpu.ssp}
    saved.update(enumerate([*cpu.d, *cpu.a]))
    saved |= {"pc": cpu.pc, "stopped": cpu.stopped}
    halt = emulation.halt
    try:
        emulation.apply(Edit("halt", None, None))
        cpu.sr = (cpu.sr & ~TRACE) | (0 if interrupts else INTERRUPT_MASK)
        for name, value in zip(registers, values, strict=True):
            emulation.apply(Edit("register", CPU_REGISTERS.index(name), value))
        cpu.a[7] -= 4
        emulation.memory.write_long(cpu.a[7], _RETURN_ADDRESS)
        cpu.pc, start = address, cpu.clock
        goal = Point("returned", "until", lambda: [Rule(p.ARRIVAL, _RETURN_ADDRESS, _RETURN_ADDRESS + 1)])
        with debugger.control.detour():
            _require(debugger, debugger.control.go([goal], last_frame=state.frame + frames, heeds=is_hook), frames)
        return Call(tuple(cpu.d), tuple(cpu.a), cpu.sr, cpu.clock - start)
    finally:
        for register, value in saved.items():
            emulation.apply(Edit("register", register, value))
        emulation.apply(Edit("halt", None, halt))
