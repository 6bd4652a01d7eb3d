"""The CPU's way to the rest of the board: the fast path, the slow path and the memory map."""
