"""The names of exceptions and interrupts."""

from amiga.core.paula.interrupts import LEVEL_OF_SOURCE
from amiga.core.watch.state import EXCEPTION
from amiga.debugger.events import Rule
from amiga.system.reports import FIRST_TRAP, TRAPS, Vector

INTERRUPT_SOURCES = "TBE DSKBLK SOFT PORTS COPER VERTB BLIT AUD0 AUD1 AUD2 AUD3 RBF DSKSYN EXTER".split()  # noqa: SIM905
AUTOVECTORS = range(25, 32)
EXCEPTIONS = {vector.name.lower().replace("_", "-"): int(vector) for vector in Vector} | {
    f"trap{number}": FIRST_TRAP + number for number in range(TRAPS)
}
ALL_BUT_INTERRUPTS = [Rule(EXCEPTION, 0, AUTOVECTORS.start), Rule(EXCEPTION, AUTOVECTORS.stop)]


def vector_name(vector: int, requests: int = 0) -> str:
    """Such as "trap0" or, with the bits of INTREQ that were enabled, "level 3 interrupt (VERTB)"."""
    if vector not in AUTOVECTORS:
        return next((name for name, number in EXCEPTIONS.items() if number == vector), f"exception {vector}")
    level = AUTOVECTORS.index(vector) + 1
    sources = [name for n, name in enumerate(INTERRUPT_SOURCES) if requests & (1 << n) and LEVEL_OF_SOURCE[n] == level]
    return f"level {level} interrupt" + f" ({' '.join(sources)})" * bool(sources)
