"""The options that watch a program as it runs, and that give it names."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.parameters import path_option
from amiga.host.messages import tell

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.debugger import Mistake

MISTAKES = 123
"""The exit status of a run that would have passed without `--check`."""


symbols_option = click.option(
    "--symbols",
    metavar="FILE[@ADDRESS]",
    multiple=True,
    help="An executable or a source with the names of code that unpacks itself or that a loader brings.",
)
profile_option = path_option("--profile", help="Tell where the time went, and save a timeline for Perfetto.")
coverage_option = path_option("--coverage", help="Save how often each source line ran, for lcov.")
own_option = click.option(
    "--own",
    metavar="START-END",
    multiple=True,
    help='Memory that --check lets the program use: hex addresses, or "all".',
)
allow_option = click.option("--allow", metavar="KIND", multiple=True, help="A kind of mistake that --check lets pass.")

_HEX = r"(?:\$|0x)?([0-9a-f]{1,6})"


def load_symbols(amiga: "Amiga", given: tuple[str, ...]) -> None:
    """A file's name may have an @ too. The address is hex, as a shell would eat its $."""
    for text in given:
        file, _, address = text.rpartition("@")
        if Path(text).exists() or not file:
            amiga.load_symbols(text)
        elif digits := re.fullmatch(_HEX, address, re.IGNORECASE):
            amiga.load_symbols(file, int(digits[1], 16))
        else:
            raise click.BadParameter("takes FILE or FILE@ADDRESS, with the address in hex", param_hint="--symbols")


def _range(text: str) -> range:
    if text == "all":
        return range(1 << 24)
    if ends := re.fullmatch(f"{_HEX}-{_HEX}", text, re.IGNORECASE):
        return range(int(ends[1], 16), int(ends[2], 16))
    raise click.BadParameter('takes START-END in hex, such as 70000-80000, or "all"', param_hint="--own")


def _start_checking(stack: ExitStack, amiga: "Amiga", own: tuple[str, ...], allow: tuple[str, ...]) -> list["Mistake"]:
    from amiga.debugger import DebuggerError

    try:
        return stack.enter_context(amiga.checking(lambda mistake: tell(str(mistake)), map(_range, own), allow))
    except DebuggerError as error:
        raise click.BadParameter(str(error), param_hint="--own or --allow") from None


@contextmanager
def observing(
    amiga: "Amiga", trace: Path | None, only: str | None, check: bool, own: tuple[str, ...], allow: tuple[str, ...]
) -> Iterator[list["Mistake"]]:
    """Traces and checks the runs inside the block. Gives the list of mistakes, which are printed as they are found."""
    if (own or allow) and not check:
        raise click.BadParameter("needs --check", param_hint="--own" if own else "--allow")
    if only and not trace:
        raise click.BadParameter("needs --trace", param_hint="--trace-only")
    with ExitStack() as stack:
        if trace:
            from amiga.debugger import DebuggerError

            try:
                stack.enter_context(amiga.trace_to(trace, only))
            except DebuggerError as error:
                raise click.BadParameter(str(error), param_hint="--trace-only") from None
        yield _start_checking(stack, amiga, own, allow) if check else []


@contextmanager
def measuring(amiga: "Amiga", timeline: Path | None, tracefile: Path | None) -> Iterator[None]:
    """Profiles the runs inside the block, and counts their lines. The results come however the block ends."""
    with ExitStack() as results, ExitStack() as recording:
        if tracefile:
            coverage = recording.enter_context(amiga.covering())
            results.callback(lambda: tell(f"{tracefile}: {coverage}"))
            results.callback(coverage.save, tracefile)
        if timeline:
            profile = recording.enter_context(amiga.profiling(timeline))
            results.callback(lambda: tell(str(profile)))
        yield
