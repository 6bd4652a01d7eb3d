"""Executables, read as leniently as LoadSeg reads them. Of an overlaid file only the root is loaded."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from amiga.errors import UnusableFileError
from amiga.media.hunks.blocks import (
    ADVISORY,
    KINDS,
    MEMORY_FLAGS,
    WITHOUT_FLAGS,
    HunkType,
    Stream,
    check_memory_size,
    contents_block,
    debug_blocks,
    longs,
    relocation_block,
    source_lines,
)
from amiga.media.hunks.notes import (
    DAMAGE,
    Notes,
    noted_lines,
    noted_table,
    notes_block,
    notes_on,
    read_notes,
    take_notes,
)
from m68k.module import MemoryType, SectionKind, SourceLine

MAX_HUNKS = 1 << 16

# Kickstart 2.04 reads short relocations under HUNK_DREL32's number, so linkers write either.
_RELOCATION_WIDTHS: dict[int, int] = {HunkType.RELOC32: 4, HunkType.RELOC32SHORT: 2, HunkType.DREL32: 2}
_NOT_EXECUTABLES: dict[int, str] = {
    HunkType.UNIT: "is an object file, not an executable: link it first",
    HunkType.LIB: "is a library of object files, not an executable",
}


@dataclass
class Hunk:
    """`size` bytes are allocated, and those past `data` are zero.

    `relocations` gives, for each hunk's index, the offsets of the long words to which its address is added.
    """

    kind: SectionKind = SectionKind.BSS
    memory: MemoryType = MemoryType.ANY
    size: int = 0
    data: bytes = field(default=b"", repr=False)
    relocations: dict[int, list[int]] = field(default_factory=dict, repr=False)
    symbols: dict[str, int] = field(default_factory=dict, repr=False)
    lines: list[SourceLine] = field(default_factory=list, repr=False)
    local_labels: dict[str, int] = field(default_factory=dict, repr=False)  # as routine.loop
    macro_lines: list[SourceLine] = field(default_factory=list, repr=False)  # in the macros' bodies, outermost first

    def relocated(self, addresses: Sequence[int]) -> bytes:
        """The hunk's whole image when the hunks are loaded at these addresses."""
        image = bytearray(self.data.ljust(self.size, b"\0"))
        for target, offsets in self.relocations.items():
            for offset in offsets:
                image[offset : offset + 4] = longs(int.from_bytes(image[offset : offset + 4]) + addresses[target])
        return bytes(image)


class Overlay(NamedTuple):
    """What LoadSeg hands to an overlay manager, which goes on reading the open file at `file_offset`."""

    table: bytes
    file_offset: int
    hunk_count: int  # the length of the hunk table, which has room for the overlays' hunks


@dataclass
class Executable:
    """What follows `overlay` is for the debugger."""

    hunks: list[Hunk]
    overlay: Overlay | None = None
    constants: dict[str, int] = field(default_factory=dict, repr=False)
    fields: dict[str, int] = field(default_factory=dict, repr=False)  # the sizes of the constants that `rs` made
    fixed: dict[int, Hunk] = field(default_factory=dict, repr=False)  # the parts after `org`, by origin, without data
    checksums: dict[str, int] = field(
        default_factory=dict, repr=False
    )  # `source_checksum` of each file that lines name
    debug_blocks: list[bytes] = field(default_factory=list, repr=False, compare=False)  # as read, for other readers


def _fixed_notes(executable: Executable) -> list[Notes]:
    return [
        {"origin": origin, "kind": hunk.kind.value, "size": hunk.size, "symbols": hunk.symbols, "lines": hunk.lines}
        | notes_on(hunk)
        for origin, hunk in executable.fixed.items()
    ]


def _read_debug(executable: Executable, hunk: Hunk, content: bytes) -> None:
    executable.debug_blocks.append(content)
    hunk.lines += source_lines(content)
    take_notes(notes := read_notes(content), hunk, executable)
    with suppress(*DAMAGE):
        for part in notes.get("fixed", []):
            fixed = Hunk(SectionKind(part["kind"]), size=int(part["size"]))
            fixed.symbols, fixed.lines = noted_table(part, "symbols"), noted_lines(part, "lines")
            take_notes(part, fixed, executable)
            executable.fixed[int(part["origin"])] = fixed


def _read_header(stream: Stream) -> tuple[list[Hunk], int, int]:
    """The empty hunks, the number of the first, and the length of the hunk table."""
    if (magic := stream.peek()) != HunkType.HEADER:
        raise UnusableFileError(_NOT_EXECUTABLES.get(magic, "is not an Amiga executable"))
    stream.number()
    while stream.counted():  # the names of resident libraries, which nothing uses
        pass
    table_size, first, last = stream.numbers(3)
    if not first <= last < MAX_HUNKS:
        raise UnusableFileError(f"is damaged: its header numbers its hunks from {first} to {last}")
    hunks = []
    for _ in range(first, last + 1):
        flagged = stream.number()
        hunks.append(Hunk(memory=stream.memory(flagged), size=4 * (flagged & WITHOUT_FLAGS)))
    check_memory_size(sum(hunk.size for hunk in hunks))
    return hunks, first, min(max(table_size, last + 1), MAX_HUNKS)


def _read_contents(stream: Stream, hunk: Hunk, kind: SectionKind) -> None:
    hunk.kind = kind
    if kind == SectionKind.BSS:
        stream.number()  # the header's size is the one that counts
    else:
        hunk.data = stream.counted()
    if len(hunk.data) > hunk.size:
        raise UnusableFileError(f"is damaged: a hunk of {hunk.size:,} bytes holds {len(hunk.data):,}")


def _read_relocations(stream: Stream, hunk: Hunk, width: int, numbers: range) -> None:
    for target, offsets in stream.relocations(width):
        if target not in numbers:
            raise UnusableFileError(f"is damaged: a relocation refers to hunk {target}, which does not exist")
        if max(offsets) + 4 > hunk.size:
            raise UnusableFileError(f"is damaged: a relocation at ${max(offsets):x} lies outside its hunk")
        hunk.relocations.setdefault(target - numbers.start, []).extend(offsets)


def read_executable(data: bytes) -> Executable:
    stream = Stream(data)
    hunks, first, table_size = _read_header(stream)
    executable, loaded, ended = Executable(hunks), 0, False
    while stream.remaining >= 4:
        identifier = stream.number()
        block, hunk = identifier & WITHOUT_FLAGS, hunks[loaded - 1]
        if block == HunkType.OVERLAY:
            table = stream.take(4 * (stream.number() + 1))
            executable.overlay = Overlay(table, stream.position, table_size)
            return executable
        if block == HunkType.END:
            ended = True
        elif block == HunkType.DEBUG and ended and loaded == len(hunks) and 4 * stream.peek() < stream.remaining - 3:
            executable.debug_blocks.append(stream.counted())  # gcc's linker puts its stabs here
        elif block == HunkType.BREAK or (ended and loaded == len(hunks)):
            break  # whatever follows the program is its own business
        elif block in KINDS and loaded < len(hunks):
            _read_contents(stream, hunks[loaded], KINDS[block])
            loaded, ended = loaded + 1, False
        elif block in _RELOCATION_WIDTHS and loaded:
            _read_relocations(stream, hunk, _RELOCATION_WIDTHS[block], range(first, first + len(hunks)))
        elif block == HunkType.SYMBOL:
            hunk.symbols.update(stream.symbols())
        elif block == HunkType.DEBUG and loaded:
            _read_debug(executable, hunk, stream.counted())
        elif block in (HunkType.NAME, HunkType.DEBUG) or identifier & ADVISORY:
            stream.counted()
        elif identifier == 0 and loaded == len(hunks):
            break  # padding in place of the last HUNK_END
        else:
            raise stream.unexpected(identifier)
    if not loaded or any(hunk.size for hunk in hunks[loaded:]):
        raise UnusableFileError(f"is truncated: it has {loaded} of its {len(hunks)} hunks")
    return executable


def write_executable(executable: Executable, debug: bool = True) -> bytes:
    """The file, in blocks that every Kickstart reads; with symbols and line numbers if `debug`."""
    hunks = executable.hunks
    sizes = (MEMORY_FLAGS[hunk.memory] | ((hunk.size + 3) // 4) for hunk in hunks)
    blocks = [longs(HunkType.HEADER, 0, len(hunks), 0, len(hunks) - 1, *sizes)]
    for hunk in hunks:
        blocks += contents_block(hunk.kind, hunk.data, hunk.size), relocation_block(HunkType.RELOC32, hunk.relocations)
        if debug:
            notes = (
                notes_on(hunk, executable) | {"fixed": _fixed_notes(executable)} if hunk is hunks[0] else notes_on(hunk)
            )
            blocks += debug_blocks(hunk.symbols, hunk.lines), notes_block(notes)
        blocks.append(longs(HunkType.END))
    return b"".join(blocks)
