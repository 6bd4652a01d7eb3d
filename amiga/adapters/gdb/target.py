"""The machine in GDB's terms: its registers and its signals."""

from amiga import Stop
from amiga.debugger import EXCEPTIONS

SIGINT, SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGBUS = 2, 4, 5, 6, 8, 10
"""GDB's own numbers, which are the same on every host."""

CORE_REGISTERS = [*(f"{bank}{number}" for bank in "da" for number in range(8)), "sr", "pc"]
"""Those of the `g` packet, in its order."""
REGISTERS = [*CORE_REGISTERS, "usp", "ssp", "frame", "vpos", "hpos"]

_GDB_NAMES = {"a6": "fp", "a7": "sp", "sr": "ps"}
_SIGNALS = {
    **dict.fromkeys(("bus-error", "address-error"), SIGBUS),
    **dict.fromkeys(("illegal-instruction", "privilege-violation", "line-a-instruction", "line-f-instruction"), SIGILL),
    **dict.fromkeys(("division-by-zero", "chk-out-of-bounds", "trapv-overflow"), SIGFPE),
}
_SIGNAL_OF_VECTOR: dict[int | None, int] = {EXCEPTIONS[name]: signal for name, signal in _SIGNALS.items()}


def _register(name: str) -> str:
    kind = "code_ptr" if name == "pc" else "data_ptr" if name[0] == "a" or name.endswith("sp") else "int32"
    is_restored = "yes" if name in CORE_REGISTERS else "no"  # after GDB has called a function
    return f'<reg name="{_GDB_NAMES.get(name, name)}" bitsize="32" type="{kind}" save-restore="{is_restored}"/>'


DESCRIPTION = f"""<?xml version="1.0"?>
<target version="1.0">
<architecture>m68k:68000</architecture>
<osabi>none</osabi>
<feature name="org.gnu.gdb.m68k.core">{"".join(map(_register, CORE_REGISTERS))}</feature>
<feature name="amiga.ocs">{"".join(map(_register, REGISTERS[len(CORE_REGISTERS) :]))}</feature>
</target>
"""


def signal_of(stop: Stop) -> int:
    """For a machine that cannot go on."""
    return _SIGNAL_OF_VECTOR.get(stop.vector, SIGABRT)
