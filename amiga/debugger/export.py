"""Streams a trace to a file as text, JSON Lines or a VCD waveform. Memory use is that of one batch."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from amiga.debugger.control import EventSink
from amiga.debugger.lines import JsonLines, TextLines
from amiga.debugger.parts import Debugger
from amiga.debugger.trace import Kinds, event_kinds, tracing
from amiga.debugger.waveform import Waveform
from amiga.host.outputs import Output
from amiga.runtime.arena import SLOTS_PER_SECOND


@contextmanager
def exporting(debugger: Debugger, path: Path, only: Kinds) -> Iterator[None]:
    """The path "-" is the standard output."""
    kinds, suffix = event_kinds(only), path.suffix.lower()

    with ExitStack() as stack:
        file = stack.enter_context(Output(path))

        def write(data: bytes | bytearray) -> None:
            file.write(bytes(data))

        if suffix == ".vcd":
            waveform = Waveform(SLOTS_PER_SECOND[debugger.emulation.arena.configuration.video])
            write(waveform.header())
            stack.enter_context(
                debugger.control.recording(EventSink(kinds, lambda events: write(waveform.changes(events))))
            )
        else:
            lines = (JsonLines if suffix in (".jsonl", ".ndjson", ".json") else TextLines)(debugger.names)
            stack.enter_context(tracing(debugger.control, only, lambda trace: write(lines.text(trace))))
        yield
