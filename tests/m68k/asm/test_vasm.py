"""Where vasm differs from Devpac, and the forms that only it has. The bytes are vasm's; `|` ends a line."""

import pytest

from m68k.asm import AssemblyError, SourceFiles, SourceSettings, assemble, assemble_binary


def build(source, dialect=None, files=None):
    return assemble(source.replace("|", "\n"), files, settings=SourceSettings(dialect=dialect))


def data(*arguments):
    return build(*arguments).sections[0].data.hex()


@pytest.mark.parametrize(
    ("source", "line", "in_devpac", "in_vasm"),
    [
        (" dc.b 1+1=2", 1, "01", "ff"),
        (" dc.b 1!2&4", 1, "00", "01"),
        (" dc.l x>>4|x equ -256", 1, "0ffffff0", "fffffff0"),
        (" rts| cnop 0,4", 2, "4e750000", "4e754e71"),
        ("m macro| dc.b NARG| endm| m 0(a0,d0)", 4, "02", "01"),
        ("m macro| dc.b '\\2'| endm| m a, b", 2, "2062", "62"),
        ("a rs.b 1|b rs.w 1| dc.b b", 2, "02", "01"),
        (" dc.b 1| incbin x", 2, "010078", "0178"),
        (" dc.w a-*,a-*|a", 1, "00040004", "00040002"),
        ("r1 equ 2| move.w r1,d0", 2, "3001", "303900000002"),
        (" ifc 'a',\"a\"| nop| endc", 1, "", "4e71"),
    ],
)
def test_a_line_that_vasm_reads_otherwise_gets_a_warning_unless_the_dialect_is_named(
    source, line, in_devpac, in_vasm, tmp_path
):
    (tmp_path / "x").write_bytes(b"x")
    files = SourceFiles([tmp_path])
    assert [data(source, dialect, files) for dialect in (None, "devpac", "vasm")] == [in_devpac, in_devpac, in_vasm]
    (warning,) = build(source, None, files).warnings
    assert warning.startswith(f"<source>:{line}: warning:") and "vasm" in warning
    assert build(source, "devpac", files).warnings == build(source, "vasm", files).warnings == []


@pytest.mark.parametrize(
    "source",
    [
        " dc.b 256>>4,(1+1)=2,1!2&3,1+1==2,1+1>1&&1",
        " nop| nop| cnop 0,4| data| dc.w 1| cnop 0,4",
        "m macro| dc.b \\1,\\2| endm| m 1, 2| m <1,2>,< 3>",
        "a rs.w 1|b rs.l 1",
    ],
)
def test_lines_that_both_read_alike_get_no_warning(source):
    assert build(source).warnings == [] and data(source) == data(source, "vasm")


def test_an_error_comes_with_the_warning_that_explains_it():
    with pytest.raises(AssemblyError, match=r"(?s)does not fit.*-16 to vasm"):
        build(" move.w #-256>>4,d0")


def test_arguments_are_split_as_in_vasm_if_the_source_has_errors_otherwise():
    source = "m macro| move.w \\1,\\2| endm| m 0(a0,d0),d1"
    assert data(source) == "32300000" and "as is done here" in build(source).warnings[0]
    with pytest.raises(AssemblyError):
        build(source, "devpac")


def test_an_expression_that_only_vasms_precedence_makes_sense_of_is_read_so():
    assert data("a nop| ifne *-a>1| rts| endc") == "4e714e75"


def test_a_sections_name_with_another_type_keeps_that_type_unless_the_source_is_said_to_be_devpacs():
    source = " section a,code| rts| section a,data_c| dc.w 1"
    assert [len(build(source, dialect).sections) for dialect in (None, "vasm", "devpac")] == [2, 2, 1]
    assert "second section a" in build(source).warnings[0]


def test_vasm_leaves_data_unaligned_and_has_its_own_symbol():
    assert data(" dc.b 1| dc.w 2| ifd __VASM| nop| endc| ifd __G2| rts| endc", "vasm") == "010002004e71"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a nop|.l nop| inline|b nop|.l bra.s .l| einline| bra.s .l", "4e714e714e7160fe60f8"),
        ("a nop|.l nop| local|.l bra.s .l", "4e714e7160fe"),
        (" assert b-a==2|a nop|b", "4e71"),
        ("a nop| basereg a,a4| move.w b(a4),2(a4)| endb a4|b move.w 2(a4),d0", "4e71396c00080002302c0002"),
        (" dr.w a,b|a dr.b b,a|b dr.l a", "0004000402fffffffffe"),
        (" clrfo|a fo.w 1|b fo.l 2| dc.b a,b,__FO| setfo 8|c fo 1| dc.b c", "fef6f606"),
        (" setso 2|a so.l 1| dc.b a,__SO", "0206"),
        (" nop| pushsection| data| dc.l 1| popsection| rts", "4e714e75"),
        (" rept 2,i| dc.b i| endr", "0001"),
        ("m macro| rept NARG| dc.b \\+| endr|CARG set 2| dc.b \\-,\\.| endm| m 5,6,7| m 8,9", "050607060508090908"),
        ("do macro|l\\@! nop| endm|od macro| bra.s l\\@@| endm| do| do| od| od", "4e714e7160fc60f8"),
    ],
)
@pytest.mark.parametrize("dialect", [None, "vasm"])
def test_vasms_forms_are_read_in_either_dialect(source, expected, dialect):
    assert data(source, dialect) == expected


def test_a_base_register_works_at_fixed_addresses_too():
    assert assemble_binary("a basereg a,a4\n lea b(a4),a0\nb lea 2(a4),a0", 0x70000).data.hex() == "41ec000441ec0002"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (' assert e-*<2,"too long"| nop|e', "too long"),
        (" einline", "no inline"),
        (" popsection", "no pushsection"),
        (" endb a4", "no basereg"),
        (" basereg 0,d0", "not an address register"),
    ],
)
def test_a_misused_form_is_named(source, cause):
    with pytest.raises(AssemblyError, match=cause):
        build(source)


def test_a_source_prints_once_however_many_passes_it_takes():
    module = build(' printt "a","b"| printv n| echo "n=",n| ds.b n|n equ 65')
    assert module.printed == ["a", "b", f'$41 65 "...A" %{65:032b}', "n=65"]


@pytest.mark.parametrize("wrong", [{"dialect": "seka"}, {"dialect": "vasm", "strict": True}, {"defines": {"a": "1"}}])
def test_settings_are_checked(wrong):
    with pytest.raises(ValueError):
        SourceSettings(**wrong)
