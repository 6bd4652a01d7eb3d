"""The host's half of the built-in ROM: it serves the ROM's calls, and knows what the program printed and returned."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from amiga.media.command_line import command_line
from amiga.media.disk import Disk
from amiga.media.program import Program
from amiga.system.calls import HostCall
from amiga.system.codes import DEFAULT_STACK, MIN_STACK
from amiga.system.files.sources import amiga_name
from amiga.system.guest import Guest, Halt
from amiga.system.plain import from_plain, sharing, to_plain
from amiga.system.snapshots import DosSnapshot
from amiga.system.state import DosState, Leak
from amiga.system.symbols import Segment, SourceLine, SymbolTable


class DosHost:
    """With a program, DOS starts that; without one it runs the startup-sequence of a disk that boots into it.

    The guest sees the program's folder, with the `include` folders behind it, and the folders of `assign`. What it
    writes there stays in this object unless `keep_writes` is set. Commands start with `stack` bytes of stack.
    """

    def __init__(
        self,
        program: Program | None = None,
        args: str | Sequence[str] = "",
        assign: Mapping[str, Path] | None = None,
        include: Sequence[Path] = (),
        keep_writes: bool = False,
        stack: int = DEFAULT_STACK,
    ) -> None:
        self.keep_writes = keep_writes
        self.on_output: Callable[[str], None] | None = None
        self._state = state = DosState(arguments=amiga_name(command_line(args)), stack=max(stack, MIN_STACK))
        self._table = SymbolTable(state.loaded)
        for name, folder in (assign or {}).items():
            state.mounts.add_assign(name, folder)
        if program:
            state.program_name, state.program = amiga_name(program.name), program.data
            state.mounts.add_program_folder(program.folder, include)
            if program.executable.overlay:
                state.mounts.add_executable(program.data)
        state.mounts.share_folders()

    def call(self, number: int, guest: Guest) -> Halt | None:
        """Serve what the guest has written to the host port. A number that means nothing is a stray write."""
        match number:
            case HostCall.DOS:
                return self._serve_dos(guest)
            case HostCall.DIRECT_START:
                guest.cpu.d[0] = int(bool(self._state.program))
            case HostCall.MISSING | HostCall.EXCEPTION | HostCall.ALERT:
                from amiga.system.reports import explain

                return explain(number, guest, self.table, self._state)
            case HostCall.NO_DISK:
                return Halt(
                    "no-disk", "the disk in DF0: does not boot" if guest.disk(0) else "there is no disk in DF0:"
                )
        return None

    def _serve_dos(self, guest: Guest) -> Halt | None:
        from amiga.system.library import serve  # a disk that boots by itself never needs it

        # The callback comes last, so that an exception in it leaves the call complete.
        printed: list[bytes] = []
        halt = serve(self._state, guest, self.keep_writes, printed.append)
        if self.on_output and any(printed):
            self.on_output(b"".join(printed).decode("latin-1"))
        return halt

    def type(self, text: str) -> None:
        """Add to what the guest reads from its console."""
        self._state.input += text.encode("latin-1", "replace")

    @property
    def output(self) -> str:
        return self.output_from(0)

    @property
    def printed(self) -> int:
        return self._state.printed

    def output_from(self, start: int) -> str:
        return self._state.output_from(start).decode("latin-1")

    @property
    def exit_code(self) -> int | None:
        """What the program, or the last command of the startup-sequence, returned."""
        return self._state.exit_code

    @property
    def leaks(self) -> list[Leak]:
        """What was left allocated at the exit."""
        return list(self._state.leaks)

    @property
    def table(self) -> SymbolTable:
        """The same object until something else is loaded."""
        if self._table.loaded is not self._state.loaded:
            self._table = SymbolTable(self._state.loaded)
        return self._table

    @property
    def symbols(self) -> dict[str, int]:
        return self.table.symbols

    @property
    def lines(self) -> list[SourceLine]:
        return self.table.lines

    @property
    def segments(self) -> list[Segment]:
        return self.table.segments

    def with_written_files(self, disk: Disk) -> Disk:
        """The disk with what the guest has written to it through DOS; the same object if that is nothing."""
        from amiga.system.files.writeback import with_changes

        return with_changes(disk, self._state.mounts)

    def to_state(self) -> dict[str, Any]:
        """Dicts, lists, numbers, text and bytes. It has the guest's own files, but of host folders only the paths."""
        return dict(to_plain(self._state))

    @property
    def program(self) -> bytes:
        """The executable that DOS starts; empty if it runs a disk's startup-sequence."""
        return self._state.program

    def snapshot(self, earlier: DosSnapshot | None = None) -> DosSnapshot:
        """It shares with an earlier one all that has not changed since."""
        return DosSnapshot(sharing(self.to_state(), earlier and earlier.state))

    def restore(self, state: Mapping[str, Any] | DosSnapshot) -> None:
        self._state = from_plain(DosState, state.state if isinstance(state, DosSnapshot) else state)

    @classmethod
    def from_state(cls, state: Mapping[str, Any], keep_writes: bool = False) -> "DosHost":
        """Leave to write to the host's folders is never part of a state."""
        dos_host = cls(keep_writes=keep_writes)
        dos_host.restore(state)
        return dos_host
