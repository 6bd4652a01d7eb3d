"""Reads commands and runs them, and tells where the machine has stopped."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self

from amiga import Amiga, Stop, UnusableFileError
from amiga.cli.repl.table import COMMANDS, Arguments, find, group, statements
from amiga.cli.terminal import echo, tell
from amiga.core.denise.state import FIRST_LINE
from amiga.debugger.errors import CallError, DebuggerError
from amiga.debugger.views import Text
from amiga.host.files import printable
from amiga.machine import FRAME_LIMIT

if TYPE_CHECKING:
    from amiga.window import Player

command = group("Other")

_BURST = 25
_BOOT_FRAMES = 5000


class Repl:
    def __init__(self, amiga: Amiga, player: "Player | None" = None) -> None:
        self.amiga, self.player, self.view = amiga, player, amiga.view
        self.finished = self.failed = self.can_resume = self.resuming = False
        self.next_addresses: dict[str, int] = {}
        """Where each kind of listing goes on."""
        self.checks, self.trace = ExitStack(), ExitStack()
        self._inputs: set[Path] = set()
        self._printed = amiga.printed
        self._repeatable = ""
        self.last_chip = "cpu"
        """The one that was last stepped."""

    def __enter__(self) -> Self:
        self.amiga.debugger.driver.start_history()
        self.start_checking()
        return self

    def __exit__(self, *exception: object) -> None:
        self.checks.close()
        self.trace.close()

    def start_checking(self) -> None:
        self.checks.close()
        self.checks.enter_context(self.amiga.checking(lambda mistake: self.say(str(mistake))))

    def protect(self, inputs: Iterable[Path | str | None]) -> None:
        self._inputs |= {Path(path).resolve() for path in inputs if path}

    def output_path(self, name: str) -> Path:
        """One that is neither the program, a disk, a ROM nor a source."""
        path = Path(name).expanduser()
        self.protect({*self.amiga.source_files, *(line.file for line in self.amiga.debugger.names.table.lines)})
        if path.resolve() in self._inputs:
            raise DebuggerError(f"{path} is one of the program's own files, so it is not overwritten")
        return path

    def begin(self) -> None:
        """Boot as far as the program or, under the built-in ROM, the bootblock."""
        emulation = self.amiga.debugger.emulation
        if (emulation.dos_host or emulation.foreign_program) and self.amiga.frame == 0:
            self.show(self.amiga.run_to_entry(_BOOT_FRAMES))
        else:
            self.show(emulation.stop("start", "stopped"))

    def say(self, text: object) -> None:
        if text != "":
            print(*map(printable, str(text).split("\n")), sep="\n", flush=True)

    def listing(self, kind: str, text: Text) -> Text:
        self.next_addresses[kind] = text.next_address
        return text

    def _pass_on_output(self) -> None:
        """Once, even if the machine goes back and prints it again."""
        echo(self.amiga.output_from(self._printed))
        self._printed = max(self._printed, self.amiga.printed)

    def run(self, frames: int = FRAME_LIMIT, until: int | str | None = None) -> Stop:
        """With the guest's output, and the window, kept up to date."""
        last = self.amiga.frame + frames
        while True:
            stop = self.amiga.run(min(1 if self.player else _BURST, last - self.amiga.frame), until)
            if stop.reason != "frames" or self.amiga.frame >= last:
                return stop
            self._pass_on_output()
            if self.player and not self.player.present():
                self.finished = self.player.closed
                return self.amiga.debugger.emulation.stop("interrupted")

    def steps(self, step: Callable[[], Stop], count: int, chip: str = "cpu") -> None:
        self.last_chip = chip
        for _ in range(count):
            if (stop := step()).reason != "step":
                break
        self.show(stop, chip)

    def show(self, stop: Stop, chip: str | None = None) -> None:
        printed = self._printed
        self._pass_on_output()
        if self._printed > printed and not self.amiga.output_from(printed).endswith("\n"):
            print()
        self.next_addresses.pop("code", None)
        self.next_addresses.pop("copper", None)
        self.say(stop)
        self.say(stop.details)
        subject = chip if stop.reason == "step" else stop.message.partition(": ")[2]
        if subject and subject.startswith(("copper", "the copper")):
            self.say(self.view.next_copper())
        elif subject and subject.startswith(("blit", "the blitter")):
            self.say(self.view.blitter())
        elif not self.amiga.debugger.emulation.halt:
            self.say(self.view.here())

    def execute(self, statement: str, is_repeat: bool = False) -> None:
        name, *text = ("?", statement[1:]) if statement.startswith("?") else statement.split(maxsplit=1)
        self.failed, self._repeatable = True, ""
        try:
            found = find(name)
            arguments = Arguments("".join(text), found, self.amiga.evaluate)
            arguments.is_repeat = is_repeat
            if (answer := found.perform(self, arguments)) is not None:
                self.say(answer)
            self.failed, self._repeatable = False, statement if found.repeats else ""
        except KeyboardInterrupt:
            print()
            self.show(self.amiga.debugger.emulation.stop("interrupted"))
            self.failed = False
        except (ValueError, CallError, UnusableFileError) as error:
            sys.stdout.flush()
            tell(f"error: {error}")
        if self.player:
            in_blank = self.amiga.debugger.state.agnus.beam.vpos < FIRST_LINE
            self.player.show(self.amiga.screen if in_blank else self.amiga.screen_so_far)

    def run_script(self, lines: Iterable[str]) -> None:
        for line in () if self.finished else lines:
            for statement in statements(line.removeprefix("\ufeff")):
                self.execute(statement)
                if self.finished:
                    return

    def read_input(self) -> None:
        """From the terminal, or else from the pipe."""
        if sys.stdin.isatty():
            self._interact()
        else:
            self.run_script(line.decode(errors="replace") for line in sys.stdin.buffer)

    def _interact(self) -> None:
        from amiga.cli.repl.prompt import Prompt

        prompt = Prompt(self.amiga, self.player)
        while not self.finished and (line := prompt.read()) is not None:
            if line.strip():
                self.run_script([line])
            elif self._repeatable:
                self.execute(self._repeatable, is_repeat=True)
        self.failed = False


@command("help h", "[COMMAND]")
def _help(repl: Repl, arguments: Arguments) -> str:
    """List the commands, or explain one with examples. `help expressions` tells what a number can be."""
    if arguments.choice("expressions", "expression"):
        from amiga.debugger import expressions

        return (expressions.__doc__ or "").strip()
    if arguments.words:
        return find(arguments.word()).help
    lines, commands = [], [command for name, command in COMMANDS.items() if name == command.names[0]]
    for title in ("Running", "Stopping", "Looking", "Changing", "Other"):
        lines.append(f"{title}:")
        lines += (
            f"  {' '.join(c.names):20} {c.summary.partition('. ')[0].rstrip('.')}" for c in commands if c.group == title
        )
    return "\n".join([*lines, "help COMMAND gives examples. Enter repeats a step or a listing; Ctrl-C breaks a run."])


@command("play")
def _play(repl: Repl, arguments: Arguments) -> None:
    """Go back to `amiga play`."""
    arguments.done()
    if not repl.can_resume:
        raise DebuggerError("the debugger was not entered from amiga play; use go")
    repl.finished = repl.resuming = True


@command("quit q x exit")
def _quit(repl: Repl, arguments: Arguments) -> None:
    """Leave the debugger."""
    arguments.done()
    repl.finished = True
