"""Gives the core's watch its rules, and runs the core once."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from amiga.core.bus.fast_path import MARK_COUNT, PAGE_BITS
from amiga.core.bus.memory_map import CHIP_END
from amiga.core.clock import NEVER
from amiga.core.watch import state as p
from amiga.core.watch.watched_run import run_watched
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import EVENT, Rows, Rule
from amiga.runtime.arena import Arena


class Lookout:
    def __init__(self, arena: Arena) -> None:
        self._state, self._run = arena.state, arena.core.library.function(run_watched)
        self._buffer = np.empty(p.EVENT_CAPACITY, EVENT)
        self._state.watch.buffer = self._buffer.ctypes.data
        self._rules: Sequence[Rule] | None = None
        self.kinds = 0
        """All that the rules ask for."""

    def arm(self, rules: Sequence[Rule]) -> None:
        if rules == self._rules:
            return
        if len(rules) > p.RULE_CAPACITY:
            raise DebuggerError(f"more than {p.RULE_CAPACITY} breakpoints, watchpoints and hooks are in force")
        watch = self._state.watch
        marks, pages = np.asarray(watch.marks), np.asarray(watch.pages)
        marks[:] = pages[:] = 0
        for number, rule in enumerate(rules):
            watch.rules[number] = p.RuleRecord(**rule._asdict())
            if rule.kinds & p.ARRIVAL:
                marks[(np.arange(rule.start, min(rule.stop, rule.start + 2 * MARK_COUNT)) // 2) % MARK_COUNT] = 1
            if rule.kinds & p.CHANGE:
                marks[:] = 1
            pages[rule.start >> PAGE_BITS : ((rule.stop - 1) >> PAGE_BITS) + 1] |= rule.kinds & (p.READ | p.WRITE)
        mirrors = pages[: CHIP_END >> PAGE_BITS].reshape(-1, self._state.map.chip.size >> PAGE_BITS)
        mirrors[:] = mirrors[0]
        watch.rule_count, self._rules = len(rules), rules
        self.kinds = reduce(or_, (rule.kinds for rule in rules), 0)

    def run(self, kinds: int, until: int, exact: bool) -> Rows:
        """At most to a slot if it is `exact`, or else to the first instruction boundary from there.

        Only these kinds of event are looked for. The result lasts until the next run.
        """
        control, watch = self._state.control, self._state.watch
        control.interruptible = exact
        control.stop_at, watch.pause_at = (until, NEVER) if exact else (NEVER, until)
        self._run(self._state, kinds)
        return self._buffer[: watch.count]
