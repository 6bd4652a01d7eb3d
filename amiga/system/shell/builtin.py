"""How a built-in command is declared, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from amiga.system import streams
from amiga.system.dos import DosCall
from amiga.system.state import Duties, Handle
from amiga.system.structures import CommandLineInterface


class Step(IntEnum):
    """What the ROM's loop in each process does next, with the operands that it finds from D2 on."""

    END = 0  # the task to signal
    NEXT = 1
    ENTER = 2  # the code of a process that is not a shell
    RUN = 3  # the operands of RunCommand
    DELAY = 4  # ticks
    START = 5  # a new process
    SIGNAL = 6  # a task and the signals


@dataclass
class Shell:
    """A shell while it runs one line."""

    dos: DosCall
    job: Duties
    cli: CommandLineInterface
    sink: Handle
    step: tuple[int, ...] = (Step.NEXT,)

    def say(self, text: str, end: str = "\n") -> None:
        streams.write_text(self.dos, self.sink, text + end)


Body = Callable[..., int | None]
"""Takes a `Shell` and a value for each option of the template. Gives a return code, or None to keep the last one."""
B = TypeVar("B", bound=Body)


@dataclass(frozen=True)
class Builtin:
    body: Body
    template: str | None
    """Without one, the body gets the line as it is."""
    is_stand_in: bool
    """A program of that name on the disk is preferred, if it can run."""


COMMANDS: dict[str, Builtin] = {}


def command(names: str, template: str | None = None, stand_in: bool = False) -> Callable[[B], B]:
    def register(body: B) -> B:
        COMMANDS.update(dict.fromkeys(names.lower().split(), Builtin(body, template, stand_in)))
        return body

    return register
