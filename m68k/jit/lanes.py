# mypy: disable-error-code="empty-body"
"""Thirty-two unsigned 16-bit values, worked on at once. `m68k.jit.lane_intrinsics` has the bodies."""

from typing import TYPE_CHECKING

from m68k.jit.functions import primitive
from m68k.jit.records import Bytes, Words

LANES = 32


class Lanes:
    """Operators work lane by lane, and an integer on the right stands in every lane. A true comparison is $FFFF."""

    if TYPE_CHECKING:

        def __and__(self, other: "Lanes | int") -> "Lanes": ...
        def __or__(self, other: "Lanes | int") -> "Lanes": ...
        def __xor__(self, other: "Lanes | int") -> "Lanes": ...
        def __add__(self, other: "Lanes | int") -> "Lanes": ...
        def __sub__(self, other: "Lanes | int") -> "Lanes": ...
        def __mul__(self, other: "Lanes | int") -> "Lanes": ...
        def __lshift__(self, other: "Lanes | int") -> "Lanes": ...
        def __rshift__(self, other: "Lanes | int") -> "Lanes": ...
        def __lt__(self, other: "Lanes | int") -> "Lanes": ...
        def __gt__(self, other: "Lanes | int") -> "Lanes": ...
        def __eq__(self, other: "Lanes | int") -> "Lanes": ...  # type: ignore[override]
        def __ne__(self, other: "Lanes | int") -> "Lanes": ...  # type: ignore[override]


@primitive
def splat(value: int) -> Lanes:
    """The value in every lane."""


@primitive
def lane_numbers() -> Lanes:
    """0, 1, 2 and so on."""


@primitive
def load_lanes(array: Words, start: int) -> Lanes:
    """The elements from `start` on."""


@primitive
def store_lanes(array: Words, start: int, lanes: Lanes) -> None:
    """Set the elements from `start` on."""


@primitive
def store_triples(array: Bytes, start: int, first: Lanes, second: Lanes, third: Lanes) -> None:
    """Store the low bytes of three sets of lanes, interleaved."""


@primitive
def choose(condition: Lanes, chosen: Lanes | int, otherwise: Lanes | int) -> Lanes:
    """`chosen` in the lanes where the condition is not zero."""


@primitive
def pick(table: Lanes, indices: Lanes) -> Lanes:
    """The table's lane for the low five bits of each index."""


@primitive
def slide(lanes: Lanes, distance: int, first: int) -> Lanes:
    """Each value moved up by a constant number of lanes, with `first` in those left empty."""


@primitive
def lane(lanes: Lanes, number: int) -> int:
    """One lane."""


@primitive
def any_lane(lanes: Lanes) -> bool:
    """Whether some lane is not zero."""


@primitive
def union(lanes: Lanes) -> int:
    """All lanes ORed together."""
