"""State of fixed layout, declared once and seen alike by compiled code and, through ctypes, by the host.

    @record
    class Sprite(Record):
        position: int                  # signed, 64 bits
        armed: bool
        data: Annotated[Words, 2]      # an array, with its length

Reading any array element gives an `int`; storing one keeps the low bits. Indices never wrap.
"""

import ctypes
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, get_args

T = TypeVar("T")


class Record(ctypes.Structure):
    """The base of all state. Compiled code passes records by pointer."""


class Array(Generic[T]):
    """An array of records, or the base of the integer arrays."""

    element: ClassVar[Any]

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> T: ...
        def __setitem__(self, index: int, value: T) -> None: ...
        def __len__(self) -> int: ...


class Bytes(Array[int]):
    element = ctypes.c_uint8


class Words(Array[int]):
    element = ctypes.c_uint16


class Longs(Array[int]):
    element = ctypes.c_uint32


class Ints(Array[int]):
    element = ctypes.c_int64


R = TypeVar("R", bound=Record)
A = TypeVar("A", bound=Array[int])


def element_of(array: Any) -> Any:
    """The ctypes type of one element of `Words`, `Array[Sprite]` and the like."""
    return get_args(array)[0] if get_args(array) else array.element


def _ctype(annotation: Any) -> Any:
    if get_args(annotation):
        array, length = get_args(annotation)
        return element_of(array) * length
    return {int: ctypes.c_int64, bool: ctypes.c_bool}.get(annotation, annotation)


def record(cls: type[R]) -> type[R]:
    """Lay out a `Record` from its annotations."""
    cls._fields_ = [(name, _ctype(annotation)) for name, annotation in cls.__annotations__.items()]
    return cls


@dataclass(frozen=True, eq=False)
class Table:
    array: Any
    values: Callable[[], Iterable[int]]


def table(array: type[A], values: Callable[[], Iterable[int]]) -> A:
    """A constant array for compiled code. `values` is called only when compiling."""
    return cast(A, Table(array, values))
