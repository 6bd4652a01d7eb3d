"""The host's view of the address space. Looking has no side effects: only RAM and ROM answer, and all else reads 0."""

from collections.abc import Callable, Iterator, Mapping
from operator import index
from typing import overload

from amiga.core.bus.fast_path import ADDRESS_MASK, PAGE_SIZE, WRITE, is_memory, offset_of, page_entry
from amiga.core.state import Board

Address = int | str
"""A number, or the name of a symbol."""

_SPACE = ADDRESS_MASK + 1


class Memory:
    """Indexes and slices like `bytes`, by address or symbol. Addresses wrap at 24 bits; only RAM takes writes."""

    def __init__(self, state: Board, arena: memoryview, symbols: Callable[[], Mapping[str, int]] = dict) -> None:
        self._bus = state.bus
        self._arena = arena
        self._symbols = symbols

    def address(self, where: Address) -> int:
        return self._symbols()[where] if isinstance(where, str) else where

    def _pieces(self, kind: int, start: int, size: int) -> Iterator[tuple[memoryview | None, int]]:
        """The range page by page: the memory there, if any, and its length."""
        while size > 0:
            length = min(size, PAGE_SIZE - start % PAGE_SIZE)
            entry = page_entry(self._bus, start, kind)
            offset = offset_of(entry, start)
            yield self._arena[offset : offset + length] if is_memory(entry) else None, length
            start, size = start + length, size - length

    def read(self, where: Address, size: int) -> bytes:
        if size > _SPACE:
            raise ValueError(f"{size} bytes is more than the 68000 can address")
        pieces = self._pieces(0, self.address(where), size)
        return b"".join([bytes(length) if piece is None else piece for piece, length in pieces])

    def write(self, where: Address, data: bytes) -> None:
        rest = memoryview(data).cast("B")
        for piece, length in self._pieces(WRITE, self.address(where), len(rest)):
            if piece is not None:
                piece[:] = rest[:length]
            rest = rest[length:]

    def _span(self, key: slice) -> tuple[int, int]:
        if key.step not in (None, 1):
            raise ValueError("a memory slice takes no step")
        start = self.address(key.start or 0)
        return start, max(0, (_SPACE if key.stop is None else self.address(key.stop)) - start)

    @overload
    def __getitem__(self, key: Address) -> int: ...
    @overload
    def __getitem__(self, key: slice) -> bytes: ...
    def __getitem__(self, key: Address | slice) -> int | bytes:
        return self.read(*self._span(key)) if isinstance(key, slice) else self.read_byte(key)

    def __setitem__(self, key: Address | slice, data: bytes | int) -> None:
        if not isinstance(key, slice):
            self.write_byte(key, data)  # type: ignore[arg-type]
            return
        start, size = self._span(key)
        if isinstance(data, int) or len(data) != size:
            raise ValueError(f"the slice takes {size} bytes")
        self.write(start, data)

    def __len__(self) -> int:
        return _SPACE

    def read_byte(self, where: Address, signed: bool = False) -> int:
        return int.from_bytes(self.read(where, 1), signed=signed)

    def read_word(self, where: Address, signed: bool = False) -> int:
        return int.from_bytes(self.read(where, 2), signed=signed)

    def read_long(self, where: Address, signed: bool = False) -> int:
        return int.from_bytes(self.read(where, 4), signed=signed)

    def write_byte(self, where: Address, value: int) -> None:
        self.write(where, (index(value) & 0xFF).to_bytes(1))

    def write_word(self, where: Address, value: int) -> None:
        self.write(where, (index(value) & 0xFFFF).to_bytes(2))

    def write_long(self, where: Address, value: int) -> None:
        self.write(where, (index(value) & 0xFFFFFFFF).to_bytes(4))

    def read_string(self, where: Address, limit: int = 0x10000) -> bytes:
        """The bytes before the next zero, or the first `limit` if there is none."""
        text = b""
        while len(text) < limit and b"\0" not in text:
            text += self.read(self.address(where) + len(text), min(max(64, len(text)), limit - len(text)))
        return text.partition(b"\0")[0]
