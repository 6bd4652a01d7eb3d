"""What a program asked for in vain, which is often why it gave up or crashed."""

from amiga.system.guest import ADDRESS_SPACE, LONG_MASK, GuestMemory
from amiga.system.state import DosState
from amiga.system.structures import MEMF_CHIP, ExecBase, List


def missed_modules(state: DosState, memory: GuestMemory) -> list[str]:
    """Libraries and devices that were on no disk, and that the ROM has not supplied since."""
    base = ExecBase.find(memory)
    lists = List(memory, base.LibList), List(memory, base.DeviceList)
    return [name for name in state.session.missed_modules if not any(nodes.find(name) for nodes in lists)]


def misses(state: DosState, memory: GuestMemory) -> str:
    """Clauses to end a message with."""
    volumes, modules = ", ".join(state.mounts.missed), ", ".join(missed_modules(state, memory))
    text = volumes and f"; nothing was mounted as {volumes} (see --assign)"
    return text + (modules and f"; {modules} could not be opened (see --assign and --rom)")


def refused_memory(memory: GuestMemory) -> str:
    """A clause to end a message with. It is empty if nothing was refused, or if ExecBase has been overwritten."""
    base = ExecBase.find(memory)
    if base.ChkBase != ~base.address & LONG_MASK or not 0 < base.ex_RefusedSize < ADDRESS_SPACE:
        return ""
    kind, option = ("chip memory", "--chip-kb") if base.ex_RefusedFlags & MEMF_CHIP else ("memory", "--fast-kb")
    return f"; a request for {-(-base.ex_RefusedSize // 1024):,} KB of {kind} was refused (see {option})"
