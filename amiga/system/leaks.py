"""What a program has left allocated, found by comparing exec's free lists before and after it."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from amiga.core.watch.checks.state import GRAIN
from amiga.system import free_lists
from amiga.system.codes import DosError
from amiga.system.dos import DosCall
from amiga.system.state import Allocation, Leak, Lock
from amiga.system.structures import MEMF_CHIP, List, MemList

MAX_ENTRIES = 64


def _regions(dos: DosCall) -> list[free_lists.FreeList]:
    return free_lists.regions(dos.memory, dos.exec_base)


def free_memory(dos: DosCall, kind: int = 0) -> list[Allocation]:
    regions = [region for region in _regions(dos) if region.mh_Attributes & kind == kind]
    return [Allocation(len(chunk), address=chunk.start) for region in regions for chunk in region.chunks()]


def taken_since(dos: DosCall, free: Iterable[Allocation]) -> tuple[Allocation, ...]:
    return tuple(Allocation(end - start, address=start) for start, end in _without(free, free_memory(dos)))


def find(dos: DosCall) -> list[Leak]:
    """Call this as the last process ends. What that process is about to free does not count."""
    if damage := free_lists.damage(dos.memory, dos.exec_base):
        dos.state.remark(damage[1])
        return []
    chip_end = max((region.mh_Upper for region in _regions(dos) if region.mh_Attributes & MEMF_CHIP), default=0)

    def leak(start: int, end: int, what: str = "") -> Leak:
        return Leak(start, end - start, "chip" if start < chip_end else "fast", what)

    leaks = []
    accounted = [*free_memory(dos), *dos.freed, *dos.session.shell_window_memory, *_task_memory(dos)]
    for address, user in dos.users().items():
        block = dos.vector_block(address)
        accounted.append(block)
        try:
            name = dos.files.full_name(user.place) if user.place else "a stream"
        except DosError:
            name = "a disk that has been removed"
        what = f"lock on {name}" if isinstance(user, Lock) else f"open handle on {name}"
        leaks.append(leak(block.address, _end(block), what))
    leaks += [leak(start, end) for start, end in _without(dos.session.free_at_start, accounted)]
    return sorted(leaks, key=attrgetter("address"))


def _task_memory(dos: DosCall) -> Iterator[Allocation]:
    for address in List(dos.memory, dos.process.tc_MemEntry).nodes()[:MAX_ENTRIES]:
        count = min(MemList(dos.memory, address).ml_NumEntries, MAX_ENTRIES)
        yield Allocation(MemList.SIZE + MemList.ENTRY_SIZE * (count - 1), address=address)
        for index in range(count):
            entry = MemList(dos.memory, address + MemList.ENTRY_SIZE * index)
            yield Allocation(entry.me_Length, address=entry.me_Addr)


def _end(block: Allocation) -> int:
    return block.address + block.size + -block.size % GRAIN


def _without(blocks: Iterable[Allocation], holes: Iterable[Allocation]) -> Iterator[tuple[int, int]]:
    """The ranges that lie in a block and in no hole."""
    edges = [edge for block in blocks for edge in ((block.address, 1, 0), (_end(block), -1, 0))]
    edges += [edge for hole in holes for edge in ((hole.address, 0, 1), (_end(hole), 0, -1))]
    start = in_blocks = in_holes = 0
    for address, blocks_entered, holes_entered in sorted(edges):
        if in_blocks and not in_holes and address > start:
            yield start, address
        start, in_blocks, in_holes = address, in_blocks + blocks_entered, in_holes + holes_entered
