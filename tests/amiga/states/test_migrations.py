"""format-1-overlays.state was saved by the release of that format, while a program from a ZIP archive waited.

It had changed the disks in DF1, DF2 and DF3, the second beyond what fits, and still had a file open on the first. The
third had been ejected. It goes on to finish that file, to show the others and to delete the one that is too big.
"""

from pathlib import Path

import pytest

from amiga import Amiga
from amiga.media.disk import Disk
from amiga.media.filesystem import Volume, make_boot_disk

STATE = Path(__file__).with_name("format-1-overlays.state")


def opened(path=STATE):
    with pytest.warns(UserWarning, match="written to Two: do not fit"):
        return Amiga.from_state(path)


def files(amiga, unit):
    volume = Volume(amiga.disk(unit).sectors())
    return {path: volume.read(entry) for path, entry in volume.walk() if entry.size and path[:2] != "s/"}


def test_the_files_of_an_overlay_are_in_the_sectors_at_once():
    amiga = opened()
    assert files(amiga, 1) == {"save": b"new\n", "maps/1": b"first", "keep": b"kept", "log": b"one "}
    assert Volume(amiga.disk(1).sectors()).find("keep").protection == 0b0111


@pytest.mark.parametrize("saved_again", [False, True])
def test_the_guest_finds_all_that_it_wrote(tmp_path, saved_again):
    amiga = opened()
    if saved_again:
        amiga.save_state(tmp_path / "again.state")
        amiga = opened(tmp_path / "again.state")
    amiga.insert_disk(Disk.from_adf(make_boot_disk({}, "", "Three")), 3)
    assert amiga.run(200).reason == "exit"
    assert amiga.output.split() == ["ready", "packed", "own", "fits", "big", "1000000", "later"]
    assert (files(amiga, 1)["log"], files(amiga, 2), files(amiga, 3)) == (
        b"one two",
        {"small": b"fits\n"},
        {"note": b"later\n"},
    )


def test_a_description_names_the_format_and_the_contents():
    facts = Amiga.describe_state(STATE)
    assert (facts["format"], facts["rom"], facts["program"], facts["folders"]) == (1, "built-in", "game", [])
    assert [disk["drive"] for disk in facts["disks"]] == [1, 2]
