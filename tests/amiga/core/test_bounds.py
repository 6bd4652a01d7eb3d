"""No guest reaches outside the emulated machine."""

import subprocess
import sys
from pathlib import Path

from amiga.runtime import build


def stress(*arguments):
    build.compile_core(checked=True)
    command = [sys.executable, "-m", "tests.amiga.core.stress", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])


def test_the_checked_core_catches_a_planted_overrun():
    result = stress("planted")
    assert result.returncode not in (0, 1)
    assert "Traceback" not in result.stderr


def test_random_code_and_register_writes_stay_inside_the_state():
    result = stress("0", "90")
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 500  # frames: most guests kept going
