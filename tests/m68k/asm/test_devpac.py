"""The rules of Devpac 3.18. The bytes are those that it gave for each source; `|` ends a line."""

import pytest

from m68k.asm import AssemblyError, SourceSettings, assemble, assemble_binary

DEVPAC, STRICT = SourceSettings(dialect="devpac"), SourceSettings(strict=True)
SHOW = 'm macro| dc.b "\\1/\\2",NARG| endm| m '


def build(source, settings=DEVPAC):
    return assemble(source.replace("|", "\n"), settings=settings)


@pytest.mark.parametrize(
    ("source", "data"),
    [
        ("n equ 10| ifne n=9!n=10| nop| endc", "4e71"),
        (" dc.b 1+1=2,2*3=3,3=3&2,1<<2=4,4=1<<2,1!2&0,2*1!4", "01fe02ffff000a"),
        (" dc.l -16>>2,1<<65,$123456789", "3ffffffc0000000223456789"),
        (" rts| dc.b 1| cnop 2,4| dc.b 2", "4e750100000002"),
        (" dc.w 1 ,2", "0001"),
        (" radix 16| dc.w 10,0a,%10| radix 10| dc.w 10", "0010000a0002000a"),
        (" move.l r0,r8| move.w (r9)+,r10", "20403459"),
        ("l reg d0-d2/a0| dc.w l| movem.l l,-(sp)", "010748e7e080"),
        (" exg a0,a1| andi #-2,ccr| move ccr,d0| move.w d0,d1*copy", "c348023cfffe40c03200"),
        ("x iif 1 equ 3| dc.w x", "0003"),
        ("a nop|.x equ 1|b dc.w .x", "4e710001"),
        (" nop| text| rts", "4e714e75"),
        (" section a,code| nop| section a,data| rts", "4e714e75"),
        (" dc.l __G2| opt p=68010| dc.l __G2", "0001002b00010a2b"),
        # Options
        (" opt a+|v move.w v,d0| move.w d0,(v).l| jmp f|f tst.w (4).w", "303afffe33c0000000004efa00024a780004"),
        (" opt o1+|b nop| bra b| bra f|f bra *+8", "4e7160fc600000026004"),
        (" opt o2+,o3+| move.w 0(a0),4| move.w z(a0),d0|z equ 0", "31d0000430280000"),
        (" opt o4+| move.l #-1,d0| move.l #128,d0", "70ff203c00000080"),
        (" opt o5+| add.w #1,d0| addi.w #1,d0| adda.w #1,a0", "524006400001d0fc0001"),
        (" opt o10+| add.l #100,a0| sub.w #100,a1| add.w #1,d0", "41e8006443e9ff9c5240"),
        (" opt o11+| lea 8(a0),a0| lea -8(a0),a0| lea 9(a0),a0", "5048514841e80009"),
        (" opt o12+| move.l #1,a0| cmpa.l #1,a0| cmp.l #1,a0", "307c0001b0fc0001b1fc00000001"),
        (" opt brs| bra f| nop|f bra.w f", "60024e716000fffe"),
        (" opt p=68020| bra.l f|f nop", "60ff000000044e71"),
        (" opt c8+|longlabel1 equ 1| dc.b longlabel2", "01"),
        (" opt c-|a equ 1| opt c+|a equ 2| dc.b A,a", "0102"),
        (" opt t-| nop|x move.w x(a0),d0| dc.w x&3", "4e71302800020002"),
        (" opt allowzero| addq #0,d0", "5040"),
        # Macros
        (SHOW + "0(a0,d0)", b"0(a0/d0)\2".hex()),
        (SHOW + "'a b',c", b"'a/\1".hex()),
        (SHOW + "<a, b>,<c>>>", b"a, b/c>\2".hex()),
        (SHOW + "a;b, c", b"a;b/ c\2".hex()),
        (SHOW + "a,<>", b"a/\2".hex()),
        (SHOW + "<a>,", b"a/\1".hex()),
        (SHOW + "* comment", b"/\0".hex()),
        ("m macro| dc.b '\\0\\-'| endm| m| m.l", b"W-l-".hex()),
        ("n macro| endm|m macro| dc.b '\\@'| endm| n| m", b"_001".hex()),
        ("m macro| ifne 0| if\\1 1| endc| nop| endc| endm| m eq| rts", "4e75"),
        ("m macro.w| dc.b 2| endm| dc.b 1| m", "010002"),
        ("nop macro| rts| endm| nop", "4e71"),
        (" opt c-| ifc 'a','A'| nop| endc| ifc 'a',\"a\"| nop| endc| rts", "4e75"),
    ],
)
def test_a_source_gives_devpacs_bytes(source, data):
    assert build(source).sections[0].data.hex() == data


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" opt p+|v move.w v,d0", "opt p\\+"),
        (" opt chkpc| dc.l w|v nop|w equ v+2", "opt p\\+"),
        (" opt p+|v dcb.l 2,v", "opt p\\+"),
        (" opt user| move d0,sr", "privileged"),
        (" opt chkimm| and.w 2,d0", "# is probably missing"),
        (" opt even| move.w 1,d0", "odd"),
        (" opt chkbit| btst #9,(a0)", "no bit 9"),
        (" opt brs| bra f| ds.b 200|f nop", "too far"),
        *((f" opt {option}", "not an option") for option in ("autopx", "o13+", "o", "c4+", "q+", "o+a+")),
        (" opt srec", "does not write"),
        (" opt p=68001", "not a processor"),
        (" radix 8| dc.w 9", "base 8"),
    ],
)
@pytest.mark.parametrize("tool", [assemble, assemble_binary])
def test_options_have_their_checks_made(source, cause, tool):
    with pytest.raises(AssemblyError, match=cause):
        tool(source.replace("|", "\n"))


def test_in_a_raw_binary_labels_but_not_numbers_are_reached_from_the_pc():
    source = " opt a+,p+\nbase equ 4\n move.l base,a6\n move.w v,d0\nv dc.w v-*"
    assert assemble_binary(source).data.hex() == "2c7900000004303a00020000"


EXTENSIONS = [
    *(f" dc.l {text}" for text in ("1==1", "7%2", "!1", "--1", "[1]", "0x10", "`a`", "'abcde'", "1,", "(1 + 2)")),
    *(f" {line}" for line in ("move.w d0, d1", "move.w (2,a0),d0", "move.w 2(pc),d0", "addi #1,a0", "swap.l d0")),
    *(f" {line}" for line in ("movem.l #3,-(sp)", "btst #9,(a0)", "move.w 1,d0", "movec vbr,d0", "dc.w$180", "x = 1")),
    *(f" {line}" for line in ("blk.w 1", "ds.w 2,5", "data_c", "section a,code,chip", "opt link", "assert 1")),
    "x equ y|y equ 1",
    "x equ 1|x equ 1",
    "a equ 1| dc.w A",
    ".x nop",
    "a nop|.x set 1|b nop|.x nop",
    "x dcb.l 2,x",
    " bra.s x|x nop",
    "move.l d0,d1",
    " ifc a,a| endc",
    " ifnd x|x equ 1| nop| endc",
    " rept 2|x\\@ nop| endr",
    " rept 2| rept 2| nop| endr| endr",
    " rept 2| dc.w REPTN| endr",
    "TEXT macro| dc.b \\1| endm| TEXT 1",
    'm macro| dc.b \\1| endm| m "a b"',
    "m macro| endm|m macro| endm",
]


@pytest.mark.parametrize("source", EXTENSIONS)
def test_what_devpac_refuses_is_refused_only_of_a_strict_source(source):
    assert build(source, SourceSettings()).sections
    with pytest.raises(AssemblyError):
        build(source, STRICT)


def test_a_macro_with_a_directives_name_is_used_when_it_is_given_arguments():
    module = build("TEXT macro| dc.b \\1| endm| TEXT 1")
    assert module.sections[0].data == b"\1" and "the macro TEXT is used" in module.warnings[0]
