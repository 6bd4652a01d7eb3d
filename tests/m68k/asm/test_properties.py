from hypothesis import given, settings
from hypothesis import strategies as st

from m68k.asm import AssemblyError, assemble, assemble_binary
from m68k.asm.directives import DIRECTIVES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

OPERATIONS = [
    *DIRECTIVES,
    "move.l",
    "movem",
    "bra.s",
    "bsr",
    "lea",
    "addq",
    "dc.b",
    "dc.l",
    "m",
    "m.l",
    "macro",
    "endm",
]
OPERATIONS += [
    "rept",
    "endr",
    "if",
    "ifc",
    "ifd",
    "iif",
    "elif",
    "else",
    "endc",
    "mexit",
    "include",
    "incbin",
    "incdir",
]
FRAGMENTS = [
    "a",
    "b",
    ".c",
    "1$",
    "d0",
    "a7",
    "pc",
    "sr",
    "0",
    "3",
    "$ffffffff",
    "\\1",
    "\\@",
    "\\<a>",
    ".w",
    "o+",
    "c-",
]
FRAGMENTS += [*"#(),,,+-*/<>!~'\" ;:\\é\0"]

lines = st.tuples(
    st.sampled_from(["", "", "a", "b:", ".c", "m", "\\1"]),
    st.sampled_from(OPERATIONS),
    st.lists(st.sampled_from(FRAGMENTS), max_size=7).map("".join),
).map(" ".join)


@seeded
@given(st.lists(lines, max_size=8).map("\n".join) | st.text())
def test_any_source_gives_a_result_or_messages(text):
    for build in assemble, assemble_binary:
        try:
            build(text)
        except AssemblyError as error:
            assert error.messages and all(message.place.line >= 1 for message in error.messages)


PROGRAM = [
    ("size", "equ", ["4*(2+1)"]),
    ("wait", "macro", []),
    (".\\@", "btst", ["#6", "\\1(a6)"]),
    ("", "bne.s", [".\\@"]),
    ("", "endm", []),
    ("start", "lea", ["table(pc)", "a0"]),
    ("", "wait", ["2"]),
    ("", "move.w", ["size(a0,d0.w)", "-(sp)"]),
    ("", "rts", []),
    ("table", "dc.l", ["start", "$c0ffee", "size"]),
]
blanks = st.text(" \t", min_size=1, max_size=3)


@seeded
@given(st.data())
def test_case_spacing_comments_and_line_ends_make_no_difference(data):
    draw, text = data.draw, ""
    for label, operation, operands in PROGRAM:
        line = label + draw(st.sampled_from(["", ":"] if label else [""])) + draw(blanks) + operation + draw(blanks)
        line += draw(st.sampled_from([",", ", "] if operation == "dc.l" else [",", ", ", " , "])).join(operands)
        line += draw(
            st.sampled_from(["", " ;é" if operation == "wait" else ";é", " ; it's", "\tnaïve isn't it", " * « »"])
        )
        text += draw(st.sampled_from([str.lower, str.upper]))(line) + draw(
            st.sampled_from(["\n", "\r\n", "\r", "\n \n"])
        )
    clean = "\n".join(f"{label} {operation} {','.join(operands)}" for label, operation, operands in PROGRAM)
    assert assemble_binary(text).data == assemble_binary(clean).data
