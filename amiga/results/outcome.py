"""How a run ended, as plain values for JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from amiga import Amiga, Stop
    from amiga.results.verdict import Verdict


def outcome(amiga: "Amiga", stop: "Stop", verdict: "Verdict | None" = None) -> dict[str, Any]:
    names = ("reason", "frame", "vpos", "hpos", "pc", "message", "details")
    judged = {"verdict": verdict.word, "why": verdict.why, "evidence": asdict(verdict.evidence)} if verdict else {}
    return {
        **judged,
        **{name: getattr(stop, name) for name in names},
        "exit_code": amiga.exit_code,
        "output": amiga.output,
        "serial": amiga.serial.output.decode("latin-1"),
        "leaks": [asdict(leak) for leak in amiga.leaks],
    }
