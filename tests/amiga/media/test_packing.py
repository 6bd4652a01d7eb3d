import pytest

from amiga.errors import UnusableFileError
from amiga.media.filesystem.bootdisk import disk_for_program, pack_program
from amiga.media.hunks import read_executable, write_executable
from amiga.media.program import Program
from amiga.media.source import build_sources


@pytest.fixture
def program(tmp_path):
    def program(source, files):
        for name, size in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(bytes(size))
        (tmp_path / "game.s").write_text(source)
        data = write_executable(build_sources([tmp_path / "game.s"]), debug=False)
        return Program("game", data, read_executable(data), tmp_path)

    return program


@pytest.mark.parametrize(
    ("strings", "packed", "others"),
    [
        ("'Enter password',0,'Release notes',0,'notes',10,0", [], ["password", "notes", "private/notes"]),
        ("'password',0", [], ["private/password"]),
        ("'DF0:Data/Music',0", ["data/music"], ["music", "old/data/music"]),
        ("'type DF1:save',10,'echo >sys:s/log new',0", ["save", "s/log"], ["type", "new", "log"]),
        ("'data/',0,'title',0", ["data/title"], ["data/other"]),
        ("'maps/level%ld',0", ["maps/level1", "maps/level12"], ["level1", "maps/levels"]),
        ("'own.library',0,'big.font',0", ["libs/own.library", "fonts/big.font", "fonts/big/16"], ["libs/x.library"]),
        ("'../up',0,'/up',0,'.key',0,'.git/config',0,'1',0", [], ["../up", ".key", ".git/config", "2"]),
    ],
)
def test_only_whole_names_bring_files_along(program, strings, packed, others):
    sizes = pack_program(program(f" rts\n dc.b 0,{strings}", dict.fromkeys(packed + others, 1))).sizes
    assert set(sizes) == {"game", "s/startup-sequence", *packed}


@pytest.mark.parametrize("pointer", ["lea name(pc),a0", "move.l #name,d1"])
def test_a_name_is_found_after_bytes_that_look_like_text(program, pointer):
    assert "music" in pack_program(program(f" {pointer}\n move.l d0,a0\nname dc.b 'music',0", {"music": 1})).sizes


def test_a_named_file_that_does_not_fit_is_an_error_unless_the_disk_is_only_for_a_run(program):
    game = program(" rts\n dc.b 'a',0,'b',0", {"a": 500_000, "b": 500_001})
    with pytest.raises(UnusableFileError, match="500,001 bytes of b do not fit"):
        pack_program(game)
    with pytest.warns(UserWarning, match="of b do not fit"):
        disk_for_program(game)


def test_the_user_can_add_files_and_folders(program, tmp_path):
    game = program(" rts", {"gfx/a": 1, "gfx/deep/b": 2, "gfx/.hidden": 3, "readme": 4})
    sizes = pack_program(game, also=[tmp_path / "gfx", tmp_path / "readme"]).sizes
    assert list(sizes)[2:] == ["gfx/a", "gfx/deep/b", "readme"]
