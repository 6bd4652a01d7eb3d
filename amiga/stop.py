"""Why and where a run ended."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stop:
    reason: str
    """Such as "frames", "limit", "exit", "crash", "unsupported" or "no-disk"."""
    frame: int
    vpos: int
    hpos: int
    pc: int
    message: str = ""
    """One line."""
    details: str = ""
    """More lines, where there is more to say."""

    def __str__(self) -> str:
        return f"{self.message or self.reason} (frame {self.frame}, line {self.vpos}, slot ${self.hpos:02X})"
