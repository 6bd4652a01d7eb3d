import pytest

from tests.amiga.debugger.programs import BUSY, machine


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    amiga = machine(tmp_path_factory.mktemp("busy"), BUSY)
    amiga.run(until="loop")
    amiga.run(2)
    return amiga


@pytest.fixture
def amiga(running):
    """The busy program at the start of a frame."""
    return running.clone()


@pytest.fixture
def remembering(amiga):
    """The same, with two frames of history."""
    amiga.step_frame(2)
    return amiga
