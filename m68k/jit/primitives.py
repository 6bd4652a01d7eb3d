# mypy: disable-error-code="empty-body"
"""Operations that compiled code needs and Python cannot spell. `m68k.jit.intrinsics` has their bodies."""

from m68k.jit.functions import primitive
from m68k.jit.records import A, Bytes, R, Record, Words


@primitive
def unlikely(condition: bool) -> bool:
    """The condition, with a hint that it is rarely true."""


@primitive
def bit_count(value: int) -> int:
    """The number of bits set."""


@primitive
def trailing_zeros(value: int) -> int:
    """The number of the lowest bit set, or 64."""


@primitive
def below(value: int, limit: int) -> bool:
    """`0 <= value < limit` in one comparison, for a limit that is not negative."""


@primitive
def load_word(memory: Bytes, offset: int) -> int:
    """The big-endian word at a byte offset."""


@primitive
def store_word(memory: Bytes, offset: int, value: int) -> None:
    """Store a big-endian word at a byte offset."""


@primitive
def load_long(memory: Bytes, offset: int) -> int:
    """The big-endian long word at a byte offset."""


@primitive
def store_long(memory: Bytes, offset: int, value: int) -> None:
    """Store a big-endian long word at a byte offset."""


@primitive
def store_eight(memory: Bytes, offset: int, value: int) -> None:
    """Store eight bytes, the first from the low bits."""


@primitive
def fill(array: A, start: int, stop: int, value: int) -> None:
    """Set the elements from `start` up to `stop`, which must not be the smaller."""


@primitive
def copy(target: A, to: int, source: A, start: int, count: int) -> None:
    """Copy `count` elements. The ranges may overlap."""


@primitive
def copy_record(target: R, source: R) -> None:
    """Copy a whole record."""


@primitive
def container(first: Record, outer: type[R]) -> R:
    """The record of type `outer` that begins with `first`."""


@primitive
def bytes_from(start: Record, length: int) -> Bytes:
    """The bytes of a record and of what follows it."""


@primitive
def words_after(start: Record, offset: int, length: int) -> Words:
    """Words that lie `offset` bytes from the start of a record."""


@primitive
def array_at(array: type[A], address: int, length: int) -> A:
    """An array that the host owns."""
