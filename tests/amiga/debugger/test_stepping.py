import pytest

from amiga import Amiga
from tests.amiga.debugger.programs import BUSY, machine


def inside_an_instruction(amiga):
    return amiga._debugger.state.replay.pending


def test_a_copper_step_runs_one_move_even_inside_a_division(amiga):
    amiga.breakpoints.copper("bars+4")
    assert (amiga.run(1).vpos, amiga.custom.COLOR00) == (100, 0)
    stops, inside = [], 0
    for colour in range(1, 9):
        stops.append(amiga.step_copper())
        inside += inside_an_instruction(amiga)
        assert colour == amiga.custom.COLOR00
    assert [stop.hpos - stops[0].hpos for stop in stops] == list(range(0, 32, 4))
    assert inside >= 5


def test_the_next_copper_instruction_can_be_edited_at_a_stop(amiga):
    amiga.breakpoints.copper("bars+8")
    amiga.run(1)
    amiga.memory.write_word(amiga.symbols["bars"] + 10, 0xABC)
    amiga.step_copper()
    assert amiga.custom.COLOR00 == 0xABC


@pytest.mark.parametrize("value", [5, 1000000])
def test_a_register_edit_inside_an_instruction_applies_at_its_end(amiga, tmp_path, value):
    amiga.run(until="divide")
    amiga.step_slot(20)
    amiga.cpu.d[0] = value
    amiga.step_slot(5)
    assert inside_an_instruction(amiga) and amiga.cpu.d[0] == value
    amiga.save_state(tmp_path / "inside.state")
    for each in (amiga, Amiga.from_state(tmp_path / "inside.state", include=amiga.host_folders)):
        assert each.step_cpu().pc == amiga.symbols["divide"] + 4
        assert each.cpu.d[0] == value


def test_the_pc_can_be_moved_inside_an_instruction(amiga):
    amiga.run(until="divide")
    amiga.step_slot(20)
    amiga.cpu.pc = amiga.symbols["forever"]
    amiga.run(1)
    assert amiga.cpu.d[0] & 0xFFFF == 1000000 // 77
    assert amiga.run(until="forever", frames=1).reason == "until"


def test_the_blitter_steps_by_cycle_word_row_and_blit(amiga):
    screen = amiga.symbols["screen"]
    with amiga.breakpoints.blit():
        amiga.run(2)
    amiga.memory[screen : screen + 120] = bytes(120)

    def words_written():
        return sum(amiga.memory.read_word(screen + offset) != 0 for offset in range(0, 120, 2))

    counts = []
    for unit in ["cycle"] * 6 + ["word", "word", "row", "blit"]:
        assert amiga.step_blitter(unit).reason == "step"
        counts.append(words_written())
    assert counts == [0, 0, 0, 0, 0, 1, 2, 3, 4, 6]


def test_a_step_gives_up_after_two_frames(tmp_path):
    amiga = machine(tmp_path, "spin bra spin")
    start = amiga.run(until="spin")
    stop = amiga.step_blitter()
    assert (stop.reason, stop.frame) == ("idle", start.frame + 2)


def test_over_and_out_pass_calls_and_interrupts(amiga):
    amiga.run(until="loop")
    amiga.step_cpu()
    call = amiga.cpu.pc
    assert amiga.step_over().pc == call + 4
    amiga.step_back()
    assert amiga.step_cpu().pc == amiga.symbols["copy"]
    assert amiga.step_out().pc == call + 4

    amiga.step_to_beam(312, 100)
    visited = {amiga.step_over().pc for _ in range(30)}
    assert amiga.symbols["vblank"] not in visited and amiga._debugger.state.agnus.beam.vpos < 10
    amiga.run(until="vblank")
    assert amiga.symbols["work"] <= amiga.step_out().pc < amiga.symbols["copy"]


@pytest.mark.parametrize("video", ["pal", "ntsc"])
def test_time_steps_land_on_their_slot(tmp_path, video):
    amiga = machine(tmp_path, BUSY, video=video)
    amiga.run(until="loop")
    for vpos, hpos in [(200, 17), (30, 226), (30, 226), (0, 0), (261, 1)]:
        stop = amiga.step_to_beam(vpos, hpos)
        assert (stop.reason, stop.vpos, stop.hpos) == ("step", vpos, hpos)
    amiga.step_to_beam(50, 9)
    assert amiga.step_slot().hpos == 10
    stop = amiga.step_line(3)
    assert (stop.vpos, stop.hpos) == (53, 0)
    assert amiga.step_frame().frame == stop.frame + 1


@pytest.mark.parametrize("chip", ["cpu", "copper", "blitter"])
def test_each_chip_steps_back_through_the_stops_that_it_made(amiga, chip):
    stops = [getattr(amiga, f"step_{chip}")() for _ in range(25)]
    for stop in reversed(stops[:-1]):
        back = amiga.step_back(chip)
        assert (back.frame, back.vpos, back.hpos, back.pc) == (stop.frame, stop.vpos, stop.hpos, stop.pc)


def test_step_back_undoes_any_step_and_ends_where_history_does(amiga):
    before = []
    for step in (amiga.step_copper, amiga.step_blitter, amiga.step_frame, amiga.step_cpu, amiga.step_line):
        before.append((amiga._debugger.state.now, list(amiga.cpu.d), amiga.screen.tobytes()))
        step()
    while before:
        assert amiga.step_back().reason == "step"
        assert (amiga._debugger.state.now, list(amiga.cpu.d), amiga.screen.tobytes()) == before.pop()
    assert amiga.step_back().reason == "history-start"


def test_a_patch_of_the_next_instruction_is_what_runs(amiga):
    amiga.run(until="work")
    amiga.assemble("pc", "move.l #count,d0")
    amiga.step_cpu()
    assert amiga.cpu.d[0] == amiga.symbols["count"]
