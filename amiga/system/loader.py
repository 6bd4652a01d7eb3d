"""LoadSeg and UnLoadSeg: executables as lists of segments, each a vector that begins with a BPTR to the next."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from amiga.errors import UnusableFileError
from amiga.media.hunks import Executable, MemoryType
from amiga.system.codes import DosError, Error
from amiga.system.dos import CLEARED, DosCall
from amiga.system.files.mounts import Place
from amiga.system.guest import ADDRESS_SPACE
from amiga.system.state import Allocation, Handle, Loaded
from amiga.system.structures import MEMF_CHIP, MEMF_FAST, MEMF_PUBLIC, OverlayRoot, chain, to_bptr
from amiga.system.symbols import parse

LINK = 4
MAX_FILE = 2 * ADDRESS_SPACE
MAX_REMEMBERED = 32
MEMORY_FLAGS = {
    MemoryType.ANY: MEMF_PUBLIC,
    MemoryType.CHIP: MEMF_PUBLIC | MEMF_CHIP,
    MemoryType.FAST: MEMF_PUBLIC | MEMF_FAST,
}


@dataclass(frozen=True)
class Image:
    """An executable that has its memory, but is not in it yet."""

    name: str
    data: bytes
    segments: list[int]
    overlay: tuple[int, ...]
    """The open file, the overlay table and the hunk table, if it is overlaid."""


def _executable(data: bytes) -> Executable:
    try:
        return parse(data)
    except UnusableFileError as error:
        raise DosError(Error.FILE_NOT_OBJECT, str(error)) from None


def is_executable(data: bytes) -> bool:
    with suppress(DosError):
        return bool(_executable(data))
    return False


def is_bcpl(data: bytes) -> bool:
    """A section of BCPL code begins with its own length in longs."""
    hunks = parse(data).hunks[:2] if is_executable(data) else []
    return any(hunk.data and 4 * int.from_bytes(hunk.data[:4]) == len(hunk.data) for hunk in hunks)


def load_file(dos: DosCall, place: Place) -> Image:
    return load(dos, dos.files.name(place), dos.files.read_file(place, MAX_FILE), place)


def load(dos: DosCall, name: str, data: bytes, place: Place) -> Image:
    """The half that allocates."""
    executable = _executable(data)
    try:
        segments = dos.allocate_vectors([Allocation(LINK + h.size, MEMORY_FLAGS[h.memory]) for h in executable.hunks])
    except DosError:
        raise DosError(Error.NO_FREE_STORE, memory_needed(executable)) from None
    if not (overlay := executable.overlay):
        return Image(name, data, segments, ())
    tables = dos.allocate_vectors(
        [Allocation(len(overlay.table), CLEARED), Allocation(4 * overlay.hunk_count, CLEARED)]
    )
    return Image(name, data, segments, (dos.new_handle(Handle(place, position=overlay.file_offset)), *tables))


def memory_needed(executable: Executable) -> str:
    sizes = {kind: sum(hunk.size for hunk in executable.hunks if hunk.memory is kind) for kind in MemoryType}
    parts = " and ".join(f"{-(-size // 1024):,} KB of {kind.value} memory" for kind, size in sizes.items() if size)
    return f"does not fit: it needs {parts} (see --chip-kb and --fast-kb)"


def install(dos: DosCall, image: Image) -> int:
    """The half that cannot fail. Gives the first segment."""
    executable, first = parse(image.data), image.segments[0]
    addresses = tuple(segment + LINK for segment in image.segments)
    for hunk, segment, following in zip(executable.hunks, image.segments, [*image.segments[1:], 0], strict=True):
        dos.write(segment, to_bptr(following).to_bytes(LINK) + hunk.relocated(addresses))
    if executable.overlay:
        dos.session.overlays[first] = _, overlay_table, hunk_table = image.overlay
        dos.write(overlay_table, executable.overlay.table)
        dos.write(hunk_table, b"".join(to_bptr(segment).to_bytes(4) for segment in image.segments))
        if (root := OverlayRoot(dos.memory, addresses[0])).magic == OverlayRoot.MAGIC:
            root.stream, root.overlay_table, root.hunk_table = image.overlay
    _remember(dos, Loaded(image.name, image.data, addresses, tuple(hunk.size for hunk in executable.hunks)))
    return first


def _remember(dos: DosCall, new: Loaded) -> None:
    """Symbols outlast their program, so that its variables can be looked at when it has ended."""
    kept = [old for old in dos.state.loaded if not _overlap(old, new)]
    dos.state.loaded = (*kept, new)[-MAX_REMEMBERED:]


def _overlap(one: Loaded, other: Loaded) -> bool:
    spans = sorted(zip(one.addresses + other.addresses, one.sizes + other.sizes, strict=True))
    return any(start + max(size, 1) > following for (start, size), (following, _) in pairwise(spans))


def unload(dos: DosCall, first: int) -> None:
    """The list is followed as it is now: programs add to it, and cut it to stay in memory."""
    if overlay := dos.session.overlays.pop(first, None):
        stream, *tables = overlay
        for vector in [stream, *tables] if stream in dos.session.handles else tables:
            dos.free_vector(vector)
    for segment in chain(dos.memory, first, shift=2):
        dos.free_vector(segment)
