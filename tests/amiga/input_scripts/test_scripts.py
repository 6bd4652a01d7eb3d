from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga import Amiga, UnusableFileError
from amiga.devices import Input
from amiga.input_scripts import InputScript, Playback, Recorder
from amiga.input_scripts.language import END
from amiga.saves.disk_box import DiskBox
from tests.amiga.guests import MIRROR, write_dos_disk, write_rom

SCRIPT = """\
# Café level, by Zoë
10 key press lshift ;
+2 key release ; lshift   # both at once
0.5s joystick tap up fire
+1s mouse move 4 -2
100 mouse1 press left
100 type "Dir #? \\"x\\"\\n"
110 df1 insert "Disk Two.adf"
120 df1 eject
130 serial send ATZ\\r
200 end
"""


def timed(script, video="pal"):
    return [(time.in_frames(video), given) for time, given in script.events]


def heard(amiga):
    inputs = []
    amiga.devices.listeners.append(lambda given: inputs.append((amiga.frame, given)))
    return inputs


@pytest.fixture
def amiga(tmp_path):
    return Amiga(rom=write_rom(tmp_path, MIRROR))


def test_each_kind_of_line_gives_its_input():
    assert timed(InputScript.parse(SCRIPT, "here")) == [
        (10, Input("keyboard", 0, "press", ("lshift",))),
        (10, Input("keyboard", 0, "press", (";",))),
        (12, Input("keyboard", 0, "release", (";",))),
        (12, Input("keyboard", 0, "release", ("lshift",))),
        (25, Input("joystick", 1, "press", ("up",))),
        (25, Input("joystick", 1, "press", ("fire",))),
        (28, Input("joystick", 1, "release", ("fire",))),
        (28, Input("joystick", 1, "release", ("up",))),
        (75, Input("mouse", 0, "move", (4, -2))),
        (100, Input("mouse", 1, "press", ("left",))),
        (100, Input("keyboard", 0, "type", ('Dir #? "x"\n',))),
        (110, Input("drive", 1, "insert", (Path("here/Disk Two.adf"),))),
        (120, Input("drive", 1, "eject")),
        (130, Input("serial", 0, "send", (b"ATZ\r", True))),
        (200, END),
    ]


def test_a_second_is_sixty_frames_on_ntsc():
    assert timed(InputScript.parse("2s end"), "ntsc") == [(120, END)]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "  \n\n \t").encode(),
        lambda text: text.replace("0 ", "0\t \xa0").replace("press ", "press   ").encode(),
        lambda text: text.replace("key press lshift", "KEY Press LShift").replace("5s joy", "5S JOY").encode(),
        lambda text: text.replace('"Disk Two.adf"', "\u201cDisk Two.adf\u201d").encode(),
        lambda text: text.replace('"Disk Two.adf"', "Disk Two.adf").replace("4 -2", "+4,-2").encode(),
    ],
)
def test_a_script_reads_alike_however_it_was_saved(tmp_path, save):
    (tmp_path / "script").write_bytes(save(SCRIPT))
    assert InputScript.read(tmp_path / "script") == InputScript.parse(SCRIPT, tmp_path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("key press a", "'key' is not a time"),
        ("1,5s end", "is not a time"),
        ("2.5 end", "is not a time"),
        ("5", "the device is missing"),
        ("5 paddle press", "unknown device 'paddle'"),
        ("5 key hit a", "unknown key action 'hit'; choose from: press release tap"),
        ("5 key press", "the key is missing"),
        ("5 joystick press jump", "unknown joystick button 'jump'"),
        ("5 mouse move 1", "two whole numbers"),
        ("5 type café", "types 'é'"),
        ("5 type list #?", "in .quotes."),
        ('5 type "open', "do not close"),
        ("5 type a\\q", "unknown letter after"),
        ("5 serial send €", "character set"),
        ("5 df0 insert", "is missing"),
        ("5 df0 eject now", "nothing may follow"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(tmp_path, line, cause):
    (tmp_path / "script").write_text(f"# fine\n{line}\n", encoding="utf-8")
    with pytest.raises(UnusableFileError, match=f"script: line 2: .*{cause}"):
        InputScript.read(tmp_path / "script")


WORDS = '0 1 +1 .1s key joystick mouse0 df0 type serial end press tap move send insert eject a up left -5 " # \\ é'
LINES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5).map(" ".join)


@settings(max_examples=300)
@given(st.lists(LINES | LINES.map("1 ".__add__) | LINES.map("1 type ".__add__), max_size=3).map("\n".join))
def test_any_text_gives_a_script_that_plays_or_one_line(tmp_path_factory, text):
    try:
        script = InputScript.parse(text, tmp_path_factory.getbasetemp())
        if script.events:
            assert Playback(Amiga(), script).run(1).frame == 1
    except UnusableFileError as error:
        assert len(str(error).splitlines()) == 1


def test_inputs_come_at_their_frames_from_where_the_machine_stands(amiga):
    amiga.run(5)
    inputs = heard(amiga)
    playback = Playback(amiga, InputScript.parse("7 key press b\n0 key press a\n30 key press c\n9 end"))
    assert (playback.run(3).frame, playback.run(10).frame, playback.end) == (8, 18, 14)
    assert [(frame, *given.arguments) for frame, given in inputs] == [(5, "a"), (12, "b")]


def test_a_missing_disk_is_reported_before_the_run(amiga, tmp_path):
    with pytest.raises(UnusableFileError, match=r"gone\.adf: no such file"):
        Playback(amiga, InputScript.parse("9000 df0 insert gone.adf", tmp_path))


def test_a_recording_replays_to_the_same_inputs_and_frames(amiga, tmp_path):
    write_dos_disk(tmp_path, name="Disk Two.adf")
    (tmp_path / "scripts").mkdir()
    replay, disks, path = amiga.clone(), DiskBox(amiga), tmp_path / "scripts" / "recorded"
    inputs, replayed = heard(amiga), heard(replay)
    recorder = Recorder(amiga, path, disks, "two\nlines")
    Playback(amiga, InputScript.parse(SCRIPT, tmp_path), disks).run(150)
    recorder.save()
    playback = Playback(replay, InputScript.read(path))
    playback.run(playback.end)
    assert [(frame, *given[:3]) for frame, given in replayed] == [(frame, *given[:3]) for frame, given in inputs]
    assert [given for _, given in replayed if given.action != "insert"] == [
        given for _, given in inputs if given.action != "insert"
    ]
    assert (replay.frame, replay.cpu.d[7], replay.screen.tobytes()) == (150, amiga.cpu.d[7], amiga.screen.tobytes())
    assert '"../Disk Two.adf"' in path.read_text()
