"""Streams a trace to a file as text, JSON Lines or a VCD waveform. Memory use is that of one batch."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from amiga.core import probe_state as p
from amiga.core.hardware import SLOTS_PER_SECOND
from amiga.debugger.control import Debugger, Recorder
from amiga.debugger.events import AGENTS, Rows, each
from amiga.debugger.lines import JsonLines, TextLines
from amiga.debugger.names import register_name
from amiga.debugger.trace import EVENTS, Kinds, event_kinds, tracing
from amiga.media.hostfile import naming


class _Waveform:
    def __init__(self, file: TextIO, slot_rate: int) -> None:
        from vcd import VCDWriter

        self._slot_rate, self._free_from, self._latest = slot_rate, -1, 0
        self.writer = VCDWriter(file, timescale="1 ns", date="", version="amiga-ocs", check_values=False)
        widths = {
            "beam.frame": 32, "beam.vpos": 9, "beam.hpos": 8, "cpu.pc": 24, "cpu.opcode": 16, "copper.address": 24,
            "copper.words": 32, "blitter.busy": 1, "write.register": 0, "write.value": 16, "bus.owner": 0,
            "bus.address": 24, "bus.data": 16, "bus.write": 1,
        }  # fmt: skip
        self._signals = {}
        for name, width in widths.items():
            scope, signal = name.split(".")
            kind = "wire" if width else "string"
            self._signals[name] = self.writer.register_var(f"amiga.{scope}", signal, kind, width or None)

    def _set(self, slot: int, changes: dict[str, int | str]) -> None:
        time = slot * 1_000_000_000 // self._slot_rate
        for name, value in changes.items():
            if (signal := self._signals[name]).value != value:
                self.writer.change(signal, time, value)

    def hear(self, events: Rows) -> None:
        events = events[events["slot"] >= self._latest]  # a waveform cannot follow a machine that has gone back
        self._latest = int(events["slot"].max(initial=self._latest))
        for event in each(events[np.argsort(events["slot"], kind="stable")]):
            if 0 <= self._free_from < event.slot:
                self._set(self._free_from, {"bus.owner": "free"})
                self._free_from = -1
            changes: dict[str, int | str] = {
                "beam.frame": event.frame,
                "beam.vpos": event.vpos,
                "beam.hpos": event.hpos,
            }
            if event.kind == p.INSTRUCTION:
                changes |= {"cpu.pc": event.pc, "cpu.opcode": event.value >> 16 & 0xFFFF}
            elif event.kind == p.COPPER_FETCHED:
                changes |= {"copper.address": event.address, "copper.words": event.value}
            elif event.kind in (p.BLIT_START, p.BLIT_END):
                changes["blitter.busy"] = event.kind == p.BLIT_START
            elif event.kind == p.REGISTER:
                changes |= {"write.register": register_name(event.address), "write.value": event.value}
            elif event.kind & EVENTS["bus"] and event.agent != p.CPU_ALONE:
                changes |= {"bus.owner": AGENTS[event.agent], "bus.address": event.address, "bus.data": event.value}
                changes["bus.write"], self._free_from = event.kind == p.WRITE, event.slot + 1
            self._set(event.slot, changes)


@contextmanager
def exporting(debugger: Debugger, path: Path, only: Kinds) -> Iterator[None]:
    """The path "-" is the standard output."""
    kinds, suffix = event_kinds(only), path.suffix.lower()

    def guarded(write: Callable[..., object]) -> Callable[..., None]:
        def call(*arguments: Any) -> None:
            with naming(path):
                write(*arguments)

        return call

    with ExitStack() as stack:
        with naming(path):
            file = sys.stdout if str(path) == "-" else path.open("w", encoding="utf-8")
        stack.callback(guarded(file.flush if file is sys.stdout else file.close))
        if suffix == ".vcd":
            waveform = _Waveform(file, SLOTS_PER_SECOND[debugger.computer.hardware.configuration.video])
            stack.callback(guarded(waveform.writer.close))
            stack.enter_context(debugger.recording(Recorder(kinds, guarded(waveform.hear))))
        else:
            lines = (JsonLines if suffix in (".jsonl", ".ndjson", ".json") else TextLines)(debugger.names)
            stack.enter_context(tracing(debugger, only, guarded(lambda trace: file.write(lines.text(trace).decode()))))
        yield
