import pytest

from amiga.system.arguments import parse_arguments
from amiga.system.codes import DosError, Error
from amiga.system.patterns import matches


@pytest.mark.parametrize(
    ("template", "line", "values"),
    [
        ("NAME,NUM/K/N,SWITCH/S", "num=-5 switch bob\n", ["bob", -5, -1]),
        ("NAME,NUM/K/N,SWITCH/S", "\n", [None, None, None]),
        ("NAME,SWITCH/S", '"switch"', ["switch", None]),
        ("FROM/A/M,TO/A", "a b c", [["a", "b"], "c"]),
        ("FROM/M,AS=TO/A", "as c a b ; comment", [["a", "b"], "c"]),
        ("A,B", 'b 1 "x*"y*n**"', ['x"y\n*', "1"]),
        ("A,REST/F", "one two  three \n", ["one", "two  three"]),
        ("A/T", "a off", [0]),
        ("A", '""', [""]),
    ],
)
def test_a_line_is_matched_to_its_template(template, line, values):
    assert parse_arguments(template, line) == values


@pytest.mark.parametrize(
    ("template", "line", "error"),
    [
        ("A/A", "", Error.REQUIRED_ARG_MISSING),
        ("A", "x y", Error.TOO_MANY_ARGS),
        ("A/K", "a", Error.KEY_NEEDS_ARG),
        ("A/N", "1x", Error.BAD_NUMBER),
        ("A", '"open', Error.UNMATCHED_QUOTES),
        ("A/M,B/M", "", Error.BAD_TEMPLATE),
    ],
)
def test_a_line_that_does_not_fit_gives_its_error(template, line, error):
    with pytest.raises(DosError) as raised:
        parse_arguments(template, line)
    assert raised.value.code == error


@pytest.mark.parametrize(
    ("pattern", "fits", "does_not"),
    [
        ("#?.info", "disk.info", "disk.inf"),
        ("a?c", "abc", "ac"),
        ("(ab|c%)#d", "cdd", "abcd"),
        ("~(#?.o)", "main.c", "main.o"),
        ("[a-c][~x]", "by", "bx"),
        ("what'?", "what?", "whats"),
        ("it's", "it's", "its"),
    ],
)
def test_wildcards(pattern, fits, does_not):
    assert matches(pattern, fits)
    assert not matches(pattern, does_not)


def test_a_pattern_that_would_make_backtracking_explode_is_answered():
    assert not matches("#(#(#a#a)#a)" * 5 + "b", "a" * 40)


@pytest.mark.parametrize("pattern", ["(a", "a)", "#", "[a", "(" * 100])
def test_a_broken_pattern_is_an_error(pattern):
    with pytest.raises(DosError):
        matches(pattern, "a")
