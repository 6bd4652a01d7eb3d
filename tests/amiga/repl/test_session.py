"""What a session does for its front ends while the machine runs."""

from unittest.mock import Mock

import pytest

from amiga.repl import Repl, Session
from tests.amiga.debugger.programs import machine

SLOW_CALL = "start:\tbsr\tslow\n\trts\nslow:\tmove.l\t#400000,d0\n.wait:\tsubq.l\t#1,d0\n\tbne\t.wait\n\trts\n"


@pytest.fixture
def amiga(tmp_path):
    amiga = machine(tmp_path, SLOW_CALL)
    amiga.run(until="start")
    return amiga


@pytest.mark.parametrize("commands", ["next", "snext", "step; out"])
def test_a_long_step_shows_each_frame_in_the_window(amiga, commands):
    player, first = Mock(), amiga.frame
    with Session(amiga, print, player) as session:
        Repl(session, pytest.fail).run_script([commands])
    assert player.present.call_count == amiga.frame - first > 40
    assert amiga.names.line(amiga.cpu.pc) == "program.s:2"


def test_the_window_can_stop_a_long_step(amiga):
    first = amiga.frame
    with Session(amiga, print, Mock(**{"present.return_value": False, "closed": False})) as session:
        Repl(session, pytest.fail).run_script(["next"])
    assert (session.last_stop.reason, amiga.frame) == ("paused", first + 1)


@pytest.mark.parametrize("command", ["frame 40", "go"])
def test_writes_are_kept_and_front_ends_served_during_a_run(amiga, command):
    keeper = Mock()
    with Session(amiga, print, keeper=keeper) as session:
        session.after_burst = Mock()
        Repl(session, pytest.fail).run_script([command])
    assert keeper.poll.call_count == session.after_burst.call_count > 0


@pytest.mark.parametrize("command", ["save out", "save out 0 4", "picture out.png", "trace out"])
def test_a_session_that_may_not_write_files_writes_none(amiga, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    complaints = []
    with Session(amiga, print) as session:
        session.may_write_files = False
        Repl(session, complaints.append).run_script([command])
    assert "no file is written" in complaints[0] and not list(tmp_path.glob("out*"))
