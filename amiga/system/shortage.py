"""The last allocation that exec refused, which is often why a program gave up or crashed."""

from amiga.system.guest import ADDRESS_SPACE, LONG_MASK, GuestMemory
from amiga.system.structures import MEMF_CHIP, ExecBase


def refused_memory(memory: GuestMemory) -> str:
    """A clause to end a message with. It is empty if nothing was refused, or if ExecBase has been overwritten."""
    base = ExecBase.find(memory)
    if base.ChkBase != ~base.address & LONG_MASK or not 0 < base.ex_RefusedSize < ADDRESS_SPACE:
        return ""
    kind, option = ("chip memory", "--chip-kb") if base.ex_RefusedFlags & MEMF_CHIP else ("memory", "--fast-kb")
    return f"; a request for {-(-base.ex_RefusedSize // 1024):,} KB of {kind} was refused (see {option})"
