from amiga import Amiga
from amiga.saves.disk_box import DiskBox
from tests.amiga.guests import write_rom
from tests.amiga.saves.guests import SCRIBBLER, write_game


def test_a_disk_keeps_its_raw_writes_while_it_is_out_of_the_drive(tmp_path):
    game, other = write_game(tmp_path / "game.adf"), write_game(tmp_path / "other.adf")
    amiga = Amiga(game, rom=write_rom(tmp_path, SCRIBBLER))
    box = DiskBox(amiga, [game])
    amiga.run(20)
    written = amiga.disk().to_adf()
    assert written != game.read_bytes()
    box.insert(other)
    box.insert(game, unit=1)
    box.insert(game, unit=2)
    assert [disk and disk.to_adf() for disk in map(amiga.disk, range(3))] == [other.read_bytes(), None, written]


def test_a_disk_that_goes_in_past_the_box_is_not_taken_for_the_one_before(tmp_path):
    game = write_game(tmp_path / "game.adf")
    box = DiskBox(amiga := Amiga(game), [game])
    amiga.insert_disk(write_game(tmp_path / "other.adf", "echo other"))
    box.look()
    assert (box.in_drives, box.disks[0].latest.to_adf()) == ({}, game.read_bytes())
