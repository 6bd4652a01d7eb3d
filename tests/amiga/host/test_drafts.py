import os

from amiga.host.drafts import draft_beside, sweep
from amiga.host.outputs import Output, write_file


def test_a_draft_that_a_kill_left_goes_and_one_in_use_stays(tmp_path):
    with Output(tmp_path / "slow") as output:
        draft_beside(tmp_path / "killed").write_bytes(b"half")
        (tmp_path / ".amiga-notes.part").write_bytes(b"the user's")
        for file in tmp_path.iterdir():
            os.utime(file, (1e9, 1e9))
        sweep.cache_clear()  # as in a new process
        write_file(tmp_path / "next", b"")
        output.write(b"whole")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".amiga-notes.part", "next", "slow"]
    assert (tmp_path / "slow").read_bytes() == b"whole"
