"""Streams a trace to a file as text, JSON Lines or a VCD waveform. Memory use is that of one batch."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from amiga.debugger.control import Debugger, EventSink
from amiga.debugger.lines import JsonLines, TextLines
from amiga.debugger.trace import Kinds, event_kinds, tracing
from amiga.debugger.waveform import Waveform
from amiga.host.files import naming
from amiga.runtime.arena import SLOTS_PER_SECOND


@contextmanager
def exporting(debugger: Debugger, path: Path, only: Kinds) -> Iterator[None]:
    """The path "-" is the standard output."""
    kinds, suffix = event_kinds(only), path.suffix.lower()

    def guarded(action: Callable[..., object], *arguments: Any) -> None:
        with naming(path):
            action(*arguments)

    with ExitStack() as stack:
        if str(path) == "-":
            stack.callback(guarded, sys.stdout.flush)
            write = partial(guarded, lambda data: sys.stdout.write(data.decode()))
        else:
            with naming(path):
                file = path.open("wb")
            stack.callback(guarded, file.close)
            write = partial(guarded, file.write)
        if suffix == ".vcd":
            waveform = Waveform(SLOTS_PER_SECOND[debugger.emulation.arena.configuration.video])
            write(waveform.header())
            stack.enter_context(debugger.recording(EventSink(kinds, lambda events: write(waveform.changes(events)))))
        else:
            lines = (JsonLines if suffix in (".jsonl", ".ndjson", ".json") else TextLines)(debugger.names)
            stack.enter_context(tracing(debugger, only, lambda trace: write(lines.text(trace))))
        yield
