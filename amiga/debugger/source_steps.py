"""Steps by lines of source, in C and in assembly, where a macro's call is one line. They pass over interrupts."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.watch.state import ARRIVAL, CALL, RETURN
from amiga.debugger.control import RunControl
from amiga.debugger.events import Event, Rule
from amiga.debugger.names import Names
from amiga.debugger.points import Point
from amiga.debugger.vectors import AUTOVECTORS
from amiga.stop import Stop
from amiga.system.symbols import SymbolTable

if TYPE_CHECKING:
    from amiga.debugger.past import Past

_SAME_STACK = range(0x100)
"""What a routine may take off its caller's stack."""
_BATCH = 256
_MOST_BATCHES = 2000


def _line(table: SymbolTable, address: int) -> tuple[str, int] | None:
    return (line.file, line.line) if (line := table.line_at(address)) else None


class SourceStep:
    """One step forwards. The core runs until the PC leaves a line's code or something is called."""

    def __init__(self, control: RunControl, names: Names, enters: bool, frames: int) -> None:
        self._control, self._names, self._enters = control, names, enters
        self._emulation = control.driver.emulation
        self._last_frame, self._frames = self._emulation.frame + frames, frames
        self._inlined = [copy for copy, entry in names.table.inlined_at(self._pc) if entry != self._pc]
        """The inlined calls that it starts inside. At its first instruction, one is still to be stepped over."""
        self._line = self._seen_line()

    @property
    def _pc(self) -> int:
        return self._emulation.cpu.pc & ADDRESS_MASK

    def _passed_call(self) -> tuple[tuple[str, int] | None, int] | None:
        """The line and the entry of the inlined call that is being stepped over."""
        copies = () if self._enters else self._names.table.inlined_at(self._pc)
        return next(((copy.call_site, entry) for copy, entry in copies if copy not in self._inlined), None)

    def _seen_line(self) -> tuple[str, int] | None:
        return call[0] if (call := self._passed_call()) else _line(self._names.table, self._pc)

    def _go(self, rules: list[Rule], accepts: Callable[[Event], object] | None = None) -> Stop:
        goal = Point("source step", "step", lambda: rules, moves="never", accepts=accepts, chip="cpu")
        stop = self._control.go([goal], last_frame=self._last_frame)
        return stop or self._emulation.stop("limit", f"still running after {self._frames} frames")

    def _go_to(self, address: int, sp: int | None = None) -> Stop:
        cpu = self._emulation.cpu
        return self._go(
            [Rule(ARRIVAL, address, address + 1)],
            lambda hit: sp is None or ((cpu.a[7] - sp) & ADDRESS_MASK) in _SAME_STACK,
        )

    def _leave_span(self) -> tuple[Stop, Event | None]:
        """With the call or the exception by which it left."""
        span, calls = self._names.table.line_span(self._pc), list[Event]()

        def note(hit: Event) -> bool:
            calls.extend([hit] * (hit.kind == CALL))
            return True

        outside = [Rule(ARRIVAL, 0, span.start)] * (span.start > 0) + [Rule(ARRIVAL, span.stop, ADDRESS_MASK + 1)]
        return self._go([Rule(CALL), *outside], note), next(iter(calls), None)

    def _return_address(self, call: Event) -> int:
        if call.extra in AUTOVECTORS:
            return call.pc
        return (
            self._emulation.state.bus.cpu.exception_pc
            if call.extra
            else self._emulation.memory.read_long(call.value - 4)
        )

    def run(self) -> Stop:
        while True:
            stop, call = self._leave_span()
            table = self._names.table
            if stop.reason == "step" and call:
                if self._enters and call.extra not in AUTOVECTORS and table.line_at(call.address):
                    body = table.body_at(call.address)
                    return stop if self._pc == body else self._go_to(body)
                stop = self._go_to(self._return_address(call) & ADDRESS_MASK, call.value)
            if stop.reason != "step" or self._has_arrived():
                return stop

    def _has_arrived(self) -> bool:
        """At the start of another line. After a return into the middle of one, the rest of that is passed."""
        line, call = self._seen_line(), self._passed_call()
        if call[1] == self._pc if call else self._names.table.is_statement(self._pc):
            return line != self._line
        return False


def _arrivals(past: "Past", before: int) -> Iterator[Event]:
    """Those of this routine and then its callers, the latest first, without what they have called."""
    rules, returned_to = [Rule(ARRIVAL | CALL | RETURN)], None
    for _ in range(_MOST_BATCHES):
        if not (events := past.last(rules, before, _BATCH)):
            return
        for event in reversed(events):
            if returned_to is not None:
                returned_to = None if event.kind == CALL and event.value == returned_to else returned_to
            elif event.kind == RETURN:
                returned_to = event.value
            elif event.kind == ARRIVAL:
                yield event
        before = events[0].slot - 1
        if returned_to is not None:
            calls = past.last([Rule(CALL, mask=ADDRESS_MASK, wanted=returned_to & ADDRESS_MASK)], before + 1)
            before, returned_to = calls[0].slot - 1 if calls else before, None


def start_of_previous_line(past: "Past") -> int | None:
    """Its slot. From the middle of a line, that is the start of the same one."""
    table, found, line, now = past.names.table, None, None, past.emulation.state.now
    for event in _arrivals(past, now):
        here = _line(table, event.address)
        if line and here != line:
            break
        if event.slot < now and table.is_statement(event.address):
            found, line = event.slot, here
    return found
