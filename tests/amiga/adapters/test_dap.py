"""`amiga dap`: launches, breakpoints, steps and variables. Starting a process is slow, so these tests share one."""

import base64
import os
import subprocess
import sys
import threading

import pytest

from amiga import Amiga
from amiga.media.filesystem import make_boot_disk
from amiga.media.hunks import write_executable
from amiga.media.source import build_sources
from tests.amiga.adapters.editor import Editor, Refused
from tests.amiga.adapters.programs import COUNTER, DIVIDER, RING, SPINNER, line_of
from tests.amiga.cli.conftest import PATIENCE
from tests.amiga.guests import SENDER, WRITER
from tests.amiga.system.test_programs import HEADER

CPU, COPPER, BLITTER = 1, 2, 3


@pytest.fixture(scope="module")
def _shared_editor():
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment = os.environ | unseen | {"PYTHONPATH": str(RING.parents[2])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "amiga", "dap"], env=environment, **pipes) as process:
        editor = Editor(process)
        editor.send("initialize", adapterID="amiga-ocs", supportsInvalidatedEvent=True)
        yield editor
        process.kill()


@pytest.fixture
def editor(_shared_editor, tmp_path):
    editor = _shared_editor
    (timer := threading.Timer(PATIENCE, editor.process.kill)).start()
    yield editor
    editor.ask("terminate")
    editor.break_at(RING)
    editor.break_at(tmp_path / "game.s")
    for kind in ("Function", "Instruction", "Data"):
        editor.ask(f"set{kind}Breakpoints", breakpoints=[])
    editor.ask("setExceptionBreakpoints", filters=[])
    editor.events.clear()
    editor.printed.clear()
    timer.cancel()


@pytest.fixture
def game(tmp_path):
    def game(source):
        (tmp_path / "game.s").write_text(source, encoding="utf-8")
        return tmp_path / "game.s"

    return game


@pytest.fixture
def counter(editor, game):
    editor.launch(path := game(COUNTER))
    return path


def at(text):
    return line_of(COUNTER, text)


def break_on_functions(editor, *names):
    return editor.ask("setFunctionBreakpoints", breakpoints=[{"name": name} for name in names])["breakpoints"]


class TestLaunch:
    def test_it_stops_on_entry(self, editor, game):
        stop = editor.launch(path := game(COUNTER))
        assert (stop["reason"], stop["threadId"], stop["allThreadsStopped"]) == ("entry", CPU, True)
        frame = editor.frames()[0]
        assert (frame["name"], frame["source"]["path"], frame["line"]) == ("start", str(path), at("start"))
        assert [thread["name"] for thread in editor.ask("threads")["threads"]] == ["CPU", "Copper", "Blitter"]

    def test_a_program_prints_and_exits(self, editor, game):
        editor.launch(game(HEADER + WRITER))
        editor.ask("continue", threadId=CPU)
        assert editor.event("exited") == {"exitCode": 0}
        editor.event("terminated")
        assert editor.output("stdout") == "saved\n"

    def test_serial_output_arrives_while_the_machine_runs(self, editor, game):
        editor.launch(game("	lea	$dff000,a6" + SENDER))
        editor.console("frame 3")
        assert editor.output("stdout") == "Hié\n"

    def test_a_breakpoint_from_before_the_launch_stops_the_first_instruction(self, editor, game):
        [wished] = editor.break_at(path := game(COUNTER), 1)
        assert (wished["verified"], wished["reason"]) == (False, "pending")
        editor.ask("launch", program=path)
        editor.ask("configurationDone")
        placed = editor.event("breakpoint")["breakpoint"]
        assert (placed["id"], placed["verified"]) == (wished["id"], True)
        editor.ask("terminate")
        editor.break_at(path, at("start"))
        editor.events.clear()
        editor.ask("launch", program=path)
        assert editor.event("stopped")["reason"] == "breakpoint"
        assert editor.line() == at("start")

    def test_the_machines_options_apply(self, editor, game):
        editor.launch(
            game("	move.l	#LEVEL,d1\n	rts"), chipKb=1024, slow_kb=0, defines={"LEVEL": 9}, args="a b"
        )
        editor.move("next")
        assert (editor.value("d1"), editor.value("[a0]")) == (9, int.from_bytes(b"a b\n"))
        assert editor.value("pc") < 0x100000

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            ({}, "needs a program"),
            ({"program": 5}, "needs a program"),
            ({"program": "nothing.adf"}, "nothing.adf"),
            ({"program": RING, "chipKb": 3}, "chip"),
            ({"program": RING, "ntsc": "no"}, "true or false"),
            ({"program": RING, "cwd": "no/such/folder"}, "folder"),
        ],
    )
    def test_a_bad_launch_names_its_cause(self, editor, arguments, cause):
        with pytest.raises(Refused, match=cause):
            editor.ask("launch", **arguments)

    def test_assembler_errors_link_to_their_lines(self, editor, game):
        path = game("	nop\n	mvoe	d0,d1\n	nop\n	bra	nowhere\n")
        with pytest.raises(Refused, match="mvoe"):
            editor.ask("launch", program=path)
        assert [(body["source"]["path"], body["line"]) for body in editor.printed] == [(str(path), 2), (str(path), 4)]

    def test_warnings_link_to_their_lines(self, editor):
        editor.launch(RING)
        editor.break_at(RING, line_of(RING, "addq.w	#1,ring_x"))
        editor.move("continue")
        [warning] = [body for body in editor.printed if "blitter is busy" in body["output"]]
        assert (warning["source"]["path"], warning["line"]) == (str(RING), line_of(RING, "d1,BLTCON0"))

    def test_a_breakpoint_waits_for_a_disk_to_load_its_program(self, editor, game, tmp_path):
        executable = write_executable(build_sources([path := game(COUNTER)]))
        (tmp_path / "game.adf").write_bytes(make_boot_disk({"game": executable}, "game"))
        editor.break_at(path, at("Score(a6)"))
        editor.ask("launch", program=tmp_path / "game.adf")
        editor.ask("configurationDone")
        assert editor.event("stopped")["reason"] == "breakpoint"
        assert editor.line() == at("Score(a6)")
        assert editor.event("breakpoint")["breakpoint"]["verified"]

    def test_a_state_goes_on_where_it_was_saved(self, editor, game, tmp_path):
        amiga = Amiga(game(COUNTER))
        amiga.run(until="bump")
        amiga.save_state(tmp_path / "game.state")
        editor.launch(tmp_path / "game.state")
        assert (editor.line(), editor.position()) == (at("bump	addq"), amiga.position)

    def test_a_restart_assembles_again_and_keeps_breakpoints(self, editor, counter, game):
        break_on_functions(editor, "bump")
        game("\n" + COUNTER.replace("#0,d0", "#3,d0"))
        assert editor.move("restart")["reason"] == "entry"
        editor.move("continue")
        assert (editor.line(), editor.value("d0")) == (at("bump	addq") + 1, 3)

    def test_paths_count_from_cwd(self, editor, game, tmp_path):
        path = game(COUNTER)
        editor.launch("game.s", cwd=tmp_path)
        assert editor.break_at(path, at("from bump"))[0]["source"]["path"] == str(path)

    def test_it_runs_in_a_window(self, editor):
        editor.launch(RING, window=True)
        break_on_functions(editor, "draw")
        editor.move("continue")
        assert editor.frames()[0]["name"] == "draw"
        editor.console("until main_loop")
        editor.event("stopped")
        frame = editor.value("frame")
        assert (editor.move("next")["reason"], editor.value("frame")) == ("step", frame + 1)


class TestBreakpoints:
    def test_a_line_without_code_moves_down(self, editor, counter):
        placed, beyond = editor.break_at(counter, at("loop	bsr") - 1, 500)
        assert (placed["verified"], placed["line"]) == (True, at("loop	bsr"))
        assert (beyond["verified"], "no code" in beyond["message"]) == (False, True)
        stop = editor.move("continue")
        assert (stop["reason"], stop["hitBreakpointIds"], editor.line()) == (
            "breakpoint",
            [placed["id"]],
            placed["line"],
        )

    def test_a_line_in_a_macro_stays_there(self, editor, counter):
        assert editor.break_at(counter, at("second"))[0]["line"] == at("second")
        editor.move("continue")
        assert editor.value("d2") == 1
        assert [frame["line"] for frame in editor.frames()[:2]] == [at("second"), at("	TWICE")]

    def test_a_source_that_has_changed_takes_none(self, editor, counter, game):
        game("\n" + COUNTER)
        assert "has changed" in editor.break_at(counter, 9)[0]["message"]

    def test_a_namesake_in_another_folder_takes_none(self, editor, counter, tmp_path):
        (other := tmp_path / "old" / "game.s").parent.mkdir()
        other.write_text(COUNTER, encoding="utf-8")
        assert "another game.s" in editor.break_at(other, 9)[0]["message"]
        editor.break_at(other)

    def test_any_folder_may_hold_the_source(self, editor, tmp_path):
        (path := tmp_path / "R&D [ä] (2)" / "my game.s").parent.mkdir()
        path.write_text(COUNTER, encoding="utf-8")
        editor.launch(path)
        editor.break_at(path, at("Score(a6)"))
        editor.move("continue")
        assert editor.frames()[0]["source"]["path"] == str(path)
        editor.break_at(path)

    @pytest.mark.parametrize(
        ("wish", "counts"),
        [
            ({"condition": "d0 > 7"}, [8, 9, 10]),
            ({"hitCondition": "9"}, [9, 10]),
            ({"hitCondition": "== 4"}, [4]),
            ({"hitCondition": "%4"}, [4, 8]),
            ({"hitCondition": "==2", "condition": "d0 & 1"}, [3]),
        ],
    )
    def test_conditions_and_hit_counts_pick_the_same_hits_in_both_directions(self, editor, counter, wish, counts):
        editor.break_at(counter, {"line": at("from bump")} | wish, at("#7,d0"))

        def hits(command):
            found = []
            while editor.move(command) and editor.line() == at("from bump"):
                found.append(editor.value("d0"))
            return found

        assert hits("continue") == counts
        assert hits("reverseContinue") == counts[::-1]
        assert hits("continue") == counts

    @pytest.mark.parametrize("wish", [{"condition": "d0 >"}, {"condition": "nobody"}, {"hitCondition": "% 0"}])
    def test_a_bad_one_is_refused_alone(self, editor, counter, wish):
        bad, good = editor.break_at(counter, {"line": at("loop	bsr")} | wish, at("from bump"))
        assert (bad["verified"], bad["reason"], good["verified"]) == (False, "failed", True)
        assert editor.move("continue")["hitBreakpointIds"] == [good["id"]]

    def test_a_log_point_speaks_once_and_does_not_stop(self, editor, counter):
        wish = {"line": at("from bump"), "logMessage": "{count}: {Score(a6),x} {oops}", "condition": "d0 < 3"}
        editor.break_at(counter, wish, at("#7,d0"))
        for command in ("continue", "reverseContinue", "continue"):
            editor.move(command)
        logged = [body["output"] for body in editor.printed if body.get("line") == at("from bump")]
        assert [text.partition(" <there is no symbol oops")[0] for text in logged] == ["1: $5", "2: $A"]

    def test_a_function_may_be_a_librarys(self, editor, game):
        editor.launch(game(HEADER + WRITER))
        assert [one["verified"] for one in break_on_functions(editor, "Delay", "nobody")] == [True, False]
        assert (editor.move("continue")["reason"], editor.value("d1")) == ("function breakpoint", 10)

    def test_on_an_instruction(self, editor, counter):
        wish = {"instructionReference": hex(editor.value("bump")), "offset": 2}
        editor.ask("setInstructionBreakpoints", breakpoints=[wish])
        assert (editor.move("continue")["reason"], editor.line()) == ("instruction breakpoint", at("Score(a6)"))

    @pytest.mark.parametrize(
        ("scope", "name", "condition", "line"),
        [("Symbols", "count", "value == 3", "from bump"), ("Registers", "d2", "d0 == 3", "second")],
    )
    def test_on_a_variable(self, editor, counter, scope, name, condition, line):
        number = editor.scope(scope)["variablesReference"]
        info = editor.ask("dataBreakpointInfo", variablesReference=number, name=name)
        editor.ask("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"], "condition": condition}])
        assert (editor.move("continue")["reason"], editor.line(), editor.value("d0")) == (
            "data breakpoint",
            at(line),
            3,
        )

    def test_the_thread_that_wrote_the_data_is_the_one_that_stops(self, editor):
        editor.launch(RING)
        address = hex(editor.value("screen+TOP*ROW"))
        for arguments, thread in (
            ({"name": "COLOR01"}, COPPER),
            ({"name": address, "asAddress": True, "bytes": 9}, BLITTER),
        ):
            editor.ask("setDataBreakpoints", breakpoints=[editor.ask("dataBreakpointInfo", **arguments)])
            assert editor.move("continue")["threadId"] == thread

    def test_on_an_exception(self, editor, game):
        editor.launch(game(DIVIDER))
        editor.ask("setExceptionBreakpoints", filters=["exception"])
        assert editor.move("continue")["reason"] == "exception"
        assert editor.ask("exceptionInfo", threadId=CPU)["exceptionId"] == "division-by-zero"
        assert editor.frames()[1]["name"] == "divide"

    def test_a_crash_stops_at_its_instruction_and_can_be_mended(self, editor, game):
        editor.launch(game(DIVIDER))
        assert (editor.move("continue")["reason"], editor.line()) == ("exception", line_of(DIVIDER, "divu"))
        assert editor.ask("exceptionInfo", threadId=CPU)["breakMode"] == "unhandled"
        editor.assign(editor.scope("Registers"), "d1", "2")
        editor.ask("continue", threadId=CPU)
        assert editor.event("exited") == {"exitCode": 3}

    def test_going_on_into_the_same_crash_is_the_end(self, editor, game):
        editor.launch(game(DIVIDER))
        editor.move("continue")
        editor.ask("continue", threadId=CPU)
        editor.event("terminated")


class TestSteps:
    def test_the_cpu_steps_in_over_out_and_back(self, editor, counter):
        places = []
        for command in ("next", "next", "next", "stepIn", "next", "stepOut"):
            places.append(editor.position())
            assert editor.move(command)["reason"] == "step"
            if command == "stepIn":
                assert [(frame["name"], frame["line"]) for frame in editor.frames()[:2]] == [
                    ("bump", at("bump	addq")),
                    ("loop", at("loop	bsr")),
                ]
        assert editor.line() == at("	TWICE")
        while places:
            editor.move("stepBack")
            assert editor.position() == places.pop()

    def test_a_macro_is_stepped_over_or_into(self, editor, counter):
        editor.break_at(counter, at("	TWICE"))
        editor.move("continue")
        for command, line in [("next", "cmp.w"), ("stepBack", "	TWICE"), ("stepIn", "second"), ("stepIn", "cmp.w")]:
            editor.move(command)
            assert editor.line() == at(line)

    def test_the_copper_stops_on_its_line_and_steps_to_the_slot(self, editor):
        amiga = Amiga(RING)
        amiga.breakpoints.copper("bands+8", "vpos < 100")
        amiga.run()
        editor.launch(RING)
        editor.break_at(RING, {"line": line_of(RING, "$c807"), "condition": "vpos < 100"})
        assert (editor.move("continue")["threadId"], editor.position()) == (COPPER, before := amiga.position)
        assert editor.frames(COPPER)[0]["name"] == "WAIT line 200, slot $06"
        amiga.step_copper()
        assert (editor.move("next", COPPER)["threadId"], editor.position()) == (COPPER, amiga.position)
        assert editor.line(COPPER) == line_of(RING, "; sea")
        assert (editor.move("stepBack", COPPER)["threadId"], editor.position()) == (COPPER, before)
        editor.break_at(RING)
        editor.move("stepBack", COPPER)
        editor.move("stepOut", COPPER)
        assert editor.position() == amiga.position

    def test_the_blitter_steps_by_cycle_word_row_and_blit(self, editor):
        amiga = Amiga(RING)
        with amiga.breakpoints.blit():
            amiga.run(until="draw")
        editor.launch(RING)
        editor.console("until main_loop")
        editor.event("stopped")
        editor.ask("setExceptionBreakpoints", filters=["blit-start"])
        assert (editor.move("continue")["threadId"], editor.position()) == (BLITTER, amiga.position)
        assert editor.line(BLITTER) == line_of(RING, "#32<<6")
        editor.ask("setExceptionBreakpoints", filters=[])
        steps = [("stepIn", "statement", "cycle"), ("next", "statement", "word"), ("next", "line", "row")]
        for command, granularity, unit in [*steps, ("stepOut", "statement", "blit")]:
            assert editor.members(editor.scope("Blitter", BLITTER))["BLTSIZE"]["value"]
            amiga.step_blitter(unit)
            assert editor.move(command, BLITTER, granularity=granularity)["threadId"] == BLITTER
            assert editor.position() == amiga.position

    def test_a_running_machine_takes_requests_and_pauses(self, editor, game):
        editor.launch(path := game(SPINNER))
        editor.ask("continue", threadId=CPU)
        with pytest.raises(Refused, match="running"):
            editor.ask("next", threadId=CPU)
        assert editor.move("pause")["reason"] == "pause"
        assert editor.move("stepIn")["reason"] == "step"
        editor.ask("continue", threadId=CPU)
        editor.break_at(path, 2)
        assert (editor.event("stopped")["reason"], editor.line()) == ("breakpoint", 2)

    def test_a_pause_ends_a_step_over_an_endless_call(self, editor, game):
        editor.launch(game("	bsr	loop\n	rts\n" + SPINNER))
        editor.ask("next", threadId=CPU)
        editor.send("threads")
        assert editor.move("pause")["reason"] == "pause"

    def test_the_pc_jumps_to_a_line(self, editor, counter):
        [target] = editor.ask("gotoTargets", source={"path": counter}, line=at("#7,d0"))["targets"]
        assert (editor.move("goto", targetId=target["id"])["reason"], editor.line()) == ("goto", at("#7,d0"))


class TestVariables:
    def test_registers_and_flags_can_be_edited(self, editor, counter):
        registers = editor.scope("Registers")
        assert editor.assign(registers, "d3", "-2") == "$FFFFFFFE ; 4294967294, -2"
        assert editor.assign(registers, "a1", "count ; what the editor showed").endswith("; count")
        assert editor.assign(editor.members(registers)["d3"], "d3.b", "'A'") == "$41 ; 65"
        assert editor.assign(editor.members(registers)["sr"], "X", "1") == "1"
        assert (editor.value("d3"), editor.value("sr & 16")) == (0xFFFFFF41, 16)
        assert editor.event("invalidated")

    def test_custom_registers_are_decoded_and_can_be_edited(self, editor):
        editor.launch(RING)
        editor.console("until draw")
        listed = editor.members(custom := editor.scope("Custom registers"))
        assert listed["BPLCON0"]["value"] == "$1200 ; BPU=1 COLOR"
        assert listed["COP1LC"]["value"].endswith("; copper_list")
        assert editor.members(listed["Colours"])["COLOR01"]["value"] == "$0FF0"
        editor.assign(listed["BPLCON0"], "BPU", "5")
        editor.assign(listed["DMACON"], "BPLEN", "0")
        assert editor.assign(custom, "INTENA", "$28") == "$0028 ; VERTB PORTS"
        assert (editor.value("BPLCON0"), editor.value("DMACON & $7ff")) == (0x5200, 0x2C0)
        with pytest.raises(Refused, match="0 to 7"):
            editor.assign(listed["BPLCON0"], "BPU", "8")

    def test_symbols_show_their_data_in_its_own_size(self, editor, counter):
        listed = editor.members(symbols := editor.scope("Symbols"))
        assert list(listed) == ["count", "state", "table", "Code labels", "Equates"]
        assert editor.assign(symbols, "count", "-1") == "$FFFF ; 65535, -1"
        assert listed["table"]["indexedVariables"] == 6
        assert editor.members(listed["table"], start=4, count=9)["[5]"]["value"] == "$06 ; 6"
        editor.assign(listed["table"], "[1]", "$ff")
        assert editor.value("[table]") == 0x01FF0304
        with pytest.raises(Refused, match="does not fit"):
            editor.assign(listed["table"], "[1]", "256")

    def test_hovers(self, editor, counter):
        editor.break_at(counter, at("from bump"))
        editor.move("continue")
        assert editor.hover("count") == editor.hover("d0.w") == "$0001 ; 1"
        assert editor.hover("Score(a6)") == "$00000005 ; 5"
        assert editor.hover("bump").endswith(f"; game.s:{at('bump	addq')}")
        assert editor.ask("setExpression", expression="Score(a6)", value="9")["value"] == "$00000009 ; 9"
        with pytest.raises(Refused, match="no symbol"):
            editor.hover("addq.w")

    def test_variables_of_an_earlier_stop_are_refused(self, editor, counter):
        registers = editor.scope("Registers")
        editor.move("next")
        with pytest.raises(Refused, match="earlier stop"):
            editor.members(registers)

    def test_memory_is_read_and_written(self, editor, counter):
        table = editor.members(editor.scope("Symbols"))["table"]["memoryReference"]
        editor.ask("writeMemory", memoryReference=table, offset=1, data=base64.b64encode(b"hi").decode())
        assert base64.b64decode(editor.ask("readMemory", memoryReference=table, count=4)["data"]) == b"\1hi\4"
        assert editor.ask("readMemory", memoryReference="0xfffffe", count=5)["unreadableBytes"] == 3
        with pytest.raises(Refused, match="not RAM"):
            editor.ask("writeMemory", memoryReference="0xfc0000", data="q80=")

    def test_disassembly_goes_both_ways(self, editor, counter):
        def listing(address, first, count):
            arguments = {"memoryReference": hex(address), "instructionOffset": first, "instructionCount": count}
            return editor.ask("disassemble", **arguments)["instructions"]

        around = listing(editor.value("bump"), -2, 4)
        assert [one["line"] - at("bump	addq") for one in around] == [-2, -1, 0, 1]
        assert (around[2]["symbol"], around[3]["instruction"]) == ("bump", "addq.l  #5,Score(a6)")
        assert listing(editor.value("start"), -50, 100)[50]["symbol"] == "start"
        assert [one.get("presentationHint") for one in listing(0, -2, 3)] == ["invalid", "invalid", None]

    def test_the_coppers_disassembly_is_a_copper_list(self, editor):
        editor.launch(RING)
        editor.break_at(RING, line_of(RING, "; sea"))
        editor.move("continue")
        where = editor.frames(COPPER)[0]["instructionPointerReference"]
        listed = editor.ask("disassemble", memoryReference=where, instructionOffset=-1, instructionCount=2)
        assert [one["instruction"] for one in listed["instructions"]] == [
            "WAIT line 200, slot $06",
            "MOVE COLOR00 = $006A",
        ]


class TestConsole:
    def test_it_takes_commands_and_expressions(self, editor, counter):
        assert "addq.l  #5,Score(a6)" in editor.console("d bump 2")
        assert editor.console("count") == "$0000 ; 0"
        with pytest.raises(Refused, match="did you mean stack"):
            editor.console("stak")

    def test_the_editor_follows_a_command_that_runs(self, editor, counter):
        assert "breakpoint" in editor.console("break bump; go")
        assert (editor.event("stopped")["reason"], editor.line()) == ("breakpoint", at("bump	addq"))

    def test_a_pause_ends_a_command(self, editor, game):
        editor.launch(game(SPINNER))
        editor.send("evaluate", expression="go", context="repl")
        editor.event("continued")
        assert "d0-d7" in editor.console("registers")
        assert editor.move("pause")["reason"] == "pause"

    def test_what_a_command_prints_stays_out_of_the_protocol(self, editor, counter):
        editor.console("trace - cpu; step 2; trace off")
        assert "moveq" in editor.output("console")

    def test_completion(self, editor, counter):
        assert editor.ask("completions", text="break bum x", column=10)["targets"] == [{"label": "bump", "length": 3}]
        assert {"copper", "count"} <= {
            one["label"] for one in editor.ask("completions", text="co", column=3)["targets"]
        }
