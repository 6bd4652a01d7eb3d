"""The keeper, writing to the user's own files."""

import gzip
import zipfile
from pathlib import Path

import pytest

from amiga import Amiga, UnusableFileError
from amiga.saves import keeper as keeper_module
from amiga.saves.disk_box import DiskBox
from amiga.saves.in_place import InPlace
from amiga.saves.keeper import Keeper
from tests.amiga.guests import WRITER, write_rom, write_source
from tests.amiga.saves.guests import SCRIBBLER, save_on, write_game


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeper_module, "SETTLING_SECONDS", 0)
    return write_game(tmp_path / "game.adf", "echo >save one", "echo a", "wait 1", "echo >save two", "echo b", "wait 9")


def keeping(*files, **options):
    amiga = Amiga(files[0], disks=files[1:], **options)
    box = DiskBox(amiga, files)
    return amiga, Keeper(box, InPlace(box))


def run_to(amiga, letter):
    assert amiga.run(1000, until=lambda amiga: letter in amiga.output).reason == "until"


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_write_reaches_the_file_once_it_has_settled(game):
    amiga, keeper = keeping(game)
    run_to(amiga, "a")
    keeper.poll()
    assert save_on(game) == b"old\n"
    keeper.poll()
    assert save_on(game) == b"one\n"
    with keeper:
        run_to(amiga, "b")
    assert (save_on(game), names()) == (b"two\n", ["game.adf"])


def test_a_guest_that_never_stops_writing_is_kept_up_with(game):
    write_game(game, *(f"echo >save {number}\nwait 1" for number in range(20)))
    amiga, keeper = keeping(game)
    amiga.run(1000, until=lambda amiga: amiga.disk().to_adf() != game.read_bytes())
    for _ in range(8):
        amiga.run(60)
        keeper.poll()
    assert save_on(game) != b"old\n"


def test_a_file_that_changed_meanwhile_stays_and_the_guest_s_version_goes_beside_it(game, capsys):
    amiga, keeper = keeping(game)
    rebuilt = write_game(game, "echo rebuilt").read_bytes()
    for letter in "ab":
        run_to(amiga, letter)
        keeper.flush()
    assert (game.read_bytes(), save_on("game (guest 1).adf"), len(names())) == (rebuilt, b"two\n", 2)
    assert capsys.readouterr().err.count("game (guest 1).adf") == 1


def test_a_write_that_fails_is_told_once_and_tried_again(game, capsys):
    amiga, keeper = keeping(game)
    run_to(amiga, "a")
    game.unlink()
    game.mkdir()
    keeper.flush()
    keeper.flush()
    assert capsys.readouterr().err.count("not kept yet") == 1
    with pytest.raises(UnusableFileError, match="not a writable file"), keeper:
        pass
    game.rmdir()
    keeper.flush()
    assert save_on(game) == b"one\n"


@pytest.mark.parametrize("name", ["game.adz", "packed.adf"])
def test_a_compressed_disk_stays_compressed(game, name):
    (packed := Path(name)).write_bytes(gzip.compress(game.read_bytes()))
    amiga, keeper = keeping(packed)
    with keeper:
        run_to(amiga, "a")
    assert (len(gzip.decompress(packed.read_bytes())), save_on(packed)) == (len(game.read_bytes()), b"one\n")


@pytest.mark.parametrize("name", ["archive", "archive/game.adf"])
def test_a_disk_in_an_archive_cannot_keep_writes(game, name):
    with zipfile.ZipFile("archive", "w") as archive:
        archive.write(game, "game.adf")
    with pytest.raises(UnusableFileError, match="only an ADF or ADZ"):
        keeping(name)


def test_one_file_in_two_drives_cannot_keep_writes(game):
    with pytest.raises(UnusableFileError, match="is in two drives"):
        keeping(game, game)


def test_the_disk_made_for_a_program_gets_a_file_of_its_own(game, tmp_path):
    text = (source := write_source(tmp_path, WRITER)).read_bytes()
    amiga, keeper = keeping(source, rom=write_rom(tmp_path, SCRIBBLER))
    with keeper:
        amiga.run(20)
    [kept] = tmp_path.glob("*(guest 1).adf")
    assert (source.read_bytes(), kept.read_bytes()) == (text, amiga.disk().to_adf())


def test_a_state_s_disk_of_the_same_name_is_not_taken_for_the_user_s(game, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    stranger = Amiga(write_game(tmp_path / "elsewhere/game.adf", "echo >save strange"))
    _, keeper = keeping(game)
    with keeper:
        keeper.move_to(stranger)
        stranger.run(1000)
    assert (save_on(game), save_on("game (guest 1).adf")) == (b"old\n", b"strange\n")


def test_going_back_to_a_state_loses_no_later_save(game):
    write_game(game, "echo >save one", "echo a", "wait 1", "echo >save two", "echo b", "echo >save three", "wait 9")
    amiga, keeper = keeping(game)
    run_to(amiga, "a")
    state = amiga.clone()
    amiga.run(300)
    keeper.move_to(state)
    keeper.flush()
    assert (save_on(game), names()) == (b"three\n", ["game.adf"])
    state.run(1000, until=lambda state: state.disk() is not keeper.disks.disks[0].latest)
    keeper.flush()
    assert (game.read_bytes(), save_on("game (earlier 1).adf")) == (state.disk().to_adf(), b"three\n")
