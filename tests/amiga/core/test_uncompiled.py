"""The core's source gives the same machine whether it is compiled or run as Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from amiga.core import run, timeline
from amiga.core.clock import NEVER, SHORT_LINE
from amiga.core.state import FRAMES_DONE, SLOT_REACHED, Board
from amiga.runtime import build
from tests.amiga.core.chaos import Chaos, PeripheralChaos
from tests.amiga.core.test_shortcuts import run_frame, switched_on


def run_on(emulation, code, lines=None):
    """For some lines by the slow path, or else to the end of the field by the fast one."""
    state, control = emulation.state, emulation.state.control
    control.interruptible, control.stop_at = bool(lines), state.now + lines * SHORT_LINE if lines else NEVER
    control.last_frame = state.frame + 1
    while not (emulation.serve() & (SLOT_REACHED | FRAMES_DONE)):
        code.function(run.run)(state)
    code.function(timeline.draw_to_now)(state)


def contents(emulation):
    data = emulation.arena.data
    return data[: Board.control.offset].tobytes(), data[emulation.state.denise.pictures :].tobytes()


@pytest.mark.parametrize(("kind", "seed"), [(Chaos, 1), (Chaos, 2), (Chaos, 5), (PeripheralChaos, 0)])
def test_some_lines_of_a_scene_end_alike(kind, seed):
    compiled, python = switched_on(kind, seed, count=2)
    native, uncompiled = build.library(), build.uncompiled_library()
    for emulation, code in ((compiled, native), (python, uncompiled)):
        for _ in range(4):
            run_frame(emulation)
        run_on(emulation, native, 100)
        run_on(emulation, code, 20)
        run_on(emulation, native, 150)
        run_on(emulation, code)
    assert compiled.frame == 5
    assert contents(compiled) == contents(python)


def test_the_environment_can_ask_for_no_compiled_code():
    script = (
        "from tests.amiga.devices.rig import Rig; import sys\n"
        "rig = Rig('\\tlog\\t#1234').run_to(200)\n"
        "print(rig.log, type(rig.arena.core.library).__name__, 'numba' in sys.modules)"
    )
    environment = os.environ | {"M68K_NO_JIT": "1"}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3], env=environment)
    assert output.split() == [b"[1234]", b"Uncompiled", b"False"]
