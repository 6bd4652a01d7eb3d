"""Adds to the report of a crash the instructions that led to it."""

from dataclasses import replace

from amiga.core.watch import state as p
from amiga.debugger.breakpoints import AUTOVECTORS
from amiga.debugger.control import Debugger
from amiga.debugger.events import Rule
from amiga.debugger.history import FRAME_SLOTS
from amiga.debugger.past import Past
from amiga.debugger.views.code import executed
from amiga.emulation import Emulation
from amiga.stop import Stop

_SHOWN = 10


def _run_again(debugger: Debugger) -> Debugger | None:
    """A plain run has no history. Repeat its last stretch on a second machine that has, and that changes no file."""
    emulation = debugger.emulation
    if not emulation.recent:
        return None
    snapshot, changes = emulation.recent
    dos_host = emulation.dos_host and snapshot.dos_host and type(emulation.dos_host).from_state(snapshot.dos_host)
    again = Debugger(Emulation(emulation.arena.configuration, emulation.rom, emulation.ext_rom, dos_host or None), None)
    again.emulation.restore(snapshot)
    again.driver.start_history()
    for slot, change in changes:
        again.go(until=slot)
        again.emulation.apply(change)
    again.go(until=emulation.state.now)
    return again if again.emulation.halted() == emulation.halted() else None


def with_last_instructions(debugger: Debugger, stop: Stop) -> Stop:
    witness = debugger if debugger.driver.history else _run_again(debugger)
    if not witness:
        return stop
    past, end = Past(witness), witness.state.now
    if not witness.emulation.cpu.halted and not stop.message.startswith("alert"):
        faults = past.last(
            [Rule(p.EXCEPTION, 0, AUTOVECTORS.start), Rule(p.EXCEPTION, AUTOVECTORS.stop)], end, 1, FRAME_SLOTS
        )
        end = faults[0].slot if faults else end
    if not (lines := executed(past, _SHOWN, end)):
        return stop
    return replace(stop, details="\n".join(filter(None, (stop.details, "the last instructions:", *lines))))
