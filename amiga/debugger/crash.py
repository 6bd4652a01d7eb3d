"""Adds to the report of a crash the instructions that led to it."""

from dataclasses import replace

from amiga.computer import Computer
from amiga.core import probe_state as p
from amiga.debugger.breakpoints import AUTOVECTORS
from amiga.debugger.control import Debugger
from amiga.debugger.events import Rule
from amiga.debugger.history import FRAME_SLOTS
from amiga.debugger.past import Past
from amiga.debugger.views.code import executed
from amiga.stop import Stop

_SHOWN = 10


def _run_again(debugger: Debugger) -> Debugger | None:
    """A plain run has no history. Repeat its last stretch on a second machine that has, and that changes no file."""
    computer = debugger.computer
    if not computer.recent:
        return None
    snapshot, changes = computer.recent
    system = computer.system and snapshot.system and type(computer.system).from_state(snapshot.system)
    again = Debugger(Computer(computer.hardware.configuration, computer.rom, computer.ext_rom, system or None), None)
    again.computer.restore(snapshot)
    again.driver.start_history()
    for slot, change in changes:
        again.go(until=slot)
        again.computer.apply(change)
    again.go(until=computer.state.now)
    return again if again.computer.halted() == computer.halted() else None


def with_last_instructions(debugger: Debugger, stop: Stop) -> Stop:
    witness = debugger if debugger.driver.history else _run_again(debugger)
    if not witness:
        return stop
    past, end = Past(witness), witness.state.now
    if not witness.computer.cpu.halted and not stop.message.startswith("alert"):
        faults = past.last(
            [Rule(p.EXCEPTION, 0, AUTOVECTORS.start), Rule(p.EXCEPTION, AUTOVECTORS.stop)], end, 1, FRAME_SLOTS
        )
        end = faults[0].slot if faults else end
    if not (lines := executed(past, _SHOWN, end)):
        return stop
    return replace(stop, details="\n".join(filter(None, (stop.details, "the last instructions:", *lines))))
