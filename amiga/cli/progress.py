"""Progress bars, on standard error when that is a terminal and the job turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_PATIENCE = 1.0
"""Seconds before a bar appears."""


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the job that is done."""
    due = time.monotonic() + _PATIENCE
    bars: list[tuple[Any, int]] = []

    def report(share: float) -> None:
        if not bars and time.monotonic() > due and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(
                Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty())
            )
            bars.append((bar, bar.add_task(description, total=1)))
        for bar, task in bars:
            bar.update(task, completed=share)

    with ExitStack() as stack:
        yield report
