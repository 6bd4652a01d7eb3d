"""The hidden files in which outputs grow. One that a kill has left goes when its folder is next written to."""

import os
import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

_PATTERN = f".amiga-{'[0-9a-f]' * 12}.part"
_GRACE_SECONDS = 10
"""A draft is not held just after it is made, nor just before it is renamed."""


def draft_beside(path: Path) -> Path:
    return path.with_name(f".amiga-{os.urandom(6).hex()}.part")


def hold(file: IO[bytes]) -> None:
    """Keep sweeps away for as long as the file is open."""
    with suppress(OSError):  # where there are no locks, no sweep gets one either
        _lock(file)


@lru_cache(256)
def sweep(folder: Path) -> None:
    """Once for a folder, which may have many files."""
    with suppress(OSError):
        for draft in folder.glob(_PATTERN):
            with suppress(OSError):
                if draft.is_file() and time.time() - draft.stat().st_mtime > _GRACE_SECONDS:
                    with draft.open("r+b") as file:
                        _lock(file)
                    draft.unlink()


def _lock(file: IO[bytes]) -> None:
    """Windows needs none, since it deletes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
