import pytest

from amiga.runtime.processor import Registers
from m68k.cpu.state import Cpu


@pytest.fixture
def cpu():
    return Registers(Cpu(), lambda address: address & 0xFFFF)


def test_registers_keep_32_bits_and_read_unsigned(cpu):
    cpu.d[0], cpu.a[-2] = -1, 0x123456789
    assert (cpu.d[0], cpu.a[6], cpu.d[:2], len(cpu.a)) == (0xFFFFFFFF, 0x23456789, [0xFFFFFFFF, 0], 8)


def test_there_is_no_d8_and_no_misspelt_register(cpu):
    with pytest.raises(IndexError):
        cpu.d[8] = 1
    with pytest.raises(AttributeError):
        cpu.PC = 0


def test_the_supervisor_bit_chooses_the_stack_in_a7(cpu):
    cpu.usp, cpu.ssp = 0x100, 0x200
    assert cpu.a[7] == 0x100
    cpu.sr = 0x2000
    assert (cpu.a[7], cpu.usp, cpu.ssp) == (0x200, 0x100, 0x200)


def test_the_status_register_keeps_only_the_bits_that_exist(cpu):
    for value in range(0, 0x10000, 7):
        cpu.sr = value
        assert cpu.sr == (value & 0xA71F)


def test_setting_the_pc_fills_the_queue_and_ends_a_stop():
    state = Cpu(stopped=True)
    Registers(state, lambda address: address + 1).pc = 0x400
    assert (state.pc, state.ir, state.irc, state.stopped) == (0x400, 0x401, 0x403, False)


def test_the_pc_cannot_be_set_odd(cpu):
    with pytest.raises(ValueError, match="odd"):
        cpu.pc = 0x401


def test_the_repr_shows_every_register(cpu):
    cpu.sr, cpu.pc, cpu.ssp, cpu.d[7] = 0x2715, 0xF80000, 0x400, 0xCAFE
    head, data, address = repr(cpu).splitlines()
    assert head == "PC 00F80000  SR 2715 X-Z-C  USP 00000000  SSP 00000400"
    assert data.endswith("0000CAFE")
    assert address.endswith("00000400")
