import os

import pytest

from amiga.errors import UnusableFileError
from amiga.media.disk import Disk
from amiga.media.filesystem import Volume, make_boot_disk
from amiga.system.codes import MODE_NEWFILE, MODE_OLDFILE, MODE_READWRITE, OFFSET_BEGINNING, OFFSET_END, Error
from amiga.system.files.mounts import CAPACITY
from tests.amiga.system.rig import Rig


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret").write_bytes(b"secret")
    folder = tmp_path / "Game"
    (folder / "Data").mkdir(parents=True)
    (folder / "Data" / "Level1.map").write_bytes(b"level one")
    (folder / "ReadMe").write_bytes(b"first\nsecond\n")
    return folder


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def disk_with(files, name="Disk"):
    return Disk.from_adf(make_boot_disk(files, "", name))


@pytest.mark.parametrize(
    "name",
    ["data/level1.MAP", ":Data/Level1.map", "SYS:data/level1.map", "game:data//data/level1.map", "DF0:data/level1.map"],
)
def test_a_file_is_found_by_each_of_its_names(folder, name):
    assert Rig(folder).read(name) == b"level one"


def test_names_with_accents_are_found_however_the_host_spells_them(folder):
    (folder / "cafe\u0301").write_bytes(b"decomposed")
    assert Rig(folder).read("CAFÉ") == b"decomposed"


def test_of_two_host_names_that_differ_in_case_the_exact_one_wins(folder):
    if (folder / "readme").exists():
        pytest.skip("this host's names ignore case")
    (folder / "readme").write_bytes(b"lower")
    rig = Rig(folder)
    assert (rig.read("readme"), rig.read("ReadMe")) == (b"lower", b"first\nsecond\n")


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("nothing", Error.OBJECT_NOT_FOUND),
        ("data", Error.OBJECT_WRONG_TYPE),
        ("readme/x", Error.OBJECT_WRONG_TYPE),
        ("Other:x", Error.DEVICE_NOT_MOUNTED),
        ("df1:x", Error.NO_DISK),
    ],
)
def test_a_failed_open_says_why(folder, name, error):
    rig = Rig(folder)
    assert rig.Open(name, MODE_OLDFILE) == 0
    assert rig.error == error


def test_assigned_and_included_folders_are_there(folder, tmp_path):
    for name in ("art", "more"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "file").write_text(name)
    rig = Rig(folder, assign={"Gfx:": tmp_path / "art"}, include=[tmp_path / "more"])
    assert (rig.read("gfx:file"), rig.read("file")) == (b"art", b"more")


def test_an_assign_inside_the_programs_folder_shows_the_same_changes(folder):
    rig = Rig(folder, assign={"levels": folder / "Data"})
    rig.write("levels:new", b"new")
    assert rig.read("data/new") == b"new"


def test_an_assign_of_something_that_is_not_a_folder_is_refused(folder):
    with pytest.raises(UnusableFileError, match="ReadMe: is not a folder"):
        Rig(folder, assign={"x": folder / "ReadMe"})


def test_the_files_of_an_archive_are_the_programs_folder():
    rig = Rig({"gfx/title.iff": b"picture"})
    assert rig.read("GFX/Title.iff") == b"picture"
    assert list(rig.entries("")) == ["gfx"]


def link(path, target):
    try:
        path.symlink_to(target, (path.parent / target).is_dir())
    except OSError:
        pytest.skip("Windows makes links only for a privileged user")
    if not path.is_symlink():
        pytest.skip("Wine makes no links")


@pytest.mark.parametrize("keep_writes", [False, True])
def test_nothing_outside_the_folder_can_be_read_or_changed(folder, keep_writes):
    link(folder / "out", folder.parent)
    link(folder / "link", folder.parent / "secret")
    link(folder / "dangling", folder.parent / "made")
    (folder / ".key").write_bytes(b"secret")
    link(folder / "shown", ".key")
    if hasattr(os, "mkfifo"):
        os.mkfifo(folder / "pipe")
    rig = Rig(folder, keep_writes=keep_writes)
    assert sorted(rig.entries("")) == ["Data", "ReadMe"]
    outside = str(folder.parent / "secret")
    for name in (
        "../secret",
        "/secret",
        "data///secret",
        "out/secret",
        "link",
        "shown",
        "pipe",
        "dangling",
        "..",
        outside,
    ):
        assert rig.read(name) is None
        assert not rig.DeleteFile(name)
        rig.write(name, b"spoilt")
        rig.write("source", b"spoilt")
        rig.Rename("source", name)
    assert sorted(path.name for path in folder.parent.iterdir()) == ["Game", "secret"]
    assert (folder.parent / "secret").read_bytes() == b"secret"


def test_a_link_that_stays_inside_is_followed(folder):
    link(folder / "levels", "Data")
    assert Rig(folder).read("levels/level1.map") == b"level one"


def change_things(rig):
    assert rig.write("scores", b"100")
    file = rig.Open("readme", MODE_READWRITE)
    rig.Seek(file, 0, OFFSET_END)
    rig.Write(file, b"third\n", 6)
    rig.Close(file)
    rig.UnLock(rig.CreateDir("saves"))
    assert rig.Rename("data", "saves/Old")
    assert rig.write("gone", b"")
    assert rig.DeleteFile("gone")
    assert rig.read("README") == b"first\nsecond\nthird\n"
    assert rig.read("saves/old/level1.map") == b"level one"
    assert {"ReadMe", "saves", "scores"} == set(rig.entries("")) - {"s"}


def test_changes_stay_in_the_overlay(folder):
    before = snapshot(folder)
    change_things(Rig(folder))
    assert snapshot(folder) == before


def test_changes_reach_the_host_when_they_are_to_be_kept(folder):
    change_things(Rig(folder, keep_writes=True))
    assert (folder / "scores").read_bytes() == b"100"
    assert (folder / "ReadMe").read_bytes() == b"first\nsecond\nthird\n"
    assert (folder / "saves" / "Old" / "Level1.map").read_bytes() == b"level one"


def test_changes_to_a_floppy_are_in_its_sectors():
    disk = disk_with({"Data/Level1.map": b"level one", "ReadMe": b"first\nsecond\n"})
    rig = Rig(disks=[disk])
    change_things(rig)
    rig.SetComment("s/startup-sequence", "noted")
    volume = Volume(rig.disks[0].sectors())
    assert {path: volume.read(entry) for path, entry in volume.walk() if not entry.is_dir} == {
        "ReadMe": b"first\nsecond\nthird\n",
        "s/startup-sequence": b"\n",
        "saves/Old/Level1.map": b"level one",
        "scores": b"100",
    }
    assert volume.find("s/startup-sequence").comment == "noted"


def test_a_floppy_is_found_by_its_name_while_it_is_in_a_drive():
    rig = Rig(disks=[disk_with({"a": b"one"}, "One"), disk_with({"a": b"two"}, "Two")])
    assert (rig.read("a"), rig.read("two:a"), rig.read("df1:a")) == (b"one", b"two", b"two")
    rig.disks = {0: rig.disks[1]}
    assert (rig.read("a"), rig.read("df0:a")) == (None, b"two")


def test_a_write_protected_floppy_refuses():
    disk = disk_with({})
    disk.write_protected = True
    rig = Rig(disks=[disk])
    assert not rig.write("new", b"")
    assert rig.error == Error.DISK_WRITE_PROTECTED


def test_seek_returns_the_old_position_and_stays_inside_the_file(folder):
    rig = Rig(folder)
    file = rig.Open("readme", MODE_OLDFILE)
    assert (rig.Seek(file, -7, OFFSET_END), rig.FGetC(file), rig.Seek(file, 0, 0)) == (0, ord("s"), 7)
    assert (rig.Seek(file, 1, OFFSET_END), rig.error) == (-1, Error.SEEK_ERROR)
    assert (rig.Seek(file, -1, OFFSET_BEGINNING), rig.FGetC(file)) == (-1, ord("e"))


def test_a_read_of_any_length_gives_what_there_is(folder):
    rig = Rig(folder)
    assert rig.Read(rig.Open("readme", MODE_OLDFILE), bytes(16), -1) == 13


def test_buffered_reads_go_by_lines_and_can_step_back(folder):
    rig = Rig(folder)
    file, buffer = rig.Open("readme", MODE_OLDFILE), rig.place(bytes(80))
    assert rig.text(rig.FGets(file, buffer, 80)) == "first\n"
    assert rig.FGetC(file) == ord("s")
    assert rig.UnGetC(file, -1)
    assert [rig.text(rig.FGets(file, buffer, 5)) for _ in range(2)] == ["seco", "nd\n"]
    assert (rig.FGets(file, buffer, 80), rig.FGetC(file)) == (0, -1)


def test_the_console_prints_and_reads_a_line_at_a_time_and_nil_does_neither(folder):
    rig, printed = Rig(folder), []
    rig.dos_host.on_output = printed.append
    rig.dos_host.type("yes\nno\n")
    for name in ("*", "CON:0/0/640/200/Title", "raw:", "NIL:"):
        rig.write(name, name[0].encode() + b"\xe9")
    assert rig.dos_host.output == "".join(printed) == "*éCéré"
    assert [rig.read(name) for name in ("nil:", "*", "*", "*")] == [b"", b"yes\n", b"no\n", b""]


def test_a_file_in_use_cannot_be_deleted_or_replaced(folder):
    rig = Rig(folder)
    lock = rig.Lock("readme", -2)
    assert (rig.DeleteFile("readme"), rig.error) == (0, Error.OBJECT_IN_USE)
    assert not rig.write("readme", b"")
    rig.UnLock(lock)
    assert rig.DeleteFile("readme")
    assert (rig.DeleteFile("data"), rig.error) == (0, Error.DIRECTORY_NOT_EMPTY)


def test_a_lock_follows_a_rename(folder):
    rig = Rig(folder)
    lock, buffer = rig.Lock("data/level1.map", -2), rig.place(bytes(80))
    assert rig.Rename("data", "DATA")
    rig.NameFromLock(lock, buffer, 80)
    assert rig.text(buffer) == "Game:DATA/Level1.map"


def test_deleting_during_exnext_skips_nothing(folder):
    rig = Rig(folder)
    for name in "abcd":
        rig.write(f"T:{name}", b"")
    assert [name for name in rig.entries("ram:t") if rig.DeleteFile(f"t:{name}")] == list("abcd")


def test_a_volume_fills_up(folder):
    rig = Rig(folder)
    file = rig.Open("ram:big", MODE_NEWFILE)
    assert (rig.SetFileSize(file, CAPACITY, OFFSET_BEGINNING), rig.error) == (-1, Error.DISK_FULL)


def test_a_stale_handle_or_lock_is_an_error_and_frees_nothing(folder):
    rig = Rig(folder)
    before = dict(rig.allocated)
    file, lock = rig.Open("readme", MODE_OLDFILE), rig.Lock("data", -2)
    for _ in range(2):
        rig.Close(file)
        rig.UnLock(lock)
    assert (rig.Read(file, bytes(4), 4), rig.error) == (-1, Error.INVALID_LOCK)
    assert rig.allocated == before
