import pytest

from m68k.asm import assemble, reader
from tests.m68k.asm.helpers import code, error, errors, source


def test_labels_start_a_line_or_end_in_a_colon():
    lines = "* stars", "  * and more", "a", "b:nop", "  c: nop", "d * comment", "e;comment", "größe nop"
    assert assemble(source(*lines)).sections[0].labels == {"a": 0, "b": 0, "c": 2, "d": 4, "e": 4, "größe": 4}


def test_local_labels_belong_to_the_label_above():
    lines = "a", ".1 dc.b 1$-a", "1$ dc.b .1-a", "b", ".1 dc.b .1-a,a\\.1-a"
    assert code(*lines) == "01000200"


def test_case_matters_unless_the_source_only_works_without():
    assert code("a equ 1", "A equ 2", " dc.b a,A") == "0102"
    assert code("Emit macro", " dc.b \\1", " endm", " EMIT Size", "SIZE equ 7") == "07"
    assert "already defined" in error("a equ 1", " opt c-", "A equ 2")


def test_macros_take_arguments_a_size_and_a_count():
    lines = "put macro value,other", " dc.\\0 \\1,NARG,\\#,\\?1", " endm", " put.b 10,2 comment", " put 3"
    assert code(*lines) == "0a0202020003000100010001"


def test_angle_brackets_quote_an_argument():
    assert code(" macro words", ' dc.b "\\1",\\2', "endm", " words <a, b>,<1<<1,3>") == "612c20620203"


def test_the_tenth_argument_is_a_letter_and_may_be_on_the_next_line():
    assert code("m macro", " dc.b \\a", " endm", " m 1,2,3,4,5,", "&6,7,8,9,10") == "0a"


def test_each_call_has_its_own_labels():
    assert code("w macro", ".\\@ bne.s .\\@", "x\\@", " endm", " w", " w") == "66fe66fe"


def test_a_symbols_value_can_be_pasted_into_a_name():
    lines = "m macro", "n set 9", " rept 2", "n set n+1", "k\\<n>_\\<$n> equ REPTN", " endr", " endm", " m"
    assert assemble(source(*lines)).constants == {"n": 11, "k10_A": 0, "k11_B": 1}


def test_rept_leaves_backslashes_in_strings_alone():
    assert bytes.fromhex(code(" rept 2", r' dc.b "\n\1"', " endr")) == rb"\n\1\n\1"


def test_a_macro_may_recurse_and_leave_early():
    assert (
        code("down macro", " ifeq \\1", " mexit", " endc", " dc.b \\1", " down \\1-1", " endm", " down 3") == "030201"
    )


def test_macros_can_define_symbols_through_other_macros():
    lines = (
        "FLAG MACRO",
        " FLAG0 \\1,\\2,B_,\\3",
        "\\@BIT SET 1<<\\3",
        " FLAG0 \\1,\\2,F_,\\@BIT",
        " ENDM",
        "FLAG0 MACRO",
        "\\1\\3\\2 EQU \\4",
        " ENDM",
        " FLAG MEM,CHIP,1",
        " dc.b MEMB_CHIP,MEMF_CHIP",
    )
    assert code(*lines) == "0102"


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("ifeq 0", True),
        ("IFNE 0", False),
        ("if 1=1", True),
        ("ifgt 0", False),
        ("ifge 0", True),
        ("iflt -1", True),
        ("ifle 1", False),
        ("ifd above", True),
        ("ifd below", False),
        ("ifnd below", True),
        ("ifc 'a',\"a\"", False),
        ("ifc '',''", True),
        ("ifnc 'a','A'", True),
        ("ifb", True),
        ("ifnb x", True),
        ("ifmacrod m", False),
    ],
)
def test_conditionals(test, holds):
    assert code("above", f" {test}", " dc.b 1", " elseif", " dc.b 0", " endc", "below") == f"0{holds:d}"


def test_skipped_lines_are_not_looked_into():
    assert code(" if 0", " if what", " ?", " else", " ?", " endc", " elif 1", " iif 1 dc.b 1", " endif") == "01"
    assert code(" rem", "any text", " erem", " dc.b 1", " end", "more text") == "01"


def test_all_errors_are_reported_with_their_macro_chain():
    lines = "a macro", " b", " endm", "b macro", " moveq #999,d0", " endm", " jump", " a", " bra nowhere"
    assert errors(*lines) == [
        "<source>:7: jump is not a 68000 instruction, a directive or a macro",
        "<source>:5: moveq takes a number from -128 to 127, not 999"
        " (in macro b, used at <source>:2; in macro a, used at <source>:8)",
        "<source>:9: nowhere is not defined",
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["m macro"], "has no endm"),
        ([" if 1"], "has no endc"),
        ([" endc"], "no conditional"),
        ([" if 0", " elseif 0", " elseif 1", " endc"], "has had its else"),
        ([" endr"], "nothing to end"),
        ([" else"], "this else has no conditional"),
        (["a equ a"], "no value that can be worked out"),
        (["a ds.b b-a+1", "b"], "has not settled"),
        (["m macro", " m", " endm", " m"], "nested more than 100 deep"),
        (["m macro", " m \\1\\1", " endm", " m x"], "longer than 65,536 characters"),
        ([" rept $7fffffff", " endr"], "more than 500,000 lines"),
        ([" ds.l $1000000"], "16 MB"),
    ],
)
def test_broken_structure_and_runaway_sources_get_one_message(lines, cause):
    assert cause in error(*lines)


def test_macros_that_multiply_run_into_the_line_limit(monkeypatch):
    monkeypatch.setattr(reader, "MAX_LINES", 1000)
    assert "expands to more than" in error("m macro", " ifne \\1", " m \\1-1", " m \\1-1", " endc", " endm", " m 40")


def test_code_is_attributed_to_the_line_that_used_the_macro():
    lines = assemble(source("m macro", " nop", " nop", " endm", " m", " rts")).sections[0].lines
    assert [(line.offset, line.line) for line in lines] == [(0, 5), (4, 6)]
