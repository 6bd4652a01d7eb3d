from m68k.instructions import Mode, Operand, Size, decode


def test_the_68000_has_45815_legal_opcodes():
    assert sum(decode(opcode) is not None for opcode in range(0x10000)) == 45815


def test_illegal_line_a_and_line_f_do_not_decode():
    assert [decode(opcode) for opcode in (0x4AFC, 0xA000, 0xFFFF, 0x1008, 0x4E74)] == [None] * 5


def test_operands_come_in_source_order():
    form, size, operands = decode(0x22D8)
    assert (form.name, size) == ("move", Size.LONG)
    assert operands == (Operand(Mode.POSTINCREMENT, 0), Operand(Mode.POSTINCREMENT, 1))


def test_a_quick_field_of_zero_means_eight():
    assert decode(0x5040).operands[0] == Operand(Mode.QUICK, 8)
