"""Every name of a source can be used wherever an expression goes."""

import pytest

from amiga import Amiga
from amiga.debugger import DebuggerError
from amiga.media.hunks import write_executable
from amiga.media.source import build_sources
from tests.amiga.debugger.programs import line_of, machine, written

GAME = """
ROW     equ     40
SLOWEST equ     -3
        rsreset
Lives   rs.w    1
Score   rs.l    1
frame   rs.w    1
BUMP    macro
        addq.l  #1,Score(a6)
        endm
start:  lea     state,a6
        moveq   #2,d1
.loop:  BUMP
        BUMP
        subq.w  #1,d1
        move.w  d1,frame(a6)
        bra.s   .loop
other:  nop
.loop:  rts
state:  dc.w    3,0,0,0
buffer: ds.b    ROW
"""


@pytest.fixture
def game(tmp_path):
    amiga = machine(tmp_path, GAME)
    amiga.run(until="start.loop")
    return amiga


@pytest.mark.parametrize(
    ("expression", "same"),
    [
        ("ROW * 2", "80"),
        ("row", "40"),
        ("[a6+Lives].w", "3"),
        ("[Lives(a6)].w", "3"),
        ("Score+2(a6)", "state+4"),
        ("a6+frame", "state+6"),
        ("frame(a6)", "state+6"),
        ("frame", "FRAME"),  # the beam's
        ("start\\.loop", "pc"),
        (".loop", "pc"),
        ("other.loop", "other+2"),
        (f"program.s:{line_of(GAME, 'buffer')} + 1", "buffer+1"),
        (f"1+program.s:{line_of(GAME, 'buffer')}", "buffer+1"),
    ],
)
def test_names_in_expressions(game, expression, same):
    assert game.evaluate(expression) == game.evaluate(same)


@pytest.mark.parametrize(
    ("expression", "truth"),
    [
        ("d0.w < 0", 1),
        ("d0.w >= 0", 0),
        ("d0 < 0", 0),
        ("d0.b == -2", 1),
        ("d0.w > SLOWEST", 1),
        ("d0.w < 5", 0),
        ("signed(d0.w) < 5", 1),
        ("signed(d1.w) > d0.w", 1),
        ("d0.w == $fffe", 1),
        ("signed(d0.w) * 2", -4),
    ],
)
def test_a_comparison_is_signed_where_that_must_be_meant(game, expression, truth):
    game.cpu.d[0] = 0xFFFE
    assert game.evaluate(expression) == truth


def test_a_constant_is_known_before_the_program_is_loaded(tmp_path):
    amiga = machine(tmp_path, GAME)
    assert amiga.evaluate("ROW") == 40
    amiga.break_at("start.loop", "[a6+Score] == 4")
    assert (amiga.run(20).reason, amiga.cpu.d[1]) == ("breakpoint", 0)


def test_a_watched_field_has_its_own_size(game):
    game.watch("Score(a6)", changes=True)
    assert game.run(1).access.address == game.symbols["state"] + 4


def test_a_watched_byte_can_be_negative(tmp_path):
    amiga = machine(tmp_path, "start: subq.b #1,count\n bra start\ncount: dc.b 2,0\n")
    amiga.watch("count", 1, condition="value < 0")
    assert amiga.run(20).access.value == 0xFF


def test_a_register_can_be_watched_forwards_and_back(game):
    game.watch("d1.w", condition="value < 0")
    stop = game.run(1)
    assert (stop.reason, game.cpu.d[1]) == ("watchpoint", 0xFFFF) and "from $0000 to $FFFF" in stop.message
    game.run(1)
    assert game.run_back().reason == "watchpoint" and game.cpu.d[1] == 0xFFFF


def test_the_disassembly_names_fields_and_local_labels(game):
    text = game.view.disassembly("start", 7)
    assert (text.count("#1,Score(a6)"), text.count("d1,frame(a6)"), text.count("start.loop")) == (2, 1, 2)


def test_a_line_of_a_macro_stops_at_each_use(game):
    start = game.cpu.pc
    game.break_at(f"program.s:{line_of(GAME, 'addq')}")
    assert [game.run(1).pc - start for _ in range(3)] == [4, 0, 4]
    assert "in a macro, program.s:" in game.view.here()


def test_a_line_with_more_uses_than_the_core_has_rules_stops_only_at_them(tmp_path):
    amiga = machine(tmp_path, "start:\n rept 600\n addq.w #1,d7\n nop\n endr\n rts\n")
    amiga.run_to_entry()
    amiga.break_at("program.s:4")
    assert [amiga.run(1).pc - amiga.symbols["start"] for _ in range(2)] == [2, 6]


def test_org_code_has_its_names_and_is_the_entry(tmp_path):
    amiga = machine(tmp_path, " org $20000\nstart: moveq #0,d0\nloop: bra.s loop\n")
    assert amiga.run_to_entry().pc == 0x20000
    assert amiga.names.place(amiga.run(until="loop").pc) == "$020002 (loop, program.s:3)"


def test_a_source_that_has_changed_is_not_shown(game, tmp_path):
    assert "BUMP" in game.view.source()
    written(tmp_path, "; new\n" + GAME)
    with pytest.raises(DebuggerError, match="has changed"):
        game.view.source()


HIDDEN = """
start:  lea     score,a0
        moveq   #7,d0
count:  addq.w  #1,(a0)
        bra.s   count
        section data,data
score:  dc.w    0
"""


@pytest.fixture
def packed(tmp_path):
    """An executable, and a program that unpacks its hunks to $30000 and $38000."""
    executable = build_sources([written(tmp_path, HIDDEN, "game.s")])
    (tmp_path / "game").write_bytes(write_executable(executable))
    code = executable.hunks[0].relocated([0x30000, 0x38000])
    unpacker = f"""
        lea     packed(pc),a0
        lea     $30000,a1
        moveq   #{len(code) - 1},d0
next:   move.b  (a0)+,(a1)
        not.b   (a1)+
        dbf     d0,next
        jmp     $30000
packed: dc.b    {",".join(str(255 - byte) for byte in code)}
"""
    return Amiga(written(tmp_path, unpacker))


@pytest.mark.parametrize("address", [None, 0x30000])
@pytest.mark.parametrize("file", ["game", "game.s"])
def test_symbols_follow_a_program_that_unpacks_itself(packed, tmp_path, file, address):
    packed.load_symbols(tmp_path / file, address)
    packed.break_at("start")
    assert (packed.run(20).pc, packed.symbols["score"]) == (0x30000, 0x38000)
    assert packed.clone().names.line(0x30000) == "game.s:2"


def test_they_are_found_in_a_plain_run_too(packed, tmp_path):
    packed.load_symbols(tmp_path / "game")
    packed.run(20)
    assert packed.memory.read_word("score") > 0


def test_a_source_of_symbols_gets_the_machines_defines(tmp_path):
    amiga = machine(tmp_path, GAME, defines={"BASE": 0x50000})
    amiga.load_symbols(written(tmp_path, " org BASE\npart: rts\n", "part.s"))
    assert (amiga.evaluate("part"), amiga.evaluate("BASE")) == (0x50000, 0x50000)


def test_a_sources_path_may_look_like_an_expression(tmp_path):
    (folder := tmp_path / "R&D [old]").mkdir()
    amiga = machine(folder, GAME)
    amiga.break_at(f"{folder / 'program.s'}:{line_of(GAME, 'moveq')}")
    assert amiga.run(20).pc == amiga.symbols["start"] + 6
