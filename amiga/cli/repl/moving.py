"""The commands that run the machine, forwards and back."""

from functools import partial
from typing import Any

from amiga.cli.repl.shell import Repl
from amiga.cli.repl.table import Arguments, group
from amiga.debugger.stepping import BLITTER_STEPS

command = group("Running")


def _count(arguments: Arguments) -> int:
    count = arguments.count()
    arguments.done()
    return count


@command("go g continue c run", "[ADDRESS]")
def _go(repl: Repl, arguments: Arguments) -> None:
    """Run until something stops the machine. As in UAE, an address becomes the PC first."""
    address = arguments.number() if arguments.words else None
    arguments.done()
    if address is not None:
        repl.amiga.cpu.pc = address
    repl.show(repl.run())


@command("until u", "ADDRESS", repeats=True)
def _until(repl: Repl, arguments: Arguments) -> None:
    """Run to an address, a symbol or a source line.

    until main_loop
    until game.s:120
    """
    repl.show(repl.run(until=arguments.rest()))


@command("step t", "[COUNT]", repeats=True)
def _step(repl: Repl, arguments: Arguments) -> None:
    """Step the CPU by instructions."""
    repl.steps(repl.amiga.step_cpu, _count(arguments))


@command("next z n over", "[COUNT]", repeats=True)
def _next(repl: Repl, arguments: Arguments) -> None:
    """Step the CPU over calls and interrupts."""
    repl.steps(repl.amiga.step_over, _count(arguments))


@command("out finish", repeats=True)
def _out(repl: Repl, arguments: Arguments) -> None:
    """Run until the current routine returns."""
    arguments.done()
    repl.show(repl.amiga.step_out())


@command("cstep ot", "[COUNT]", repeats=True)
def _copper_step(repl: Repl, arguments: Arguments) -> None:
    """Step the copper by instructions. The one shown has not happened yet."""
    repl.steps(repl.amiga.step_copper, _count(arguments), "copper")


@command("bstep bs", "[cycle | word | row | blit] [COUNT]", repeats=True)
def _blitter_step(repl: Repl, arguments: Arguments) -> None:
    """Step the blitter by cycles, words, rows or blits.

    bstep
    bstep row 4
    """
    unit: Any = arguments.choice(*BLITTER_STEPS) or "cycle"
    repl.steps(partial(repl.amiga.step_blitter, unit), _count(arguments), "blitter")


@command("slot", "[COUNT]", repeats=True)
def _slot(repl: Repl, arguments: Arguments) -> None:
    """Step by bus slots."""
    repl.show(repl.amiga.step_slot(_count(arguments)))


@command("line", "[COUNT]", repeats=True)
def _line(repl: Repl, arguments: Arguments) -> None:
    """Step to the start of a later line."""
    repl.show(repl.amiga.step_line(_count(arguments)))


@command("frame", "[COUNT]", repeats=True)
def _frame(repl: Repl, arguments: Arguments) -> None:
    """Step to the start of a later frame."""
    count = _count(arguments)
    repl.show(repl.run(count) if repl.player else repl.amiga.step_frame(count))


@command("beam", "LINE [SLOT]", repeats=True)
def _beam(repl: Repl, arguments: Arguments) -> None:
    """Run to a position of the beam.

    beam 100
    beam $2c $38
    """
    vpos, hpos = arguments.number(), arguments.number(0)
    arguments.done()
    repl.show(repl.amiga.step_to_beam(vpos, hpos))


@command("back", "[cpu | copper | blitter] [COUNT]", repeats=True)
def _back(repl: Repl, arguments: Arguments) -> None:
    """Undo the last step, or step one chip back.

    back
    back copper 3
    """
    chip: Any = arguments.choice("cpu", "copper", "blitter")
    repl.steps(partial(repl.amiga.step_back, chip), _count(arguments), chip or repl.last_chip)


@command("reverse rc", repeats=True)
def _reverse(repl: Repl, arguments: Arguments) -> None:
    """Run backwards to the last hit of a breakpoint or a watchpoint."""
    arguments.done()
    repl.show(repl.amiga.run_back())


@command("call", "ROUTINE [REGISTER=VALUE]...")
def _call(repl: Repl, arguments: Arguments) -> str:
    """Run one routine and put the registers back.

    call multiply d0=6 d1=7
    """
    routine, pairs = arguments.word(), [word.partition("=") for word in arguments.words]
    if not all(
        name.lower() in repl.amiga.debugger.expressions.registers and len(name) == 2 and name[1].isdigit() and value
        for name, _, value in pairs
    ):
        raise arguments.wrong()
    registers: dict[str, Any] = {name.lower(): value for name, _, value in pairs}
    result = repl.amiga.call(routine, **registers)
    banks = (f"{n}0-{n}7  {' '.join(f'{v:08X}' for v in bank)}" for n, bank in (("d", result.d), ("a", result.a)))
    return "\n".join([*banks, f"{result.cycles} cycles, or {result.lines:.2f} raster lines"])


@command("profile", "[FRAMES]")
def _profile(repl: Repl, arguments: Arguments) -> None:
    """Run some frames and give each routine's raster time. It is split into running,
    waiting for the bus, waiting for the blitter."""
    profile = repl.amiga.profile(_count(arguments))
    repl.say(profile)
    if profile.stop and profile.stop.reason != "frames":
        repl.show(profile.stop)


@command("trace", "FILE [KINDS] | off", words="cpu copper blits writes bus")
def _trace(repl: Repl, arguments: Arguments) -> None:
    """Stream all that runs from now on to a text, .jsonl or .vcd file. The file - is the screen.

    trace frame.vcd; frame; trace off
    trace - copper,writes; line 2; trace off
    """
    name, kinds = arguments.word(), arguments.word("") or None
    arguments.done()
    repl.trace.close()
    if name.lower() != "off":
        repl.trace.enter_context(repl.amiga.trace_to(repl.output_path(name), kinds))
