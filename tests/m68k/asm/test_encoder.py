import pytest

from m68k.asm import assemble, assemble_line
from m68k.module import Reference
from tests.m68k.asm.helpers import code, error


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("move.l #$12345678,$dff080", "23fc 1234 5678 00df f080"),
        ("move d0,d1", "3200"),
        ("MOVE.L A0,SP", "2e48"),
        ("move.l 4.w,a6", "2c78 0004"),
        ("move.l (4).w,a6", "2c78 0004"),
        ("move.l 4\\w,a6", "2c78 0004"),
        ("move.l 4,a6", "2c79 0000 0004"),
        ("move.w 0(a0),d0", "3028 0000"),
        ("move.w (2+2)*2(a0),-(a1)", "3328 0008"),
        ("move.w -(2)(a0),d0", "3028 fffe"),
        ("move.b (a0,d1),d0", "1030 1000"),
        ("move.b (-2,a0,a1.l),d0", "1030 98fe"),
        ("move.b ( 2, a0 ) , d0", "1028 0002"),
        ("jmp 2(pc,d0.w)", "4efb 0002"),
        ("add.w #1,d0", "0640 0001"),
        ("and.w #1,d0", "0240 0001"),
        ("cmp.w #1,d0", "b07c 0001"),
        ("cmp.w #1,(a0)", "0c50 0001"),
        ("cmp.b (a0)+,(a1)+", "b308"),
        ("add.l #1,a0", "d1fc 0000 0001"),
        ("cmpi.w #1,a0", "b0fc 0001"),
        ("or.w #$700,sr", "007c 0700"),
        ("and #$fe,ccr", "023c 00fe"),
        ("and.b #~$80,d0", "0200 007f"),
        ("moveq.l #-1,d0", "70ff"),
        ("moveq #$ff,d0", "70ff"),
        ("btst.w #14,2(a6)", "082e 000e 0002"),
        ("btst.b #6,d0", "0800 0006"),
        ("lsl.w d0", "e348"),
        ("asr.w #1,(a0)", "e0d0"),
        ("exg a0,d1", "c388"),
        ("movep.w (a0),d0", "0108 0000"),
        ("movem.l d0-d7/a0-a6,-(sp)", "48e7 fffe"),
        ("movem.l (sp)+,a0-6/d0-a0", "4cdf 7fff"),
        ("movem.l a2,-(sp)", "48e7 0020"),
        ("movem.w 2(a0),d1", "4ca8 0002 0002"),
        ("dbra d0,*", "51c8 fffe"),
        ("bhs.s *", "64fe"),
        ("blo.l *", "6500 fffe"),
        ("rts and that is all", "4e75"),
        ("illegal", "4afc"),
        ("movec vbr,a0", "4e7a 8801"),
        ("movec d1,cacr", "4e7b 1002"),
    ],
)
def test_instructions_are_encoded_as_devpac_encodes_them(text, words):
    assert code(f" {text}") == words.replace(" ", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move.b a0,d0", "size .b"),
        ("mulu.l d0,d1", "size .l"),
        ("lea (a0)+,a1", "addressing modes"),
        ("move.w #1 + x,d0", "a space ends the operands"),
        ("addq #9,d0", "from 1 to 8"),
        ("moveq #256,d0", "from -128 to 127"),
        ("move.b #256,d0", "does not fit in a byte"),
        ("move.w $8000(a0),d0", "signed"),
        ("move.w 128(a0,d0),d0", "signed"),
        ("move.w (a0,d0.w*4),d0", "68020"),
        ("move.w (d0),d0", "address register"),
        ("move.w #*,d0", "an address does not fit"),
        ("bra.s *+200", "too far"),
        ("bra *+3", "odd address"),
        ("bsr.s *+2", "next instruction"),
    ],
)
def test_a_wrong_instruction_names_the_cause(text, cause):
    assert cause in error(f" {text}")


def test_nothing_is_optimised_unless_asked():
    lines = "x bra x", " move.l #1,d0", " add.w #1,0(a0)", " tst.w 4", " bra y", "y"
    assert code(*lines) == "6000fffe203c000000010668000100004a790000000460000002"
    assert code(" opt o+", *lines) == "60fe700152504a78000460000002"
    assert code(" opt o+,o1-", "x bra x") == "6000fffe"


def test_a_short_branch_to_the_next_instruction_becomes_nop():
    module = assemble(" beq.s x\nx rts")
    assert module.sections[0].data.hex() == "4e714e75"
    assert "becomes nop" in module.warnings[0]


def test_a_label_may_look_like_a_sized_address():
    assert code(" tst.w size.w", "size.w dc.w 0") == "4a79000000060000"


def test_the_pc_cannot_reach_another_section():
    assert "not in this section" in error(" lea x(pc),a0", " section d,data", "x dc.w 0")


def test_imports_leave_references_for_the_linker():
    section = assemble(" xref a\n bsr a\n move.l a+4,a(a6)").sections[0]
    assert section.data.hex() == "610000002d79000000040000"
    assert section.references == [Reference(2, 2, "a", True), Reference(6, 4, "a"), Reference(10, 2, "a")]


def test_one_line_assembles_at_an_address_with_the_callers_symbols():
    assert assemble_line("bne.s loop", 0x1010, {"loop": 0x1000}).hex() == "66ee"
