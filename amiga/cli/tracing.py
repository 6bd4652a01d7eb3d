"""The options of `amiga run` that watch the program as it runs."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.host.messages import tell

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.debugger.checks import Mistake

MISTAKES = 123
"""The exit status of a run that would have passed without `--check`."""


@contextmanager
def observing(amiga: "Amiga", trace: Path | None, only: str | None, check: bool) -> Iterator[list["Mistake"]]:
    """Traces and checks the runs inside the block. Gives the list of mistakes, which are printed as they are found."""
    if only and not trace:
        raise click.BadParameter("needs --trace", param_hint="--trace-only")
    with ExitStack() as stack:
        if trace:
            from amiga.debugger.errors import DebuggerError

            try:
                stack.enter_context(amiga.trace_to(trace, only))
            except DebuggerError as error:
                raise click.BadParameter(str(error), param_hint="--trace-only") from None
        yield stack.enter_context(amiga.checking(lambda mistake: tell(str(mistake)))) if check else []
