import json

import pytest

from amiga import Amiga
from amiga.cli.info import info
from amiga.errors import UnusableFileError
from amiga.media.filesystem import make_boot_disk
from tests.amiga.media.samples import extended_adf, kickstart, noise, program, zip_archive


@pytest.fixture
def show(tmp_path, capsys):
    def show(data, name="file"):
        (tmp_path / name).write_bytes(data)
        info.callback(tmp_path / name, as_json=False)
        text = capsys.readouterr().out
        info.callback(tmp_path / name, as_json=True)
        return text.splitlines(), json.loads(capsys.readouterr().out)

    return show


def test_a_dos_disk_shows_its_boot_state_and_directory(show):
    lines, facts = show(make_boot_disk({"game": bytes(1500)}, "game", "Work"), "game.adf")
    assert lines == [
        "game.adf: disk, 80 cylinders",
        "bootable; starts AmigaDOS",
        'volume "Work": OFS, 1748 blocks free',
        "     1,500  ----rwed  1978-01-01 00:00:00  game",
        "       dir  ----rwed  1978-01-01 00:00:00  s",
        "         5  ----rwed  1978-01-01 00:00:00  s/startup-sequence",
    ]
    assert (facts["kind"], facts["boot"], facts["volume"]["entries"][0]["size"]) == ("disk", "dos", 1500)


def test_a_custom_disk_shows_which_tracks_are_not_standard(show):
    lines, facts = show(extended_adf([(1, noise(12000), 96_000)] * 3))
    assert lines[1:3] == ["raw tracks: 0-2", "unformatted tracks: 3-159"]
    assert (facts["boot"], facts["volume"]) == ("not dos", None)


def test_a_program_shows_its_hunks_and_symbols(show):
    lines, facts = show(b"start lea sprite,a0\ndone rts\n section gfx,bss_c\nsprite ds.b 2000\n", "intro.s")
    assert lines[1:] == [
        "hunk 0: code, 8 bytes, any memory, 1 relocations",
        "  $000000  start",
        "  $000006  done",
        "hunk 1: bss, 2,000 bytes, chip memory, 0 relocations",
        "  $000000  sprite",
    ]
    assert facts["hunks"][0]["symbols"] == {"start": 0, "done": 6}


def test_names_from_an_archive_cannot_steer_the_terminal(show):
    lines, facts = show(zip_archive({"go": program(), "a\x1b[2J": b"123"}))
    assert (lines[-1], facts["files"]) == ("         3  a?[2J", {"a\x1b[2J": 3})


def test_a_rom_shows_its_version(show):
    lines, facts = show(kickstart() * 2)
    assert lines == ["Kickstart 1.3, 262,144 bytes", "version 34.5, checksum right"]
    assert facts["kind"] == "rom"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"AMIROMTYPE1" + noise(1000), "rom.key"), (zip_archive({"a": b""}), "without a disk")]
)
def test_an_unusable_file_gets_its_own_cause(show, data, cause):
    with pytest.raises(UnusableFileError, match=cause):
        show(data)


def test_a_state_shows_its_disks_and_which_folders_it_may_see(show, tmp_path, tmp_path_factory):
    (tmp_path / "game").write_bytes(program())
    (tmp_path / "data.adf").write_bytes(make_boot_disk({}, ""))
    outside = tmp_path_factory.mktemp("outside")
    Amiga(tmp_path / "game", disks=tmp_path / "data.adf", assign={"far": outside}).save_state(tmp_path / "saved")
    lines, facts = show((tmp_path / "saved").read_bytes())
    assert lines[1:4] == ["PAL, 512 KB chip, 512 KB slow, the built-in ROM", "program: game", "DF1: data.adf"]
    assert f"far: is the folder {outside} (hidden, unless you name it with -I or --assign)" in lines
    assert {folder["path"]: folder["granted"] for folder in facts["folders"]} == {
        str(tmp_path): True,
        str(outside): False,
    }
