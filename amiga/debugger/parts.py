"""The parts of one machine's debugger, put together. Each is given only the parts below it."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from amiga.debugger.breakpoints import Breakpoints
from amiga.debugger.control import RunControl
from amiga.debugger.driver import Driver
from amiga.debugger.errors import DebuggerError
from amiga.debugger.expressions import Expressions
from amiga.debugger.names import Names
from amiga.debugger.stepping import Stepper
from amiga.emulation import Emulation
from amiga.runtime.beam import FRAME_SLOTS

if TYPE_CHECKING:
    from amiga.debugger.c.activation import FrameRegisters
    from amiga.debugger.past import Past
    from amiga.debugger.stack import CallStack, StackFrame

_RECENT = 10 * FRAME_SLOTS
"""Most calls are younger than this, and need no longer replay."""


class Debugger:
    def __init__(self, emulation: Emulation, owner: Any = None) -> None:
        """`owner` is what hooks and conditions are given."""
        self.emulation, self.state = emulation, emulation.state
        self.names = Names(emulation)
        self.expressions = Expressions(emulation, self.names, self._frame_registers)
        self.driver = Driver(emulation)
        self.breakpoints = Breakpoints(self.driver, self.expressions, owner)
        self.control = RunControl(self.driver, self.names, self.breakpoints)
        self.stepper = Stepper(self.control, self.names, self.breakpoints)

    @cached_property
    def past(self) -> "Past":
        from amiga.debugger.past import Past

        return Past(self.driver, self.expressions)

    @cached_property
    def stack(self) -> "CallStack":
        from amiga.debugger.stack import CallStack

        return CallStack(self.past)

    def call_stack(self, frames: int | None = None) -> "list[StackFrame]":
        return self._remembering().stack.frames(reach=None if frames is None else frames * FRAME_SLOTS)

    def _remembering(self) -> "Debugger":
        if not (witness := self.witness()):
            self.driver.start_history()
        return witness or self

    def _frames_to(self, depth: int) -> "list[StackFrame]":
        """With no more replay than it takes to be sure of them down to a depth."""
        frames = self.stack.frames(reach=_RECENT)
        is_sure = depth < len(frames) and not any(frame.is_guess for frame in frames[: depth + 1])
        return frames if is_sure else self.stack.frames()

    def callers_stacks(self) -> list[int]:
        """The A7 of each outer frame. None of them, if the nearest is only a guess."""
        outer = self._remembering()._frames_to(1)[1:]
        return [frame.sp for frame in outer if not outer[0].is_guess]

    def _frame_registers(self, depth: int) -> "FrameRegisters":
        from amiga.debugger.c.activation import FrameRegisters

        witness = self._remembering()
        frames = witness._frames_to(depth)
        if depth not in range(len(frames)):
            raise DebuggerError(f"the call stack has frames 0 to {len(frames) - 1}, not {depth}")
        frame, values = frames[depth], list[int | None]([None] * 15)
        if frame.left_at is not None or not depth:
            cpu = self.emulation.cpu if frame.left_at is None else witness.past.at(frame.left_at).emulation.cpu
            values = [*cpu.d, *cpu.a][:15]
        return FrameRegisters(frame.pc, [*values, frame.sp], frame.entry)

    def witness(self) -> "Debugger | None":
        """One that stands where this does, and has history.

        A plain run has none, so its last stretch is repeated on a second machine, which changes no file.
        """
        own = self.emulation
        if self.driver.history:
            return self
        if not own.recent:
            return None
        snapshot, changes = own.recent
        again = Debugger(own.blank(own.dos_host and type(own.dos_host)()))
        again.emulation.restore(snapshot)
        again.emulation.programs.learn_from(own.programs)
        again.names.folders = self.names.folders
        again.driver.start_history()
        for slot, change in changes:
            again.control.go(until=slot)
            again.emulation.apply(change)
        again.control.go(until=own.state.now)
        return again if again.emulation.halted() == own.halted() else None
