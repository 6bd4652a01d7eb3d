import gzip
import io
import os
import zipfile
from contextlib import suppress

import pytest

from amiga import UnusableFileError
from amiga.media.adf import ADF_BYTES
from amiga.media.filesystem import make_raw_disk
from amiga.media.state_header import MAGIC
from amiga.saves.guard import OutputGuard, Precious
from tests.amiga.guests import rom_image


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("game.adf", b"disk")
    return data.getvalue()


PRECIOUS = {
    "bootable": (make_raw_disk(b""), Precious.DISK),
    "blank": (bytes(ADF_BYTES), Precious.DISK),
    "damaged.ADF": (b"cut", Precious.DISK),
    "packed.adz": (gzip.compress(bytes(ADF_BYTES)), Precious.DISK),
    "program": (bytes.fromhex("000003f3 00000000"), Precious.EXECUTABLE),
    "kickstart": (rom_image(""), Precious.ROM),
    "level": (MAGIC, Precious.STATE),
    "main.s": (b"; to do\n", Precious.SOURCE),
    "download": (zipped(), Precious.ARCHIVE),
}


@pytest.mark.parametrize("name", PRECIOUS)
def test_a_precious_file_gives_way_only_to_its_own_kind(tmp_path, name):
    data, kind = PRECIOUS[name]
    (file := tmp_path / name).write_bytes(data)
    with pytest.raises(UnusableFileError, match=f"is {kind.value}, so it is not overwritten"):
        OutputGuard().check(file, set(Precious) - {kind})
    assert OutputGuard().check(file, [kind]) == file


@pytest.mark.parametrize(
    "data",
    [b"", b"a log\n", b"x" * ADF_BYTES, b"RIFF\0\xfc\0\0WAVE".ljust(ADF_BYTES, b"\0")],
    ids=["empty", "text", "text as long as a disk", "sound as long as a disk"],
)
def test_an_earlier_output_is_replaced(tmp_path, data):
    (file := tmp_path / "out").write_bytes(data)
    assert OutputGuard().check(file) == file


@pytest.mark.parametrize("make_link", [os.link, os.symlink])
def test_an_input_is_known_by_any_name(tmp_path, make_link):
    (script := tmp_path / "script").write_text("1 end")
    other = tmp_path / "other"
    with suppress(OSError):
        make_link(script, other)
    if not other.exists():
        pytest.skip("Windows lets only administrators make symbolic links, and Wine makes none")
    for given, output in (script, other), (other, script), (script / "member", other):
        with pytest.raises(UnusableFileError, match="is one of this command's inputs"):
            OutputGuard([given]).check(output, list(Precious))


def test_outputs_may_share_a_device_but_not_a_file(tmp_path):
    (tmp_path / "folder").mkdir()
    guard = OutputGuard()
    for path in os.devnull, os.devnull, tmp_path / "new":
        guard.claim(path)
    with pytest.raises(UnusableFileError, match="is another of this command's outputs"):
        guard.claim(tmp_path / "folder/../new")
