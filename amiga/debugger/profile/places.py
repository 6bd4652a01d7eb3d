"""Adds up the time of instructions by symbol and by source line."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PureWindowsPath

import numpy as np

from amiga.core.watch import tally_state as t
from amiga.debugger.names import Names
from amiga.debugger.profile.calls import routine_at
from amiga.debugger.profile.figures import STOPPED, LineTime, Routine
from amiga.debugger.tally import Table
from amiga.host.files import printable

_NUMBERED = re.compile(r"(.+?)_?\d+")
_TIMES = len(t.TIMES)


def _no_time() -> Table:
    return np.zeros(_TIMES, np.int64)


def _stretches(names: Names, pcs: list[int]) -> Iterator[tuple[str, int, int]]:
    """The symbols of sorted addresses, with ranges of indices. Names are dear, so most are not looked up."""
    symbol_at = cache(lambda pc: STOPPED if pc == t.STOPPED_PC else routine_at(names, pc))
    start = 0
    while start < len(pcs):
        symbol, block_end = symbol_at(pcs[start]), bisect_right(pcs, pcs[start] | 0xFF)
        stop = bisect_right(pcs, False, start, block_end, key=lambda pc: symbol_at(pc) != symbol)
        yield symbol, start, stop
        start = stop


class CodePlaces:
    def __init__(self) -> None:
        self._symbols: defaultdict[str, Table] = defaultdict(_no_time)
        self._own: defaultdict[tuple[str, int], Table] = defaultdict(_no_time)
        self._in_calls: defaultdict[tuple[str, int], Table] = defaultdict(_no_time)
        self._runs: defaultdict[tuple[str, int], int] = defaultdict(int)
        self._symbol_of: dict[tuple[str, int], str] = {}

    def add(self, names: Names, places: Table) -> None:
        runs: dict[tuple[str, int], int] = {}
        places = places[np.argsort(places[:, t.PC])]
        pcs = places[:, t.PC].tolist()
        for symbol, start, stop in _stretches(names, pcs):
            self._symbols[symbol] += places[start:stop, :_TIMES].sum(0)
            for row in range(start, stop if names.table.lines else start):
                if line := names.table.line_at(pcs[row]):
                    key = line.file, line.line
                    self._own[key] += places[row, :_TIMES]
                    runs[key] = max(runs.get(key, 0), int(places[row, t.RUNS]))
                    self._symbol_of.setdefault(key, symbol)
        for key, count in runs.items():
            self._runs[key] += count

    def add_calls(self, names: Names, sites: Iterable[tuple[int, Table]]) -> None:
        for pc, times in sites if names.table.lines else ():
            if line := names.table.line_at(pc):
                self._in_calls[line.file, line.line] += times

    def _routine(self, symbol: str, called: set[str]) -> str:
        """Where an assembler has no local labels, people write `Work_1` after `Work`."""
        numbered = _NUMBERED.fullmatch(symbol)
        return numbered[1] if numbered and numbered[1] in self._symbols and symbol not in called else symbol

    def routines(self, called: set[str]) -> list[Routine]:
        sums: defaultdict[str, Table] = defaultdict(_no_time)
        for symbol, times in self._symbols.items():
            sums[self._routine(symbol, called)] += times
        return sorted((Routine(name, *times[:-1].tolist()) for name, times in sums.items()), key=lambda r: -r.total)

    def lines(self, called: set[str]) -> list[LineTime]:
        found = []
        for key, times in self._own.items():
            (file, number), (*own, idle) = key, times.tolist()
            name, routine = (
                f"{printable(PureWindowsPath(file).name)}:{number}",
                self._routine(self._symbol_of[key], called),
            )
            whole = Routine(name, *(times + self._in_calls[key])[:-1].tolist())
            found.append(LineTime(file, number, routine, self._runs[key], Routine(name, *own), whole, idle))
        return sorted(found, key=lambda line: -line.own.total)
