import os
import random
import select
import signal
import sys

import pytest
from click.testing import CliRunner
from PIL import Image
from prompt_toolkit.document import Document

from amiga.cli import app
from amiga.repl import Repl, Session
from amiga.repl.prompt import Completions
from amiga.repl.table import COMMANDS
from tests.amiga.debugger.programs import BUSY, PRINTER, machine, written


@pytest.fixture
def debug(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*commands, source=BUSY, piped=None):
        options = [part for command in commands for part in ("-c", command)]
        return CliRunner().invoke(
            app, ["debug", str(written(tmp_path, source)), *options], piped, catch_exceptions=False
        )

    return run


def test_a_session_begins_at_the_first_instruction(debug):
    result = debug("r")
    assert result.exit_code == 0 and "(start, program.s:3)" in result.stdout


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("latin-1", "\r"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_a_pipe_gives_the_same_as_options_however_it_was_saved(debug, encoding, end):
    piped = end.join(["# café", "  UNTIL  loop ", "", "t 2;r", "quit", "never"]).encode(encoding)
    assert debug(piped=piped).output == debug("until loop; t 2", "r").output


def test_serial_output_shows_once(debug):
    source = "start: move.w #30,$dff032\n move.w #$100+'Z',$dff030\nloop: bra.s loop\n"
    assert debug("frame 2; back; frame 2", source=source).stdout.splitlines().count("Z") == 1


def test_a_name_may_begin_with_a_tilde_and_no_precious_file_is_overwritten(debug, tmp_path):
    (tmp_path / "game.adf").write_bytes(b"mine")
    result = debug("save ~old.state; save ~old.state", "save game.adf 0 4", "trace game.adf", "save ~old.state 0 4")
    assert result.stderr.count("not overwritten") == result.stderr.count("\n") == 3
    assert (tmp_path / "game.adf").read_bytes() == b"mine" and (tmp_path / "~old.state").stat().st_size > 4


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ("f divide; g", "breakpoint 1: at $"),
        ("f divide; f divide; fl", "no breakpoints"),
        ("u loop; u loop; t; z", "loop+$a"),
        ("u loop; d go 1", "BLTSIZE"),
        ("m source 1", "8001 1111 2222"),
        ("r d0 $1234; set d0.b = -1; ? d0", "$000012FF"),
        ("u loop; e dmacon", "DMAEN BPLEN COPEN"),
        ("w 1 count 2 w; g", "watchpoint 1: the CPU"),
        ("w screen + 40 by blitter; g", "the blitter wrote $2222"),
        ("u loop; frame 2; o", "MOVE COLOR00 = $0008"),
        ("ob bars+4; g; ot 2; ? COLOR00", "$00000002"),
        ("u loop; frame 2; v 100", "copper (C) 18"),
        ('W count 7 8.b "a;b"; m count 1', "0007 0861 3B62"),
        ("a pc moveq #3,d0; a . moveq #4,d1; t 2; ? d0 * d1", "  12  "),
        ("b loop if [count].w == 3; g; ? [count].w", "$00000003"),
        ("b interrupt VERTB; g", "level 3 interrupt (VERTB)"),
        ("b blit; g; bs row; back; blit", "2 words by 3 rows"),
        ("call multiply d0=6 d1=7", "0000002A"),
        ("s $4444 $5555", "source+$8"),
        ("u loop; trace - cpu; t; trace off", "cpu    "),
        ("u loop; press joystick left; frame 2; ? [stick].w", "$00000300"),
        ("u loop; watch register a7; g", "changed a7 from"),
        ("b program.s:1", "the next code is at line 3"),
        ("b interrupt VERTB; u loop; g; bt", "-- level 3 interrupt --"),
        ("help watch", "watch screen 10240 by blitter"),
    ],
)
def test_commands(debug, commands, expected):
    result = debug(commands)
    assert (expected in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize(
    "mistake",
    [
        "stpe", "t 1 2", "t 0", "b nosuch", "b loop if", "b loop if d0 ==", "b 3", "w count by me", "delete 9",
        "set d9 1", "set pc 1", "a pc frob", "W $f80000 1", "W count $100.b", "beam 400", "why 9999 0", "picture x.txt",
        "s", "press key", "save program.s 0 4", "save no/such/file 0 4", "call forever", "trace t.txt cpus",
        "b call Nothing", "play", "d [",
    ],
)  # fmt: skip
def test_a_mistake_gets_one_line_and_loses_nothing(debug, tmp_path, mistake):
    result = debug("b loop", mistake, "g")
    assert result.stderr.startswith("error: ") and result.stderr.count("\n") == 1
    assert "breakpoint 1" in result.stdout and (tmp_path / "program.s").read_text() == BUSY
    assert (result.exit_code, debug(mistake).exit_code) == (0, 1)


def test_no_jumble_of_words_ends_a_session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance = random.Random(1)
    words = ["0", "1", "3", "-1", "99", "$ffffffffff", "d0=1", "if", "by", "all", "+", '""', "(", "]", "a.png"]
    words += ["copper", "blit", "bitmap", "COLOR00", "program.s:5"]
    slow = ("go", "until", "out", "next", "sstep", "snext", "f", "quit", "call")
    with Session(machine(tmp_path, BUSY), print) as session:
        repl = Repl(session)
        repl.run_script(["until loop", "frame 2"])
        for name in 12 * [name for name, command in COMMANDS.items() if name == command.names[0] and name not in slow]:
            fitting = words[:-1] if COMMANDS[name].group == "Running" else words  # as a count, an address is millions
            repl.execute(" ".join([name, *chance.sample(fitting, chance.randrange(4))]))
        assert not session.finished


def test_a_source_that_has_changed_gets_one_warning_and_is_not_shown(tmp_path):
    source, program = written(tmp_path, BUSY), str(tmp_path / "program")
    assert CliRunner().invoke(app, ["asm", str(source), "-o", program]).exit_code == 0
    written(tmp_path, "\n\n" + BUSY)
    output = CliRunner().invoke(app, ["debug", program, "-c", "u copy; t"]).stdout
    assert output.count("program.s has changed") == 1 and "copy:" not in output


@pytest.mark.parametrize("address", ["$30000", "0x30000", "30000"])
def test_symbols_can_be_given_for_an_address(tmp_path, address):
    names = written(tmp_path, " nop\nsecond: rts\n", "a@b.s")
    arguments = ["debug", str(written(tmp_path, BUSY)), "--symbols", f"{names}@{address}", "-c", "? second"]
    assert "$00030002" in CliRunner().invoke(app, arguments).stdout


def test_the_guests_output_comes_once(debug):
    result = debug("g; b again; rc; g", source=PRINTER)
    assert result.stdout.count("dosdosdos") == 1 and "\ndos\n" not in result.stdout


def test_pictures_memory_and_states_are_saved(debug, tmp_path):
    kinds = ["", "beam", "dma", "sprites", "palette", "blit", "bitmap screen 320 100 1"]
    pictures = [f"picture {number}.png {kind}" for number, kind in enumerate(kinds)]
    assert debug("u loop; frame 2", *pictures, "save m.bin source 4; save m.state").stderr == ""
    assert [Image.open(f"{number}.png").size for number in (0, 6)] == [(724, 572), (320, 100)]
    assert (tmp_path / "m.bin").read_bytes() == bytes.fromhex("80011111")
    assert "(wait" in CliRunner().invoke(app, ["debug", "m.state", "-c", "u wait"]).stdout


def test_commands_and_symbols_complete(tmp_path):
    completer = Completions(machine(tmp_path, BUSY))
    texts = ("disas", "b mul", "t; m sour", "b call allocm", "watch bpl1m", "bstep ro")
    completed = [[c.text for c in completer.get_completions(Document(text), None)] for text in texts]
    assert completed == [
        ["disassemble"],
        ["multiply"],
        ["source"],
        ["AllocMem", "AllocMiscResource"],
        ["BPL1MOD"],
        ["row"],
    ]


def test_on_a_terminal_enter_repeats_and_ctrl_c_breaks_a_run(tmp_path):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
    program = written(tmp_path, BUSY)
    child, terminal = pty.fork()
    if not child:
        environment = os.environ | {"XDG_STATE_HOME": str(tmp_path), "TERM": "vt100", "PROMPT_TOOLKIT_NO_CPR": "1"}
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # pytest may have inherited an ignored one
        os.execve(sys.executable, [sys.executable, "-m", "amiga", "debug", str(program)], environment)

    def answer(typed, *awaited):
        os.write(terminal, typed)
        text = b""
        for part in awaited:
            while part not in text:
                assert select.select([terminal], [], [], 120)[0], text
                text += os.read(terminal, 4096)
            text = text.partition(part)[2]

    try:
        answer(b"", b"(amiga)")
        answer(b"t\r", b"start+$6", b"(amiga)")
        answer(b"\r", b"start+$c", b"(amiga)")
        answer(b"? 6*7; g\r", b"  42  ")
        answer(b"\x03", b"interrupted", b"(amiga)")
        answer(b"\x04")
        assert os.waitpid(child, 0)[1] == 0
    finally:
        os.close(terminal)
    assert "? 6*7; g" in (tmp_path / "amiga-ocs" / "debugger-history").read_text()
