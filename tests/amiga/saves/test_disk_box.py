import gzip
import zipfile

import pytest

from amiga import Amiga, UnusableFileError
from amiga.media.identify import open_disk
from amiga.saves.disk_box import DiskBox
from tests.amiga.guests import MIRROR, WRITER, write_dos_disk, write_rom, write_source
from tests.amiga.states.test_states import score

# Writes $1000 words of $AAAA over the start of the track under DF0's head.
SCRIBBLER = """
	move.b	#$ff,$bfd100
	move.b	#$ff,$bfd300
	move.b	#$7f,$bfd100
	move.b	#$77,$bfd100
	lea	$1000,a0
	move.l	a0,$20(a6)
	move.w	#$fff,d0
.fill	move.w	#$aaaa,(a0)+
	dbf	d0,.fill
	move.w	#$8210,$96(a6)
	move.w	#$d000,$24(a6)
	move.w	#$d000,$24(a6)
"""


@pytest.fixture
def game(tmp_path):
    return write_dos_disk(tmp_path)


def test_the_file_changes_only_when_the_changes_are_saved(game):
    before, amiga = game.read_bytes(), Amiga(game)
    box = DiskBox(amiga, [game], keep_writes=True)
    assert box.save_changes() == []
    amiga.run()
    assert game.read_bytes() == before
    assert (box.save_changes(), box.save_changes()) == ([game], [])
    assert score(open_disk(game)) == b"12345"


def test_a_disk_keeps_its_raw_writes_while_it_is_out_of_the_drive(game, tmp_path):
    other = write_dos_disk(tmp_path, name="other.adf", label="Other")
    untouched, amiga = other.read_bytes(), Amiga(game, rom=write_rom(tmp_path, SCRIBBLER))
    box = DiskBox(amiga, [game], keep_writes=True)
    amiga.run(20)
    written = amiga.disk().to_adf()
    assert written != game.read_bytes()
    box.insert(other)
    box.insert(game, unit=1)
    box.insert(game, unit=2)
    assert (amiga.disk(1), amiga.disk(2).to_adf()) == (None, written)
    box.eject(2)
    assert box.save_changes() == [game]
    assert (game.read_bytes(), other.read_bytes()) == (written, untouched)


def test_a_compressed_disk_stays_compressed(game):
    packed = game.with_suffix(".adz")
    packed.write_bytes(gzip.compress(game.read_bytes()))
    amiga = Amiga(packed)
    box = DiskBox(amiga, [packed], keep_writes=True)
    amiga.run()
    box.save_changes()
    assert len(gzip.decompress(packed.read_bytes())) == len(game.read_bytes())
    assert score(open_disk(packed)) == b"12345"


@pytest.mark.parametrize("name", ["archive", "archive/game.adf"])
def test_a_disk_in_an_archive_cannot_keep_writes(game, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "archive", "w") as archive:
        archive.write(game, "game.adf")
    with pytest.raises(UnusableFileError, match="only an ADF or ADZ"):
        DiskBox(Amiga(tmp_path / name), [tmp_path / name], keep_writes=True)


def test_one_file_in_two_drives_cannot_keep_writes(game):
    with pytest.raises(UnusableFileError, match="is in two drives"):
        DiskBox(Amiga(game, disks=[game]), [game, game], keep_writes=True)


def test_the_disk_made_for_a_program_is_never_saved_over_it(tmp_path):
    source = write_source(tmp_path, WRITER)
    amiga = Amiga(source, rom=write_rom(tmp_path, SCRIBBLER))
    box = DiskBox(amiga, [source], keep_writes=True)
    amiga.run(20)
    assert box.save_changes() == []


def test_a_state_s_disk_of_the_same_name_is_not_taken_for_the_user_s(game, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    stranger = Amiga(write_dos_disk(tmp_path / "elsewhere", label="Stranger"))
    box = DiskBox(Amiga(game, rom=write_rom(tmp_path, MIRROR)), [game], keep_writes=True)
    stranger.run()
    assert (box.move_to(stranger), box.save_changes()) == ([0], [])
    same = Amiga(game)
    same.run()
    assert (box.move_to(same), box.save_changes()) == ([], [game])
