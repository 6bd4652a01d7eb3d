"""Adds to the report of a crash how the CPU got there: its calls, any wild jump, and the last instructions."""

from collections.abc import Iterator
from dataclasses import replace

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.bus.memory_map import EXT_ROM_START
from amiga.core.watch import state as p
from amiga.debugger.events import Event, Rule, each
from amiga.debugger.parts import Debugger
from amiga.debugger.vectors import ALL_BUT_INTERRUPTS, vector_name
from amiga.debugger.views.code import call_stack, executed, instruction_of
from amiga.runtime.beam import FRAME_SLOTS
from amiga.stop import Stop
from amiga.system.calls import HostCall
from m68k.cpu.state import INTERRUPT_MASK, SUPERVISOR

_SHOWN = 10
_STACK_REACH = 500 * FRAME_SLOTS
_SLIDE_REACH = 60 * FRAME_SLOTS
"""A CPU that has jumped into zeros runs through a megabyte of them in that time."""
_MOST_JUMPS = 2000
_MODE = SUPERVISOR | INTERRUPT_MASK
_JUMPS = ((0xFF80, 0x4E80), (0xFFFD, 0x4E75), (0xFF00, 0x6100))
"""The masks and opcodes of JSR and JMP, of RTS and RTR, and of BSR."""


def _is_code(debugger: Debugger, address: int) -> bool:
    segment = debugger.names.table.segment_at(address)
    return segment.kind == "code" if segment else debugger.names.is_rom(address)


def _is_library_vector(debugger: Debugger, jump: Event) -> bool:
    """Those of the system lie in RAM."""
    instruction = instruction_of(jump, debugger.names)
    return (
        instruction.mnemonic == "jmp" and instruction.target is not None and debugger.names.is_rom(instruction.target)
    )


def _wild_jump(witness: Debugger, end: int) -> tuple[Event, int] | None:
    """If the CPU ended up outside all code: its last jump, and that jump's target.

    Interrupts and the system's tasks may have run since, so only jumps in the same mode and outside the system count.
    """
    last = witness.past.last([Rule(p.INSTRUCTION)], end, within=FRAME_SLOTS)
    if not last or _is_code(witness, last[0].pc):
        return None
    mode, wanted = _MODE << 32, last[0].value & (_MODE << 32)
    stop = EXT_ROM_START if witness.emulation.has_builtin_rom else ADDRESS_MASK + 1
    rules = [Rule(p.INSTRUCTION, 0, stop, mask=mode | (mask << 16), wanted=wanted | (op << 16)) for mask, op in _JUMPS]
    latest = reversed(witness.past.last(rules, last[0].slot, _MOST_JUMPS, _SLIDE_REACH))
    if not (jump := next((jump for jump in latest if not _is_library_vector(witness, jump)), None)):
        return None
    batches = witness.past.events([Rule(p.INSTRUCTION | p.EXCEPTION)], jump.slot, end)
    after = next(event for events in batches for event in each(events) if event.slot > jump.slot)
    target = after.extra if after.kind == p.EXCEPTION else after.pc
    return None if _is_code(witness, target) else (jump, target)


def _fault(witness: Debugger) -> Event | None:
    """The exception that nothing handled, if that is what halted the machine."""
    emulation = witness.emulation
    if not emulation.halt or emulation.cpu.halted or witness.state.host_call != HostCall.EXCEPTION:
        return None
    return next(iter(witness.past.last(ALL_BUT_INTERRUPTS, witness.state.now, within=FRAME_SLOTS)), None)


def _history(witness: Debugger, fault: Event | None) -> Iterator[str]:
    end, names = fault.slot if fault else witness.state.now, witness.names
    heading = "the last instructions:"
    frames = witness.stack.frames(end, _STACK_REACH)
    if fault and len(frames) > 1:
        del frames[0]  # the handler
    if wild := _wild_jump(witness, end):
        jump, target = wild
        what = " ".join(str(instruction_of(jump, names)).split())
        yield f"the last jump: {what} at {names.place(jump.pc)} went to {names.place(target)}"
        if _is_code(witness, jump.pc):
            end, heading = jump.slot + 1, "the last instructions before it went wild:"
    yield from ("the call stack:", *call_stack(names, frames, _SHOWN))
    if lines := executed(witness.past, _SHOWN, end):
        yield from (heading, *lines)


def explained(debugger: Debugger, stop: Stop) -> Stop:
    if not (witness := debugger.witness()):
        return stop
    fault = _fault(witness)
    details = "\n".join(filter(None, (stop.details, *_history(witness, fault))))
    return replace(stop, details=details, vector=fault.address if fault else None)


def back_to_fault(debugger: Debugger) -> Stop | None:
    if not (fault := _fault(debugger)):
        return None
    if not (last := debugger.past.last([Rule(p.INSTRUCTION)], fault.slot, within=FRAME_SLOTS)):
        return None
    debugger.control.seek(last[0].slot)
    stop = debugger.emulation.stop("step", f"before the {vector_name(fault.address)}", chip="cpu")
    return replace(stop, vector=fault.address)
