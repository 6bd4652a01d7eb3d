"""A trace as lines of text or of JSON.

A frame has some 70,000 events, too many to format one by one. So each column is looked up in a table of its spellings,
padded with zero bytes, and the padding is taken out of the finished lines.
"""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amiga.debugger import decode
from amiga.debugger.events import Rows
from amiga.debugger.names import Names
from amiga.debugger.trace import EVENTS, Trace
from m68k.disassembler import disassemble

Column = NDArray[np.bytes_]
Piece = Column | bytes

_CACHED = 1 << 16
_GROUP = 10_000
_HEX = np.array([b"%02X" % byte for byte in range(256)])
_DIGITS = np.array([b"%d" % n if n else b"" for n in range(_GROUP)] + [b"%04d" % n for n in range(_GROUP)])
"""A group of four digits at the front of a number, and then one behind other digits."""
_ALIGNED = np.array([b"%3d" % n for n in range(512)])


def _hex(values: NDArray[Any], size: int) -> Iterator[Column]:
    return (_HEX.take((values >> (8 * byte)) & 0xFF) for byte in reversed(range(size)))


def decimal(values: NDArray[Any]) -> list[Column]:
    """Of numbers that are not negative."""
    groups, rest = [np.array([b"", b"0"]).take(values == 0)], values.astype(np.int64)
    while rest.any():
        higher = rest // _GROUP
        groups.insert(0, _DIGITS.take(rest - _GROUP * (higher - (higher > 0))))
        rest = higher
    return groups


def _ascii(names: NDArray[np.str_]) -> Column:
    return np.ascontiguousarray(names).view(np.uint32).astype(np.uint8).view(f"S{names.itemsize // 4}")


def _each_once(spell: Callable[[Any], str], keys: NDArray[Any]) -> Column:
    distinct, index = np.unique(keys, return_inverse=True)
    return np.array([spell(key).encode() for key in distinct.tolist()]).take(index)


def joined(count: int, pieces: list[Piece]) -> Column:
    constants = tuple(piece if isinstance(piece, bytes) else b"" for piece in pieces)
    template = np.array([constants], [("", np.asarray(piece).dtype) for piece in pieces])
    lines = template.view(f"S{template.itemsize}").repeat(count)
    for name, piece in zip(template.dtype.names or (), pieces, strict=True):
        if not isinstance(piece, bytes):
            lines.view(template.dtype)[name] = piece
    return lines


def interleaved(columns: list[Column], times: list[NDArray[Any]]) -> bytearray:
    """The lines of all columns in the order of their times, and for equal times in the order given."""
    counts = [len(column) for column in columns]
    order = np.argsort(np.concatenate(times), kind="stable")
    widths = np.repeat([column.itemsize for column in columns], counts)[order]
    starts = np.empty_like(widths)
    starts[order] = np.cumsum(widths) - widths
    text = bytearray(int(widths.sum()))
    for column, own in zip(columns, np.split(starts, np.cumsum(counts[:-1], dtype=int)), strict=True):
        if len(column):
            # A line that begins at each byte of the text.
            places: Column = np.ndarray(len(text) - column.itemsize + 1, column.dtype, text, strides=(1,))
            places[own] = column
    return text.translate(None, b"\0")


class Lines:
    """One line to an event. Subclasses spell the events of one kind."""

    def __init__(self, names: Names) -> None:
        self._names, self._table = names, names.table
        self._instruction = lru_cache(_CACHED)(self._disassemble)

    def _disassemble(self, key: bytes) -> str:
        return str(disassemble(key[4:], int.from_bytes(key[:4]), self._names.label))

    def _instructions(self, rows: Rows, dress: Callable[[str], str] = str) -> Column:
        if self._table is not self._names.table:
            self._table = self._names.table
            self._instruction.cache_clear()
        keys = np.column_stack([rows["pc"] >> 16, rows["pc"], rows["words"]]).astype(">u2").view("V14").ravel()
        return _each_once(lambda key: dress(self._instruction(key)), keys)

    def spell(self, kind: str, rows: Rows) -> list[Piece]:
        raise NotImplementedError

    def text(self, trace: Trace) -> bytes | bytearray:
        parts = {kind: rows for kind in EVENTS if len(rows := getattr(trace, kind))}
        columns = [joined(len(rows), self.spell(kind, rows)) for kind, rows in parts.items()]
        if len(columns) < 2:
            return b"".join(column.tobytes() for column in columns).translate(None, b"\0")
        return interleaved(columns, [rows["end_slot" if kind == "blits" else "slot"] for kind, rows in parts.items()])


@lru_cache(_CACHED)
def _copper(key: int) -> str:
    return decode.copper_instruction((key >> 16) & 0xFFFF, key & 0xFFFF) + " (skipped)" * (key >> 32)


@lru_cache(_CACHED)
def _write(key: int) -> str:
    return decode.register_write(*divmod(key, 0x10000))


class TextLines(Lines):
    def spell(self, kind: str, rows: Rows) -> list[Piece]:
        rest: list[Piece]
        if kind == "cpu":
            rest = [self._instructions(rows)]
        elif kind == "copper":
            words = (rows["skipped"].astype(np.int64) << 32) | (rows["ir1"].astype(np.int64) << 16) | rows["ir2"]
            rest = [_each_once(_copper, words)]
        elif kind == "blits":
            rest = [np.array([f"{decode.blit_summary(blit)}; {decode.blit_time(blit)}" for blit in rows], "S")]
        elif kind == "writes":
            rest = [
                _ascii(rows["by"]),
                b": ",
                _each_once(_write, (rows["register"].astype(np.int64) << 16) | rows["value"]),
            ]
        else:
            direction = np.array([b"-  ", b"-> ", b"<- "]).take((rows["size"] > 0) * (1 + rows["write"]))
            rest = [direction, *_hex(rows["value"], 2), b"  ", _ascii(rows["owner"])]
        when: list[Piece] = [
            _each_once("{:5} ".format, rows["frame"]),
            _ALIGNED.take(rows["vpos"]),
            b" ",
            *_hex(rows["hpos"], 1),
        ]
        address = rows["address" if kind in ("copper", "bus") else "pc"]
        return [*when, b"  %-7s" % kind.encode(), *_hex(address, 3), b"  ", *rest, b"\n"]


class JsonLines(Lines):
    def spell(self, kind: str, rows: Rows) -> list[Piece]:
        pieces: list[Piece] = [b'{"kind":"%s"' % kind.encode()]
        for name in rows.dtype.names or ():
            column = rows[name]
            pieces.append(b',"%s":' % name.replace("words", "text").encode())
            if name == "words":
                pieces.append(self._instructions(rows, json.dumps))
            elif kind == "blits":
                pieces.append(_each_once(json.dumps, column))
            elif column.dtype == bool:
                pieces.append(np.array([b"false", b"true"]).take(column))
            else:
                pieces += [b'"', _ascii(column), b'"'] if column.dtype.kind == "U" else decimal(column)
        return [*pieces, b"}\n"]
