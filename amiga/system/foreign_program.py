"""Symbols for a program that another ROM's DOS loads, which tells the host nothing."""

from collections.abc import Iterator

from amiga.media.program import Program
from amiga.runtime.memory import Memory
from amiga.system.state import Loaded
from amiga.system.structures import NT_PROCESS, CommandLineInterface, ExecBase, List, Process, chain
from amiga.system.symbols import SymbolTable

_LINK_BYTES = 4
_COMPARED_BYTES = 32


def _commands(memory: Memory) -> Iterator[list[int]]:
    """The addresses of the hunks of each command that a shell is running."""
    base = ExecBase.find(memory)
    for task in (base.ThisTask, *List(memory, base.TaskReady).nodes(), *List(memory, base.TaskWait).nodes()):
        process = Process(memory, task)
        if process.ln_Type == NT_PROCESS and process.pr_CLI:
            first = CommandLineInterface(memory, process.pr_CLI).cli_Module
            yield [link + _LINK_BYTES for link in chain(memory, first, shift=2)]


class ForeignProgram:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._table: SymbolTable | None = None

    def table(self, memory: Memory) -> SymbolTable | None:
        """None until the program has been seen as a shell's command. From then on its place is remembered."""
        hunks = self.program.executable.hunks
        for addresses in () if self._table else _commands(memory):
            if len(addresses) == len(hunks):
                start = bytes(hunks[0].relocated(addresses)[:_COMPARED_BYTES])
                if memory.read(addresses[0], len(start)) == start:
                    sizes = tuple(hunk.size for hunk in hunks)
                    self._table = SymbolTable([Loaded(self.program.name, self.program.data, tuple(addresses), sizes)])
        return self._table
