"""What a record's field can hold, said in its annotation.

Compiled code checks no index, so whoever fills a record from a file holds each integer to its bound first:

    offset: Annotated[int, bits(3)]
    levels: Annotated[Ints, 8, span(0, 7)]            # each of eight elements
    count: Annotated[int, lambda m: span(0, m.now)]   # a function of the outermost record
    volume: AnyInt                                    # no index, count or loop depends on it
    offset: Annotated[int, DERIVED]                   # never taken from a file
"""

from collections.abc import Callable, Container
from enum import Enum
from typing import Annotated, Any

from m68k.jit.records import Record


class Mark(Enum):
    ANY = "every value is safe"
    DERIVED = "worked out again from the configuration and the other fields"
    HOSTS = "set by the host for its own ends, and no part of the state"


ANY, DERIVED, HOSTS = Mark.ANY, Mark.DERIVED, Mark.HOSTS
AnyInt = Annotated[int, ANY]
Bound = Mark | Container[int] | Callable[[Any], Container[int]]


def span(first: int, last: int) -> range:
    return range(first, last + 1)


def bits(count: int) -> range:
    return range(1 << count)


def bound_of(kind: type[Record], field: str) -> Bound | None:
    notes = getattr(kind.__annotations__[field], "__metadata__", ())
    return next((note for note in notes if not isinstance(note, int)), None)  # a number is an array's length
