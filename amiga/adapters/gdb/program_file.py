"""The program as GDB reads it: an ELF, and where its sections have been loaded."""

from amiga import Amiga


class ProgramFile:
    """The only file that a client can open."""

    def __init__(self, amiga: Amiga) -> None:
        self._amiga = amiga
        self.name = "/amiga/program.elf"
        self._content: bytes | None = None

    def open(self) -> None:
        """A stand-in is made anew, as a disk may have loaded more by now."""
        from amiga.adapters.gdb.stand_in import stand_in

        self._content = stand_in(self._amiga)

    @property
    def content(self) -> bytes:
        return self._content or b""

    def offsets(self) -> str:
        return ""
