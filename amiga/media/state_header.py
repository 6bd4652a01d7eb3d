"""Telling a saved state from other files, without loading what reads one."""

import os
from pathlib import Path

from amiga.host.files import PathLike

MAGIC = b"\x89AMIGA STATE\r\n\x1a\0"


def is_state(path: PathLike) -> bool:
    """By its first bytes or, so that a damaged one is still refused as a state, by its name."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 (Path's raises for too long a name)
        return False
    with Path(path).open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC or Path(path).suffix.lower() == ".state"
