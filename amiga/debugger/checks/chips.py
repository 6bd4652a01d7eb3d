"""Judges what the core finds of the custom registers, the copper and the blitter's timing."""

from amiga.core import dma
from amiga.core import registers as r
from amiga.core.agnus.blitter_logic import A, B, C, D
from amiga.core.watch.checks import state as c
from amiga.debugger.checks.mistake import Complaint
from amiga.debugger.checks.suspects import blame, instruction
from amiga.debugger.events import Event
from amiga.debugger.names import register_name
from amiga.debugger.parts import Debugger

_CHANNELS = {A: "A", B: "B", C: "C", D: "D"}
_STROBES = (r.COPJMP1, r.COPJMP2)
_ACT_ON_ANY_WORD = (r.DSKLEN, r.SERDAT, r.BLTSIZE, r.DMACON, r.INTENA, r.INTREQ, r.ADKCON)
"""Junk in one of these does harm even if the right word follows at once."""
_HAVE_ONE_BYTE = ("VOL", "BPLCON1", "BPLCON2", "DDFSTRT", "DDFSTOP", "COPCON", "PTH", "LCH")
"""How the names end of the registers that ignore their upper byte."""


def _who(event: Event) -> str:
    return "the copper" if event.agent == dma.COPPER else "the CPU"


def _does_nothing(register: int) -> bool:
    return register in _STROBES or register not in r.NAMES


def blitter_busy(debugger: Debugger, event: Event) -> Complaint:
    origin = f" with the blit from {debugger.names.place(event.extra)}" if event.extra else ""
    message = f"{_who(event)} writes {register_name(event.address)} while the blitter is busy{origin}"
    return Complaint("blitter-busy", f"{message}: wait for it first", event.pc)


def not_chip_ram(debugger: Debugger, event: Event) -> Complaint:
    pc, within = blame(debugger, event.pc)
    message = f"{_who(event)}{within} points {register_name(event.address)[:-1]} at ${event.extra:02X}xxxx"
    return Complaint("not-chip-ram", f"{message}, which is not chip RAM: put the data in a chip section", pc)


def read_only(debugger: Debugger, event: Event) -> Complaint:
    message = f"{_who(event)} writes {register_name(event.address)}, which can only be read"
    return Complaint("protected-register", message, event.pc)


def write_only(debugger: Debugger, event: Event) -> Complaint | None:
    """The 68000's CLR and Scc read before they write."""
    name, mnemonic = register_name(event.address), instruction(debugger, event.pc).mnemonic
    only_writes = mnemonic.partition(".")[0] in ("clr", "st", "sf")
    if _does_nothing(event.address) or debugger.names.is_rom(event.pc):
        return None
    if not only_writes:
        return Complaint("write-only", f"the CPU reads {name}, which can only be written: it gets junk", event.pc)
    if event.address not in _ACT_ON_ANY_WORD:
        return None
    return Complaint("write-only", f"{mnemonic} reads {name} first, which writes junk to it: use move", event.pc)


def byte_write(debugger: Debugger, event: Event) -> Complaint | None:
    register = event.address & ~1
    name = register_name(register)
    if _does_nothing(register) or register < r.DSKPTH or name.endswith(_HAVE_ONE_BYTE):
        return None
    if not event.extra or debugger.names.is_rom(event.pc):
        return None
    return Complaint(
        "byte-write", f"the CPU writes a byte to {name}, which takes it twice: ${event.extra:04X}", event.pc
    )


def copper_refused(debugger: Debugger, event: Event) -> Complaint:
    names, lists = debugger.names, debugger.state.agnus.copper.lists
    start = max((lists[n] for n in range(2) if lists[n] <= event.pc), default=event.pc)
    if not event.pc:
        return Complaint("copper-end", "the copper runs from address 0: set COP1LC or COP2LC before it goes there", 0)
    if event.address == event.extra == 0 or names.table.segment_at(start) is not names.table.segment_at(event.pc):
        message = f"the copper list at {names.place(start)} has no end: the copper ran on to ${event.pc:06X}"
        return Complaint("copper-end", f"{message}; close it with $FFFF,$FFFE", start)
    remedy = "without CDANG in COPCON" if event.address >= r.BLTCON0 else "at all"
    message = f"the copper halts: it may not write {register_name(event.address)} {remedy}"
    return Complaint("protected-register", message, event.pc)


def late_wait(debugger: Debugger, event: Event) -> Complaint:
    message = (
        f"the copper's WAIT for line {event.address} comes after one for line {event.extra}, and waits for nothing"
    )
    if event.address + 0x100 < 313 and event.extra >= 0x80:
        message += f"; for line {event.address + 0x100}, put $FFDF,$FFFE before it"
    return Complaint("wait-order", message, event.pc)


def race(debugger: Debugger, event: Event) -> Complaint:
    place, verb = debugger.names.place, "writes" if event.value == c.RACING_WRITE else "reads"
    pc, within = blame(debugger, event.pc)
    to_come = "write" if event.extra == D else f"read through {_CHANNELS[event.extra]}"
    blit = f"the blit from {place(debugger.state.watch.checks.blit_pc)}"
    message = f"the CPU{within} {verb} {place(event.address)}, which {blit} has yet to {to_come}"
    return Complaint("blitter-race", f"{message}: wait for the blitter first", pc)


JUDGES = {
    c.BLITTER_BUSY: blitter_busy,
    c.NOT_CHIP_RAM: not_chip_ram,
    c.READ_ONLY: read_only,
    c.WRITE_ONLY: write_only,
    c.BYTE_WRITE: byte_write,
    c.COPPER_REFUSED: copper_refused,
    c.LATE_WAIT: late_wait,
    c.RACING_READ: race,
    c.RACING_WRITE: race,
}
