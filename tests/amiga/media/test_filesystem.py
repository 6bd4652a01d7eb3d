import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga.errors import UnusableFileError
from amiga.media.filesystem import Volume, boot_state, disk_for_program, make_boot_disk, make_raw_disk
from amiga.media.hunks import read_executable
from amiga.media.program import Program
from tests.amiga.media.filesystem.test_editor import patched
from tests.amiga.media.samples import ADF, noise, program

FILES = {"game": noise(40_000), "Data/empty": b"", "data/Größe": b"x" * 488, "s/notes": b"hello"}
HASH_CHAIN, EXTENSION, SUB_TYPE, REAL_ENTRY, FIRST_HASH_SLOT = 124, 126, 127, 117, 6


@pytest.fixture(scope="module")
def image():
    return make_boot_disk(FILES, "game", "Work")


def contents(image):
    volume = Volume(image)
    return {path: volume.read(entry) for path, entry in volume.walk() if not entry.is_dir}


def boot(folder, args=(), name="game", text=b""):
    data = program(text)
    return contents(disk_for_program(Program(name, data, read_executable(data), folder), args).sectors())


def test_a_boot_disk_is_bootable_repeatable_and_holds_its_files(image):
    assert len(image) == ADF and boot_state(image) == "dos"
    assert image == make_boot_disk(FILES, "game", "Work")
    assert contents(image) == {
        "Data/empty": b"",
        "Data/Größe": FILES["data/Größe"],
        "game": FILES["game"],
        "s/notes": b"hello",
        "s/startup-sequence": b"game\n",
    }
    volume = Volume(image)
    assert (volume.name, volume.is_ffs, volume.free_blocks) == ("Work", False, 1756 - 84 - 2 - 1 - 3 * 2)
    assert {entry.date for _, entry in volume.walk()} == {volume.root.date} == {(0, 0, 0)}
    assert volume.find("DATA/GRÖßE").size == 488
    assert volume.find("game/x") is volume.find("nothing") is None


def test_a_boot_disk_can_be_filled_to_the_last_block():
    assert Volume(make_boot_disk({"big": bytes(1728 * 488)}, "big")).free_blocks == 1
    with pytest.raises(UnusableFileError, match="do not fit"):
        make_boot_disk({"big": bytes(1728 * 488 + 1)}, "big")


@pytest.mark.parametrize("path", ["x" * 31, "a:b", "a//b", "日本", "S", "s/Startup-Sequence/x"])
def test_names_that_a_disk_cannot_hold_are_refused(path):
    with pytest.raises(UnusableFileError, match=path):
        make_boot_disk({path: b""}, "")


def test_a_raw_disk_has_code_at_byte_12_and_its_payload_after_the_bootblock():
    image = make_raw_disk(b"\xff" * 1012, b"payload")
    assert (len(image), image[12:1031]) == (ADF, b"\xff" * 1012 + b"payload")
    total = 0
    for long in struct.unpack_from(">256I", image):
        total = sum(divmod(total + long, 2**32))
    assert total == 0xFFFFFFFF and boot_state(image) == "custom"
    assert boot_state(image[:20] + b"\0" + image[21:]) == "bad checksum"
    with pytest.raises(UnusableFileError, match="do not fit"):
        make_raw_disk(bytes(1013))


@pytest.mark.parametrize("dos_type", range(8))
def test_every_floppy_file_system_is_read(dos_type):
    pytest.importorskip("amitools", reason="the disks are made by amitools, which is in the dev extra")
    from amitools.fs.ADFSVolume import ADFSVolume
    from amitools.fs.blkdev.ADFBlockDevice import ADFBlockDevice
    from amitools.fs.FSString import FSString

    device = ADFBlockDevice(None)
    device.create()
    volume = ADFSVolume(device)
    volume.create(FSString("Any"), dos_type=0x444F5300 + dos_type)
    volume.create_dir(FSString("dir"))
    volume.write_file(FILES["game"], FSString("dir/file"))
    volume.close()
    assert contents(bytes(device.data)) == {"dir/file": FILES["game"]}


def test_a_disk_without_a_root_block_is_not_a_dos_disk():
    with pytest.raises(UnusableFileError, match="not a DOS disk"):
        Volume(make_raw_disk(b"\x4e\x75"))


def test_looping_chains_and_directories_are_listed_once(image):
    volume = Volume(image)
    game, data = volume.find("game").block, volume.find("data").block
    looped = patched(image, data, {HASH_CHAIN: game, FIRST_HASH_SLOT: data})
    assert contents(looped) == contents(image)


def test_damage_costs_only_the_file_that_it_hits(image):
    game = Volume(image).find("game").block
    volume = Volume(patched(image, game, {EXTENSION: 99_999}))
    with pytest.raises(UnusableFileError, match="block 99999"):
        volume.read(volume.find("game"))
    assert volume.read(volume.find("s/notes")) == b"hello"


def test_a_hard_link_reads_as_the_file_it_points_to(image):
    volume = Volume(image)
    linked = patched(image, volume.find("s/notes").block, {SUB_TYPE: -4, REAL_ENTRY: volume.find("game").block})
    assert contents(linked)["s/notes"] == FILES["game"]


@settings(derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_any_damage_gives_files_or_one_line(image, data):
    blocks = st.sampled_from([880, *(entry.block for _, entry in Volume(image).walk())])
    values = blocks | st.integers(-4, 4) | st.integers(0, 2**32 - 1)
    longs = st.integers(0, 7) | st.integers(76, 127)
    for block, changes in data.draw(
        st.lists(st.tuples(blocks, st.dictionaries(longs, values, max_size=4)), max_size=4)
    ):
        image = patched(image, block, changes)
    try:
        assert Volume(image).free_blocks <= 1758
        assert all(len(content) <= 72 * ADF for content in contents(image).values())
    except UnusableFileError as error:
        assert "\n" not in str(error)


def test_from_a_hosts_folder_a_program_takes_only_the_plain_files_that_it_names(tmp_path):
    (tmp_path / "gfx").mkdir()
    for name in "gfx/title.raw", "passwords.txt", ".secret":
        (tmp_path / name).write_bytes(b"data")
    (tmp_path / "link").symlink_to(tmp_path / ".secret")
    assert list(boot(tmp_path, text=b"gfx/title.raw\0.secret\0link\0")) == [
        "game",
        "gfx/title.raw",
        "s/startup-sequence",
    ]


def test_a_program_takes_its_archive_along_without_sources_or_impossible_names():
    archive = dict.fromkeys(["gfx/title.raw", "main.s", "x" * 40], b"data")
    assert list(boot(archive)) == ["game", "gfx/title.raw", "s/startup-sequence"]


def test_from_a_crowded_folder_a_program_takes_only_the_files_that_it_names():
    folder = {"film": bytes(ADF), "letter": b"1", "Level12.map": b"2", "input.s": b"3"}
    files = boot(folder, ["input.s"], text=b"level%ld.map\0")
    assert list(files) == ["game", "input.s", "Level12.map", "s/startup-sequence"]


@pytest.mark.parametrize(
    ("name", "args", "line"),
    [
        ("Menace Scroll", [], '":Menace Scroll"'),
        ("x" * 31, ["-v", "a b", "", '>f"*', "$HOME\n"], ':program -v "a b" "" ">f*"**" "*$HOME*N"'),
        ("game", 'to "a $b" ;c', ':game to "a *$b" ";c"'),
    ],
)
def test_names_and_arguments_stay_text_in_the_startup_sequence(name, args, line):
    assert boot({}, args, name)["s/startup-sequence"] == line.encode() + b"\n"
