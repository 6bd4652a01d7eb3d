"""What any ROM's system is doing, as far as the structures of the manuals show it. None of them is trusted."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from amiga.core.bus.memory_map import ROM_START
from amiga.host.files import KB, printable
from amiga.system.guest import LONG_MASK, GuestMemory
from amiga.system.shortage import exec_base
from amiga.system.structures import (
    NT_PROCESS,
    CommandLineInterface,
    ExecBase,
    Field,
    Inline,
    List,
    Process,
    Structure,
    chain,
)

_MOST_NODES, _LONGEST_TITLE = 64, 60
_FAILURE_TITLES = ("Software Failure", "Recoverable Alert")


class _Counters(Structure):
    """Of ExecBase."""

    DispCount = Field(284)
    LastAlert = Field(514)


class _Region(Structure):
    mh_Free = Field(28)


class _IntuitionBase(Structure):
    ViewLord = Inline(34)
    FirstScreen = Field(60)


class _GfxBase(Structure):
    ActiView = Field(34)
    copinit = Field(38)


class _Screen(Structure):
    FirstWindow = Field(4)


class _Window(Structure):
    Title = Field(32)
    IDCMPFlags = Field(82)


class Glimpse(NamedTuple):
    dispatches: int
    """A count that starts again with the system."""
    free_kb: int
    failure: str
    """The alert, or the title of the requester, with which the system has reported a crash."""
    has_command: bool
    """A shell is running one."""
    prompt_error: int | None
    """If all shells are at their prompts: the DOS error of the last command, or zero."""
    windows: int
    listens: bool
    """A window of the front screen has asked for input."""
    has_display: bool
    """No program has taken it from Intuition."""

    @property
    def shows_only_shell(self) -> bool:
        return self.has_display and self.windows == 1 and not self.listens


def rom_kind(memory: GuestMemory) -> Literal["built-in", "AROS", "system", "bare-metal"]:
    start = memory[ROM_START : ROM_START + KB]
    if b"amiga-ocs" in start:
        return "built-in"
    return "AROS" if b"AROS" in start else "system" if start[8:12] == b"\0\0\xff\xff" else "bare-metal"


def glimpse(memory: GuestMemory, cop1lc: int) -> Glimpse | None:
    """None before there is a system, and once a program has overwritten it."""
    if not (base := exec_base(memory)):
        return None
    counters, shells = _Counters(memory, base.address), list(_shells(base))
    intuition = _IntuitionBase(memory, _library(base, "intuition.library"))
    graphics = _GfxBase(memory, _library(base, "graphics.library"))
    screens = _screens(intuition) if intuition.address else []
    titles = (_title(window) for windows in screens for window in windows)
    failure = next((f'the ROM shows "{title}"' for title in titles if title.startswith(_FAILURE_TITLES)), "")
    if counters.LastAlert not in (0, LONG_MASK):
        failure = f"the ROM has raised alert ${counters.LastAlert:08X}"
    at_prompt = shells and all(not cli.cli_Module and cli.cli_CurrentInput == cli.cli_StandardInput for cli in shells)
    return Glimpse(
        dispatches=counters.DispCount,
        free_kb=sum(_Region(memory, node).mh_Free for node in _nodes(memory, base.MemList)) // KB,
        failure=failure,
        has_command=any(cli.cli_Module for cli in shells),
        prompt_error=shells[0].cli_Result2 if at_prompt else None,
        windows=sum(map(len, screens)),
        listens=any(window.IDCMPFlags for windows in screens[:1] for window in windows),
        has_display=(graphics.ActiView, graphics.copinit) == (intuition.ViewLord, cop1lc),
    )


def _some(memory: GuestMemory, first: int) -> list[int]:
    return list(islice(chain(memory, first), _MOST_NODES))


def _nodes(memory: GuestMemory, header: int) -> list[int]:
    return _some(memory, List(memory, header).lh_Head)[:-1]


def _shells(base: ExecBase) -> Iterator[CommandLineInterface]:
    memory = base.memory
    for task in (base.ThisTask, *_nodes(memory, base.TaskReady), *_nodes(memory, base.TaskWait)):
        process = Process(memory, task)
        if process.ln_Type == NT_PROCESS and process.pr_CLI:
            yield CommandLineInterface(memory, process.pr_CLI)


def _library(base: ExecBase, name: str) -> int:
    is_whole = len(_nodes(base.memory, base.LibList)) < _MOST_NODES - 1
    return List(base.memory, base.LibList).find(name) if is_whole else 0


def _screens(intuition: _IntuitionBase) -> list[list[_Window]]:
    """The windows of each, the front screen's first."""
    memory = intuition.memory
    screens = _some(memory, intuition.FirstScreen)
    return [[_Window(memory, at) for at in _some(memory, _Screen(memory, screen).FirstWindow)] for screen in screens]


def _title(window: _Window) -> str:
    return printable(window.memory[window.Title : window.Title + _LONGEST_TITLE].partition(b"\0")[0].decode("latin-1"))
