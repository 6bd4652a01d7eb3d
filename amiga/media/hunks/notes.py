"""A debug block of our own, for what the assembler knows beyond symbols and lines. Other tools pass over it.

After the usual offset and the tag, it holds one JSON object, compressed by zlib. Damaged notes only cost names.
"""

import json
import zlib
from contextlib import suppress
from typing import Any, Protocol

from amiga.media.hunks.blocks import HunkType, counted, longs
from m68k.module import SourceLine

Notes = dict[str, Any]

DAMAGE = (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError, zlib.error)
_START = longs(0) + b"AOCS"
_LARGEST = 1 << 26


class Part(Protocol):
    """A hunk or a section."""

    local_labels: dict[str, int]
    macro_lines: list[SourceLine]


class Whole(Protocol):
    """An executable or a module."""

    constants: dict[str, int]
    fields: dict[str, int]
    checksums: dict[str, int]


def notes_on(part: Part, whole: Whole | None = None) -> Notes:
    notes: Notes = {"local_labels": part.local_labels, "macro_lines": part.macro_lines}
    if whole:
        notes |= {"constants": whole.constants, "fields": whole.fields, "checksums": whole.checksums}
    return notes


def notes_block(notes: Notes) -> bytes:
    """Nothing, if all the notes are empty."""
    text = json.dumps({key: value for key, value in notes.items() if value}, separators=(",", ":"))
    return longs(HunkType.DEBUG) + counted(_START + zlib.compress(text.encode(), 1)) if any(notes.values()) else b""


def read_notes(content: bytes) -> Notes:
    """The notes in a debug block; none if it is another tool's."""
    with suppress(*DAMAGE):
        if content.startswith(_START):
            return dict(json.loads(zlib.decompressobj().decompress(content[len(_START) :], _LARGEST)))
    return {}


def noted_table(notes: Notes, key: str) -> dict[str, int]:
    return {name: int(value) for name, value in notes.get(key, {}).items()}


def noted_lines(notes: Notes, key: str) -> list[SourceLine]:
    return [SourceLine(int(offset), str(file), int(line)) for offset, file, line in notes.get(key, [])]


def take_notes(notes: Notes, part: Part, whole: Whole) -> None:
    with suppress(*DAMAGE):
        part.local_labels |= noted_table(notes, "local_labels")
        part.macro_lines += noted_lines(notes, "macro_lines")
        whole.constants |= noted_table(notes, "constants")
        whole.fields |= noted_table(notes, "fields")
        whole.checksums |= noted_table(notes, "checksums")
