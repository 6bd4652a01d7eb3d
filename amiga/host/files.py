"""Reading and writing the user's files, with one-line errors and a size limit."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from amiga.errors import UnusableFileError

KB = 1024
MB = KB * KB
SIZE_LIMIT = 32 * MB  # of a file, and of all that it unpacks to; an A500 holds under 12 MB

PathLike = str | os.PathLike[str]


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Report what goes wrong inside as "PATH: cause"."""
    try:
        yield
    except UnusableFileError as error:
        raise type(error)(printable(f"{path}: {error}")) from None
    except BrokenPipeError:
        raise  # the reader has had enough, which is no fault of a file
    except OSError as error:
        raise UnusableFileError(printable(f"{path}: {(error.strerror or str(error)).lower()}")) from None


def printable(text: str) -> str:
    """The text with line ends and other control characters replaced, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else "?" for character in text)


def check_size(size: int, verb: str = "is") -> None:
    if size > SIZE_LIMIT:
        raise UnusableFileError(f"{verb} larger than the limit of {SIZE_LIMIT // MB} MB")


def read_bytes(path: Path) -> bytes:
    """The content of a file that is neither empty nor too large."""
    if path.is_dir():
        raise UnusableFileError("is a folder, not a file")
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        check_size(status.st_size)
        data = file.read(status.st_size if stat.S_ISREG(status.st_mode) else SIZE_LIMIT + 1)
    check_size(len(data))
    if not data:
        raise UnusableFileError("is empty")
    return data


def text_lines(data: bytes) -> list[str]:
    """The lines of a text as editors save it: UTF-8 or UTF-16, with any kind of line end."""
    import json

    return re.split(r"\r\n?|\n", data.decode(json.detect_encoding(data), "replace"))


def typed_path(text: str) -> Path:
    """A path that no shell has seen. As in a shell, a `~name` that is nobody's home stays as it is."""
    first = Path(*Path(text).parts[:1])
    home = os.path.expanduser(first)  # noqa: PTH111 (Path's raises, and Windows invents a home for any name)
    return Path(home, Path(text).relative_to(first)) if os.path.isdir(home) else Path(text)  # noqa: PTH112
