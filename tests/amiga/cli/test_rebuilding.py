"""--watch and --replay."""

import subprocess

import pytest
from click.testing import CliRunner

from amiga.cli import app
from amiga.host.outputs import write_file

GAME = """
	include	speed.i
start:	moveq	#0,d7
loop:	btst	#7,$bfe001
	bne	idle
fire:	moveq	#SPEED,d7
idle:	bra	loop
"""
NO_DISPLAY = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


@pytest.fixture
def edit(tmp_path):
    def edit(name, text):
        """As an editor saves: by a rename, which on Windows it tries again while the file is being looked at."""
        write_file(tmp_path / name, text.encode())

    edit("game.s", GAME)
    edit("speed.i", "SPEED=1\n")
    return edit


def until(process, text):
    """The first line of the output to have a text."""
    return next(line for line in map(bytes.decode, process.stdout) if text in line)


def type_in(process, commands):
    process.stdin.write(f"{commands}\n".encode())
    process.stdin.flush()


def test_the_debugger_restarts_with_its_breakpoints_and_input_and_outlasts_errors(start, edit):
    process = start("debug", "game.s", "--watch", "--replay", stdin=subprocess.PIPE, stderr=subprocess.STDOUT)
    type_in(process, "watch a0+2; frame 5; press joystick fire; frame; release joystick fire; frame; break fire; p d7")
    assert "  1  " in until(process, "$00000001")
    edit("speed.i", "SPEED=\n")
    assert "speed.i:1" in until(process, "speed.i")
    edit("game.s", GAME.replace("start:", "\tinclude\tmore.i\nstart:"))
    until(process, "more.i")
    edit("speed.i", "SPEED=2\n")
    edit("more.i", "\tnop\n")
    assert "replayed 9 frames" in until(process, "restarted")
    assert "registers" in until(process, "watchpoint 1 is gone")
    type_in(process, "p d7; press joystick fire; go")
    until(process, "$00000002")
    assert "(fire, game.s:7)" in until(process, "breakpoint 2:")
    type_in(process, "release joystick fire; go")
    edit("game.s", GAME.replace("bne", "beq"))
    assert "(fire, game.s:6)" in until(process, "breakpoint 2:")
    process.stdin.close()
    assert process.wait() == 0


def test_the_window_outlasts_an_error_and_the_programs_end(start, edit):
    edit("game.s", "\tmoveq\t#\n")
    process = start("play", "game.s", "--watch", environment=NO_DISPLAY, stderr=subprocess.STDOUT)
    until(process, "waiting for a change")
    edit("game.s", GAME)
    until(process, "F12 with")
    for code in (5, 6):
        edit("game.s", f"\tmoveq\t#{code},d0\n\trts\n")
        assert f"returned {code}" in until(process, "returned")
    assert process.poll() is None


@pytest.mark.parametrize(
    ("words", "message"),
    {
        "debug game.s --replay": "needs --watch",
        "debug nothing.s --watch": "there is no file nothing.s",
        "debug game.s --watch --replay --keep-writes": "would repeat",
        "play game.s --watch --replay --swap game.s": "cannot be combined",
    }.items(),
)
def test_what_cannot_be_watched_is_refused(edit, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, words.split())
    assert result.exit_code != 0 and message in result.output + str(result.exception)
