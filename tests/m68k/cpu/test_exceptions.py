import pytest

from tests.m68k.cpu.board import DATA, SSP, START, USP, Board, handler

ADDRESS_ERROR, ILLEGAL, ZERO_DIVIDE, TRAPV, PRIVILEGE, TRACE = 3, 4, 5, 7, 8, 9


def test_reset_loads_the_stack_pointer_and_the_pc_in_40_clocks():
    board = Board("nop", sr=0x8000)
    board.poke(0, DATA.to_bytes(4) + handler(2).to_bytes(4))
    board.reset()
    assert (board.cpu.ssp, board.cpu.pc, board.cpu.sr, board.cpu.clock) == (DATA, handler(2), 0x2700, 40)


def test_an_interrupt_takes_44_clocks_with_its_acknowledge_after_the_first_push():
    board = Board("nop", sr=0x0215)
    assert board.advance(ipl=3) == 44
    assert board.cycles == "nnnw-i-nnw-w-r-r-p-np-"
    assert [entry.address for entry in board.log[:4]] == [SSP - 2, 0xFFFFF7, SSP - 6, SSP - 4]
    assert (board.cpu.pc, board.cpu.sr, board.cpu.usp, board.frame) == (handler(27), 0x2315, USP, (0x0215, START))
    assert board.state.sampled_at == 42


@pytest.mark.parametrize("level", range(7))
def test_an_interrupt_must_be_above_the_mask(level):
    board = Board("nop", sr=0x2300)
    board.advance(ipl=level)
    assert board.cpu.pc == (handler(24 + level) if level > 3 else START + 2)


def test_level_7_ignores_the_mask_but_interrupts_once_for_each_edge():
    board = Board("nop")
    for level, exceptions in (7, 1), (7, 1), (0, 1), (7, 2):
        board.advance(ipl=level)
        assert board.state.exceptions == exceptions


def test_lowering_the_mask_ends_the_run_so_that_an_interrupt_can_be_taken():
    board = Board("nop", "move #$2000,sr", "nop")
    board.advance(ipl=1, clocks=1000)
    assert board.cpu.pc == START + 6
    board.advance(ipl=1)
    assert board.frame == (0x2000, START + 6)


def test_a_trace_follows_each_instruction_and_takes_34_clocks():
    board = Board("moveq #1,d0", "nop", sr=0x8000)
    assert board.advance(clocks=1000) == 4
    assert board.advance() == 34
    assert (board.cpu.pc, board.cpu.sr, board.frame) == (handler(TRACE), 0x2000, (0x8000, START + 2))


def test_the_instruction_that_turns_tracing_on_is_not_traced():
    board = Board("move #$a700,sr", "nop")
    for _ in range(3):
        board.advance()
    assert board.frame == (0xA700, START + 6)


def test_a_trap_is_traced_before_an_interrupt_is_taken():
    board = Board("trap #1", sr=0x8000)
    board.advance()
    board.advance(ipl=2)
    assert board.frame == (0x2000, handler(33))
    board.advance(ipl=2)
    assert (board.cpu.pc, board.frame) == (handler(26), (0x2000, handler(TRACE)))


@pytest.mark.parametrize(("line", "vector"), [("illegal", ILLEGAL), ("reset", PRIVILEGE), ("tst.w 1.w", ADDRESS_ERROR)])
def test_an_instruction_that_does_not_finish_is_not_traced(line, vector):
    board = Board(line, sr=0x8000)
    board.advance()
    board.advance()
    assert board.cpu.pc == handler(vector) + 2
    assert (board.state.exceptions, board.state.exception_vector, board.state.exception_pc) == (1, vector, START)


def test_stop_samples_every_two_clocks_until_an_interrupt_comes():
    board = Board("stop #$2200")
    assert board.advance(clocks=1000) == 4
    assert board.advance(ipl=2, clocks=1000) == 2
    assert (board.cpu.stopped, board.state.sampled_at) == (True, 4)
    assert board.advance(ipl=3) == 44
    assert (board.cpu.stopped, board.frame) == (False, (0x2200, START + 4))


def test_a_traced_stop_does_not_wait():
    board = Board("stop #$2700", sr=0xA700)
    board.advance()
    board.advance()
    assert (board.cpu.stopped, board.cpu.pc, board.frame) == (False, handler(TRACE), (0x2700, START + 4))


def test_a_stop_that_leaves_supervisor_mode_is_a_privilege_violation():
    board = Board("stop #0")
    board.advance()
    board.advance()
    assert (board.cpu.stopped, board.cpu.pc, board.frame) == (False, handler(PRIVILEGE), (0, START))


def test_trapv_takes_4_clocks_without_overflow():
    board = Board("trapv", sr=0x1D)
    assert (board.advance(), board.cpu.pc) == (4, START + 2)


def test_trapv_takes_34_clocks_with_overflow_and_returns_to_the_next_instruction():
    board = Board("trapv", sr=0x02)
    assert (board.advance(), board.cpu.pc, board.frame) == (34, handler(TRAPV), (0x02, START + 2))


@pytest.mark.parametrize("line", ["divu d1,d0", "divs d1,d0"])
def test_division_by_zero_takes_38_clocks_and_leaves_the_dividend(line):
    board = Board(line)
    board.cpu.d[0] = 1234
    assert (board.advance(), board.cpu.pc, board.cpu.d[0]) == (38, handler(ZERO_DIVIDE), 1234)
    assert board.frame[1] == START + 2


def test_an_address_error_ends_its_instruction_and_the_run():
    board = Board("divu (a0),d0", "nop")
    board.cpu.a[0], board.cpu.d[0] = DATA + 1, 99
    assert board.advance(clocks=1000) == 58
    assert (board.cpu.pc, board.cpu.d[0], board.state.exceptions) == (handler(ADDRESS_ERROR), 99, 1)
    assert (board.word(SSP - 14) & 0x1F, board.long(SSP - 12), board.word(SSP - 8)) == (0x15, DATA + 1, 0x80D0)


def test_an_odd_handler_is_an_address_error():
    board = Board("illegal")
    board.poke(4 * ILLEGAL, (DATA + 1).to_bytes(4))
    board.advance()
    assert (board.cpu.pc, board.cpu.ssp, board.long(board.cpu.ssp + 2)) == (handler(ADDRESS_ERROR), SSP - 20, DATA + 1)


@pytest.mark.parametrize("ipl", [0, 7])
def test_an_exception_with_an_odd_stack_is_a_double_fault(ipl):
    board = Board("trap #0")
    board.cpu.ssp = SSP + 1
    board.advance(ipl)
    assert board.cpu.halted
    assert board.log == []


def test_only_a_reset_ends_the_halt_of_an_odd_address_error_handler():
    board = Board("tst.w 1.w")
    board.poke(0, SSP.to_bytes(4) + START.to_bytes(4) + bytes(4) + (DATA + 1).to_bytes(4))
    board.advance()
    assert (board.advance(ipl=7), board.cpu.halted, board.log) == (2, True, [])
    board.reset()
    assert (board.cpu.halted, board.cpu.pc) == (False, START)
