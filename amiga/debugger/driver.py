"""Moves an emulation to an exact slot, forwards or back, with the core's watch armed.

The CPU runs at full speed and cannot then be stopped inside an instruction. When a stop turns out to have been due in
one, the driver goes back to just before it and runs that stretch again, interruptibly.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_

import numpy as np

from amiga.core.bus.fast_path import MARK_COUNT, PAGE_BITS
from amiga.core.bus.memory_map import CHIP_END
from amiga.core.state import FRAMES_DONE, NEVER
from amiga.core.watch import state as p
from amiga.core.watch.watched_run import run_watched
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import EVENT, NO_EVENTS, Rows, Rule
from amiga.debugger.history import FRAME_SLOTS, Checkpoint, History
from amiga.emulation import Change, Emulation

_MARGIN = 1024
"""Slots before its goal at which a run turns interruptible. Only a starved instruction takes longer."""
_CAREFUL = FRAME_SLOTS * 9 // 8
"""How long a run stays interruptible after a stop inside an instruction, since most come again within a frame."""
_EVERY_CYCLE = p.INSTRUCTION | p.FETCH | p.STALL | p.NO_TRANSFER
"""Kinds of event that the CPU's fast path would hide."""
_FREQUENT = p.COPPER_READY | p.BLIT_CYCLE | p.BLIT_END
_STEP_RANGE = 2 * FRAME_SLOTS
"""A run this short that looks for such an event will most likely stop for it, and is interruptible from the start."""


class Driver:
    def __init__(self, emulation: Emulation) -> None:
        self.emulation, self.state = emulation, emulation.state
        self.history: History | None = None
        self._cursor = 0
        self._is_scout = False
        self._careful_until = 0
        self._run = emulation.arena.core.library.function(run_watched)
        self._buffer = np.empty(p.EVENT_CAPACITY, EVENT)
        self.state.watch.buffer = self._buffer.ctypes.data
        self._rules: Sequence[Rule] | None = None
        self._kinds = 0

    @property
    def now(self) -> int:
        return self.state.now

    def start_history(self) -> History:
        if not self.history:
            self.history = History(self.emulation)
            self.emulation.listeners.append(self._record)
        return self.history

    def scout(self) -> "Driver":
        """A second machine that travels the same history, so that looking into the past leaves this one alone."""
        emulation = self.emulation
        scout = Driver(Emulation(emulation.arena.configuration, emulation.rom, emulation.ext_rom))
        scout.history, scout._is_scout = self.start_history(), True
        return scout

    def _record(self, change: Change) -> None:
        assert self.history
        boundary = self.state.bus.cpu.clock >> 1  # which is ahead only while the reset lasts
        self.history.record(self._cursor, self.now, boundary if boundary <= self.now else 0, change)
        self._cursor += 1

    def advance(self, rules: Sequence[Rule], until: int = NEVER, last_frame: int = NEVER) -> Rows:
        """Run until the core next wants the host, but not past a slot. The result lasts until the next call."""
        start, history = self.now, self.history
        self._arm(rules)
        if not history:
            self.emulation.keep_recent()
        if start < self._careful_until:
            until = min(until, self._careful_until)
        near = _STEP_RANGE if self._kinds & _FREQUENT else 2 * _MARGIN
        exact = start < self._careful_until or until - start <= near or self._kinds & _EVERY_CYCLE != 0
        exact |= not history and until != NEVER
        self.state.control.last_frame = last_frame
        if self.state.frame >= last_frame:  # the frame has yet to reach its first instruction boundary
            self.state.requests |= FRAMES_DONE
        events = self._enter(rules, until if exact or until == NEVER else until - _MARGIN, exact)
        if self.state.watch.late or self.now > until:
            due = min(until, int(events["slot"].min(initial=NEVER)))
            with self._streams_kept():
                self.seek(max(start, due - 1), afresh=True)
            self._careful_until = due + _CAREFUL
            events = NO_EVENTS
        else:
            if start < self._careful_until and self.state.replay.pending and len(events):
                self._careful_until = self.now + _CAREFUL
            self._settle()
        if history and not self._is_scout:
            history.frontier = max(history.frontier, self.now)
            if history.needs_checkpoint(self.now):
                self._add_checkpoint(history)
        return events

    def seek(self, slot: int, afresh: bool = False) -> None:
        """Go to a slot that the machine has passed through."""
        history, margin = self.start_history(), _MARGIN
        checkpoint = history.before(slot)
        afresh |= not checkpoint.slot <= self.now <= slot
        self.state.control.last_frame, self._careful_until = NEVER, 0
        while True:
            if afresh:
                self._restore(checkpoint)
            self._replay(slot - margin, exact=False)
            if self.now <= slot:
                break
            afresh, margin = True, 16 * margin
        if self.now - checkpoint.slot > FRAME_SLOTS and not self._is_scout:
            self._add_checkpoint(history)
        self._replay(slot, exact=True)

    def _replay(self, slot: int, exact: bool) -> None:
        while self.now < slot:
            self._enter((), slot, exact)
            self._settle(replaying=True)

    def _restore(self, checkpoint: Checkpoint) -> None:
        self.emulation.restore(checkpoint.snapshot)
        self._cursor = checkpoint.cursor
        self._settle(replaying=True)

    def _add_checkpoint(self, history: History) -> None:
        history.add(Checkpoint(self.now, self._cursor, self.emulation.snapshot()))

    @contextmanager
    def _streams_kept(self) -> Iterator[None]:
        """Going back makes the sound and the serial port forget what they have gathered, which a retry must not."""
        devices = self.emulation.devices
        kept = [(stream, vars(stream).copy()) for stream in (devices.audio, devices.serial)]
        yield
        for stream, attributes in kept:
            vars(stream).update(attributes)
            stream.drain()

    def _enter(self, rules: Sequence[Rule], until: int, exact: bool) -> Rows:
        """One run of the core: to a slot if it is `exact`, or else to the first instruction boundary from there."""
        if self.history and (entry := self.history.entry(self._cursor)):
            if self.now >= entry.boundary:
                until, exact = min(until, entry.slot), True
            else:
                until = min(until, entry.boundary)
        control, watch, kinds = self.state.control, self.state.watch, self._kinds if rules else 0
        control.interruptible, control.slot_by_slot = exact, kinds & p.NO_TRANSFER != 0
        control.stop_at, watch.pause_at = (until, NEVER) if exact else (NEVER, until)
        self._run(self.state, kinds)
        control.slot_by_slot = False
        return self._buffer[: watch.count]

    def _settle(self, replaying: bool = False) -> None:
        """Let the outside world have its say: from the journal, if the machine has been here before."""
        history = self.history
        self.emulation.serve(replaying or (history is not None and self.now <= history.frontier))
        while history and (entry := history.entry(self._cursor)) and entry.slot == self.now:
            self.emulation.reapply(entry.change)
            self._cursor += 1

    def _arm(self, rules: Sequence[Rule]) -> None:
        if rules == self._rules:
            return
        if len(rules) > p.RULE_CAPACITY:
            raise DebuggerError(f"more than {p.RULE_CAPACITY} breakpoints, watchpoints and hooks are in force")
        watch = self.state.watch
        marks, pages = np.asarray(watch.marks), np.asarray(watch.pages)
        marks[:] = pages[:] = 0
        for number, rule in enumerate(rules):
            watch.rules[number] = p.RuleRecord(**rule._asdict())
            if rule.kinds & p.ARRIVAL:
                marks[np.arange(rule.start, min(rule.stop, rule.start + 2 * MARK_COUNT)) // 2 % MARK_COUNT] = 1
            pages[rule.start >> PAGE_BITS : (rule.stop - 1 >> PAGE_BITS) + 1] |= rule.kinds & (p.READ | p.WRITE)
        mirrors = pages[: CHIP_END >> PAGE_BITS].reshape(-1, self.state.map.chip.size >> PAGE_BITS)
        mirrors[:] = mirrors[0]
        watch.rule_count, self._rules = len(rules), rules
        self._kinds = reduce(or_, (rule.kinds for rule in rules), 0)
