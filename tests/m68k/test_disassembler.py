import pytest

from m68k.asm import assemble_binary
from m68k.disassembler import disassemble, disassemble_all
from m68k.instructions import Mode, decode


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("48e7 fffe", "movem.l d0-d7/a0-a6,-(a7)"),
        ("4cfa 0105 0010", "movem.l $1014(pc),d0/d2/a0"),
        ("2c78 0004", "movea.l $4.w,a6"),
        ("4eae fdd8", "jsr     -$228(a6)"),
        ("1030 98fe", "move.b  -2(a0,a1.l),d0"),
        ("0839 0006 00bf e001", "btst    #6,$bfe001"),
        ("66fe", "bne.s   $1000"),
        ("51c8 fffc", "dbf     d0,$ffe"),
        ("4e55 fff0", "link    a5,#-$10"),
        ("70ff", "moveq   #-1,d0"),
        ("4e75", "rts"),
        ("4afc", "illegal"),
        ("a000", "dc.w    $a000"),
    ],
)
def test_instructions_read_in_motorola_syntax(words, text):
    instruction = disassemble(bytes.fromhex(words) + bytes(4), 0x1000)
    assert (str(instruction), instruction.data) == (text, bytes.fromhex(words))


def test_addresses_are_given_their_names():
    instruction = disassemble(bytes.fromhex("23fc 00002000 00003000"), 0, {0x2000: "list", 0x3000: "head"}.get)
    assert (str(instruction), instruction.target) == ("move.l  #list,head", 0x3000)


def test_an_instruction_that_is_cut_short_is_data():
    assert [str(item) for item in disassemble_all(bytes.fromhex("4eb9 00"))] == ["dc.w    $4eb9", "dc.b    $00"]


def has_another_encoding(opcode):
    """Devpac turns `add #n,Dn` into ADDI, swaps EXG's address registers, and cannot branch to an odd address."""
    form, _, operands = decode(opcode)
    modes = [operand.mode for operand in operands]
    if form.name in ("add_to_register", "sub_to_register", "and_to_register", "or_to_register"):
        return modes[0] == Mode.IMMEDIATE
    return form.name == "exg_address" or (modes == [Mode.BRANCH_SHORT] and opcode % 2)


def test_every_opcode_assembles_back_to_itself():
    opcodes = [opcode for opcode in range(0x10000) if not decode(opcode) or not has_another_encoding(opcode)]
    image, lines = bytearray(), []
    for opcode in opcodes:
        instruction = disassemble(opcode.to_bytes(2) + bytes.fromhex("0012 0034 0056 0078"), 0x1000 + len(image))
        image += instruction.data
        lines.append(f" {instruction}")
    assert assemble_binary("\n".join(lines), 0x1000).data == image
