"""The commands for breakpoints, watchpoints and warnings."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from amiga.debugger import EXCEPTIONS, INTERRUPT_SOURCES, Point
from amiga.repl.session import Session
from amiga.repl.table import Arguments, group

command = group("Stopping")

_KINDS = ("copper", "beam", "blit", "interrupt", "exception", "call")
_ACCESSES = {"read": "read", "r": "read", "write": "write", "w": "write", "access": "access", "rw": "access"}
_UAE_WATCHPOINTS = 20


def _binding(session: Session, where: str) -> str:
    """Where a breakpoint on a source line has gone, if that is not just the one place that was named."""
    file, _, number = where.rpartition(":")
    with suppress(ValueError):
        places = session.amiga.names.code_of(file, int(number))
        moved = f"; the next code is at line {places[0].line}" * (places[0].line != int(number))
        return moved + f"; {len(places)} places" * (len(places) > 1)
    return ""


@command(
    "break b",
    "[ADDRESS | copper ADDRESS | beam LINE [SLOT] | blit [start | end] | interrupt [WHICH] | exception [WHICH] "
    "| call FUNCTION] [if CONDITION]",
    words=" ".join([*INTERRUPT_SOURCES, *EXCEPTIONS]),
)
def _break(session: Session, arguments: Arguments) -> object:
    """Set a breakpoint, or list them all.

    break main_loop if d0.w == 3
    break game.s:120
    break copper bars+8
    break beam 100 $40
    break blit end
    break interrupt VERTB
    break exception illegal
    break call AllocMem if d0 > 10000
    """
    points, condition = session.amiga.breakpoints, arguments.after("if")
    if not arguments.words and not condition:
        return repr(points)
    is_symbol = len(arguments.words) == 1 and arguments.words[0] in session.amiga.names.symbols
    kind = None if is_symbol else arguments.choice(*_KINDS)
    given: list[Any]
    if kind == "beam":
        given = [arguments.number(), arguments.number(0)]
    elif kind == "blit":
        given = [arguments.choice("start", "end") or "start"]
    elif kind in ("interrupt", "exception"):
        given = [
            None if not arguments.words else arguments.word() if arguments.words[0][0].isalpha() else arguments.number()
        ]
    else:
        given = [arguments.rest()]
    arguments.done()
    setters: dict[str | None, Callable[..., Point]] = {
        None: points.at,
        "copper": points.copper,
        "beam": points.beam,
        "blit": points.blit,
        "interrupt": points.interrupt,
        "exception": points.exception,
        "call": points.library_call,
    }
    point = setters[kind](*given, condition)
    return f"{point}{_binding(session, given[0]) if kind in (None, 'copper') else ''}"


@command("f", "[ADDRESS]")
def _toggle(session: Session, arguments: Arguments) -> object:
    """Set a breakpoint or remove it, as in UAE. Alone, run until the CPU has left the ROM."""
    if not arguments.words:
        session.show(session.amiga.run_to_entry())
        return None
    where = arguments.rest()
    if old := next((point for point in session.amiga.breakpoints if point.description == f"at {where}"), None):
        old.remove()
        return f"removed {old}"
    return session.amiga.break_at(where)


@command("cbreak ob", "ADDRESS")
def _copper_break(session: Session, arguments: Arguments) -> Point:
    """The same as `break copper`."""
    return session.amiga.breakpoints.copper(arguments.rest())


@command(
    "watch w",
    "ADDRESS [SIZE] [read | write | access] [changes] [by AGENTS] [if CONDITION] | register NAME [if CONDITION]",
    words="cpu copper blitter disk",
)
def _watch(session: Session, arguments: Arguments) -> object:
    """Stop after an access to memory or to a custom register. A condition may use `value`, `old` and `address`.

    watch score
    watch Score(a6)        (a field has its own size)
    watch d0.w             (a data register itself; watch register a0 for an address register)
    watch screen 10240 by blitter
    watch COLOR00 changes by cpu,copper if value == $f00
    w 1 $70000 4 rw        (UAE's form; its number is ignored)
    """
    if not arguments.words:
        return repr(session.amiga.breakpoints)
    condition, changes = arguments.after("if"), arguments.flag("changes", "changed", "change")
    if len(arguments.words) == 2 and arguments.choice("register"):
        return session.amiga.breakpoints.register(arguments.word(), condition)
    on: Any = _ACCESSES[arguments.flag(*_ACCESSES) or "write"]
    by = arguments.after("by")
    if len(arguments.words) == 3 and arguments.words[0].isdigit() and int(arguments.words[0]) < _UAE_WATCHPOINTS:
        arguments.word()
    where, size = arguments.word(), arguments.count() if arguments.words else None
    arguments.done()
    agents = by.replace(",", " ").split() if by else None
    return session.amiga.watch(where, size, on=on, by=agents, changes=bool(changes), condition=condition)


@command("breakpoints fl")
def _list(session: Session, arguments: Arguments) -> str:
    """List the breakpoints and watchpoints."""
    arguments.done()
    return repr(session.amiga.breakpoints)


def _chosen(session: Session, arguments: Arguments) -> list[Point]:
    points = session.amiga.breakpoints
    if arguments.choice("all"):
        arguments.done()
        return list(points)
    return [points[arguments.number()] for _ in range(max(1, len(arguments.words)))]


@command("delete", "NUMBER... | all")
def _delete(session: Session, arguments: Arguments) -> None:
    """Remove breakpoints and watchpoints."""
    for point in _chosen(session, arguments):
        point.remove()


@command("fd")
def _delete_all(session: Session, arguments: Arguments) -> None:
    """The same as `delete all`."""
    arguments.done()
    session.amiga.breakpoints.clear()


@command("disable", "NUMBER... | all")
def _disable(session: Session, arguments: Arguments) -> None:
    """Keep breakpoints, but let the machine pass them."""
    for point in _chosen(session, arguments):
        point.enabled = False


@command("enable", "NUMBER... | all")
def _enable(session: Session, arguments: Arguments) -> None:
    """Undo `disable`."""
    for point in _chosen(session, arguments):
        point.enabled = True


@command("check", "on | off")
def _check(session: Session, arguments: Arguments) -> None:
    """Warn of classic mistakes as they happen. It is on at first; `check on` repeats those already given."""
    if not (state := arguments.choice("on", "off")):
        raise arguments.wrong()
    session.start_checking() if state == "on" else session.checks.close()
