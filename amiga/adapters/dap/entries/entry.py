"""One line of the editor's tree of variables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from amiga import Amiga

SIZES = {".b": 1, ".w": 2, ".l": 4}


@dataclass(frozen=True)
class ScopeEntry:
    """In its value, all after a semicolon is a remark."""

    name: str
    value: str = ""
    expression: str | None = None
    type: str | None = None
    address: int | None = None
    """Where a view of memory opens."""
    watched: tuple[str, int | None] | None = None
    """What a data breakpoint on it covers: a place and a size, or a register of the CPU."""
    assign: Callable[[str], object] | None = None
    """Takes an expression."""
    members: "Callable[[], Iterable[ScopeEntry]] | None" = None
    element: "Callable[[int], ScopeEntry] | None" = None
    length: int = 0
    """Of an array, whose elements are made only when they are asked for."""


def number_text(amiga: Amiga, value: int, size: int = 4, is_pointer: bool = False) -> str:
    """Such as "$FFFE ; 65534, -2" or, for a pointer, "$00C01234 ; main+$1a"."""
    bits, sign = value % (1 << (8 * size)), 1 << (8 * size - 1)
    decimal = f"{value}, {value - 2 * sign}" if sign <= value < 2 * sign else str(value)
    place = amiga.names.near(value) if size == 4 and value > 0 else None
    remark = ", ".join(filter(None, (None if is_pointer else decimal, place)))
    return f"${bits:0{2 * size}X}" + f" ; {remark}" * bool(remark)
