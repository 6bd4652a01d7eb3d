"""Which of the host's folders a saved state gets."""

import os
import shutil

import pytest

from amiga import Amiga
from amiga.states import container, document
from tests.amiga.guests import WRITER, write_source


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project" / "bin").mkdir(parents=True)
    return tmp_path.resolve() / "project"


def save(project, state, frames=0, **options):
    amiga = Amiga(write_source(project / "bin", WRITER), **options)
    amiga.run(frames)
    amiga.save_state(state)
    return state


def test_a_folder_outside_the_states_own_is_withheld_until_it_is_named(project, tmp_path):
    (tmp_path / "downloads").mkdir()
    state = save(project, tmp_path / "downloads" / "a.state")
    with pytest.warns(UserWarning, match="outside the state's own"):
        amiga = Amiga.from_state(state, keep_writes=True)
    assert (amiga.host_folders, amiga.run().reason, (project / "bin" / "score").exists()) == ([], "exit", False)
    assert Amiga.describe_state(state)["folders"] == [{"volume": "bin", "path": str(project / "bin"), "granted": False}]
    amiga.save_state(state)
    assert Amiga.from_state(state, include=[project]).host_folders == [project / "bin"]
    assert Amiga.from_state(state, assign={"DH0": project}).host_folders == [project]


def test_the_state_in_a_copy_of_a_project_writes_into_the_copy(project, tmp_path):
    save(project, project / "a.state")
    copy = shutil.copytree(project, tmp_path / "copy")
    Amiga.from_state(copy / "a.state", keep_writes=True).run()
    assert ((copy / "bin" / "score").read_bytes(), (project / "bin" / "score").exists()) == (b"12345", False)


@pytest.mark.parametrize("way", ["..", "../private", ".hidden", "bin/../.hidden", "a\0b"])
def test_an_edited_state_reaches_nothing_outside_or_hidden(project, way):
    for folder in (project / ".hidden", project.parent / "private"):
        folder.mkdir()
    values = document.describe(Amiga(write_source(project / "bin", WRITER))._emulation)
    values["dos"]["mounts"]["volumes"]["dh0"]["folders"] = [folder := str(project / way)]
    (project / "a.state").write_bytes(container.pack(values | {"relative_folders": {folder: way}}))
    with pytest.warns(UserWarning, match="outside the state's own"):
        assert Amiga.from_state(project / "a.state").host_folders == []


def test_keeping_writes_keeps_those_that_the_state_brings(project):
    Amiga.from_state(save(project, project / "a.state", frames=100), keep_writes=True)
    assert (project / "bin" / "score").read_bytes() == b"12345"


def test_they_do_not_replace_a_file_that_is_newer_than_the_state(project):
    state = save(project, project / "a.state", frames=100)
    os.utime(state, (0, state.stat().st_mtime - 60))
    (project / "bin" / "score").write_bytes(b"newer")
    with pytest.warns(UserWarning, match="changed by something else"):
        Amiga.from_state(state, keep_writes=True)
    assert [(project / "bin" / name).read_bytes() for name in ("score", "score (guest 1)")] == [b"newer", b"12345"]


@pytest.mark.filterwarnings("error")
def test_a_bundled_game_does_without_its_folder(tmp_path):
    Amiga("defender").save_state(tmp_path / "a.state")
    assert Amiga.from_state(tmp_path / "a.state", keep_writes=True).host_folders == []
