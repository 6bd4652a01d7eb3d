"""The numbers that the built-in ROM and the host share, read from the assembly sources that define them."""

import re
from enum import IntEnum
from functools import cache
from pathlib import Path

from amiga.host.paths import ROMS

_EQUATE = re.compile(r"^(\w+)\s+equ\s+(-?\d+|\$[0-9a-f]+)\s*(?:;.*)?$", re.MULTILINE)
_VECTOR_PREFIX = "_LVO"
_STANDARD_VECTORS = {-6: "Open", -12: "Close", -18: "Expunge"}


def _equates(source: Path) -> dict[str, int]:
    """The names that a source file equates to plain numbers."""
    text = source.read_text(encoding="latin-1")
    return {name: int(number.replace("$", "0x"), 0) for name, number in _EQUATE.findall(text)}


_SHARED = _equates(ROMS / "kickstart" / "hostcalls.i")

HOST_PORT = _SHARED["HOST_PORT"]
"""It can never change, since saved states hold their own ROMs."""


class HostCall(IntEnum):
    """What the ROM writes to HOST_PORT. hostcalls.i says what the registers and the stack hold for each."""

    DIRECT_START = _SHARED["CALL_DIRECT_START"]
    MISSING = _SHARED["CALL_MISSING"]
    EXCEPTION = _SHARED["CALL_EXCEPTION"]
    ALERT = _SHARED["CALL_ALERT"]
    NO_DISK = _SHARED["CALL_NO_DISK"]
    DOS = _SHARED["CALL_DOS"]
    NOTICE = _SHARED["CALL_NOTICE"]
    RECOVERABLE_ALERT = _SHARED["CALL_RECOVERABLE_ALERT"]


@cache
def _functions() -> dict[str, dict[int, str]]:
    return {
        source.name.removesuffix("_lib.i"): functions
        for source in sorted(ROMS.glob("include/*/*_lib.i"))
        if (
            functions := {
                offset: name.removeprefix(_VECTOR_PREFIX)
                for name, offset in _equates(source).items()
                if name.startswith(_VECTOR_PREFIX)
            }
        )
    }


def function_names(library: str) -> dict[int, str]:
    """The functions of a library, device or resource such as "exec.library", by their negative vector offsets."""
    return _functions().get(library.partition(".")[0], {})


def function_name(library: str, offset: int) -> str:
    """The name of one function, or a phrase with its offset where the includes have no name for it."""
    return (_STANDARD_VECTORS | function_names(library)).get(offset, f"the function at offset {offset}")
