"""What `amiga play` keeps, on SDL's dummy drivers."""

import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from amiga.media.filesystem import make_boot_disk
from amiga.saves.slots import saves_folder
from amiga.window import Player, speaker
from tests.amiga.guests import write_source
from tests.amiga.saves.guests import SHELL, save_on, write_game

DUMMIES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
COUNTING = "type save", "echo >>save more"


@pytest.fixture
def play(command, monkeypatch):
    """Plays as fast as it can. `play.at[text]` is done, once, when the guest has printed that text."""

    def present(player):
        for text in [text for text in play.at if text in player.amiga.output]:
            play.at.pop(text)(player)
        player.keeper.poll()
        return not player.closed

    def play(*words):
        outcome = command("play", *words)
        assert outcome.status == 0, outcome.err
        play.told = outcome.err
        return outcome.out.decode()

    for name, value in DUMMIES.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(Player, "present", present)
    monkeypatch.setattr(speaker.Speaker, "play", None)
    play.at = {}
    return play


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game.adf", *COUNTING)


@pytest.fixture
def shell(command, tmp_path):
    """A program that runs a command, in a folder with two files."""
    (folder := tmp_path / "folder").mkdir()
    (folder / "save").write_bytes(b"old\n")
    (folder / "spare").write_bytes(b"spare\n")
    assert command("asm", write_source(tmp_path, SHELL), "-o", folder / "shell").status == 0
    return folder / "shell"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_disk_s_saved_games_come_back_in_play_alone(play, command, game):
    original = game.read_bytes()
    assert (play(game), play.told.count(str(saves_folder()))) == ("old\n", 1)
    assert (play(game), play.told.count(str(saves_folder()))) == ("old\nmore\n", 1)
    kept = contents(saves_folder())
    assert command("run", game).out == b"old\n"
    assert (game.read_bytes(), contents(saves_folder())) == (original, kept)


def test_a_game_that_writes_nothing_leaves_nothing(play, game):
    play(write_game(game, "type save"))
    assert (saves_folder().exists(), "saved" in play.told) == (False, False)


def test_starting_afresh_deletes_nothing(play, game):
    play(game)
    play(game)
    assert (play(game, "--fresh"), play(game)) == ("old\n", "old\nmore\n")
    [earlier] = saves_folder().glob("*(earlier 1)/disk.adf")
    assert save_on(earlier) == b"old\nmore\nmore\n"


def test_saved_games_follow_a_move_but_neither_a_copy_nor_a_rebuild(play, game):
    play(game)
    assert play(moved := game.rename("moved.adf")) == "old\nmore\n"
    assert play(shutil.copy(moved, "copy.adf")) == "old\n"
    assert play(write_game(moved, *COUNTING, "echo new")) == "old\nnew\n"


def test_a_disk_in_an_archive_and_one_in_another_drive_are_kept(play, game):
    with zipfile.ZipFile("game.zip", "w") as archive:
        archive.write(write_game(game, *COUNTING, "type df1:save", "echo >df1:save data"), "game.adf")
    Path("data.adf").write_bytes(make_boot_disk({"save": b"blank\n"}, "", "Data"))
    assert [play("game.zip", "--disk", "data.adf") for _ in range(2)] == ["old\nblank\n", "old\nmore\ndata\n"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_s_changes_come_back(play, shell, packed):
    original = contents(folder := shell.parent)
    if packed:
        shell = shutil.make_archive("game", "zip", folder)
    for line in "makedir sub", "rename spare sub/con", "echo >>save more", "echo >gone x", "delete gone":
        play(shell, "--", *line.split())
    assert play(shell, "--", "type", "save") + play(shell, "--", "type", "sub/con") == "old\nmore\nspare\n"
    listing = play(shell, "--", "dir")
    assert ("sub" in listing, "spare" in listing, "gone" in listing, contents(folder)) == (True, False, False, original)


def test_a_folder_s_changes_follow_a_move_and_give_way_to_the_user_s_own(play, shell, tmp_path):
    play(shell, "--", "echo", ">save", "guest")
    shell = shell.parent.rename(tmp_path / "moved") / "shell"
    assert play(shell, "--", "type", "save") == "guest\n"
    shell.with_name("save").write_bytes(b"user\n")
    assert (play(shell, "--", "type", "save"), "save (earlier 1)" in play.told) == ("user\n", True)
    assert b"guest\n" in contents(saves_folder()).values()


def test_two_plays_at_once_lose_nothing(play, game, start):
    write_game(game, "type save", "echo started", "wait 1", "copy df1:save save")
    for name in "first", "second":
        Path(f"{name}.adf").write_bytes(make_boot_disk({"save": name.encode()}, "", "Data"))
    play.at["started"] = lambda player: start("play", game, "--disk", "first.adf", environment=DUMMIES).communicate()
    play(game, "--disk", "second.adf")
    kept = {path.name: save_on(path) for path in saves_folder().glob("*/*.adf")}
    assert (kept, "disk (guest 1).adf" in play.told) == ({"disk.adf": b"first", "disk (guest 1).adf": b"second"}, True)


def test_a_recording_replays_whatever_has_become_of_the_saved_games(play, command, game, shell):
    for file, *args in [game], [shell, "--", "execute", "script"]:
        shell.with_name("script").write_text("\n".join(COUNTING))
        assert play("--record", "clean", file, *args) == "old\n"
        assert play("--record", "over", file, *args) == "old\nmore\n"
        kept = contents(saves_folder())
        for script, printed in ("clean", "old\n"), ("over", "old\nmore\n"):
            assert command("run", "--input", script, file, *args).out.decode() == printed
            assert play("--input", script, file, *args) == printed
        assert kept.items() <= contents(saves_folder()).items()


def test_a_recording_carries_the_saved_games_of_a_disk_that_it_inserts(play, command, game):
    write_game(game, "echo swap", "wait 5", "type df0:save", "echo >df0:save two", "echo done", "wait 99")
    Path("two.adf").write_bytes(make_boot_disk({"save": b"blank\n"}, "", "Two"))
    for _ in range(2):
        play.at = {"swap": Player._swap_disk, "done": Player._quit}
        printed = play(game, "--swap", "two.adf", "--record", "script")
    assert printed == command("run", game, "--input", "script").out.decode() == "swap\ntwo\ndone\n"


def test_a_script_s_saved_games_fit_only_their_own_disk(play, command, game):
    play(game)
    play(game, "--record", "script")
    assert command("run", game, "--input", "script", "--keep-writes").status == 2
    assert "is not the disk" in command("run", write_game(Path("other.adf")), "--input", "script").err
    Path("script").write_bytes(Path("script").read_bytes()[:-20])
    assert "saved games are damaged" in command("run", game, "--input", "script").err


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_state_of_an_earlier_play_goes_on_saving_to_the_same_place(play, game, from_the_start):
    write_game(game, "type save", "echo >save one", "echo paused", "wait 2", "echo >save two")
    play.at["paused"] = lambda player: (player._save_state(), player._quit())
    play(game)
    if not from_the_start:
        play.at["one"] = Player._load_state
    play("game.state" if from_the_start else game)
    assert play(game) == "two\npaused\n"


def test_the_state_key_never_replaces_the_game(play, command, game):
    assert "is one of this command's inputs" in command("play", game, "--state-file", game).err
    original = write_game(Path("game.state"), "type save", "wait 1").read_bytes()
    play.at["old"] = lambda player: player._command("S")
    play(shutil.copy("game.state", "game.adf"))
    assert ("is a disk, so it is not overwritten" in play.told, Path("game.state").read_bytes()) == (True, original)


def test_a_game_goes_on_without_a_standard_output(play, game, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    play(game)
    assert [save_on(path) for path in saves_folder().glob("*/disk.adf")] == [b"old\nmore\n"]


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.05)


@pytest.mark.parametrize("words", ["play", "run --frames 999999999 --keep-writes", "debug --keep-writes"])
def test_a_kill_loses_nothing_that_has_settled(start, game, words):
    write_game(game, "echo >save new", "wait 99999")
    process = start(*words.split(), game, environment=DUMMIES, stdin=subprocess.PIPE)
    process.stdin.write(b"frame 500\n")
    process.stdin.flush()
    wait_for(lambda: b"new\n" in map(save_on, [game, *saves_folder().glob("*/disk.adf")]), process)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_a_closing_terminal_s_signals_lose_nothing(start, game):
    write_game(game, "echo >save new", "echo saved", "wait 99999")
    process = start("play", game, "--keep-writes", "--record", "script", environment=DUMMIES)
    assert process.stdout.readline() == b"saved\n"
    process.stderr.close()
    while process.poll() is None:
        process.send_signal(signal.SIGHUP)
        time.sleep(0.001)
    assert (save_on(game), game.with_name("script").read_text().endswith("end\n")) == (b"new\n", True)
