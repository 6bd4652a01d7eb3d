import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga.errors import UnusableFileError
from amiga.media.hunks import (
    MemoryType,
    SectionKind,
    SourceLine,
    read_executable,
    read_objects,
    write_executable,
    write_object,
)
from amiga.media.linker import Linker
from m68k.asm import assemble

NAME, CODE, DATA, BSS, RELOC32, SYMBOL, DEBUG, END, HEADER, OVERLAY = (
    1000,
    1001,
    1002,
    1003,
    1004,
    1008,
    1009,
    1010,
    1011,
    1013,
)
CHIP, FAST = 1 << 30, 1 << 31

MODULE = assemble(
    " xdef start,seven\n xref far\nseven equ -7\nstart bsr far\n lea table,a0\n"
    " section gfx,data_c\ntable dc.l start,far\n section vars,bss\n ds.l 3"
)
MODULES = [MODULE, assemble("far:: rts")]


def pack(*items):
    return b"".join(item if isinstance(item, bytes) else struct.pack(">I", item) for item in items)


def hunks(sizes, *blocks):
    return read_executable(pack(HEADER, 0, len(sizes), 0, len(sizes) - 1, *sizes, *blocks)).hunks


def test_an_executable_reads_back_as_it_was_written():
    executable = Linker(MODULES).executable
    assert read_executable(write_executable(executable)) == executable
    assert not read_executable(write_executable(executable, debug=False)).hunks[0].symbols


def test_an_object_links_as_its_source_does():
    modules = read_objects(b"".join(map(write_object, MODULES)))
    assert modules[0].exports == MODULE.exports
    assert [hunk.size for hunk in Linker(modules).executable.hunks] == [20, 8, 12, 4]
    assert Linker(modules).executable.hunks[1:] == Linker(MODULES).executable.hunks[1:]


@pytest.mark.parametrize("block", [1015, 1020])
@pytest.mark.parametrize(
    ("words", "offsets"), [("0001 0000 0004 0000", [4]), ("0002 0000 0000 0004 0000 0000", [0, 4])]
)
def test_short_relocations_are_read_under_both_numbers_with_their_padding(block, words, offsets):
    first, second = hunks([2, 1], CODE, 2, 0, 0, block, bytes.fromhex(words), END, DATA, 1, b"data", END)
    assert (first.relocations, second.data) == ({0: offsets}, b"data")


def test_repeated_relocation_blocks_add_up():
    (hunk,) = hunks([3], CODE, 2, 1, 2, RELOC32, 1, 0, 0, 0, RELOC32, 1, 0, 4, 1, 0, 8, 0, END)
    assert hunk.relocated([0x100]) == pack(0x101, 0x102, 0x100)


def test_memory_flags_come_from_the_header_and_may_be_extended():
    sizes = [CHIP | 1, FAST | 1, pack(CHIP | FAST | 1, 0x10002), 1]
    memories = [hunk.memory for hunk in hunks(sizes, *[CHIP | BSS, 1, END] * 4)]
    assert memories == [MemoryType.CHIP, MemoryType.FAST, MemoryType.CHIP, MemoryType.ANY]


def test_a_hunk_may_be_larger_than_its_data_or_empty():
    loaded = hunks([9, 0, 0], CODE, 1, b"code", END, DATA, 0, END)
    assert [(hunk.size, hunk.data) for hunk in loaded] == [(36, b"code"), (0, b""), (0, b"")]


@pytest.mark.parametrize("between", [(), (END, END), (END, NAME, 1, b"name"), (END, 1 << 29 | 2000, 1, 0)])
@pytest.mark.parametrize("after", [(), (END, END), (0, 0), (END, b"a cruncher's own data")])
def test_hunk_end_may_be_doubled_or_missing(between, after):
    assert [hunk.kind for hunk in hunks([1, 1], CODE, 1, 0, *between, BSS, 1, *after)] == [
        SectionKind.CODE,
        SectionKind.BSS,
    ]


def test_symbols_and_both_kinds_of_line_numbers_are_read_and_other_debug_data_skipped():
    line = DEBUG, 6, 0, b"LINE", 1, b"a.s\0", 7, 2
    compressed = DEBUG, 7, 0, b"HCLN", 1, b"b.s\0", 2, bytes.fromhex("01 02 000100 02 0000")
    (hunk,) = hunks([2], CODE, 2, 0, 0, SYMBOL, 1, b"go\0\0", 4, 0, *line, *compressed, DEBUG, 1, 5, END)
    assert hunk.symbols == {"go": 4}
    assert hunk.lines == [SourceLine(2, "a.s", 7), SourceLine(2, "b.s", 1), SourceLine(4, "b.s", 257)]


def test_the_root_of_an_overlaid_file_is_loaded_with_its_table():
    root = pack(HEADER, 0, 3, 0, 0, 1, CODE, 1, 0, END, OVERLAY, 1, 7, 8)
    executable = read_executable(root + b"the rest")
    assert (len(executable.hunks), executable.overlay) == (1, (pack(7, 8), len(root), 3))


@pytest.mark.parametrize(
    ("sizes", "blocks", "cause"),
    [
        ([2], (CODE, 2, 0), "truncated"),
        ([1, 1], (CODE, 1, 0, END), "1 of its 2 hunks"),
        ([1], (CODE, 2, 0, 0), "a hunk of 4 bytes holds 8"),
        ([1], (CODE, 1, 0, RELOC32, 1, 0, 2, 0), "outside its hunk"),
        ([1], (CODE, 1, 0, RELOC32, 1, 1, 0, 0), "hunk 1, which does not exist"),
        ([1], (CODE, 1, 0, 77), "unexpected block"),
        ([1 << 23], (BSS, 0), "16 MB"),
    ],
)
def test_damage_is_named(sizes, blocks, cause):
    with pytest.raises(UnusableFileError, match=cause):
        hunks(sizes, *blocks)


def test_an_object_file_is_called_one():
    with pytest.raises(UnusableFileError, match="is an object file"):
        read_executable(write_object(MODULE))


def damaged(data):
    def damage(edits, length):
        copy = bytearray(data)
        for index, value in edits:
            copy[index] = value
        return bytes(copy[:length])

    edits = st.lists(st.tuples(st.integers(0, len(data) - 1), st.integers(0, 255)), max_size=4)
    return st.builds(damage, edits, st.none() | st.integers(0, len(data)))


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(damaged(write_executable(Linker(MODULES).executable)), damaged(b"".join(map(write_object, MODULES))))
def test_a_damaged_file_gives_a_usable_result_or_a_message(executable, objects):
    for read in lambda: read_executable(executable), lambda: Linker(read_objects(objects)).executable:
        try:
            loaded = read().hunks
        except UnusableFileError as error:
            assert str(error)
        else:
            assert all(len(hunk.relocated(range(len(loaded)))) == hunk.size for hunk in loaded)
