"""A host file that takes a guest's writes, while other programs and other runs may be changing it too."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock

from amiga.host.cache import cache_folder
from amiga.host.files import naming
from amiga.host.messages import tell
from amiga.host.outputs import name_beside, write_file

_LOCK_SECONDS = 2
_is_alone = ContextVar("is_alone", default=False)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    """None if there is no such file."""
    with naming(path):
        return digest(path.read_bytes()) if path.is_file() else None


@contextmanager
def alone() -> Iterator[None]:
    """No other run keeps writes meanwhile. The lock lies in the cache, so that it litters no folder of the user's.

    Where it cannot be had, the block runs all the same: a slight risk is better than not saving.
    """
    with ExitStack() as stack:
        if not _is_alone.get():
            stack.callback(_is_alone.reset, _is_alone.set(True))
            with suppress(OSError):
                stack.enter_context(FileLock(cache_folder() / "saving.lock", timeout=_LOCK_SECONDS))
        yield


def set_aside(path: Path, why: str) -> None:
    """Nothing is ever deleted: what has to give way gets a name such as "game (earlier 1).adf"."""
    with naming(path):
        aside = path.rename(name_beside(path, "earlier"))
    tell(f"{why}: the earlier version is now {aside}")


class KeptFile:
    """`seen` is the digest of the content that the guest started from, or None if it started from no file."""

    def __init__(self, path: Path, seen: str | None) -> None:
        self.path, self._seen = path, seen

    def write(self, data: bytes, keep_earlier: bool = False) -> None:
        """If the file is no longer as it was seen, it stays, and this and all later writes go beside it."""
        with alone():
            present, path = file_digest(self.path), self.path
            if present not in (None, self._seen, digest(data)):
                path = name_beside(path)
            elif keep_earlier and present:
                with naming(path):
                    write_file(aside := name_beside(path, "earlier"), path.read_bytes())
                tell(f"the state's disk is older than {path}, which is kept as {aside.name}")
            write_file(path, data)
            if path != self.path:
                tell(f"{self.path} is not what the guest started from, so its version is kept as {path.name}")
            self.path, self._seen = path, digest(data)

    def delete(self) -> bool:
        """False if it has changed meanwhile, and therefore stays."""
        with alone(), naming(self.path):
            if file_digest(self.path) not in (None, self._seen):
                return False
            self.path.unlink(missing_ok=True)
            return True
