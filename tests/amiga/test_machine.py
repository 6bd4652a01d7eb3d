"""The `Amiga` class, as its users see it."""

import copy
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from amiga import Amiga, UnusableFileError
from amiga.media.filesystem import make_boot_disk
from amiga.media.hunks import write_executable
from amiga.media.source import build_sources

ROOT = Path(__file__).parents[2]

# A red standard window in a blue border.
WINDOW = """
	lea	$dff000,a6
	move.w	#$7fff,$9a(a6)
	move.w	#$7fff,$96(a6)
	move.l	#$2c812cc1,$8e(a6)
	move.l	#$003800d0,$92(a6)
	move.l	#$12000000,$100(a6)
	move.w	#-40,$108(a6)
	move.l	#$000f0f00,$180(a6)
	move.l	#row,d0
	move.w	d0,list+6
	swap	d0
	move.w	d0,list+2
	move.l	#list,$80(a6)
	move.w	d0,$88(a6)
	move.w	#$8380,$96(a6)
forever	bra.s	forever
	section	display,data_c
list	dc.w	$e0,0,$e2,0,$ffff,$fffe
row	dcb.w	20,$ffff
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "window.s").write_text(WINDOW)
    return tmp_path / "window.s"


@pytest.fixture
def amiga(source):
    amiga = Amiga(source)
    amiga.run(frames=10)
    return amiga


@pytest.fixture
def disk(source):
    path = source.with_suffix(".adf")
    path.write_bytes(make_boot_disk({"window": write_executable(build_sources([source]))}, "window"))
    return path


def shows_the_window(amiga):
    expected = np.full((286, 724, 3), (0, 0, 255), np.uint8)
    expected[18 : 18 + 256, 70 : 70 + 640] = (255, 0, 0)
    return np.array_equal(amiga.screen, expected)


def test_the_standard_window_starts_at_row_18_column_70(amiga):
    assert shows_the_window(amiga)


def test_the_built_in_rom_boots_a_dos_disk_whose_file_is_gone(disk):
    amiga = Amiga(disk)
    disk.unlink()
    amiga.run(frames=100)
    assert shows_the_window(amiga)


def test_aros_boots_a_disk_of_ours(disk, aros):
    amiga = Amiga(disk, **aros)
    amiga.run(frames=1500)
    assert shows_the_window(amiga)


def test_a_frame_ends_at_the_start_of_the_next_field(amiga):
    stop = amiga.run(frames=3)
    assert (stop.reason, stop.frame, stop.vpos) == ("frames", 13, 0)
    assert stop.hpos < 16


def test_a_screen_never_changes_once_handed_out(amiga):
    screen = amiga.screen
    copy = screen.copy()
    amiga.custom.COLOR01 = 0x0F0
    amiga.run(frames=3)
    assert np.array_equal(screen, copy)
    assert tuple(amiga.screen[100, 300]) == (0, 255, 0)


def test_a_window_from_0_to_1ff_opens_as_the_counter_runs_freely_at_the_top_of_the_field(amiga):
    amiga.custom.DIWSTRT, amiga.custom.DIWSTOP = 0x2C00, 0x2CC1
    amiga.run(frames=2)
    assert tuple(amiga.screen[100, 300]) == (0, 0, 255)
    amiga.custom.DIWSTOP = 0x2CFF
    amiga.run(frames=2)
    assert shows_the_window(amiga)


def test_frames_keep_coming_while_the_beam_is_halted(amiga):
    amiga.custom.BPLCON0 = 0x0002
    start = amiga.cpu.clock
    assert amiga.run(frames=4).frame == 14
    assert abs(amiga.cpu.clock - start - 4 * 2 * 313 * 227) < 20


@pytest.mark.parametrize(("video", "size"), [("pal", (724, 572)), ("ntsc", (724, 550))])
def test_a_screenshot_has_the_true_proportions(source, video, size):
    amiga = Amiga(source, video=video)
    amiga.run(frames=10)
    amiga.save_screenshot(source.with_suffix(".png"))
    with Image.open(source.with_suffix(".png")) as picture:
        assert (picture.size, picture.getpixel((300, 200))) == (size, (255, 0, 0))


def test_memory_goes_by_address_or_symbol_and_chip_ram_repeats(amiga):
    amiga.memory.write_long("row", -2)
    row = amiga.symbols["row"]
    assert amiga.memory[row : row + 4] == amiga.memory[row + 0x80000 : row + 0x80004] == b"\xff\xff\xff\xfe"
    assert (amiga.memory.read_word(row + 2, signed=True), amiga.memory["row"]) == (-2, 0xFF)


def test_only_ram_takes_writes_and_registers_read_as_zero(amiga):
    before = amiga.memory[0xFC0000:0xFC0004]
    amiga.memory[0xFC0000:0xFC0004] = b"none"
    assert amiga.memory[0xFC0000:0xFC0004] == before
    assert amiga.memory[0xDFF000:0xDFF020] == bytes(32)


def test_looking_at_a_custom_register_changes_nothing(amiga):
    assert amiga.custom.CLXDAT == amiga.custom["clxdat"] == 0x8001
    assert (amiga.custom.BPLCON0, amiga.custom.DMACON & 0x7FF) == (0x1200, 0x380)
    assert amiga.symbols["list"] == amiga.custom.COP1LC


def test_any_number_of_register_writes_fit_in_one_slot(amiga):
    for _ in range(100):
        amiga.custom.DMACON = 0x0100
        amiga.custom.DMACON = 0x8100
    amiga.run(frames=2)
    assert shows_the_window(amiga)


def test_ram_is_zero_unless_seeded():
    plain, first, second = (Amiga(ram_seed=seed).memory[0xC00000:0xC00100] for seed in (None, 1, 1))
    assert plain == bytes(256) != first == second


def test_a_finished_program_stays_finished(tmp_path):
    (tmp_path / "seven.s").write_text("\tmoveq\t#7,d0\n\trts\n")
    amiga = Amiga(tmp_path / "seven.s")
    stop = amiga.run()
    assert (stop.reason, amiga.exit_code) == ("exit", 7)
    assert amiga.run(frames=50) == stop


def test_a_missing_file_and_an_impossible_size_are_named():
    with pytest.raises(UnusableFileError, match=r"^nowhere\.adf: no such file"):
        Amiga("nowhere.adf")
    with pytest.raises(ValueError, match="chip_kb must be one of"):
        Amiga(chip_kb=4096)


def test_values_that_an_amiga_cannot_hold_are_refused(source, amiga):
    with pytest.raises(UnusableFileError, match="outside Latin-1"):
        Amiga(source, args=["5", "€"])
    with pytest.raises(TypeError):
        amiga.memory.write_word("row", 1.5)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL):
        exec(example, names)
    assert names["amiga"].frame >= 100


def test_a_lone_path_counts_as_a_list_of_one(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/code.i").write_text("\tmoveq\t#7,d0\n\trts\n")
    (tmp_path / "main.s").write_text("\tinclude\tcode.i\n")
    amiga = Amiga(tmp_path / "main.s", include=str(tmp_path / "parts"), args=[tmp_path, 3])
    assert (amiga.run().reason, amiga.exit_code) == ("exit", 7)


def test_a_deep_copy_is_a_clone_and_a_state_is_named_as_one(tmp_path):
    amiga = Amiga("defender")
    copy.deepcopy(amiga).run(1)
    assert amiga.frame == 0
    amiga.save_state(tmp_path / "saved")
    with pytest.raises(UnusableFileError, match="from_state"):
        Amiga(tmp_path / "saved")


def test_a_read_of_the_console_waits_while_more_input_may_come(tmp_path):
    from tests.amiga.system.test_windows import ECHO_A_READ, write_source

    amiga = Amiga(write_source(tmp_path, ECHO_A_READ.format(name="*")))
    amiga.send_input("", more=True)
    assert not amiga.wants_input
    assert (amiga.run(60).reason, amiga.wants_input) == ("frames", True)
    amiga.send_input("Ada\n", more=True)
    assert (amiga.run(100).reason, amiga.output, amiga.wants_input) == ("exit", "Name? Ada\n", False)
