"""The fast path, on a flat bus: its log shows the cycles that went slow."""

import pytest

from amiga.core.access import INDIRECT, SHARED
from tests.m68k.cpu.board import DATA, START, Board


def on_chip_bus(*lines, taken=(), limit=400):
    board = Board(*lines, logged=False)
    board.bus.read_pages[0] |= SHARED
    board.bus.write_pages[0] |= SHARED
    board.bus.limits[SHARED] = limit
    for slot in taken:
        board.bus.slots[slot] = 1
    board.cpu.a[0] = DATA
    return board


@pytest.mark.parametrize(("taken", "clocks"), [((0, 2, 4), 12), ((1,), 14), ((3, 4), 16), ((1, 3, 5), 14), ((5,), 14)])
@pytest.mark.parametrize("lines", [["nop"] * 3, ["tst.l (a0)"], ["move.l d0,(a0)"]])
def test_each_refused_slot_adds_two_clocks(lines, taken, clocks):
    board = on_chip_bus(*lines, taken=taken)
    assert (board.advance(clocks=clocks - 2), board.log) == (clocks, [])


def test_private_memory_never_waits():
    board = Board("bra.s *", logged=False)
    board.bus.slots[:] = [1] * 256
    assert (board.advance(clocks=10_000), board.log) == (10_000, [])


def test_a_cycle_that_would_wait_past_the_limit_goes_slow_from_its_own_start():
    board = on_chip_bus("nop", "nop", taken=(3, 4), limit=8)
    board.advance(clocks=8)
    assert [entry.clock for entry in board.log] == [4]


def test_the_limit_can_fall_between_the_words_of_a_long():
    board = on_chip_bus("tst.l (a0)", limit=4)
    board.advance()
    assert [entry.address for entry in board.log] == [DATA + 2, START + 4]


@pytest.mark.parametrize(("offset", "slow"), [(-4, []), (-2, [0]), (0, [0, 2]), (2, [2]), (4, [])])
def test_only_writes_to_watched_words_go_slow(offset, slow):
    board = on_chip_bus(f"not.l {offset}(a0)")
    board.bus.watch_start, board.bus.watch_size = (board.bus.read_pages[0] & ~SHARED) + DATA, 4
    board.advance()
    assert sorted(entry.address - DATA for entry in board.log) == slow


def test_a_long_across_two_pages_takes_a_word_from_each():
    board = Board("move.l $1fffe,d0", logged=False)
    board.bus.read_pages[2] += 0x10000
    board.poke(0x1FFFE, b"\x12\x34")
    board.poke(0x30000, b"\x56\x78")
    board.advance()
    assert board.cpu.d[0] == 0x12345678


def test_a_long_at_the_top_of_the_address_space_wraps():
    board = Board("move.l #$12345678,-2.w", logged=False)
    board.advance()
    assert (board.word(0xFFFFFE), board.word(0)) == (0x1234, 0x5678)


@pytest.mark.parametrize("length", [3, 126, 127, 128, 129, 130, 400])
def test_a_program_that_runs_off_its_page_is_fetched_from_the_next(length):
    board = Board(*["nop"] * length, start=0x20000 - 2 * length, logged=False)
    board.bus.read_pages[2] |= INDIRECT
    board.advance(clocks=4 * length)
    assert [entry.address for entry in board.log] == [0x20000, 0x20002]


def test_a_jump_to_another_page_is_fetched_from_there():
    board = Board("nop", "jmp $20000", logged=False)
    board.bus.read_pages[2] |= INDIRECT
    board.advance(clocks=8)
    assert [entry.address for entry in board.log] == [0x20000, 0x20002]
    assert not any(bytes(board.bus.window))
