"""Exec's lists of free memory, whichever ROM keeps them."""

from amiga.core.watch.checks.state import GRAIN
from amiga.system.guest import GuestMemory
from amiga.system.structures import ExecBase, Field, List, MemChunk, MemHeader, chain

_MAX_REGIONS = 16


class FreeList(MemHeader):
    mh_Lower = Field(20)
    mh_Free = Field(28)

    def chunks(self) -> list[range]:
        """In the list's order, and as it has them, sound or not."""
        starts = chain(self.memory, self.mh_First)
        return [range(start, start + MemChunk(self.memory, start).mc_Bytes) for start in starts]

    def damage(self) -> tuple[int, str] | None:
        """The address of the first chunk that cannot be right, and a sentence on it."""
        chunks, holder, end = self.chunks(), self.address, self.mh_Lower
        for chunk in chunks:
            if chunk.start % GRAIN or not end <= chunk.start < self.mh_Upper:
                return _corrupt(holder, f"links to ${chunk.start:06X}")
            if not chunk or len(chunk) % GRAIN or chunk.stop > self.mh_Upper:
                return _corrupt(chunk.start, f"has a size of {len(chunk):,}")
            holder, end = chunk.start, chunk.stop
        if (total := sum(map(len, chunks))) != self.mh_Free:
            return _corrupt(holder, f"ends the list at {total:,} of {self.mh_Free:,} free bytes")
        return None


def _corrupt(address: int, fault: str) -> tuple[int, str]:
    return address, f"exec's list of free memory is corrupt: the chunk at ${address:06X} {fault}"


def regions(memory: GuestMemory, exec_base: ExecBase) -> list[FreeList]:
    return [FreeList(memory, node) for node in List(memory, exec_base.MemList).nodes()[:_MAX_REGIONS]]


def damage(memory: GuestMemory, exec_base: ExecBase) -> tuple[int, str] | None:
    return next(filter(None, (region.damage() for region in regions(memory, exec_base))), None)
