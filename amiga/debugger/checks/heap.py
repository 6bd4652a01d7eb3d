"""The blocks that exec has given out and taken back while the checks were looking."""

from collections import deque
from typing import NamedTuple

from amiga.core.clock import NEVER
from amiga.core.watch.checks.state import GRAIN

_REMEMBERED = 4096


class Block(NamedTuple):
    start: int
    stop: int
    taken_by: int = 0
    """The return address of the call, if it was seen."""
    taken_at: int = 0
    freed_by: int = 0
    freed_at: int = NEVER

    def distance(self, address: int) -> int:
        """Zero inside it, and one for the bytes on either side."""
        return max(self.start - address, address + 1 - self.stop, 0)


class Heap:
    def __init__(self) -> None:
        self.live: dict[int, Block] = {}
        self.freed: deque[Block] = deque(maxlen=_REMEMBERED)

    def take(self, block: Block) -> None:
        self.live[block.start] = block

    def free(self, start: int, stop: int, caller: int, slot: int) -> None:
        """Exec takes back any part of a block, and several at once."""
        if (whole := self.live.get(start)) and whole.stop == stop:
            del self.live[start]
            self.freed.append(Block(start, stop, whole.taken_by, whole.taken_at, caller, slot))
            return
        touched = [block for block in self.live.values() if block.start < stop and start < block.stop]
        for block in touched:
            del self.live[block.start]
            for rest in (block._replace(stop=start), block._replace(start=stop + -stop % GRAIN)):
                if rest.start < rest.stop:
                    self.take(rest)
        taken = (touched[0].taken_by, touched[0].taken_at) if touched else (0, 0)
        self.freed.append(Block(start, stop, *taken, caller, slot))

    def go_back_to(self, slot: int) -> None:
        for block in self.freed:
            if block.taken_at <= slot < block.freed_at:
                self.take(block._replace(freed_by=0, freed_at=NEVER))
        self.live = {start: block for start, block in self.live.items() if block.taken_at <= slot}
        self.freed = deque((block for block in self.freed if block.freed_at <= slot), _REMEMBERED)

    def live_at(self, address: int) -> Block | None:
        return next((block for block in self.live.values() if not block.distance(address)), None)

    def freed_at(self, address: int) -> Block | None:
        return next((block for block in reversed(self.freed) if not block.distance(address)), None)
