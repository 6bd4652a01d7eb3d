import os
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
