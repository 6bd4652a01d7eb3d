import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import amiga
from tests.amiga.debugger.test_docs import BLOCK, DOCS

pytest_plugins = ["pytester"]

_HOME = str(Path.home())

GAME = """
start	move.w	#$7fff,$dff096
	move.w	#$7fff,$dff09a
	move.w	#COLOUR,$dff180
forever	bra.s	forever
delay	dbf	d0,delay
	rts
"""
TESTS = """
def test_title(boot_amiga, assert_screen):
    amiga = boot_amiga("game.s")
    assert amiga.cpu.pc == amiga.symbols["start"]
    amiga.run(3)
    assert_screen(amiga)
"""


@pytest.fixture
def project(pytester, monkeypatch):
    """Runs a user's tests."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONPATH", str(Path(amiga.__file__).parents[1]))
    monkeypatch.setenv("HOME", _HOME)  # where the compiled core is

    def run(tests, *options, colour="$f00"):
        pytester.makefile(".s", game=GAME.replace("COLOUR", colour))
        pytester.makepyfile(test_game=tests)
        return pytester.runpytest_subprocess("-p", "amiga.pytest_plugin", *options)

    return run


def test_a_screen_is_saved_on_request_and_compared_from_then_on(project):
    folder = Path("screens/test_game")
    project(TESTS).stdout.fnmatch_lines(["*there is no expected screen*", "*--update-screens*", "*1 failed*"])
    project(TESTS, "--update-screens").assert_outcomes(passed=1)
    project(TESTS, colour="$0f0").stdout.fnmatch_lines(["*414128 pixels differ*", "*test_title.diff.png*"])
    with Image.open(folder / "test_title.diff.png") as picture:
        assert np.asarray(picture)[0, ::724].tolist() == [[255, 0, 0], [0, 255, 0], [255, 0, 255]]
    project(TESTS).assert_outcomes(passed=1)
    assert [path.name for path in folder.iterdir()] == ["test_title.png"]


def test_each_parameter_and_each_call_has_a_picture_of_its_own(project):
    tests = TESTS.replace("def test_title(", "@pytest.mark.parametrize('p', ['../a', '..:a'])\ndef test_title(p, ")
    project(f"import pytest{tests}    assert_screen(amiga)", "--update-screens").assert_outcomes(passed=2)
    assert len(list(Path("screens/test_game").iterdir())) == 4


def test_a_routine_must_fit_its_raster_lines(project):
    result = project("""
        def test_fits(boot_amiga, assert_raster_lines):
            assert assert_raster_lines(boot_amiga("game.s"), "delay", 3, d0=100).d0 == 0xFFFF

        def test_too_slow(boot_amiga, assert_raster_lines):
            assert_raster_lines(boot_amiga("game.s"), "delay", 2, d0=100)
    """)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*delay took 2.* raster lines (1* clocks), more than 2"])


def test_text_is_a_source_and_its_errors_fail_the_test(project):
    result = project(r"""
        def test_text(boot_amiga):
            amiga = boot_amiga(" moveq #7,d0\n rts")
            assert (amiga.run().reason, amiga.exit_code) == ("exit", 7)

        def test_error(boot_amiga):
            boot_amiga(" nop\n jump here")
    """)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*source1.s:2*jump*"])


def test_text_may_be_indented_like_the_test_and_is_latin_1(project):
    result = project('''
        def test_labels(boot_amiga):
            amiga = boot_amiga("""
                main    nop  ; \\u2192
                        rts
                text    dc.b "\\xe9",0
            """, rom=None, include=".")
            assert amiga.memory.read_string("text") == b"\\xe9"

        def test_no_labels(boot_amiga):
            assert boot_amiga("""
                nop
                rts
            """).run().reason == "exit"

        def test_a_string_that_latin_1_lacks(boot_amiga):
            boot_amiga(" rts\\n dc.b '\\u20ac'")
    ''')
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*outside Latin-1*"])


def test_the_screen_of_a_crashed_program_is_never_taken_as_right(project):
    result = project(TESTS.replace('"game.s"', '"start nop\\n illegal"'), "--update-screens")
    result.stdout.fnmatch_lines(["*has failed: illegal instruction*", "*1 failed*"])
    assert not Path("screens").exists()


def test_the_manual_s_example_passes(project):
    [example] = [text for _, text in BLOCK.findall((DOCS / "python.md").read_text("utf-8")) if "boot_amiga" in text]
    project(example, "--update-screens").assert_outcomes(passed=2)
    project(example).assert_outcomes(passed=2)


def test_the_plugin_loads_nothing_of_the_emulator():
    code = (
        "import sys, pytest; before = set(sys.modules); import amiga.pytest_plugin; print(*sys.modules.keys() - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(amiga.__file__).parents[1], text=True)
    assert {name for name in loaded.split() if name.lstrip("_").split(".")[0] not in sys.stdlib_module_names} == {
        "amiga",
        "amiga.errors",
        "amiga.pytest_plugin",
    }


def test_coverage_adds_up_over_the_tests(project):
    tests = """
def test_delay(boot_amiga):
    boot_amiga("game.s").call("delay", d0=4)

def test_included(boot_amiga):
    boot_amiga('go bra go\\n include "game.s"\\n').call("delay", d0=0)
"""
    project(tests, "--amiga-coverage", "lcov.info").stdout.fnmatch_lines(["lcov.info: 2 of 6 lines ran*"])
    text = Path("lcov.info").read_text(encoding="utf-8")
    assert (text.count("SF:"), "FNDA:6,delay\n" in text) == (1, True)
