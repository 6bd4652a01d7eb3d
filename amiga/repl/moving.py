"""The commands that run the machine, forwards and back."""

import re
from functools import partial
from typing import Any

from amiga.debugger import BLITTER_STEPS
from amiga.repl.session import Session
from amiga.repl.table import Arguments, group

command = group("Running")


def _count(arguments: Arguments) -> int:
    count = arguments.count()
    arguments.done()
    return count


@command("go g continue c run", "[ADDRESS]")
def _go(session: Session, arguments: Arguments) -> None:
    """Run until something stops the machine. As in UAE, an address becomes the PC first."""
    address = arguments.number() if arguments.words else None
    arguments.done()
    if address is not None:
        session.amiga.cpu.pc = address
    session.show(session.run())


@command("until u", "ADDRESS", repeats=True)
def _until(session: Session, arguments: Arguments) -> None:
    """Run to an address, a symbol or a source line.

    until main_loop
    until game.s:120
    """
    session.show(session.run(until=arguments.rest()))


@command("step t", "[COUNT]", repeats=True)
def _step(session: Session, arguments: Arguments) -> None:
    """Step the CPU by instructions."""
    session.steps(session.amiga.step_cpu, _count(arguments))


@command("next z n over", "[COUNT]", repeats=True)
def _next(session: Session, arguments: Arguments) -> None:
    """Step the CPU over calls and interrupts."""
    session.steps(session.amiga.step_over, _count(arguments))


@command("sstep ss", "[COUNT]", repeats=True)
def _source_step(session: Session, arguments: Arguments) -> None:
    """Step by lines of source, into calls. A macro is one line, and interrupts are passed over."""
    session.steps(partial(session.amiga.step_source, "into"), _count(arguments))


@command("snext sn", "[COUNT]", repeats=True)
def _source_next(session: Session, arguments: Arguments) -> None:
    """Step by lines of source, over calls."""
    session.steps(partial(session.amiga.step_source, "over"), _count(arguments))


@command("out finish", repeats=True)
def _out(session: Session, arguments: Arguments) -> None:
    """Run until the current routine returns."""
    arguments.done()
    session.steps(session.amiga.step_out)


@command("cstep ot", "[COUNT]", repeats=True)
def _copper_step(session: Session, arguments: Arguments) -> None:
    """Step the copper by instructions. The one shown has not happened yet."""
    session.steps(session.amiga.step_copper, _count(arguments))


@command("bstep bs", "[cycle | word | row | blit] [COUNT]", repeats=True)
def _blitter_step(session: Session, arguments: Arguments) -> None:
    """Step the blitter by cycles, words, rows or blits.

    bstep
    bstep row 4
    """
    unit: Any = arguments.choice(*BLITTER_STEPS) or "cycle"
    session.steps(partial(session.amiga.step_blitter, unit), _count(arguments))


@command("slot", "[COUNT]", repeats=True)
def _slot(session: Session, arguments: Arguments) -> None:
    """Step by bus slots."""
    session.steps(partial(session.amiga.step_slot, _count(arguments)))


@command("line", "[COUNT]", repeats=True)
def _line(session: Session, arguments: Arguments) -> None:
    """Step to the start of a later line."""
    session.steps(partial(session.amiga.step_line, _count(arguments)))


@command("frame", "[COUNT]", repeats=True)
def _frame(session: Session, arguments: Arguments) -> None:
    """Step to the start of a later frame."""
    count = _count(arguments)
    if session.player:
        session.show(session.run(count))
    else:
        session.steps(partial(session.amiga.step_frame, count))


@command("beam", "LINE [SLOT]", repeats=True)
def _beam(session: Session, arguments: Arguments) -> None:
    """Run to a position of the beam.

    beam 100
    beam $2c $38
    """
    vpos, hpos = arguments.number(), arguments.number(0)
    arguments.done()
    session.show(session.amiga.step_to_beam(vpos, hpos))


@command("back", "[cpu | copper | blitter | source] [COUNT]", repeats=True)
def _back(session: Session, arguments: Arguments) -> None:
    """Undo the last step, or step one chip or one line of source back.

    back
    back copper 3
    """
    chip: Any = arguments.choice("cpu", "copper", "blitter", "source")
    session.steps(partial(session.amiga.step_back, chip), _count(arguments))


@command("reverse rc", repeats=True)
def _reverse(session: Session, arguments: Arguments) -> None:
    """Run backwards to the last hit of a breakpoint or a watchpoint."""
    arguments.done()
    session.show(session.amiga.run_back())


@command("call", "ROUTINE [REGISTER=VALUE]...")
def _call(session: Session, arguments: Arguments) -> str:
    """Run one routine and put the registers back.

    call multiply d0=6 d1=7
    """
    routine, pairs = arguments.word(), [word.partition("=") for word in arguments.words]
    if not all(re.fullmatch("[da][0-7]", name.lower()) and value for name, _, value in pairs):
        raise arguments.wrong()
    registers: dict[str, Any] = {name.lower(): value for name, _, value in pairs}
    result = session.amiga.call(routine, **registers)
    banks = (f"{n}0-{n}7  {' '.join(f'{v:08X}' for v in bank)}" for n, bank in (("d", result.d), ("a", result.a)))
    return "\n".join([*banks, f"{result.cycles} cycles, or {result.lines:.2f} raster lines"])


@command("profile", "[FRAMES]")
def _profile(session: Session, arguments: Arguments) -> None:
    """Run some frames and show where the time went. It gives the call tree, the busiest source lines,
    and the frames that overran with their causes."""
    profile = session.amiga.profile(_count(arguments))
    session.say(profile)
    if profile.stop and profile.stop.reason != "frames":
        session.show(profile.stop)


@command("trace", "FILE [KINDS] | off", words="cpu copper blits writes bus")
def _trace(session: Session, arguments: Arguments) -> None:
    """Stream all that runs from now on to a text, .jsonl or .vcd file. The file - is the screen.

    trace frame.vcd; frame; trace off
    trace - copper,writes; line 2; trace off
    """
    name, kinds = arguments.word(), arguments.word("") or None
    arguments.done()
    session.trace.close()
    if name.lower() != "off":
        session.trace.enter_context(session.amiga.trace_to(session.output_path(name), kinds))
