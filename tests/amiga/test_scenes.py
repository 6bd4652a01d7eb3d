"""Random bare-metal programs, with the picture, memory and beam stamps that vAmiga recorded for them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHECKER = ROOT.parent / "shared" / "scenes" / "check.py"


@pytest.mark.skipif(not CHECKER.exists(), reason="the recorded scenes are not in ../shared/scenes")
def test_every_recorded_scene_matches():
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run([sys.executable, "-B", CHECKER], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
