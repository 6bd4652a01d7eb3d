from dataclasses import replace

import pytest

from amiga.media.hunks import MemoryType, SectionKind, read_objects, write_object
from amiga.media.linker import BuildError, Linker
from m68k.asm import assemble


def modules(*sources):
    return [replace(assemble(text.replace(" | ", "\n")), name=f"m{number}") for number, text in enumerate(sources)]


@pytest.fixture(params=["sources", "objects"])
def link(request):
    def link(*sources):
        inputs = modules(*sources)
        if request.param == "objects":
            inputs = read_objects(b"".join(map(write_object, inputs)))
        return Linker(inputs).executable.hunks

    return link


def test_sections_merge_by_name_and_type_on_long_word_boundaries(link):
    code, chip = link(
        " xref b,y |  section c,code |  bsr b |  bsr.s b |  lea y+2,a0 |  section d,data_c |  dc.w 1",
        " section d,data_c | y:: dc.l b |  section c,code | b:: rts",
    )
    assert (code.data.hex(), code.relocations) == ("6100000a610641f9000000064e750000", {1: [8]})
    assert (chip.data.hex(), chip.relocations, chip.memory) == ("000100000000000c", {0: [4]}, MemoryType.CHIP)
    assert (code.symbols, chip.symbols) == ({"b": 12}, {"y": 4})


def test_exported_constants_fill_fields_of_any_width(link):
    (hunk,) = link(" xref k |  jsr k(a6) |  move.b #k,d0 |  dc.l k+1", " xdef k | k equ -30")
    assert (hunk.data.hex(), hunk.relocations) == ("4eaeffe2103c00e2ffffffe3", {})


def test_branches_to_another_hunk_share_one_added_jump(link):
    first, _ = link(" xref far |  bsr far |  beq far", " nop | far:: rts")
    assert (first.data.hex(), first.relocations) == ("61000006670000024ef9000000020000", {1: [10]})


def test_a_branch_too_far_within_a_hunk_goes_through_a_jump(link):
    (hunk,) = link(" xref far |  code |  bsr far", " code |  ds.b $9000 | far:: rts")
    assert hunk.data[:10].hex() == "610000024ef90000900c"


def test_the_program_starts_in_its_first_code():
    def kinds(text):
        return [hunk.kind for hunk in Linker(modules(text)).executable.hunks]

    assert kinds(" data |  dc.w 1 |  code |  rts") == [SectionKind.CODE, SectionKind.DATA]
    assert kinds(" data_c |  rts |  code |  rts") == [SectionKind.DATA, SectionKind.CODE]


def test_an_empty_section_is_kept_only_if_something_points_to_it(link):
    assert [hunk.size for hunk in link(" section a |  section b |  dc.l x |  section c | x")] == [4, 0]


def test_every_error_is_reported_with_its_line(link):
    with pytest.raises(BuildError) as caught:
        link(" xref a,b |  jmp a |  lea b(pc),a0 | c::", " data | b:: dc.w 0 | c::")
    assert caught.value.messages == [
        "m1: c is also exported by m0",
        "<source>:2: a is not exported by any module",
        "<source>:3: b is too far away, or in another section, to be reached from the PC",
    ]


def test_library_modules_are_taken_only_as_needed():
    main, *library = modules(" xref a |  jmp a", "b:: rts", "unused:: rts", " xref b | a:: jmp b")
    assert [hunk.symbols for hunk in Linker([main], library).executable.hunks] == [{}, {"a": 0}, {"b": 0}]


def test_the_map_lists_modules_and_tells_namesakes_apart():
    assert Linker(modules(" code | loop nop", " code | loop rts")).map_text().splitlines() == [
        "hunk 0  CODE  CODE  any memory  8 bytes",
        "  000000  module m0, 2 bytes",
        "    000000  loop",
        "  000004  module m1, 2 bytes",
        "    000004  m1.loop",
    ]
