"""The checksum, bit streams and Huffman codes that DMS and LHarc share. Bits are read from the top of each byte."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

_WINDOW_BITS = 32
_LOOK_AHEAD = 8
"""Bytes of zeros after the data. A packer may leave off the end of its last code, but no more."""


def _crc_of_byte(value: int) -> int:
    for _ in range(8):
        value = (value >> 1) ^ (0xA001 if value & 1 else 0)
    return value


_CRC_OF_BYTE = list(map(_crc_of_byte, range(256)))


def crc16(data: bytes) -> int:
    """CRC-16/ARC."""
    crc = 0
    for byte in data:
        crc = (crc >> 8) ^ _CRC_OF_BYTE[(crc ^ byte) & 0xFF]
    return crc


class BitReader:
    """Reading far past the end raises IndexError."""

    def __init__(self, data: bytes) -> None:
        padded = data + bytes(2 * _LOOK_AHEAD)
        overlapping = np.ndarray(len(data) + _LOOK_AHEAD, ">u8", padded, strides=1)
        self._from_byte: Sequence[int] = (overlapping >> (64 - _WINDOW_BITS - 8)).data
        self.position = 0

    def peek(self) -> int:
        """The next 32 bits."""
        return (self._from_byte[self.position >> 3] >> (8 - (self.position & 7))) & 0xFFFFFFFF

    def take(self, count: int) -> int:
        value = self.peek() >> (_WINDOW_BITS - count)
        self.position += count
        return value


class FixedCode:
    """A canonical Huffman code: shorter codes come first, and equal ones in the order of their symbols."""

    def __init__(self, lengths: Sequence[tuple[int, int]]) -> None:
        """From each symbol's length and the symbol. A lone symbol may have a length of zero."""
        self._entries, self._ends, end = sorted(lengths), [], 0
        for length, _ in self._entries:
            end += 1 << (_WINDOW_BITS - length)
            self._ends.append(end)

    def read(self, bits: BitReader) -> int:
        length, symbol = self._entries[bisect_right(self._ends, bits.peek())]
        bits.position += length
        return symbol


_UPPER_LENGTHS = [length for length, count in enumerate((1, 3, 8, 12, 24, 16), 3) for _ in range(count)]
UPPER_SIX_BITS = FixedCode([(length, symbol) for symbol, length in enumerate(_UPPER_LENGTHS)])
"""LHarc's code for the top of a distance, which favours near ones."""

SYMBOLS = 256 + 58
"""Bytes, and then the lengths of copies from 3 to 60."""
_HEAVIEST = 0x8000


class AdaptiveCode:
    """LHarc's Huffman code, which follows the symbols' counts so far.

    Nodes stand in order of weight, with siblings side by side and the root last. A node holds the place of its first
    child, or a symbol's complement.
    """

    def __init__(self) -> None:
        self._build([(1, ~symbol) for symbol in range(SYMBOLS)])

    def _build(self, leaves: list[tuple[int, int]]) -> None:
        self._weights, self._holds = weights, holds = [leaf[0] for leaf in leaves], [leaf[1] for leaf in leaves]
        for first in range(0, 2 * (SYMBOLS - 1), 2):
            weight = weights[first] + weights[first + 1]
            place = bisect_right(weights, weight)
            weights.insert(place, weight)
            holds.insert(place, first)
        self._parents = [0] * len(holds)
        for place in range(len(holds)):
            self._adopt(place)

    def _adopt(self, place: int) -> None:
        if (first := self._holds[place]) >= 0:
            self._parents[first] = self._parents[first + 1] = place

    def read(self, bits: BitReader) -> int:
        holds, place, window, left = self._holds, len(self._holds) - 1, bits.peek(), _WINDOW_BITS
        while (held := holds[place]) >= 0:
            left -= 1
            place = held + ((window >> left) & 1)
        bits.position += _WINDOW_BITS - left
        if self._weights[-1] == _HEAVIEST:
            self._build(
                [((weight + 1) // 2, leaf) for weight, leaf in zip(self._weights, holds, strict=True) if leaf < 0]
            )
            place = self._holds.index(held)
        self._count(place)
        return ~held

    def _count(self, place: int) -> None:
        """Add one to a leaf and its ancestors. Each first changes places with the last node of its weight."""
        weights, holds, parents = self._weights, self._holds, self._parents
        root = len(weights) - 1
        while place != root:
            weight = weights[place]
            if weights[place + 1] == weight:
                last = bisect_left(weights, weight + 1, place) - 1
                holds[place], holds[last] = holds[last], holds[place]
                self._adopt(place)
                self._adopt(last)
                place = last
            weights[place] = weight + 1
            place = parents[place]
        weights[root] += 1
