"""Adds to the report of a crash the instructions that led to it."""

from dataclasses import replace

from amiga.debugger.parts import Debugger
from amiga.debugger.vectors import ALL_BUT_INTERRUPTS
from amiga.debugger.views.code import executed
from amiga.emulation import Emulation
from amiga.runtime.beam import FRAME_SLOTS
from amiga.stop import Stop
from amiga.system.calls import HostCall
from amiga.system.host import DosHost

_SHOWN = 10


def _run_again(debugger: Debugger) -> Debugger | None:
    """A plain run has no history. Repeat its last stretch on a second machine that has, and that changes no file."""
    emulation = debugger.emulation
    if not emulation.recent:
        return None
    snapshot, changes = emulation.recent
    dos_host = emulation.dos_host and DosHost()
    again = Debugger(Emulation(emulation.arena.configuration, emulation.rom, emulation.ext_rom, dos_host))
    again.emulation.restore(snapshot)
    again.driver.start_history()
    for slot, change in changes:
        again.control.go(until=slot)
        again.emulation.apply(change)
    again.control.go(until=emulation.state.now)
    return again if again.emulation.halted() == emulation.halted() else None


def with_last_instructions(debugger: Debugger, stop: Stop) -> Stop:
    witness = debugger if debugger.driver.history else _run_again(debugger)
    if not witness:
        return stop
    past, end = witness.past, witness.state.now
    if not witness.emulation.cpu.halted and witness.state.host_call != HostCall.ALERT:
        faults = past.last(ALL_BUT_INTERRUPTS, end, 1, FRAME_SLOTS)
        end = faults[0].slot if faults else end
    if not (lines := executed(past, _SHOWN, end)):
        return stop
    return replace(stop, details="\n".join(filter(None, (stop.details, "the last instructions:", *lines))))
