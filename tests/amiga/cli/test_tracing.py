import pytest
from click.testing import CliRunner

from amiga.cli import app
from amiga.cli.tracing import MISTAKES
from tests.amiga.debugger.perfetto import slices
from tests.amiga.debugger.programs import BUSY, RING, written


def run(source, *options):
    return CliRunner().invoke(app, ["run", str(source), "--frames", "8", *map(str, options)])


def test_check_fails_a_run_with_a_mistake_and_passes_one_without(tmp_path):
    result = run(RING, "--check")
    assert result.exit_code == MISTAKES and "ring.s:71: warning: the CPU writes BLTCON0" in result.stderr
    assert run(RING).exit_code == run(written(tmp_path, BUSY), "--check").exit_code == 0


@pytest.mark.parametrize(
    ("name", "sign"), [("t.txt", "blits  "), ("t.JSONL", '{"kind":"blits"'), ("t.vcd", "$enddefinitions")]
)
def test_a_trace_takes_its_format_from_its_name(tmp_path, name, sign):
    assert run(RING, "--trace", tmp_path / name, "--trace-only", "blits").exit_code == 0
    assert sign in (tmp_path / name).read_text()


def test_a_trace_can_be_printed():
    assert "WAIT line 200, slot $06" in run(RING, "--trace", "-", "--trace-only", "Copper").stdout


def test_an_unknown_kind_is_refused_before_the_file_is_touched(tmp_path):
    old = written(tmp_path, "kept", "t.txt")
    result = run(RING, "--trace", old, "--trace-only", "coper")
    assert (result.exit_code, old.read_text()) == (2, "kept") and "choose from: cpu, copper" in result.stderr


def test_a_profile_and_coverage_come_from_one_run(tmp_path):
    result = run(RING, "--profile", tmp_path / "ring.pftrace", "--coverage", tmp_path / "lcov.info")
    assert result.exit_code == 0 and "wait_frame" in result.stderr and " lines ran (" in result.stderr
    assert "draw" in {one.name for one in slices(tmp_path / "ring.pftrace")["CPU"]}
    assert f"SF:{RING.resolve()}\n" in (tmp_path / "lcov.info").read_text(encoding="utf-8")


@pytest.mark.parametrize("option", ["--profile", "--coverage"])
def test_neither_takes_the_place_of_the_source(tmp_path, option):
    source = written(tmp_path, BUSY)
    assert run(source, option, source).exit_code != 0 and source.read_text() == BUSY
