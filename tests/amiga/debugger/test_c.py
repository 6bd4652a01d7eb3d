"""C, as gcc describes it in DWARF."""

from pathlib import Path

import pytest

from amiga import Amiga
from amiga.debugger import DebuggerError
from amiga.repl import Repl, Session
from tests.amiga.gcc import RUNNABLE, compiled, needs_gcc

pytestmark = needs_gcc

SHIP = Path(__file__).with_name("ship.c").read_text(encoding="utf-8")
BUILDS = ["-O0 -gdwarf-5", "-O0 -gdwarf-2 -gstrict-dwarf", "-O1 -gdwarf-3", "-Os -gdwarf-4", "-O2 -gdwarf-5"]
BUILDS += ["-O2 -g -ffunction-sections -Wl,--gc-sections,-Ttext=0,--build-id=none,-u,grid,-u,title,-u,speed,-u,big"]


def line_of(text):
    return f"game.c:{next(n for n, line in enumerate(SHIP.splitlines(), 1) if text in line)}"


def build(folders, options):
    return compiled(folders.mktemp("c"), SHIP, *RUNNABLE, *options.split())


@pytest.fixture(scope="module", params=BUILDS)
def any_build(request, tmp_path_factory):
    return build(tmp_path_factory, request.param)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return build(tmp_path_factory, "-g")


def stopped(program, where="steer", condition="dx == 2"):
    amiga = Amiga(program)
    with amiga.break_at(where, condition):
        assert amiga.run(20).reason == "breakpoint"
    return amiga


def texts(variables):
    return {variable.name: variable.text for variable in variables}


def test_variables_have_their_values_in_every_build(any_build):
    amiga = stopped(any_build)
    assert texts(amiga.variables()) | {"ship": ""} == {"ship": "", "dx": "2", "calls": "2"}
    assert texts(amiga.variables(1)) == {"total": "-8", "i": "2"}
    expected = {"grid": "{{1, 2, 3}, {4, 5, 6}}", "title": r'"Hi\n"', "speed": "1.5", "big": "-5000000000"}
    assert expected.items() <= texts(amiga.global_variables()).items()
    members = texts(amiga.variable("ship").children)
    assert [members[name] for name in ("mode", "shield", "tilt", "bytes")] == ["FLYING", "5", "-3", "{1, 2, 3, 4}"]
    assert amiga.variable("ship->next->name").text.endswith('"Bo"')
    assert (amiga.run(50).reason, amiga.exit_code) == ("exit", 50)


def test_each_frame_of_a_recursion_has_its_own_locals(any_build):
    amiga = stopped(any_build, "sum", "n == 0")
    assert [amiga.evaluate("here", depth) for depth in (1, 2, 3)] == [101, 102, 103]
    with pytest.raises(DebuggerError, match="the call stack has frames 0 to"):
        amiga.variables(40)


def test_a_parameter_is_right_or_optimised_out_at_every_instruction(any_build):
    amiga, seen = stopped(any_build, "sum", "n == 1"), set()
    depth = len(amiga.call_stack())
    while len(frames := amiga.call_stack()) >= depth:
        seen.add((len(frames) - depth, amiga.variable("n").text))
        amiga.step_cpu(interrupts=False)
    assert {pair for pair in seen if pair[1] != "<optimised out>"} == {(0, "1"), (1, "0")}


def test_a_breakpoint_on_a_function_finds_its_inlined_copies(any_build):
    assert stopped(any_build, "twice", "value == 3").evaluate("frame") == 3


@pytest.mark.parametrize(
    ("expression", "value"),
    {
        "ship->pos[2].x": -3,
        "fleet[0].pos[dx].y * -2": -12,
        "(*ship).next - fleet": 1,
        "(ship->pos + 1)->y": 4,
        "&ship->pos[1] == ship->pos + 1": 1,
        "-7 / dx + -7 % dx": -4,
        "grid[1][2] + sizeof grid + sizeof(struct Point)": 22,
        "((struct Point *)grid)[1].x": 3,
        "(UBYTE)ship->tilt": 253,
        "*(unsigned short *)&ship->both": 0x102,
        "ship->mode == FLYING && speed > 1.25": 1,
        "[grid].w + [frame]": 3,
        "ship->pos[2].x < d7 - d7": 1,
    }.items(),
)
def test_expressions_follow_c(plain, expression, value):
    assert stopped(plain).evaluate(expression) == value


@pytest.mark.parametrize(
    ("expression", "message"),
    {
        "ship->poss": "has no member poss; did you mean pos",
        "dx[1]": "not a pointer or an array",
        "total": "total is not in scope",
        "dx / 0": "division by zero",
        "speed % 2": "needs integers",
        "(struct Nothing *)0": "has no struct Nothing",
    }.items(),
)
def test_a_mistake_is_named(plain, expression, message):
    with pytest.raises(DebuggerError, match=message):
        stopped(plain).evaluate(expression)


def test_the_expression_of_each_part_leads_back_to_it(plain):
    amiga = stopped(plain)
    parts = [amiga.variable("*ship")]
    for part in parts:
        assert amiga.variable(part.expression).text == part.text
        parts += part.children if len(parts) < 60 else ()
    assert amiga.variable("d0 + 1") is None


def test_setting_a_bit_field_leaves_its_neighbour(plain):
    amiga = stopped(plain)
    amiga.variable("ship->tilt").set("-dx * 4")
    assert (amiga.evaluate("ship->tilt"), amiga.evaluate("ship->shield")) == (-8, 5)


def test_a_variable_in_a_register_can_be_set(tmp_path_factory):
    amiga = stopped(build(tmp_path_factory, "-g -O2"), line_of("frame++"), None)
    assert amiga.variable("i").address is None
    amiga.variable("i").set(3)
    amiga.run(50)
    assert amiga.evaluate("frame") == 1


def test_a_watchpoint_on_a_member_can_be_set_before_the_program_loads(plain):
    amiga = Amiga(plain)
    amiga.run_to_entry()
    assert amiga.cpu.pc == amiga.symbols["_start"]
    amiga = Amiga(plain)
    amiga.watch("fleet[0].pos[2].x", changes=True)
    assert amiga.names.line(amiga.run(20).access.pc) == line_of("+= twice")


def lines_of_steps(amiga, step, count):
    return [amiga.names.line(step().pc) for _ in range(count)]


def test_steps_by_line_go_into_calls_over_them_and_back(plain):
    amiga = stopped(plain, line_of("steer(fleet"), "i == 1")
    start = amiga.position
    assert lines_of_steps(amiga, amiga.step_source, 3) == [*map(line_of, ("calls++", "+= twice", "sink = value"))]
    for _ in range(3):
        amiga.step_back()
    assert amiga.position == start
    loop = [*map(line_of, ("total += fleet", "frame++", "for (", "steer(fleet"))]
    assert lines_of_steps(amiga, lambda: amiga.step_source("over"), 4) == loop
    assert lines_of_steps(amiga, lambda: amiga.step_back("source"), 4) == [*loop[2::-1], loop[3]]
    assert amiga.position == start


def test_what_the_linker_has_dropped_does_not_pass_for_the_code_at_address_zero(tmp_path):
    text = "int unused = 5;\nint dropped(int *p) {\nreturn p[0] + p[1] + p[2] + p[3] + p[4]; }\n"
    text += "int kept(int n) {\nreturn n; }\nint _start(void) { return kept(3); }\n"
    options = "-g", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections,-Ttext=0,--build-id=none"
    amiga = stopped(compiled(tmp_path, text, *RUNNABLE, *options), "game.c:3", None)
    assert (amiga.names.line(amiga.cpu.pc), texts(amiga.variables())) == ("game.c:4", {"n": "3"})
    assert amiga.variable("unused").text == "<optimised out>"


def test_a_saved_state_needs_no_elf(tmp_path):
    program = compiled(tmp_path, SHIP, *RUNNABLE, "-g")
    stopped(program).save_state(tmp_path / "game.state")
    program.unlink()
    assert Amiga.from_state(tmp_path / "game.state").evaluate("ship->pos[dx].y") == 6


def test_the_prompt_shows_and_changes_c(plain):
    said = []
    with Session(stopped(plain), said.append) as session:
        Repl(session, pytest.fail).run_script(["set ship->pos[2].y = 9; p ship->pos[2]; p i in 1; locals; globals big"])
        Repl(session, pytest.fail).run_script(["write frame 0 7; p frame; stack; snext; list"])
    expected = ["(struct Point) {x = -3, y = 9}", "(WORD) 2\n", "dx = (WORD) 2", "-5000000000", "(long int) 7"]
    assert [text for text in [*expected, "<fleet>, dx = 2", "calls++"] if text not in "".join(said)] == []
