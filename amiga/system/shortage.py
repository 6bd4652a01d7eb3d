"""What a program asked for in vain, which is often why it gave up or crashed."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from amiga.system.guest import ADDRESS_SPACE, LONG_MASK, Guest, GuestMemory
from amiga.system.structures import MEMF_CHIP, ExecBase, List

if TYPE_CHECKING:
    from amiga.system.state import DosState

_PROMPTLY = 100
"""A program that goes on for more frames than this has done without what it asked for."""
_LAST_WORDS = 2000
"""Characters of output in which it may complain."""
_WITH_VERSION = re.compile(r"(.+) (\d+)")
_RAM_STARTS, _EXEC_BASE_WITHIN = (0xC00000, 0), 0x1000


class Refusal(NamedTuple):
    """Of a request for memory."""

    kb: int
    is_chip: bool

    def __str__(self) -> str:
        kind, option = ("chip memory", "--chip-kb") if self.is_chip else ("memory", "--fast-kb")
        return f"a request for {self.kb:,} KB of {kind} was refused (see {option})"


def exec_base(memory: GuestMemory, search: bool = False) -> ExecBase | None:
    """None if it has been overwritten. With `search` it is enough that the structure is left, without its pointer."""
    places = (start + offset for start in _RAM_STARTS for offset in range(0, _EXEC_BASE_WITHIN, 2))
    bases = [ExecBase.find(memory), *(ExecBase(memory, place) for place in (places if search else ()))]
    return next((base for base in bases if base.address and base.ChkBase == (~base.address & LONG_MASK)), None)


def refusal(base: ExecBase | None) -> Refusal | None:
    """The last one of the built-in ROM."""
    if not base or not 0 < base.ex_RefusedSize < ADDRESS_SPACE:
        return None
    return Refusal(-(-base.ex_RefusedSize // 1024), bool(base.ex_RefusedFlags & MEMF_CHIP))


def missed_modules(
    state: "DosState", guest: Guest, may_be_to_blame: bool = True, all_of_them: bool = False
) -> list[str]:
    """Libraries and devices that are still lacking, less those that the program did without.

    One counts if the program has complained of it or, with `may_be_to_blame`, if it was asked for just now.
    """
    if not (names := state.session.missed_modules) or not (base := exec_base(guest.memory)):
        return []
    lists = List(guest.memory, base.LibList), List(guest.memory, base.DeviceList)
    printed = state.output_from(max(0, state.printed - _LAST_WORDS)).decode("latin-1")
    said = " ".join([printed, *state.remarks]).lower()

    def counts(name: str) -> bool:
        stem = re.split("[:/]", name.lower())[-1].partition(".")[0]
        is_recent = guest.frame - state.session.missed_at.get(name, guest.frame) <= _PROMPTLY
        return all_of_them or (may_be_to_blame and is_recent) or bool(re.search(rf"\b{re.escape(stem)}\b", said))

    return [name for name in names if counts(name) and not any(nodes.find(name) for nodes in lists)]


def module_clauses(names: list[str], memory: GuestMemory) -> Iterator[str]:
    """A name that ends in a number is that of a library which is too old."""
    if absent := [name for name in names if not _WITH_VERSION.fullmatch(name)]:
        yield f"{', '.join(absent)} could not be opened (see --assign and --rom)"
    for name, version in (found.groups() for found in map(_WITH_VERSION.fullmatch, names) if found):
        node = List(memory, ExecBase.find(memory).LibList).find(name)
        present = f", and this is version {ExecBase(memory, node).lib_Version}" if node else ""
        yield f"version {version} of {name} was asked for{present} (see --rom)"


def volume_clauses(state: "DosState") -> list[str]:
    return [f"nothing was mounted as {', '.join(state.mounts.missed)} (see --assign)"] if state.mounts.missed else []


def lacks(state: "DosState", guest: Guest, modules: list[str], has_failed: bool = True) -> str:
    """Clauses to end a message with."""
    clauses = [
        *volume_clauses(state),
        *module_clauses(modules, guest.memory),
        has_failed and not state.session.board.devices and refusal(exec_base(guest.memory)),
    ]
    return "".join(f"; {clause}" for clause in clauses if clause)


def modules_at_exit(state: "DosState", guest: Guest) -> list[str]:
    """Many programs give up in silence, and return 0."""
    return missed_modules(state, guest, may_be_to_blame=bool(state.exit_code) or not state.printed)


def lacks_at_exit(state: "DosState", guest: Guest) -> str:
    return lacks(state, guest, modules_at_exit(state, guest), has_failed=bool(state.exit_code))
