import pytest

from amiga import Amiga


@pytest.fixture(scope="session")
def idle(tmp_path_factory):
    """A machine whose program returned at once: the system as a game must leave it."""
    source = tmp_path_factory.mktemp("idle") / "idle.s"
    source.write_text(" moveq #0,d0\n rts\n")
    amiga = Amiga(source)
    amiga.run()
    return amiga
