"""How a run ended, as plain values for JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from amiga import Amiga, Stop


def outcome(amiga: "Amiga", stop: "Stop") -> dict[str, Any]:
    names = ("reason", "frame", "vpos", "hpos", "pc", "message", "details")
    return {
        **{name: getattr(stop, name) for name in names},
        "exit_code": amiga.exit_code,
        "output": amiga.output,
        "serial": amiga.serial.output.decode("latin-1"),
        "leaks": [asdict(leak) for leak in amiga.leaks],
    }
