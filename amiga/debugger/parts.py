"""The parts of one machine's debugger, put together. Each is given only the parts below it."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from amiga.debugger.breakpoints import Breakpoints
from amiga.debugger.control import RunControl
from amiga.debugger.driver import Driver
from amiga.debugger.expressions import Expressions
from amiga.debugger.names import Names
from amiga.debugger.stepping import Stepper
from amiga.emulation import Emulation

if TYPE_CHECKING:
    from amiga.debugger.past import Past


class Debugger:
    def __init__(self, emulation: Emulation, owner: Any = None) -> None:
        """`owner` is what hooks and conditions are given."""
        self.emulation, self.state = emulation, emulation.state
        self.names = Names(emulation)
        self.expressions = Expressions(emulation, self.names)
        self.driver = Driver(emulation)
        self.breakpoints = Breakpoints(self.driver, self.expressions, owner)
        self.control = RunControl(self.driver, self.names, self.breakpoints)
        self.stepper = Stepper(self.control, self.names, self.breakpoints)

    @cached_property
    def past(self) -> "Past":
        from amiga.debugger.past import Past

        return Past(self.driver, self.expressions)
