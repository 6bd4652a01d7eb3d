"""Files that a run writes at its end. They are checked before it, so that no long run is lost to a typing error."""

import os
from pathlib import Path
from typing import IO

from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming, write_atomically


def check_writable(path: PathLike) -> None:
    with naming(path):
        file = Path(path).resolve()
        if not file.parent.is_dir():
            raise UnusableFileError("is in a folder that does not exist")
        if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
            raise UnusableFileError("is not a writable file")
        if not os.access(file.parent, os.W_OK):
            raise UnusableFileError("is in a folder that is not writable")


def write_file(path: PathLike, data: bytes | IO[bytes]) -> None:
    with naming(path):
        write_atomically(Path(path), data)
