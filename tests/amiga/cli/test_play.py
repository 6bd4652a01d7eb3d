"""`amiga play` in a real window, on an X server of the test's own."""

import os
import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.amiga.guests import MIRROR, write_rom

RED = "\tmove.w\t#$f00,$180(a6)\n"


class Desktop:
    def __init__(self, name):
        self.environment = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}

    def do(self, words):
        subprocess.run(["xdotool", *words.split()], env=os.environ | self.environment, check=True, timeout=30)

    def wait_for_red(self, shape):
        """Until the red on the screen is a rectangle of this height and width."""
        for _ in range(300):
            red = (np.asarray(ImageGrab.grab(xdisplay=self.environment["DISPLAY"])) == (255, 0, 0)).all(axis=2)
            seen = red.any(axis=1).sum(), red.any(axis=0).sum()
            if seen == pytest.approx(shape, abs=2):
                return
            time.sleep(0.1)
        pytest.fail(f"the picture's size is {seen}")


@pytest.fixture
def desktop():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield Desktop(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()


def open_window(start, desktop, *words):
    process = start("play", *words, environment=desktop.environment)
    assert any(line.startswith(b"F12 with") for line in process.stderr)
    desktop.do("mousemove 512 384 search --sync --onlyvisible --class . windowfocus --sync")
    return process


def test_the_picture_keeps_its_shape_in_a_window_of_any_size(start, desktop, tmp_path):
    process = open_window(start, desktop, "--rom", write_rom(tmp_path, RED))
    desktop.wait_for_red((572, 724))
    desktop.do("getwindowfocus windowsize 800 286")
    desktop.wait_for_red((286, 362))
    desktop.do("key F12+q")
    assert process.wait(30) == 0


def test_what_is_played_and_recorded_replays_headless_to_the_same_frame(start, desktop, command, tmp_path):
    rom = write_rom(tmp_path, MIRROR)
    process = open_window(start, desktop, "--rom", rom, "--record", "recorded")
    desktop.do("sleep 0.3 key --delay 60 Left q click 1 sleep 0.3 mousemove_relative 9 4 sleep 0.3 click 3 sleep 0.3")
    desktop.do("key F12 sleep 1 keydown F12 key p c q keyup F12")  # X tells of the freed keyboard a moment later
    assert process.wait(30) == 0
    script = (tmp_path / "recorded").read_text()
    assert all(part in script for part in ("joystick press left", "key press q", "mouse move", "mouse press right"))
    assert "mouse press left" not in script  # that click captured the mouse
    assert command("run", "--rom", rom, "--input", "recorded", "--screenshot", "replay.png").status == 0
    with Image.open("replay.png") as replay, Image.open("test-1.png") as played:
        assert replay.tobytes() == played.tobytes()


def test_without_a_display_it_points_to_amiga_run(start, tmp_path):
    process = start("play", "defender", environment={"DISPLAY": "", "SDL_VIDEODRIVER": "x11"})
    [line] = process.communicate()[1].splitlines()
    assert (process.returncode, b"`amiga run`" in line) == (125, True)
