"""The runner, the reports and the command, on a small suite of probes that fail in every way."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image

from amiga import Amiga
from amiga.cli.conformance import conformance
from amiga.conformance import suite as suite_module
from amiga.conformance.report import Outcome, as_junit
from amiga.conformance.runner import beam_position
from amiga.conformance.suite import SOURCE, Suite
from amiga.errors import UnusableFileError

PROBES = """
	UNIT	Agnus,sample
	PROBE	right,MANUAL
	LOG_AT	100,$40,vhposr
	SLOT	100,$40
	PROBE	wrong_slot,HARDWARE|VAMIGA
	LOG_AT	100,$42,vhposr
	SLOT	100,$40
	PROBE	out_of_range,MANUAL
	move.w	#13,(a5)+
	ABOUT	10,2
	PROBE	short_log,MANUAL
	WORDS	0
	PROBE	crashes,MANUAL
	clr.w	(a5)+
	illegal
	WORDS	0
	UNIT	Denise,sample
	PROBE	wrong_pixel,MANUAL
	SHOW
	PIXELS	LINE,$90,"001"
	PROBE	hangs,MANUAL
	ASK	look
	stop	#$2700
	WORDS	0
	PROBE	right_after_a_hang,MANUAL
	clr.w	(a5)+
	WORDS	0
"""


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    shutil.copytree(SOURCE.parent / "harness", folder / "harness")
    harness = re.split(r'\tinclude\t"agnus/', SOURCE.read_text())[0]
    ending = SOURCE.read_text().partition("\tEND_OF_PROBES")[1:]
    (folder / "suite.s").write_text(harness + PROBES + "".join(ending))
    return Suite(folder / "suite.s")


@pytest.fixture
def command(sample, monkeypatch):
    monkeypatch.setattr(suite_module, "bundled_suite", lambda: sample)
    return lambda *arguments: CliRunner().invoke(conformance, list(map(str, arguments)))


def test_a_passing_selection_prints_its_table_and_exits_0(command):
    result = command("-k", "RIGHT")
    assert result.exit_code == 0
    assert re.search(r"Agnus +sample +1 +1\s+Denise +sample +1 +1\s+2 of 2 passed", result.stdout)


def test_an_empty_selection_is_an_error(command):
    result = command("-k", "blitter")
    assert (result.exit_code, result.stderr) == (2, "nothing matches 'blitter'\n")


def test_a_failure_shows_both_beam_positions_and_the_evidence(command):
    result = command("-k", "wrong_slot")
    assert result.exit_code == 1
    assert "expected $6445 (line 100, H=$40), got $6447 (line 100, H=$42)" in result.stdout
    assert "evidence: real hardware, vAmiga" in result.stdout


def test_json_and_junit_name_each_kind_of_failure(command, tmp_path):
    command("--json", tmp_path / "out.json", "--junit", tmp_path / "out.xml")
    report = json.loads((tmp_path / "out.json").read_text())
    problems = {row["name"]: row["problems"][0] for row in report["results"] if not row["passed"]}
    assert (report["passed"], report["total"]) == (2, 8)
    assert problems == {
        "wrong_slot": "word 1: expected $6445 (line 100, H=$40), got $6447 (line 100, H=$42)",
        "out_of_range": "word 1: expected 8 to 12, got 13",
        "short_log": "the log's length: expected 1, got 0",
        "crashes": "the log's length: expected 1, got 2",
        "wrong_pixel": "line 160, X=$92 (first of 2 hires pixels): expected $FFF, got $114",
        "hangs": "the probe: expected to end within 300 frames, got a hang",
    }
    cases = ElementTree.parse(tmp_path / "out.xml").findall("testcase[failure]")
    assert {case.get("name"): case.find("failure").get("message") for case in cases} == problems


def test_only_a_wrong_screen_gets_a_difference_picture(command, tmp_path):
    command("-k", "denise", "--pictures", tmp_path / "new")
    (path,) = (tmp_path / "new").iterdir()
    assert path.name == "wrong_pixel.png"
    assert {(255, 255, 255), (255, 0, 0)} <= {colour for _, colour in Image.open(path).getcolors(4096)}


def test_the_exported_disk_reports_the_same_failures_and_shows_them(command, tmp_path):
    assert command("--export", tmp_path / "suite.adf").exit_code == 0
    amiga = Amiga(tmp_path / "suite.adf")
    amiga.run(frames=200)
    assert amiga.serial.output.decode().splitlines()[2:] == [
        "right: ok",
        "wrong_slot: FAIL word 1 is 6447 not 6445",
        "out_of_range: FAIL word 1 is 000d not 0008",
        "short_log: FAIL word 1 is 000d not 0000",
        "crashes: FAIL word 2 is dead not 0000",
        "right_after_a_hang: ok",
        "2 of 6 probes passed",
    ]
    inked = (amiga.screen == 255).all(axis=2).any(axis=1)
    assert (inked[1:] & ~inked[:-1]).sum() == 6  # the title, four failures and the score


def test_export_refuses_options_that_it_would_ignore(command, tmp_path):
    assert command("--export", tmp_path / "suite.adf", "-k", "right").exit_code == 2
    assert not (tmp_path / "suite.adf").exists()


def test_a_folder_without_vectors_is_named(command, tmp_path):
    error = command("--cpu-vectors", tmp_path).exception
    assert isinstance(error, UnusableFileError)
    assert str(tmp_path) in str(error)


@pytest.mark.parametrize(
    ("vhposr", "place"),
    [(0x6401, "line 100, H=$DF"), (0x6502, "line 100, H=$E0"), (0x6505, "line 101, H=$00"), (2, "last line, H=$E0")],
)
def test_vhposr_is_shown_as_the_slot_it_was_read_in(vhposr, place):
    assert beam_position(vhposr) == place


def test_control_characters_in_a_name_leave_the_junit_file_well_formed():
    outcome = Outcome("CPU", "vector files", "a\x1b[2J\udcff", ["b\x00: wrong"], {"cases": 1})
    case = ElementTree.fromstring(as_junit([outcome]).encode()).find("testcase")
    assert (case.get("name"), case.find("failure").get("message")) == ("a?[2J?", "b?: wrong")
