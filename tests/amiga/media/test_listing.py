import pytest

from amiga.media.listing import listing, make_rule
from amiga.media.source import Builder
from amiga.runtime.timing import Stopwatch
from m68k.asm import assemble_line


@pytest.fixture(scope="module")
def stopwatch():
    return Stopwatch()


@pytest.mark.parametrize(
    ("instruction", "clocks"),
    [
        ("nop", "4"),
        ("move.l #1,$1235", "28"),
        ("move.w 3(a0,d1.l),-(a1)", "18"),
        ("movem.l d0-d7,-(sp)", "72"),
        ("jsr -30(a6)", "18"),
        ("rts", "16"),
        ("lsl.w #3,d0", "12"),
        ("lsl.w d1,d0", "6-132"),
        ("mulu (a0),d0", "42-74"),
        ("mulu #10,d0", "46"),
        ("divu d1,d0", "76-136"),
        ("bne.s *+8", "8/10"),
        ("dbeq d0,*", "10/12/14"),
        ("bset d0,d1", "6/8"),
    ],
)
def test_an_instruction_takes_the_68000s_clocks(stopwatch, instruction, clocks):
    assert stopwatch.clocks(assemble_line(instruction)) == clocks


def test_a_listing_has_each_lines_place_bytes_and_clocks(tmp_path):
    (source := tmp_path / "a.s").write_text("n equ 3\nm macro\n moveq #\\1,d0\n endm\n dc.b 1\n m n\n ds.b 999\n")
    builder = Builder(listed=True)
    builder.link([source])
    assert [row.split() for row in listing(builder.modules).splitlines()[3:]] == [
        ["1", "=", "$3", "n", "equ", "3"],
        ["2", "m", "macro"],
        ["5", "00:000000", "01", "dc.b", "1"],
        ["6", "m", "n"],
        ["3+", "00:000002", "7003", "4", "moveq", "#n,d0"],
        ["7", "00:000004", "(999", "bytes)", "ds.b", "999"],
    ]


def test_a_rule_for_make_escapes_its_names():
    assert make_rule("a b", ["a.s", "gfx/$1#"]) == "a\\ b: \\\n  a.s \\\n  gfx/$$1\\#\n\ngfx/$$1\\#:\n"
