import gzip
import struct
from pathlib import Path

import pytest

from amiga.conformance.cpu_vectors import run_file, vector_files
from amiga.errors import UnusableFileError
from amiga.runtime import build

FOLDER = Path(__file__).parents[4] / "shared" / "m68000-vectors"
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason=f"the SingleStepTests vectors are not in {FOLDER}"))


@pytest.mark.parametrize(
    "path", [pytest.param(path, id=path.name) for path in vector_files(FOLDER)] if FOLDER.is_dir() else [ABSENT]
)
def test_every_public_vector_passes(path):
    result = run_file(path)
    assert (result.cases, result.failures[:3]) == (2500, [])


@pytest.mark.skipif(not FOLDER.is_dir(), reason=f"the SingleStepTests vectors are not in {FOLDER}")
@pytest.mark.parametrize("name", ["ASL.l", "ROXR.l", "DIVS"])
def test_vectors_pass_uncompiled_where_integers_do_not_wrap(name, monkeypatch):
    monkeypatch.setattr(build, "library", build.uncompiled_library)
    assert run_file(next(FOLDER.glob(f"{name}.json*"))).failures[:3] == []


def block(magic, body):
    return struct.pack("<2I", len(body) + 8, magic) + body


def nop_file(d0=0, word=0x1234, clocks=4, function=6):
    def state(d0, pc, queue, word):
        return block(0x01234567, struct.pack("<22IIH", d0, *[0] * 16, 0x2700, pc, *queue, 1, 0x1004, word))

    case = block(0x89ABCDEF, struct.pack("<I", 3) + b"NOP")
    case += state(0, 0x1004, (0x4E71, 0x7000), 0x1234) + state(d0, 0x1006, (0x7000, 0x1234), word)
    case += block(0x456789AB, struct.pack("<2IB6I", clocks, 1, 2, 4, function, 0x1004, 0x1234, 1, 1))
    return struct.pack("<2I", 0x1A3F5D71, 1) + block(0xABC12367, case)


def test_a_folder_may_hold_plain_and_gzipped_files(tmp_path):
    (tmp_path / "A.b.json.bin").write_bytes(nop_file())
    (tmp_path / "B.json.bin.gz").write_bytes(gzip.compress(nop_file()))
    (tmp_path / "README.md").write_text("not vectors")
    assert list(map(run_file, vector_files(tmp_path))) == [("A.b", 1, []), ("B", 1, [])]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"d0": 5}, "d0 is $0, not $5"), ({"word": 1}, "$001004"), ({"clocks": 6}, "4 clocks"), ({"function": 5}, "bus")],
)
def test_the_runner_reports_each_kind_of_difference(tmp_path, change, message):
    path = tmp_path / "NOP.json.bin"
    path.write_bytes(nop_file(**change))
    [failure] = run_file(path).failures
    assert message in failure


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json.bin", nop_file()[:-3], "truncated"),
        ("a.json.bin.gz", gzip.compress(nop_file())[:-20], "truncated"),
        ("a.json.bin", b"version https://git-lfs", "not a file of"),
        ("a.json", b"[]", "holds no"),
    ],
)
def test_unusable_vectors_are_refused_with_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UnusableFileError, match=cause):
        list(map(run_file, vector_files(tmp_path)))
