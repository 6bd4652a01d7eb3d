import pytest

from amiga.debugger.wait_loops import only_waits
from m68k.asm import assemble_line


def waits(text):
    code = b""
    for line in filter(None, f"{text};bne $1000".split(";")):
        code += assemble_line(f" {line}", 0x1000 + len(code))
    return only_waits(code, 0x1000)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "tst.w $2000",
        "cmp.w 8(a6),d7",
        "btst #6,$bfe001;beq.s $1010;tst.b (a0)",
        "move.l $d0(a5),d0;lsr.l #8,d0;and.w #$1ff,d0;cmp.w d1,d0",
        "lea $2000,a0;move.w (a0),d0;sub.w d1,d0",
        "move.w #$f00,$dff180;tst.w (a0)",
        "addq.l #1,$3000;tst.b $2000",
        "addq.w #1,d0;move.w d0,$dff180;btst #6,$bfe001",
    ],
)
def test_a_loop_that_cannot_end_itself_waits(text):
    assert waits(text)


@pytest.mark.parametrize(
    "text",
    [
        "subq.w #1,d0",
        "tst.b (a0)+",
        "cmp.b -(a0),d0",
        "move.l (a0),a0;tst.l (a0)",
        "move.w 0(a0,d0.w),d0",
        "move.l (a0),d0;move.l d0,a0",
        "addq.w #1,$2000;cmp.w #9,$2000",
        "move.w (a0),d0;addq.w #1,d0;move.w d0,(a0)",
        "addq.w #1,$2000;move.w $2000(pc),d0",
        "subq.w #1,d0;addq.l #2,a0",
        "move.b (a0)+,(a1)+",
        "subq.w #1,d0;beq $1100;tst.w $2000",
        "exg d0,d1",
        "bsr $2000",
        "dbf d0,$1000",
    ],
)
def test_a_loop_that_gets_somewhere_works(text):
    assert not waits(text)
