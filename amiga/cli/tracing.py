"""The options of `amiga run` that watch the program as it runs."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amiga.cli.terminal import tell

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.debugger.checks import Mistake

MISTAKES = 123
"""The exit status of a run that would have passed without `--check`."""

TraceFile = Annotated[
    Path | None,
    typer.Option("--trace", help="Stream a trace: JSON Lines to a .jsonl, VCD to a .vcd, else text; - prints it."),
]
TraceKinds = Annotated[
    str | None, typer.Option("--trace-only", metavar="KINDS", help="Trace only some of cpu,copper,blits,writes,bus.")
]
Check = Annotated[bool, typer.Option("--check", help=f"Report classic mistakes, and exit {MISTAKES} if there are any.")]


@contextmanager
def observing(amiga: "Amiga", trace: Path | None, only: str | None, check: bool) -> Iterator[list["Mistake"]]:
    """Traces and checks the runs inside the block. Gives the list of mistakes, which are printed as they are found."""
    if only and not trace:
        raise typer.BadParameter("needs --trace", param_hint="--trace-only")
    with ExitStack() as stack:
        if trace:
            from amiga.debugger.errors import DebuggerError

            try:
                stack.enter_context(amiga.trace_to(trace, only))
            except DebuggerError as error:
                raise typer.BadParameter(str(error), param_hint="--trace-only") from None
        yield stack.enter_context(amiga.checking(lambda mistake: tell(str(mistake)))) if check else []
