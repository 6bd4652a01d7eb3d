"""Chains of calls by their routines' names, and the time at the end of each."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from amiga.core.watch import tally_state as t
from amiga.debugger.profile.figures import Branch, Routine
from amiga.debugger.tally import Table

DEEPEST, MOST = 64, 1 << 16
"""Calls beyond these limits count as their callers' own time."""
_OTHERS = "(others)"


class Chains:
    """Each has a number. A routine that calls itself stays in its chain."""

    def __init__(self) -> None:
        self._names, self._depths = [_OTHERS], [0]
        self._parents: list[int | None] = [None]
        self._numbers: dict[tuple[int | None, str], int] = {}
        self._figures = np.zeros((MOST, t.CALLS + 1), np.int64)
        self._late_callers = 0
        self.system_names: set[str] = set()
        """Those of the built-in ROM's routines, and of libraries' functions."""

    def _new(self, parent: int | None, name: str) -> int:
        self._names.append(name)
        self._parents.append(parent)
        self._depths.append(0 if parent is None else self._depths[parent] + 1)
        return len(self._names) - 1

    def child(self, parent: int | None, name: str) -> int:
        if (parent, name) not in self._numbers:
            if parent is not None and (self._names[parent] == name or self._depths[parent] >= DEEPEST):
                return parent
            if len(self._names) == MOST:
                return parent or 0
            self._numbers[parent, name] = self._new(parent, name)
        return self._numbers[parent, name]

    def caller_of(self, root: int, name: str) -> int:
        """A routine that was running when the profile began has returned, and so shown who called it."""
        if self._parents[root] is not None or self._names[root] == name:
            return root
        if self._late_callers == DEEPEST or len(self._names) == MOST:
            return self.child(None, name)
        self._late_callers += 1
        self._numbers.pop((None, self._names[root]), None)
        caller = self._parents[root] = self._new(None, name)
        return caller

    def add(self, chains: Table, figures: Table) -> None:
        np.add.at(self._figures, chains, figures)

    def path(self, chain: int | None) -> tuple[str, ...]:
        return () if chain is None else (*self.path(self._parents[chain]), self._names[chain])

    def label(self, chain: int) -> str:
        """Such as "main > draw > graphics.Text": without what the system does before the program, or for it."""
        path, system = self.path(chain), self.system_names
        shown = [name for caller, name in pairwise((path[0], *path)) if caller not in system or name not in system]
        return " > ".join(shown or path)

    def tree(self) -> list[Branch]:
        figures: defaultdict[tuple[str, ...], Table] = defaultdict(lambda: np.zeros(t.CALLS + 1, np.int64))
        below: defaultdict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for chain in range(len(self._names)):
            path = self.path(chain)
            figures[path] += self._figures[chain]
            below[path[:-1]][path[-1]] = None

        def branch(path: tuple[str, ...]) -> Branch:
            *own, idle, calls = figures[path].tolist()
            name, children = path[-1], branches(path)
            whole = map(sum, zip(own, *(child.whole[1:] for child in children), strict=True))
            idle += sum(child.idle for child in children)
            return Branch(name, calls, Routine(name, *own), Routine(name, *whole), idle, children)

        def branches(path: tuple[str, ...]) -> list[Branch]:
            found = (branch((*path, name)) for name in below[path])
            return sorted((one for one in found if one.whole.total), key=lambda one: -one.whole.total)

        return branches(())
