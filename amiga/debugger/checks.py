"""Warnings for the classic mistakes of Amiga programs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from amiga.core import dma
from amiga.core.registers import BLTCON0, BLTDDAT
from amiga.core.watch import state as p
from amiga.debugger.control import EventSink
from amiga.debugger.events import Event, Rows, each
from amiga.debugger.names import register_name
from amiga.debugger.parts import Debugger
from amiga.stop import moment


@dataclass(frozen=True)
class Mistake:
    kind: str
    """One of "blitter-busy", "not-chip-ram", "copper-end" and "protected-register"."""
    message: str
    address: int
    """Of the CPU's or the copper's instruction, or of the copper list that has no end."""
    place: str
    """Its source line, if that is known."""
    frame: int
    vpos: int
    hpos: int

    def __str__(self) -> str:
        return f"{self.place}: warning: {self.message} ({moment(self.frame, self.vpos, self.hpos)})"


class _Checker:
    def __init__(self, debugger: Debugger, report: Callable[[Mistake], object] | None) -> None:
        self._debugger, self._names, self._report = debugger, debugger.names, report
        self.mistakes: list[Mistake] = []
        self._seen: set[tuple[int, int]] = set()
        self._blit_pc: int | None = None
        self._blit_disturbed = False

    def hear(self, events: Rows) -> None:
        for event in each(events):
            if event.kind == p.BLIT_START:
                self._blit_pc, self._blit_disturbed = event.pc, False
                continue
            if event.address == p.READ_ONLY and event.value == BLTDDAT:  # the customary write that does nothing
                continue
            if event.address == p.BLITTER_BUSY:
                if self._blit_disturbed:  # one missing wait is one mistake, however many writes follow it
                    continue
                self._blit_disturbed = True
            if (event.address, event.pc) not in self._seen:
                self._seen.add((event.address, event.pc))
                kind, message, address = self._explain(event)
                place = self._names.line(address) or self._names.place(address)
                self.mistakes.append(Mistake(kind, message, address, place, event.frame, event.vpos, event.hpos))
                if self._report:
                    self._report(self.mistakes[-1])

    def _explain(self, event: Event) -> tuple[str, str, int]:
        register, value = event.value, event.extra
        name, who = register_name(register), "the copper" if event.agent == dma.COPPER else "the CPU"
        if event.address == p.BLITTER_BUSY:
            origin = "" if self._blit_pc is None else f" with the blit from {self._names.place(self._blit_pc)}"
            return "blitter-busy", f"{who} writes {name} while the blitter is busy{origin}: wait for it first", event.pc
        if event.address == p.NOT_CHIP_RAM:
            advice = "which is not chip RAM: put the data in a chip section"
            return "not-chip-ram", f"{who} points {name[:-1]} at ${value:02X}xxxx, {advice}", event.pc
        if event.address == p.READ_ONLY:
            return "protected-register", f"{who} writes {name}, which can only be read", event.pc
        table, lists = self._names.table, self._debugger.state.agnus.copper.lists
        start = max((lists[n] for n in range(2) if lists[n] <= event.pc), default=event.pc)
        if register == value == 0 or table.segment_at(start) is not table.segment_at(event.pc):
            message = f"the copper list at {self._names.place(start)} has no end: the copper ran on to ${event.pc:06X}"
            return "copper-end", f"{message}; close it with $FFFF,$FFFE", start
        remedy = "without CDANG in COPCON" if register >= BLTCON0 else "at all"
        return "protected-register", f"the copper halts: it may not write {name} {remedy}", event.pc


@contextmanager
def checking(debugger: Debugger, report: Callable[[Mistake], object] | None) -> Iterator[list[Mistake]]:
    checker = _Checker(debugger, report)
    with debugger.control.recording(EventSink(p.MISTAKE | p.BLIT_START, checker.hear)):
        yield checker.mistakes
