import os
import signal
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def aros(tmp_path_factory):
    """The arguments of `Amiga` that boot AROS, whose ROMs come from FS-UAE's data file."""
    archive = Path(os.environ.get("FS_UAE_DAT", "/usr/share/fs-uae/fs-uae.dat"))
    if not archive.exists():
        pytest.skip("AROS is not installed: install fs-uae, or point FS_UAE_DAT at its fs-uae.dat")
    folder = tmp_path_factory.mktemp("aros")
    with zipfile.ZipFile(archive) as data:
        paths = {Path(name).name: name for name in data.namelist()}
        rom, ext_rom = (data.extract(paths[f"aros-amiga-m68k-{part}.bin"], folder) for part in ("rom", "ext"))
    return {"rom": rom, "ext_rom": ext_rom, "fast_kb": 2048}


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test sees the user's saved games, nor another test's."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data" / os.urandom(8).hex()))


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A shell's background job ignores Ctrl-C, and so would every process that a test starts."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
