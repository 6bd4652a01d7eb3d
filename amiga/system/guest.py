"""What the host's half of the ROM sees of the machine, and how it stops a run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from amiga.media.disk import Disk

ADDRESS_SPACE = 1 << 24
LONG_MASK = 0xFFFF_FFFF
DRIVES = 4


class RegisterBank(Protocol):
    def __getitem__(self, number: int, /) -> int: ...
    def __setitem__(self, number: int, value: int, /) -> None: ...


class GuestProcessor(Protocol):
    """The 68000's registers, unsigned."""

    @property
    def sr(self) -> int: ...
    @property
    def usp(self) -> int: ...
    @property
    def d(self) -> RegisterBank: ...
    @property
    def a(self) -> RegisterBank: ...


class GuestMemory(Protocol):
    """The address space. Any address is safe: it wraps at 24 bits, and writes outside RAM are dropped."""

    def __getitem__(self, span: slice, /) -> bytes: ...
    def __setitem__(self, span: slice, data: bytes, /) -> None: ...
    def read_byte(self, address: int, /) -> int: ...
    def read_word(self, address: int, /) -> int: ...
    def read_long(self, address: int, /) -> int: ...
    def write_long(self, address: int, value: int, /) -> None: ...
    def read_string(self, address: int, /) -> bytes: ...


class GuestDrive(Protocol):
    @property
    def medium(self) -> Disk | None: ...
    @property
    def was_changed(self) -> bool: ...
    def write_track(self, number: int, sectors: bytes, /) -> None: ...


class Guest(Protocol):
    """A machine that is stopped between two instructions."""

    @property
    def cpu(self) -> GuestProcessor: ...
    @property
    def memory(self) -> GuestMemory: ...
    @property
    def frame(self) -> int: ...
    def drive(self, unit: int, /) -> GuestDrive: ...


@dataclass(frozen=True)
class Halt:
    """Why a run cannot go on."""

    reason: str
    """One of "exit", "crash", "unsupported", "no-disk" and "unusable" (the program cannot be loaded)."""
    message: str
    """One line."""
    details: str = ""
    """More lines, for a crash: the registers and the instruction."""
    lacking: bool = False
    """The message names something that the program asked for in vain."""

    def __post_init__(self) -> None:
        # Names in the message come from the guest.
        object.__setattr__(self, "message", "".join(c if c.isprintable() else "?" for c in self.message))


def signed(value: int) -> int:
    """A register's 32 bits as a signed number."""
    return ((value + (1 << 31)) & LONG_MASK) - (1 << 31)
