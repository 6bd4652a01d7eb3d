import io
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from amiga import __version__, machine
from amiga.media.filesystem import make_raw_disk
from amiga.media.identify import open_disk
from amiga.system import state
from tests.amiga.cli.processes import ENDINGS, OWN_GROUP, sends_signals
from tests.amiga.guests import MIRROR, SENDER, write_dos_disk, write_rom, write_source
from tests.amiga.saves.guests import SHELL
from tests.amiga.states.test_states import score
from tests.amiga.system.test_programs import ECHO

SLOPPY = "\tmove.w\t#$8240,$dff096\n" + 2 * "\tmove.w\t#$1000,$dff058\n" + "\tmoveq\t#0,d0\n\trts\n"
CHATTER = '.again\n\tSTRING\t<"again",10>,d1\n\tDOS\tPutStr\n\tmoveq\t#5,d1\n\tDOS\tDelay\n\tbra.s\t.again\n'
STEERING = '\tSTRING\t<27,"]0;title",7,27,"[2J",$9b,"31m",$e9,10>,d1\n\tDOS\tPutStr\n\tmoveq\t#0,d0\n\trts\n'
COPIER = """
.again	DOS	Input
	move.l	d0,d1
	move.l	#.buffer,d2
	moveq	#8,d3
	DOS	Read
	move.l	d0,d3
	ble.s	.done
	DOS	Output
	move.l	d0,d1
	DOS	Write
	bra.s	.again
.done	rts
.buffer	ds.b	8
"""
FLOOD = (
    """
	moveq	#2,d7
.again	DOS	Output
	move.l	d0,d1
	move.l	#.block,d2
	move.l	#400*256,d3
	DOS	Write
	dbf	d7,.again
	moveq	#0,d0
	rts
.block
"""
    + 400 * f"\tdc.l\t{','.join(str(0x00010203 + 0x04040404 * number) for number in range(64))}\n"
)


def test_the_guest_s_output_and_return_code_are_the_command_s(command, tmp_path):
    assert command("run", write_source(tmp_path, ECHO), "--", "-x", "y")[:2] == (3, b"-x y\n")


def test_a_source_gets_its_symbols_and_its_dialect(command, tmp_path):
    source = write_source(tmp_path, "\tmoveq\t#LEVEL+ON,d0\n\trts\n")
    assert command("run", source, "-D", "LEVEL=$10", "-DON", "--dialect", "VASM").status == 17


@pytest.mark.parametrize("given", [b"", b"y\n\xe9 and no line end"])
def test_a_guest_that_reads_gets_the_standard_input(command, tmp_path, monkeypatch, given):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
    assert command("run", write_source(tmp_path, ECHO)).status == 3
    assert sys.stdin.buffer.tell() == 0
    assert command("run", write_source(tmp_path, COPIER), "--output", "-")[:2] == (0, given)


def test_json_gives_the_whole_outcome(command, tmp_path):
    outcome = json.loads(command("run", write_source(tmp_path, ECHO), "--json", "--", "é").out)
    assert (outcome["status"], outcome["reason"], outcome["exit_code"], outcome["output"]) == (3, "exit", 3, "é\n")


def test_a_crash_a_limit_and_a_bad_file_have_statuses_of_their_own(command, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "FRAME_LIMIT", 20)
    assert command("run", "--rom", write_rom(tmp_path, MIRROR)).status == 124
    assert command("run", "gone\x9b2J") == (125, b"", "gone?2J: no such file or directory\n")
    crash = command("run", write_source(tmp_path, "\tillegal\n", "bad\x9b.s"))
    assert (crash.status, "\x9b" in crash.err, "illegal" in crash.err.lower()) == (126, False, True)


def test_one_run_writes_every_kind_of_capture(command, tmp_path):
    files = {"screenshot": "s.png", "wav": "s.wav", "video": "s.gif", "serial": "s.txt", "save-state": "s.state"}
    options = [word for option, name in files.items() for word in (f"--{option}", name)]
    assert command("run", "--rom", write_rom(tmp_path, SENDER), "--frames", 5, *options) == (0, b"", "")
    assert all(Path(name).stat().st_size for name in files.values())
    assert Path("s.txt").read_bytes() == b"Hi\xe9\n"
    with Image.open("s.png") as picture:
        assert picture.size == (724, 572)


def test_the_serial_port_can_go_to_standard_output(command, tmp_path):
    assert command("run", "--rom", write_rom(tmp_path, SENDER), "--frames", 5, "--serial", "-").out == b"Hi\xe9\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--screenshot s.txt", "is not the name of a picture"),
        ("--screenshot gone/s.png", "folder that does not exist"),
        ("--wav .", "is not a writable file"),
        ("--video s.avi", "is not the name of a film"),
        ("--save-disk s.zip", "only as .adf or .adz"),
        ("--save-disk s.adf --screenshot s.png", "there is no disk in DF0"),
        ("--serial program.s", "is not overwritten"),
        ("--wav same --serial same", "is not overwritten"),
    ],
)
def test_a_bad_output_is_refused_before_the_run(command, tmp_path, options, cause):
    outcome = command("run", write_source(tmp_path, ECHO).name, *options.split())
    assert (outcome.status, outcome.out, cause in outcome.err) == (125, b"", True)
    assert [path.name for path in tmp_path.iterdir()] == ["program.s"]


def test_a_run_can_be_traced_and_checked(command, tmp_path):
    source = write_source(tmp_path, SLOPPY)
    assert command("run", source, "--trace", "trace.txt", "--trace-only", "cpu").status == 0
    assert "moveq" in Path("trace.txt").read_text()
    checked = command("run", source, "--check")
    assert (checked.status, "BLTSIZE" in checked.err) == (123, True)


def test_a_script_s_end_ends_the_run_and_a_state_goes_on_from_there(command, tmp_path):
    Path("script").write_text("2 joystick press up\n7 end")
    first = command("run", "--rom", write_rom(tmp_path, MIRROR), "--input", "script", "--save-state", "a", "--json")
    second = command("run", "a", "--frames", 5, "--save-state", "a", "--json")
    assert [(run.status, json.loads(run.out)["frame"]) for run in (first, second)] == [(0, 7), (0, 12)]
    assert "brings its own machine" in command("run", "a", "--ntsc").err


def test_a_disk_changes_only_when_asked(command, tmp_path):
    game = write_dos_disk(tmp_path)
    before = game.read_bytes()
    assert command("run", game, "--save-disk", "copy.adf").status == 0
    assert (game.read_bytes(), score(open_disk("copy.adf"))) == (before, b"12345")
    assert command("run", game, "--keep-writes").status == 0
    assert game.read_bytes() == Path("copy.adf").read_bytes()


@pytest.mark.parametrize("options", ["--chip-kb 3", "--assign x", "--disk a --disk b --disk c --disk d"])
def test_a_wrong_option_is_named(command, options):
    outcome = command("run", "defender", *options.split())
    assert (outcome.status, options.split()[0] in outcome.err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals of this kind")
def test_a_terminal_gets_colours_but_no_other_control_sequence(start, tmp_path):
    near, far = os.openpty()
    assert start("run", write_source(tmp_path, STEERING), stdout=far, environment={"PYTHONUTF8": "1"}).wait() == 0
    assert os.read(near, 100).decode() == "]0;title\x1b[31mé\r\n\x1b[0m"
    os.close(near)
    os.close(far)


def test_a_character_that_cannot_be_encoded_is_spelt_out(start, tmp_path):
    process = start("run", write_source(tmp_path, STEERING), environment={"PYTHONIOENCODING": "ascii"})
    assert (process.communicate()[0][-5:], process.returncode) == (b"\\xe9\n", 0)


def test_a_closed_pipe_ends_the_run_quietly(start, tmp_path):
    process = start("run", write_source(tmp_path, CHATTER))
    assert process.stdout.readline() == b"again\n"
    process.stdout.close()
    assert (process.stderr.read(), process.wait() != 0) == (b"", True)


@sends_signals
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_signal_ends_the_run_quietly_and_keeps_its_captures(start, tmp_path, ending):
    process = start("run", write_source(tmp_path, CHATTER), "--frames", 10**9, "--wav", "so-far.wav", **OWN_GROUP)
    process.stdout.readline()
    process.send_signal(ending)
    assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert (tmp_path / "so-far.wav").stat().st_size > 100_000


def test_help_loads_nothing_heavy(start):
    imports = start("--help", environment={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1].split()
    assert b"click" in imports
    assert not {b"numpy", b"llvmlite", b"PIL", b"sdl2", b"prompt_toolkit"} & set(imports)


def test_a_run_loads_only_what_it_needs(start):
    imports = start("run", "defender", "--frames", 1, environment={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1]
    assert b"amiga.emulation" in imports.split()
    assert not {b"numba", b"PIL", b"rich", b"amiga.states", b"amiga.debugger", b"amiga.cli.asm"} & set(imports.split())


def test_a_cache_folder_that_cannot_be_made_gives_one_line(start, tmp_path):
    (tmp_path / "file").touch()
    process = start("run", "defender", environment={"XDG_CACHE_HOME": str(tmp_path / "file")})
    message = process.communicate()[1]
    assert (process.returncode, message.count(b"\n"), b"cannot hold the compiled core" in message) == (125, 1, True)


def test_an_output_never_takes_the_place_of_an_included_file(command, tmp_path):
    (tmp_path / "part.i").write_text("x equ 1\n")
    outcome = command("run", write_source(tmp_path, "\tinclude\tpart.i\n\trts\n"), "--trace", "part.i")
    assert (outcome.status, (tmp_path / "part.i").read_text()) == (125, "x equ 1\n")


def test_a_pipe_and_the_json_get_every_byte_of_a_flood(command, tmp_path, monkeypatch):
    monkeypatch.setattr(state, "MAX_OUTPUT", 10_000)
    source, block = write_source(tmp_path, FLOOD), bytes(range(256)) * 400
    assert command("run", source).out.decode() == 3 * block.decode("latin-1")
    assert command("run", source, "--output", "-").out == 3 * block
    outcome = json.loads(command("run", source, "--json", "--output", "file").out)
    assert outcome["output"].encode("latin-1") == 3 * block.replace(b"\0", b"")
    assert Path("file").read_bytes() == 3 * block


@pytest.mark.parametrize("option", ["--trace", "--wav", "--serial", "--output", "--save-state"])
def test_an_output_never_takes_the_place_of_a_disk_or_of_what_holds_an_input(command, tmp_path, option):
    shutil.make_archive("game", "zip", base_dir=write_dos_disk(tmp_path).name)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in "game.zip", "game.adf":
        outcome = command("run", "game.zip/game.adf", "--frames", 1, option, name)
        assert (outcome.status, "is not overwritten" in outcome.err) == (125, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_output_never_takes_the_place_of_a_file_that_the_guest_reads(command, tmp_path):
    Path("data.txt").write_bytes(b"data\n")
    outcome = command("run", write_source(tmp_path, SHELL), "--output", "data.txt", "--", "echo", ">>data.txt", "x")
    assert (outcome.status, "data (output 1).txt" in outcome.err) == (125, True)
    assert (Path("data.txt").read_bytes(), Path("data (output 1).txt").read_bytes()) == (b"data\n", b"")


def test_a_run_can_be_repeated_over_its_own_outputs(command, tmp_path):
    outputs = "--trace t --trace-only cpu --wav w --serial s --output o --save-state state --screenshot s.bmp"
    assert [command("run", write_source(tmp_path, SLOPPY), *outputs.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["-", "log", "/dev/stdout"])
def test_a_log_that_is_added_to_is_not_truncated(start, tmp_path, name):
    if os.name == "nt" and name.startswith("/"):
        pytest.skip("Windows has no /dev/stdout")
    (log := tmp_path / "log").write_bytes(b"earlier\n")
    with log.open("ab") as appended:
        process = start("run", "--rom", write_rom(tmp_path, SENDER), "--frames", 5, "--serial", name, stdout=appended)
    assert (process.wait(), log.read_bytes()) == (0, b"earlier\nHi\xe9\n")


def test_a_closed_standard_output_gives_one_line(command, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        outcome = command("run", write_source(tmp_path, ECHO), "--", "word")
    assert (outcome.status, outcome.err) == (125, "the output: bad file descriptor\n")


def test_a_home_that_does_not_exist_gives_one_line(command):
    outcome = command("run", "defender", "--assign", "a=~nobody-at-all")
    assert (outcome.status, outcome.err.count("\n"), "is not a folder" in outcome.err) == (125, 1, True)


def test_the_version_is_printed(command):
    assert command("--version") == (0, f"amiga-ocs {__version__}\n".encode(), "")


def test_a_script_s_disk_is_not_overwritten_and_a_disk_takes_no_arguments(command, tmp_path):
    for name in "boot.adf", "data.adf":
        (tmp_path / name).write_bytes(make_raw_disk(b"\x60\xfe", name.encode()))
    (tmp_path / "script").write_text("5 df1 insert data.adf\n9 end\n")
    assert command("run", "boot.adf", "--input", "script", "--save-disk", "data.adf").status == 125
    assert b"data.adf" in (tmp_path / "data.adf").read_bytes()
    assert command("run", "boot.adf", "--frames", 1, "--", "word").status == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_gives_one_line(start, tmp_path):
    with Path("/dev/full").open("wb") as full:
        process = start(
            "run", write_source(tmp_path, ECHO), "--", "word", stdout=full, environment={"PYTHONUNBUFFERED": ""}
        )
    assert (process.communicate()[1], process.returncode) == (b"the output: no space left on device\n", 125)


def test_a_run_that_shows_nothing_says_so_and_keeps_its_status(command, tmp_path):
    source = write_source(tmp_path, ".again\tbra.s\t.again\n")
    outcome = command("run", source, "--frames", 300)
    assert (outcome.status, outcome.err.count("\n")) == (0, 1)
    assert "blank: nothing was shown, played or printed; the CPU spins at" in outcome.err
    report = json.loads(command("run", source, "--frames", 300, "--json").out)
    assert (report["verdict"], report["evidence"]["spins_at"]) == ("blank", report["pc"])


def test_a_program_that_fails_has_its_causes_named(command, tmp_path):
    outcome = command("run", write_source(tmp_path, "\tclr.w\td0\n\tdc.w\t$3030,$0200\n\tmoveq\t#20,d0\n\trts"))
    assert (outcome.status, outcome.err.count("\n")) == (20, 1)
    assert "returned 20; the instruction at" in outcome.err and "addressing mode of the 68020" in outcome.err
