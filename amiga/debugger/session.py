"""The debugger of one machine, as `Amiga` uses it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from amiga.core.bus.memory_map import EXT_ROM_START
from amiga.core.watch.state import ARRIVAL
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Rule
from amiga.debugger.expressions import Where
from amiga.debugger.names import NotLoadedError
from amiga.debugger.points import Point
from amiga.debugger.stepping import Stepper
from amiga.stop import Stop

if TYPE_CHECKING:
    from amiga.debugger.past import Past

_JMP_ABSOLUTE = 0x4EF9


class Session(Stepper):
    @cached_property
    def past(self) -> "Past":
        from amiga.debugger.past import Past

        return Past(self)

    def run(self, last_frame: int, until: Where | Callable[[Any], object] | None) -> Stop | None:
        if until is None:
            return self.go(last_frame=last_frame)
        if callable(until):
            goal = self.breakpoints.each_frame()
            goal.description, goal.accepts = "the condition holds", lambda hit: until(self.owner)
        else:
            goal = self.breakpoints.arrival(until)
        goal.reason = "until"
        return self.go([goal], last_frame=last_frame)

    def run_to_entry(self, frames: int, heeds: Callable[[Point], bool] = lambda point: True) -> Stop | None:
        """A library's jump table is in RAM, but it is no program."""
        rules = [Rule(ARRIVAL, 0, EXT_ROM_START)]
        goal = Point("at the program's start", "until", lambda: rules)
        if self.emulation.foreign_program:
            goal.rules = self._first_instruction
        else:
            goal.accepts = lambda hit: (
                self.names.table.segment_at(hit.address) or not (hit.value == _JMP_ABSOLUTE or self.state.map.overlay)
            )
        return self.go([goal], last_frame=self.state.frame + frames, heeds=heeds)

    def _first_instruction(self) -> list[Rule]:
        if not (segments := self.names.table.segments):
            raise NotLoadedError("the program is not loaded yet")
        return [Rule(ARRIVAL, segments[0].address, segments[0].address + 1)]

    def assemble(self, where: Where, instruction: str) -> int:
        from m68k.asm import AssemblyError, assemble_line

        address = self.expressions.value(where)
        try:
            code = assemble_line(instruction.strip(), address, self.names.table.symbols)
        except AssemblyError as error:
            raise DebuggerError(error.messages[0].text) from None
        self.patch(address, code)
        return address + len(code)

    def patch(self, address: int, data: bytes) -> None:
        self.emulation.memory.write(address, data)
        if self.emulation.memory.read(address, len(data)) != data:
            raise DebuggerError(f"${address:06X} is not RAM")
