"""What the commands act on: a machine, and a user who is told where it has stopped."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self

from amiga import Amiga, Stop
from amiga.debugger import DebuggerError, Text
from amiga.host.files import printable, typed_path
from amiga.saves.guard import OutputGuard, Precious

if TYPE_CHECKING:
    from amiga.saves.keeper import Keeper
    from amiga.window import Player

_BURST = 25
_BOOT_FRAMES = 5000


class OutdatedError(Exception):
    """Ends a run, because a new build of the program is ready."""


class Session:
    """Use it in a `with` block. The debugger's text goes through `write`, and the guest's through `write_guest`."""

    def __init__(
        self,
        amiga: Amiga,
        write: Callable[[str], object],
        player: "Player | None" = None,
        guard: OutputGuard | None = None,
        keeper: "Keeper | None" = None,
    ) -> None:
        self.amiga, self.player, self.view = amiga, player, amiga.view
        self.finished = self.can_resume = self.resuming = False
        self.next_addresses: dict[str, int] = {}
        """Where each kind of listing goes on."""
        self.checks, self.trace, self._ending = ExitStack(), ExitStack(), ExitStack()
        self.write = self.write_guest = write
        self.after_burst: Callable[[], object] = lambda: None
        """Called now and then during a long run."""
        self.is_outdated: Callable[[], bool] = lambda: False
        """Asked then too."""
        self.last_stop: Stop | None = None
        self.may_write_files = True
        self._guard, self._keeper = guard or OutputGuard(), keeper
        self._serial_shown = len(amiga.serial.output)
        self._changed_sources: set[str] = set()
        self._in_line = False
        """The guest has printed part of a line."""

    def __enter__(self) -> Self:
        self.amiga.start_history()
        self.start_checking()
        for stack in (self.checks, self.trace, self.amiga.on_output(self._pass_on)):
            self._ending.enter_context(stack)
        return self

    def __exit__(self, *exception: object) -> None:
        self._ending.close()

    def start_checking(self) -> None:
        self.checks.close()
        self.checks.enter_context(self.amiga.checking(self.say))

    def output_path(self, name: str, *replaces: Precious) -> Path:
        """One that may be written: it is none of the inputs, and precious only if it is of a kind that it replaces."""
        if not self.may_write_files:
            raise DebuggerError("no file is written for a client on a port")
        self._guard.protect_machine(self.amiga)
        self._guard.protect(self.amiga.names.source_files)
        return self._guard.check(typed_path(name), replaces)

    def stop_here(self, reason: str, message: str = "") -> Stop:
        return Stop(reason, *self.amiga.position, self.amiga.cpu.pc, message)

    def boot(self) -> Stop:
        """Run as far as the program or, under the built-in ROM, the bootblock."""
        if self.amiga.loads_program and self.amiga.frame == 0:
            return self.amiga.run_to_entry(_BOOT_FRAMES)
        return self.stop_here("start", "stopped")

    def begin(self) -> None:
        self.show(self.boot())

    def say(self, text: object) -> None:
        self._pass_on_serial()
        if text != "":
            self.write("\n" * self._in_line + "".join(f"{printable(line)}\n" for line in str(text).split("\n")))
            self._in_line = False

    def listing(self, kind: str, text: Text) -> Text:
        self.next_addresses[kind] = text.next_address
        return text

    def _pass_on(self, text: str) -> None:
        if text:
            self.write_guest(text)
            self._in_line = not text.endswith("\n")

    def _pass_on_serial(self) -> None:
        """Once, even if the machine goes back and sends it again."""
        sent = self.amiga.serial.output
        self._pass_on(sent[self._serial_shown :].decode("latin-1"))
        self._serial_shown = max(self._serial_shown, len(sent))

    def run(self, frames: int | None = None, until: int | str | None = None) -> Stop:
        """With the serial port's output, the guest's files and the window kept up to date."""
        for stop in self.amiga.bursts(frames, until, 1 if self.player else _BURST):
            if stop.reason == "frames" and not self._keep_up():
                return self.stop_here("interrupted")
        self._pass_on_serial()
        return stop

    def _keep_up(self) -> bool:
        """In the midst of a run. False means that the user has asked the window for a stop."""
        self._pass_on_serial()
        if self._keeper:
            self._keeper.poll()
        self.after_burst()
        if self.is_outdated():
            raise OutdatedError
        if self.player and not self.player.present():
            self.finished = self.player.closed
            return False
        return True

    def _keep_up_or_pause(self) -> None:
        if not self._keep_up():
            self.amiga.pause()

    def steps(self, step: Callable[[], Stop], count: int = 1) -> None:
        """Long ones keep up as `run` does."""
        with self.amiga.meanwhile(self._keep_up_or_pause, 1 if self.player else _BURST):
            for _ in range(count):
                if (stop := step()).reason != "step":
                    break
        self.show(stop)

    def show(self, stop: Stop) -> None:
        self.last_stop = stop
        self.next_addresses.pop("code", None)
        self.next_addresses.pop("copper", None)
        for text in (stop, stop.details, self.view.at(stop)):
            self.say(text)
        for file in self.amiga.names.table.checksums:
            if file not in self._changed_sources and self.amiga.names.has_changed(file):
                self._changed_sources.add(file)
                self.say(f"warning: {file} has changed since the program was built; line numbers are the old ones")

    def settle(self) -> None:
        """After a command, since the wait for the next may be long."""
        self._pass_on_serial()
        if self._keeper:
            self._keeper.flush()
        if self.player:
            self.player.show(self.amiga.screen_so_far if self.amiga.is_drawing else self.amiga.screen)
