import pytest

from tests.m68k.asm.helpers import code, error


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+2*3", 7),
        ("1+1<<4", 17),
        ("2*3&2", 4),
        ("1!2^7", 4),
        ("6&1<<1", 2),
        ("-7/2", -3),
        ("7//4", 3),
        ("-1>>28", 15),
        ("1<<99", 0),
        ("~1&7", 6),
        ("2--1", 3),
        ("1+1=2", 1),
        ("1<>1", 0),
        ("$ffffffff<0", -1),
        ("1&&2||0", -1),
        ("%101+@17+$1F+0x10", 67),
        ("'DOS'<<8", 0x444F5300),
        ("'it''s'", 0x69742773),
        ("[1+2]*( 3 + 4 )", 21),
        ("$7fffffff*2", -2),
    ],
)
def test_expressions_follow_devpacs_precedence_in_32_bits(text, value):
    assert code(f" dc.l {text}") == value.to_bytes(4, signed=True).hex()


def test_differences_of_labels_are_constants():
    assert code("a dc.w (c-a)/2,-a+b,a+c-b-a,b>a", "b dc.w *-a", "c") == "000500080002ffff0008"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/0", "division by zero"),
        ("1+", "incomplete"),
        ("(1", "not closed"),
        ("1)", "unexpected ')'"),
        ("'a", "no closing quote"),
        ("'hello'+1", "too long"),
        ("12ab", "not a number"),
        ("*+*", "cannot be relocated"),
        ("*>>16", "known only after loading"),
        ("nothing", "nothing is not defined"),
    ],
)
def test_a_wrong_expression_names_the_cause(text, cause):
    assert cause in error(f" dc.l {text}")


def test_depth_is_no_obstacle():
    assert code(" dc.b " + "(" * 5000 + "1" + ")" * 5000) == "01"


@pytest.mark.parametrize("line", ["x equ 320 / 8", " dc.l 1,end - * ; length", " tst.w end + 2", " rept 2 * 2\n endr"])
def test_spaced_arithmetic_is_refused_because_devpac_reads_it_as_a_comment(line):
    assert "a space ends the operands: write" in error(line, "end")


@pytest.mark.parametrize("comment", [" * bytes", " - 2 lines", "\t+2", " *2", " = 40 in all"])
def test_a_comment_may_start_like_arithmetic(comment):
    assert code(f" dc.b 40{comment}") == "28"
