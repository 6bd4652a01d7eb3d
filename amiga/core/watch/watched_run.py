"""The debugger's way into the core. What it plants in the machine for a run is gone again when the run returns."""

from amiga.core import events, run, timeline
from amiga.core.bus import memory_map
from amiga.core.bus.fast_path import MARK_COUNT, PAGE_CLASS, PAGE_COUNT, PRIVATE, SHARED, WATCHED
from amiga.core.clock import NEVER
from amiga.core.state import Board
from amiga.core.watch import rules, tally
from amiga.core.watch.checks import screening
from amiga.core.watch.state import CALL, FINDING, RETURN, TALLY
from m68k.jit import Ints, compiled, inline
from m68k.jit.primitives import copy, fill


@inline
def _unmark(m: Board, pages: Ints) -> None:
    for page in range(PAGE_COUNT):
        if (pages[page] & PAGE_CLASS) == WATCHED:
            pages[page] ^= WATCHED ^ (SHARED if m.map.kinds[page] <= memory_map.LAST_ON_CHIP_BUS else PRIVATE)


@compiled
def run_watched(m: Board, kinds: int) -> None:
    """`run`, with the rules in force for these kinds of event, and with `Watch.pause_at`."""
    m.watch.kinds, m.watch.count, m.watch.late = kinds, 0, False
    m.watch.exceptions, m.watch.jumps = m.bus.cpu.exceptions, m.bus.cpu.jumps
    before = m.replay.start if m.replay.pending else m.bus.cpu
    copy(m.watch.registers, 0, before.r, 0, len(before.r))
    m.bus.returns_after_jumps = rules.wants(m, CALL | RETURN | TALLY)
    copy(m.bus.marks, 0, m.watch.marks, 0, MARK_COUNT)
    rules.mark_pages(m)
    events.schedule(m, events.PAUSE, m.watch.pause_at)
    tally.before_run(m)
    screening.before_run(m)
    run.run(m)
    tally.after_run(m)
    timeline.begin_slot(m)  # as at an instruction boundary, so that a slot's number says exactly where a machine is
    events.cancel(m, events.PAUSE)
    screening.after_run(m)
    if rules.wants(m, rules.DMA_KINDS | FINDING):
        _unmark(m, m.bus.read_pages)
        _unmark(m, m.bus.write_pages)
    fill(m.bus.marks, 0, MARK_COUNT, 0)
    m.watch.kinds, m.bus.deadline, m.control.stop_at = 0, 0, NEVER
    m.control.interruptible = m.bus.returns_after_jumps = False
