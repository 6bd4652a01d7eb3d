import pytest

from tests.m68k.cpu.bench import DATA, SSP, START, USP, Bench, handler

ADDRESS_ERROR, ILLEGAL, ZERO_DIVIDE, TRAPV, PRIVILEGE, TRACE = 3, 4, 5, 7, 8, 9


def test_reset_loads_the_stack_pointer_and_the_pc_in_40_clocks():
    bench = Bench("nop", sr=0x8000)
    bench.poke(0, DATA.to_bytes(4) + handler(2).to_bytes(4))
    bench.reset()
    assert (bench.cpu.ssp, bench.cpu.pc, bench.cpu.sr, bench.cpu.clock) == (DATA, handler(2), 0x2700, 40)


def test_an_interrupt_takes_44_clocks_with_its_acknowledge_after_the_first_push():
    bench = Bench("nop", sr=0x0215)
    assert bench.advance(ipl=3) == 44
    assert bench.cycles == "nnnw-i-nnw-w-r-r-p-np-"
    assert [entry.address for entry in bench.log[:4]] == [SSP - 2, 0xFFFFF7, SSP - 6, SSP - 4]
    assert (bench.cpu.pc, bench.cpu.sr, bench.cpu.usp, bench.frame) == (handler(27), 0x2315, USP, (0x0215, START))
    assert bench.state.sampled_at == 42


@pytest.mark.parametrize("level", range(7))
def test_an_interrupt_must_be_above_the_mask(level):
    bench = Bench("nop", sr=0x2300)
    bench.advance(ipl=level)
    assert bench.cpu.pc == (handler(24 + level) if level > 3 else START + 2)


def test_level_7_ignores_the_mask_but_interrupts_once_for_each_edge():
    bench = Bench("nop")
    for level, exceptions in (7, 1), (7, 1), (0, 1), (7, 2):
        bench.advance(ipl=level)
        assert bench.state.exceptions == exceptions


def test_lowering_the_mask_ends_the_run_so_that_an_interrupt_can_be_taken():
    bench = Bench("nop", "move #$2000,sr", "nop")
    bench.advance(ipl=1, clocks=1000)
    assert bench.cpu.pc == START + 6
    bench.advance(ipl=1)
    assert bench.frame == (0x2000, START + 6)


def test_a_trace_follows_each_instruction_and_takes_34_clocks():
    bench = Bench("moveq #1,d0", "nop", sr=0x8000)
    assert bench.advance(clocks=1000) == 4
    assert bench.advance() == 34
    assert (bench.cpu.pc, bench.cpu.sr, bench.frame) == (handler(TRACE), 0x2000, (0x8000, START + 2))


def test_the_instruction_that_turns_tracing_on_is_not_traced():
    bench = Bench("move #$a700,sr", "nop")
    for _ in range(3):
        bench.advance()
    assert bench.frame == (0xA700, START + 6)


def test_a_trap_is_traced_before_an_interrupt_is_taken():
    bench = Bench("trap #1", sr=0x8000)
    bench.advance()
    bench.advance(ipl=2)
    assert bench.frame == (0x2000, handler(33))
    bench.advance(ipl=2)
    assert (bench.cpu.pc, bench.frame) == (handler(26), (0x2000, handler(TRACE)))


@pytest.mark.parametrize(("line", "vector"), [("illegal", ILLEGAL), ("reset", PRIVILEGE), ("tst.w 1.w", ADDRESS_ERROR)])
def test_an_instruction_that_does_not_finish_is_not_traced(line, vector):
    bench = Bench(line, sr=0x8000)
    bench.advance()
    bench.advance()
    assert bench.cpu.pc == handler(vector) + 2
    assert (bench.state.exceptions, bench.state.exception_vector, bench.state.exception_pc) == (1, vector, START)


def test_stop_samples_every_four_clocks_until_an_interrupt_comes():
    bench = Bench("stop #$2200")
    assert bench.advance(clocks=1000) == 4
    assert bench.advance(ipl=2, clocks=1000) == 4
    assert (bench.cpu.stopped, bench.state.sampled_at) == (True, 6)
    assert bench.advance(ipl=3) == 44
    assert (bench.cpu.stopped, bench.frame) == (False, (0x2200, START + 4))


def test_a_traced_stop_does_not_wait():
    bench = Bench("stop #$2700", sr=0xA700)
    bench.advance()
    bench.advance()
    assert (bench.cpu.stopped, bench.cpu.pc, bench.frame) == (False, handler(TRACE), (0x2700, START + 4))


def test_a_stop_that_leaves_supervisor_mode_is_a_privilege_violation():
    bench = Bench("stop #0")
    bench.advance()
    bench.advance()
    assert (bench.cpu.stopped, bench.cpu.pc, bench.frame) == (False, handler(PRIVILEGE), (0, START))


def test_trapv_takes_4_clocks_without_overflow():
    bench = Bench("trapv", sr=0x1D)
    assert (bench.advance(), bench.cpu.pc) == (4, START + 2)


def test_trapv_takes_34_clocks_with_overflow_and_returns_to_the_next_instruction():
    bench = Bench("trapv", sr=0x02)
    assert (bench.advance(), bench.cpu.pc, bench.frame) == (34, handler(TRAPV), (0x02, START + 2))


@pytest.mark.parametrize("line", ["divu d1,d0", "divs d1,d0"])
def test_division_by_zero_takes_38_clocks_and_leaves_the_dividend(line):
    bench = Bench(line)
    bench.cpu.d[0] = 1234
    assert (bench.advance(), bench.cpu.pc, bench.cpu.d[0]) == (38, handler(ZERO_DIVIDE), 1234)
    assert bench.frame[1] == START + 2


def test_an_address_error_ends_its_instruction_and_the_run():
    bench = Bench("divu (a0),d0", "nop")
    bench.cpu.a[0], bench.cpu.d[0] = DATA + 1, 99
    assert bench.advance(clocks=1000) == 58
    assert (bench.cpu.pc, bench.cpu.d[0], bench.state.exceptions) == (handler(ADDRESS_ERROR), 99, 1)
    assert (bench.word(SSP - 14) & 0x1F, bench.long(SSP - 12), bench.word(SSP - 8)) == (0x15, DATA + 1, 0x80D0)


def test_an_odd_handler_is_an_address_error():
    bench = Bench("illegal")
    bench.poke(4 * ILLEGAL, (DATA + 1).to_bytes(4))
    bench.advance()
    assert (bench.cpu.pc, bench.cpu.ssp, bench.long(bench.cpu.ssp + 2)) == (handler(ADDRESS_ERROR), SSP - 20, DATA + 1)


@pytest.mark.parametrize("ipl", [0, 7])
def test_an_exception_with_an_odd_stack_is_a_double_fault(ipl):
    bench = Bench("trap #0")
    bench.cpu.ssp = SSP + 1
    bench.advance(ipl)
    assert bench.cpu.halted
    assert bench.log == []


def test_only_a_reset_ends_the_halt_of_an_odd_address_error_handler():
    bench = Bench("tst.w 1.w")
    bench.poke(0, SSP.to_bytes(4) + START.to_bytes(4) + bytes(4) + (DATA + 1).to_bytes(4))
    bench.advance()
    assert (bench.advance(ipl=7), bench.cpu.halted, bench.log) == (4, True, [])
    bench.reset()
    assert (bench.cpu.halted, bench.cpu.pc) == (False, START)
