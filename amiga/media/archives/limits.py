"""How much an archive may unpack to."""

from amiga.errors import UnusableFileError
from amiga.host.files import check_size

MOST_MEMBERS = 10_000


def check_unpacked(size: int) -> None:
    check_size(size, "unpacks to something")


def check_sizes(sizes: list[int]) -> None:
    if len(sizes) > MOST_MEMBERS:
        raise UnusableFileError(f"holds more than the limit of {MOST_MEMBERS:,} files")
    check_unpacked(sum(sizes))
