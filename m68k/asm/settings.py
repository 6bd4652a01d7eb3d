"""What the user says about a source, as against what the source says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

DIALECTS = ("devpac", "vasm")


@dataclass(frozen=True)
class SourceSettings:
    """`defines` gives symbols. `strict` refuses whatever Devpac does not accept.

    Without a `dialect` a source is read as Devpac reads it, with a warning wherever vasm would differ.
    """

    defines: Mapping[str, int] = field(default_factory=dict)
    dialect: str | None = None
    strict: bool = False

    def __post_init__(self) -> None:
        if self.dialect not in (None, *DIALECTS):
            raise ValueError(f"the dialect is {' or '.join(DIALECTS)}, not {self.dialect!r}")
        if self.strict and self.dialect == "vasm":
            raise ValueError("strict keeps a source to Devpac, so it cannot go with the vasm dialect")
        for name, value in self.defines.items():
            if not isinstance(value, int) or not -(1 << 31) <= value < (1 << 32):
                raise ValueError(f"{name} must be defined as a number that fits in 32 bits, not {value!r}")
