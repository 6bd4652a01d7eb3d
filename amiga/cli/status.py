"""Exit statuses. Any other is the guest program's own return code."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from amiga import Amiga, Stop

TIMED_OUT, UNUSABLE, CRASHED, INTERRUPTED = 124, 125, 126, 130

_BY_REASON = {"frames": 0, "limit": TIMED_OUT, "no-disk": UNUSABLE, "unusable": UNUSABLE}


def exit_status(amiga: "Amiga", stop: "Stop") -> int:
    if stop.reason == "exit":
        code = amiga.exit_code or 0
        return code if 0 <= code <= 255 else 255  # the host keeps only eight bits, which might be zero
    return _BY_REASON.get(stop.reason, CRASHED)
