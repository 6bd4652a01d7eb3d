import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from amiga import UnusableFileError
from amiga.host import outputs
from amiga.host.outputs import Output, check_writable, name_beside, write_file

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev, no modes, and links only for administrators")


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "file").write_bytes(b"earlier")
    return tmp_path / "file"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Failing(io.BytesIO):
    def read(self, size=-1):
        if self.tell():
            raise OSError(28, "No space left on device")
        return super().read(2)


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(earlier):
    with pytest.raises(UnusableFileError, match="file: no space left on device"):
        write_file(earlier, Failing(b"later"))
    assert contents(earlier.parent) == {"file": b"earlier"}


def test_an_output_takes_its_place_at_the_end_even_after_ctrl_c(earlier):
    with pytest.raises(KeyboardInterrupt), Output(earlier) as output:
        output.write(b"so far\n")
        assert earlier.read_bytes() == b"earlier"
        raise KeyboardInterrupt
    assert contents(earlier.parent) == {"file": b"so far\n"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot limit the size of a process's files")
def test_an_output_that_runs_out_of_room_leaves_the_earlier_file(earlier):
    program = """if True:
        import resource, sys
        from amiga.host.outputs import Output
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        with Output(sys.argv[1]) as output:
            output.write(bytes(100_000))"""
    run = subprocess.run([sys.executable, "-B", "-c", program, earlier], capture_output=True, timeout=60)
    assert b"file: file too large" in run.stderr
    assert contents(earlier.parent) == {"file": b"earlier"}


@pytest.mark.parametrize("refusals", [2, 9])
def test_a_file_that_another_program_holds_open_is_waited_for(earlier, monkeypatch, refusals):
    def replace(draft, path):
        if next(attempts) < refusals:
            raise PermissionError
        os.replace(draft, path)  # noqa: PTH105

    attempts = iter(range(9))
    monkeypatch.setattr(outputs, "_RENAME_WAITS", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", replace)
    if refusals == 2:
        write_file(earlier, b"later")
    else:
        with pytest.raises(UnusableFileError, match="open in another program"):
            write_file(earlier, b"later")
    assert contents(earlier.parent) == {"file": b"later" if refusals == 2 else b"earlier"}


@posix
def test_links_and_permissions_stay(earlier):
    earlier.chmod(0o750)
    (link := earlier.with_name("link")).symlink_to("file")
    write_file(link, b"later")
    assert (link.is_symlink(), earlier.read_bytes(), earlier.stat().st_mode & 0o777) == (True, b"later", 0o750)


def test_the_null_device_takes_anything_and_stays_a_device():
    check_writable(os.devnull)
    write_file(os.devnull, b"data")
    assert Path(os.devnull).read_bytes() == b""


@posix
def test_an_open_descriptor_is_added_to(earlier):
    with earlier.open("ab") as log:
        (link := earlier.with_name("link")).symlink_to(f"/dev/fd/{log.fileno()}")
        write_file(f"/dev/fd/{log.fileno()}", b" one")
        write_file(link, b" two")
    assert earlier.read_bytes() == b"earlier one two"


def test_a_dash_is_the_standard_output(capsysbinary):
    print("first", end="")
    write_file("-", b"\n\xff")
    assert capsysbinary.readouterr().out == b"first\n\xff"


@pytest.mark.parametrize("name", [".", "gone/file", "x" * 300])
def test_what_cannot_be_written_is_refused_beforehand(tmp_path, name):
    with pytest.raises(UnusableFileError):
        check_writable(tmp_path / name)


def test_a_name_beside_a_file_is_always_free(tmp_path):
    name_beside(tmp_path / "game.adf").touch()
    assert name_beside(tmp_path / "game.adf").name == "game (guest 2).adf"
