from pathlib import Path

import pytest
from click.testing import CliRunner

from amiga.cli.asm import asm
from amiga.errors import UnusableFileError
from amiga.media.hunks import read_executable


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.s").write_text("start moveq #0,d0\n dc.l start\n rts")
    return lambda line: CliRunner().invoke(asm, line, catch_exceptions=False)


def first_hunk(name):
    return read_executable(Path(name).read_bytes()).hunks[0]


def test_an_executable_has_symbols_unless_stripped(run):
    run("game.s -o game --map game.map")
    run("game.s -o bare --strip")
    assert (first_hunk("game").symbols, first_hunk("bare").symbols) == ({"start": 0}, {})
    assert "000000  start" in Path("game.map").read_text()


def test_an_object_links_to_the_same_executable(run):
    for line in "game.s -o game.o", "game.o -o linked", "game.s -o direct":
        run(line)
    assert Path("linked").read_bytes() == Path("direct").read_bytes()


def test_a_raw_binary_runs_at_its_origin(run):
    run("game.s -o game.bin --origin $30000")
    assert Path("game.bin").read_bytes().hex() == "7000000300004e75"


def test_a_disk_boots_into_the_program(run):
    run("game.s -o game.adf")
    image = Path("game.adf").read_bytes()
    assert (len(image), image[:3]) == (901120, b"DOS")
    assert bytes.fromhex("7000000000004e75") in image


def test_an_executable_gives_the_same_disk_as_its_source(run):
    for line in "game.s -o game", "game -o packed.adf", "game.s -o direct.adf":
        run(line)
    assert Path("packed.adf").read_bytes() == Path("direct.adf").read_bytes()
    with pytest.raises(UnusableFileError, match="inputs"):
        run("game -f adf -o game")


def test_defines_include_folders_and_volumes_reach_the_source(run):
    for name, text in {"a/x.i": " dc.b ONE", "b/y.i": " dc.b TWO"}.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text)
    Path("main.s").write_text(" include x.i\n include work:y.i")
    run("main.s -o out -f binary -I a --assign work=b -D ONE -D TWO=$22")
    assert Path("out").read_bytes() == b"\x01\x22"


def test_warnings_are_shown(run):
    Path("game.s").write_text(" moveq #200,d0")
    assert "game.s:1: warning: moveq extends the sign" in run("game.s -o game").stderr


@pytest.mark.parametrize("output", ["main.s", "game.s"])
def test_the_programs_own_files_are_never_overwritten(run, output):
    Path("main.s").write_text(" include game.s")
    before = Path(output).read_text()
    with pytest.raises(UnusableFileError, match="not overwritten"):
        run(f"main.s -o {output}")
    assert Path(output).read_text() == before


def test_a_failed_build_leaves_the_old_output(run):
    Path("game").write_text("old")
    Path("game.s").write_text(" jump")
    with pytest.raises(UnusableFileError, match="jump is not"):
        run("game.s -o game")
    assert Path("game").read_text() == "old"


def test_an_object_is_made_of_one_source(run):
    assert run("game.s game.s -o game.o").exit_code == 2


def test_another_source_is_not_taken_for_the_output(run):
    Path("other.s").write_text(" rts")
    with pytest.raises(UnusableFileError, match="not overwritten"):
        run("-o other.s game.s")
    with pytest.raises(UnusableFileError, match="another of this command's outputs"):
        run("game.s -o x --map x")


def test_the_dialect_and_the_defines_reach_the_source_which_may_print(run):
    Path("a.s").write_text(' dc.b N+1=3\n echo "N is ",N')
    assert run("a.s -o a.bin -D N=2 --dialect vasm").output == "N is 2\n"
    assert Path("a.bin").read_bytes() == b"\xff"
    assert "to vasm" in run("a.s -o a.bin -D N=$2").stderr
    with pytest.raises(UnusableFileError, match="Devpac does not accept echo"):
        run("a.s -o a.bin -D N --strict")


def test_a_disk_is_listed_and_its_files_are_inputs(run):
    Path("a.s").write_text(" rts\n dc.b 'music',0")
    Path("music").write_bytes(b"123")
    assert "a.adf: packed music, 3 bytes" in run("a.s -o a.adf --depfile a.d -L a.lst").stdout
    assert Path("a.d").read_text().split() == ["a.adf:", "\\", "a.s", "\\", "music", "music:"]
    assert "4e75" in Path("a.lst").read_text()
    with pytest.raises(UnusableFileError, match="inputs"):
        run("a.s -f adf -o music")
