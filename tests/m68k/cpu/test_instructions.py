"""What the public vectors do not show."""

import random

import pytest

from m68k.instructions import decode
from tests.m68k.cpu.bench import DATA, START, Bench


def test_tas_reads_idles_writes_and_then_prefetches():
    bench = Bench("tas (a0)", sr=0x2713)
    bench.cpu.a[0] = DATA + 1
    assert bench.advance() == 14
    assert (bench.cycles, bench.word(DATA), bench.cpu.sr) == ("r-nw-p-", 0x0080, 0x2714)


def test_dbcc_fetches_from_its_target_even_when_the_count_runs_out():
    bench = Bench("dbf d0,*+$20")
    bench.cpu.d[0] = 0x12340000
    assert bench.advance() == 14
    assert [entry.address - START for entry in bench.log] == [0x20, 4, 6]
    assert (bench.cpu.d[0], bench.cpu.pc) == (0x1234FFFF, START + 4)


def test_reset_takes_132_clocks():
    assert Bench("reset").advance() == 132


def test_a_write_to_a_word_already_prefetched_has_no_effect():
    bench = Bench("move.w d1,(a0)", "moveq #1,d0", logged=False)
    bench.cpu.a[0], bench.cpu.d[1] = START + 2, 0x7002
    bench.advance(clocks=12)
    assert (bench.cpu.d[0], bench.word(START + 2)) == (1, 0x7002)


def test_a_run_ends_at_the_first_boundary_at_or_after_the_deadline():
    bench = Bench("bra.s *")
    assert [bench.advance(clocks=clocks) for clocks in (0, 10, 11, 95)] == [10, 10, 20, 100]


def test_recent_jumps_leave_out_branches():
    bench = Bench("bsr.s *+6", "bra.s *", "nop", "rts")
    bench.advance(clocks=200)
    assert bench.cpu.recent_jumps == [START, START + 6]


@pytest.mark.parametrize("logged", [True, False])
@pytest.mark.parametrize(
    ("line", "clock"),
    [
        ("nop", 2),
        ("mulu d0,d0", 2),
        ("divu #1,d0", 138),
        ("bra.s *", 8),
        ("add.w d0,(a0)", 6),
        ("addi.l #1,(a0)", 26),
        ("move.w d0,(a0)", 6),
        ("move.l d0,(a0)", 6),
        ("move.l (a1),(a0)", 18),
        ("move.w (a1),(a0)+", 6),
        ("move.w d0,-(a0)", 2),
        ("cmpm.w (a0)+,(a1)+", 4),
        ("addx.l -(a0),-(a1)", 20),
        ("link a0,#0", 4),
        ("unlk a0", 6),
        ("movep.w 0(a0),d0", 8),
    ],
)
def test_each_instruction_samples_the_interrupt_pins_at_its_own_point(line, clock, logged):
    bench = Bench(line, logged=logged)
    bench.cpu.a[0] = bench.cpu.a[1] = DATA
    bench.advance()
    assert bench.state.sampled_at == clock


@pytest.mark.parametrize("seed", range(4))
def test_a_run_by_the_fast_path_equals_single_steps_by_bus_cycles(seed):
    generator = random.Random(seed)
    opcodes = [opcode for opcode in range(0, 0x10000, 2) if decode(opcode) and decode(opcode).form.name != "stop"]
    program = b"".join(opcode.to_bytes(2) for opcode in generator.choices(opcodes, k=0x10000))
    fast, slow = boards = Bench(logged=False), Bench()
    for bench in boards:
        bench.poke(0x10000, program)
    for _ in range(300):
        start = generator.choice([generator.randrange(0x10000, 0x30000, 2), 0x20000 - 2 * generator.randrange(140)])
        for bench in boards:
            bench.cpu.sr, bench.cpu.ssp, bench.cpu.pc, bench.state.halted = 0x2700, DATA, start, False
        fast.advance(clocks=1000)
        while slow.cpu.clock < fast.cpu.clock:
            slow.advance()
        fast.state.deadline = slow.state.deadline = 0
        assert bytes(fast.state) == bytes(slow.state)
    assert fast.memory == slow.memory
