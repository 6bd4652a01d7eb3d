"""Steps, forwards and back."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.state import NEVER
from amiga.core.watch import state as p
from amiga.debugger.breakpoints import AUTOVECTORS
from amiga.debugger.control import Debugger
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Event, Rule
from amiga.debugger.history import FRAME_SLOTS
from amiga.debugger.points import Point, is_hook, slot_of_line
from amiga.stop import Stop
from m68k.cpu.state import SUPERVISOR
from m68k.disassembler import LONGEST_INSTRUCTION, disassemble

P = ParamSpec("P")

PATIENCE = 2 * FRAME_SLOTS
"""How long a step waits for its chip."""

_STEPS = {
    "cpu": Rule(p.ARRIVAL),
    "copper": Rule(p.COPPER_READY),
    "blitter": Rule(p.BLIT_CYCLE),
}
BLITTER_STEPS = {
    "cycle": _STEPS["blitter"],
    "word": Rule(p.BLIT_CYCLE, mask=p.WORD_DONE, wanted=p.WORD_DONE),
    "row": Rule(p.BLIT_CYCLE, mask=p.ROW_DONE, wanted=p.ROW_DONE),
    "blit": Rule(p.BLIT_END),
}
_RTE, _RTS, _RTR = 0x4E73, 0x4E75, 0x4E77
_CALLS = [Rule(p.ARRIVAL, mask=0xFFC0, wanted=0x4E80), Rule(p.ARRIVAL, mask=0xFF00, wanted=0x6100)]
"""JSR and BSR."""
_RETURNS = [Rule(p.ARRIVAL, mask=0xFFFF, wanted=opcode) for opcode in (_RTE, _RTS, _RTR)]


def _goal(rules: list[Rule], what: str, accepts: Callable[[Event], object] | None = None) -> Point:
    return Point(what, "step", lambda: rules, moves="never", accepts=accepts)


def _undoable(step: Callable[Concatenate["Stepper", P], Stop]) -> Callable[Concatenate["Stepper", P], Stop]:
    @wraps(step)
    def wrapper(self: "Stepper", /, *arguments: P.args, **keywords: P.kwargs) -> Stop:
        self.driver.start_history()
        start = self.state.now
        stop = step(self, *arguments, **keywords)
        if self.state.now > start:
            self.steps.append((start, self.state.now))
        return stop

    return wrapper


class Stepper(Debugger):
    def _step(self, rule: Rule, who: str) -> Stop:
        goal, state = _goal([rule], f"{who} step"), self.state
        while not (stop := self.go([goal], until=state.now + PATIENCE)):
            if who != "blitter" or state.agnus.blitter.due == NEVER:  # a large blit may outlast the patience
                return self.emulation.stop("idle", f"the {who} did nothing for two frames")
        return stop

    def _run_to(self, goal: Point, frames: int) -> Stop:
        stop = self.go([goal], last_frame=self.state.frame + frames)
        return stop or self.emulation.stop("limit", f"still running after {frames} frames")

    @_undoable
    def step_cpu(self) -> Stop:
        return self._step(_STEPS["cpu"], "CPU")

    @_undoable
    def step_copper(self) -> Stop:
        return self._step(_STEPS["copper"], "copper")

    @_undoable
    def step_blitter(self, unit: str) -> Stop:
        if unit not in BLITTER_STEPS:
            raise DebuggerError(f"the blitter steps by one of: {', '.join(BLITTER_STEPS)}")
        return self._step(BLITTER_STEPS[unit], "blitter")

    def _return_to(self, address: int, stack: int, mode: int) -> Point:
        """Not where a deeper call of the same routine passes."""
        cpu = self.emulation.cpu
        rules = [Rule(p.ARRIVAL, address, address + 1)]
        return _goal(rules, "CPU step", lambda hit: cpu.sr & SUPERVISOR == mode and cpu.a[7] >= stack)

    @_undoable
    def step_over(self, frames: int) -> Stop:
        """Calls, traps and interrupts run to their end."""
        emulation, cpu = self.emulation, self.state.bus.cpu
        pc, stack, mode = emulation.cpu.pc & ADDRESS_MASK, emulation.cpu.a[7], emulation.cpu.sr & SUPERVISOR
        instruction = disassemble(emulation.memory.read(pc, LONGEST_INSTRUCTION), pc)
        if instruction.mnemonic.partition(".")[0] in ("jsr", "bsr", "trap"):
            return self._run_to(self._return_to(pc + instruction.length, stack, mode), frames)
        exceptions = cpu.exceptions
        stop = self._step(_STEPS["cpu"], "CPU")
        if stop.reason == "step" and cpu.exceptions == exceptions + 1 and cpu.exception_vector in AUTOVECTORS:
            frame_sr = emulation.memory.read_word(emulation.cpu.a[7])
            return self._run_to(self._return_to(cpu.exception_pc & ADDRESS_MASK, 0, frame_sr & SUPERVISOR), frames)
        return stop

    @_undoable
    def step_out(self, frames: int) -> Stop:
        cpu, state = self.emulation.cpu, self.state
        stack, mode = cpu.a[7], cpu.sr & SUPERVISOR
        inner_calls: set[int] = set()

        def is_our_return(opcode: int) -> bool:
            if any(opcode & rule.mask == rule.wanted for rule in _CALLS):
                inner_calls.add(cpu.a[7] - 4)
            elif cpu.a[7] in inner_calls:
                inner_calls.remove(cpu.a[7])
            elif opcode in (_RTE, _RTS, _RTR):
                return cpu.sr & SUPERVISOR == mode and cpu.a[7] >= stack
            return False

        if not is_our_return(state.bus.cpu.ir):
            stop = self._run_to(_goal(_CALLS + _RETURNS, "CPU step", lambda hit: is_our_return(hit.value)), frames)
            if stop.reason != "step":
                return stop
        return self._step(_STEPS["cpu"], "CPU")

    @_undoable
    def step_time(self, unit: str, count: int) -> Stop:
        """Some slots on, or to the start of a later line or frame."""
        state = self.state
        if count < 0:
            raise DebuggerError("a count cannot be negative")
        if unit == "frame":
            stop = self.go(last_frame=state.frame + count) if count else None
        else:
            stop = self.go(until=state.now + count if unit == "slot" else slot_of_line(state, count))
        return stop or self.emulation.stop("step", f"{unit} step")

    @_undoable
    def step_to_beam(self, vpos: int, hpos: int) -> Stop:
        goal = self.breakpoints.position(vpos, hpos)
        goal.reason = "step"
        stop = self.go([goal], until=self.state.now + 2 * PATIENCE)
        return stop or self.emulation.stop("idle", "the beam did not get there in four frames")

    def _back_to_last(self, goals: Sequence[Point], heeds: Callable[[Point], bool]) -> Stop:
        """Go back to the last place before this one where a forward run would have stopped."""
        origin, state = self.state.now, self.state
        counts = {point: point.hits for point in self.breakpoints}
        recorders, self.recorders = self.recorders, []
        target, stop = origin, None
        try:
            for start, end in self.driver.start_history().stretches_before(origin - 1):
                self.seek(start)
                while state.now < end and not self.emulation.halt:
                    if found := self.go(goals, until=end, heeds=heeds):
                        target, stop = state.now, found
                if stop:
                    return stop
            target = self.driver.start_history().start
        finally:
            self.seek(target)
            self.recorders = recorders
            for point, hits in counts.items():
                point.hits = hits
        return self.emulation.stop("history-start", "history goes back no further")

    def step_back(self, who: str | None) -> Stop:
        if who is not None and who not in _STEPS:
            raise DebuggerError(f"step back one of: {', '.join(_STEPS)}")
        steps, now, history = self.steps, self.state.now, self.driver.start_history()
        while steps and steps[-1][1] > now:
            steps.pop()
        if who is None and steps and steps[-1][1] == now and steps[-1][0] >= history.start:
            self.seek(steps.pop()[0])
            return self.emulation.stop("step", "step back")
        stop = self._back_to_last([_goal([_STEPS[who or "cpu"]], "step back")], lambda point: False)
        if stop.reason == "history-start" and now - history.start > PATIENCE:
            self.seek(now)
            return self.emulation.stop("idle", f"the {who or 'CPU'} has done nothing since history began")
        return stop

    def run_back(self) -> Stop:
        return self._back_to_last((), lambda point: not is_hook(point))
