"""Functions that go through a directory."""

import struct
from collections.abc import Iterator

from amiga.system.codes import DosError, Error
from amiga.system.dos import DosCall, disk_key
from amiga.system.files.mounts import Place
from amiga.system.files.sources import fold
from amiga.system.gate import function
from amiga.system.guest import LONG_MASK
from amiga.system.library.locks import MAX_SIZE, ST_FILE, ST_USERDIR, describe
from amiga.system.patterns import matches
from amiga.system.state import Lock
from amiga.system.structures import ExAllControl, FileInfoBlock

ED_COMMENT = 6
EXALL_LONGS = dict(enumerate((2, 3, 4, 5, 8, 9, 10), start=1))
"""How much of an ExAllData there is for ED_NAME to ED_OWNER."""


def _entries(dos: DosCall, lock: Lock, seen: int) -> Iterator[tuple[int, Place]]:
    """Those after the first `seen` that are still there, each with the count of entries up to it."""
    if not (seen and lock.listing):
        lock.listing = tuple(child.path[-1] for child in dos.files.children(lock.place))
    for index in range(seen, len(lock.listing)):
        if dos.files.exists(place := lock.place.child(lock.listing[index])):
            yield index + 1, place
    lock.listing = ()


@function()
def ExNext(dos: DosCall, bptr: int, block: int) -> bool:
    """Between calls, fib_DiskKey counts the entries that have been seen."""
    lock, seen = dos.lock(bptr), FileInfoBlock(dos.memory, block).fib_DiskKey
    for count, place in _entries(dos, lock, 0 if seen == disk_key(lock.place) else seen):
        describe(dos, place, block).fib_DiskKey = count
        return True
    raise DosError(Error.NO_MORE_ENTRIES)


@function()
def ExAll(dos: DosCall, bptr: int, buffer: int, room: int, kind: int, address: int) -> bool:
    """A caller with a hook gets one entry at a time, which the ROM then offers to the hook."""
    control, end, last = ExAllControl(dos.memory, address), buffer + room, 0
    control.eac_Entries = 0
    if kind not in EXALL_LONGS:
        raise DosError(Error.BAD_NUMBER)
    pattern = fold(dos.text(control.eac_MatchString))
    for count, place in _entries(dos, dos.lock(bptr), control.eac_LastKey):
        if not control.eac_MatchString or matches(pattern, fold(dos.files.name(place))):
            data = _exall_data(dos, place, kind, buffer)
            if last and (control.eac_MatchFunc or buffer + len(data) > end):
                return True
            if buffer + len(data) > end:
                raise DosError(Error.NO_FREE_STORE)
            dos.write(buffer, data)
            if last:
                dos.memory.write_long(last, buffer)
            last, buffer = buffer, buffer + len(data)
            control.eac_Entries += 1
        control.eac_LastKey = count
    raise DosError(Error.NO_MORE_ENTRIES)


def _exall_data(dos: DosCall, place: Place, kind: int, address: int) -> bytes:
    info, longs = dos.files.info(place), EXALL_LONGS[kind]
    name = dos.files.name(place) + "\0"
    comment = info.comment + "\0" if kind >= ED_COMMENT else ""
    start = address + 4 * longs
    fields = [0, start, ST_USERDIR if info.is_dir else ST_FILE, min(info.size, MAX_SIZE), info.protection, *info.date]
    fields += [start + len(name), 0]
    data = struct.pack(f">{longs}I", *(field & LONG_MASK for field in fields[:longs]))
    data += (name + comment).encode("latin-1")
    return data + bytes(len(data) % 2)


@function()
def ExAllEnd(dos: DosCall, lock: int) -> None:
    dos.lock(lock).listing = ()
