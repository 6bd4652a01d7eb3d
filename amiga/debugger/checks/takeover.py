"""Tells when a program has taken memory for itself, so that what it does there is no mistake."""

from amiga.core import dma
from amiga.core.registers import INTEN, VERTB
from amiga.core.state import Board
from amiga.core.watch.checks.state import SPACE
from amiga.debugger.checks import suspects
from amiga.debugger.checks.shadow import Shadow, Tenure
from amiga.debugger.events import Event
from amiga.debugger.parts import Debugger
from m68k.cpu.state import INTERRUPT_MASK

_LEVEL_3_VECTOR = 0x6C
_ROUND = 0x100
"""Addresses that people choose are multiples of this."""


def are_interrupts_enabled(state: Board) -> bool:
    """As far as the system needs them to go on."""
    return bool(state.interrupts.intena & (INTEN | VERTB) == INTEN | VERTB)


class Takeover:
    def __init__(self, debugger: Debugger, shadow: Shadow) -> None:
        self._debugger, self._names, self._state, self._shadow = debugger, debugger.names, debugger.state, shadow
        self.since, self._table = 0, self._names.table
        """The slot at which the tenure last changed, and the programs then."""

    def begin(self, tenure: Tenure) -> None:
        self._shadow.tenure, self.since, self._table = tenure, self._state.now, self._names.table

    def tenure_at(self, pc: int) -> Tenure:
        """Code that exec knows nothing of, or a boot block's, has all memory, until DOS loads another program."""
        shadow, names = self._shadow, self._names
        if shadow.tenure is Tenure.ALL:
            has_new_program = names.is_rom(pc) and names.table is not self._table and shadow.exec_base
            return Tenure.ALLOCATED if has_new_program else Tenure.ALL
        has_no_program = not (shadow.sections and shadow.exec_base) and not self._state.map.overlay
        if shadow.is_free(pc) or (has_no_program and shadow.is_ram(pc) and not names.library_vector(pc)):
            return Tenure.ALL
        return shadow.tenure

    def uses_fixed_address(self, event: Event) -> bool:
        """For a write to free memory."""
        return self._is_system_shut_out() and self._is_deliberate(event)

    def _is_system_shut_out(self) -> bool:
        is_masked = self._state.bus.cpu.system & INTERRUPT_MASK == INTERRUPT_MASK
        handler = self._debugger.emulation.memory.read_long(_LEVEL_3_VECTOR)
        return is_masked or not are_interrupts_enabled(self._state) or not self._names.is_rom(handler)

    def _is_deliberate(self, event: Event) -> bool:
        """Whether the address is in the instruction, or nearer to one that the code loads than to any block."""
        address = event.address
        if event.agent == dma.CPU and suspects.instruction(self._debugger, event.pc).target in (address, address - 2):
            return True
        reach = min((block.distance(address) for block in self._shadow.heap.live.values()), default=SPACE)
        fixed = (number for number in suspects.constants(self._names.table) if abs(address - number) < reach)
        return any(number == address or number % _ROUND == 0 for number in fixed)
