"""The loop of an LZ77 unpacker, whatever its codes."""

from collections.abc import Callable

FIRST_COPY, SHORTEST_COPY = 256, 3
COPY = FIRST_COPY - SHORTEST_COPY
"""With a length, the symbol of a copy. Symbols below `FIRST_COPY` are bytes."""


def expand(
    text: bytearray, size: int, symbol: Callable[[], int], distance: Callable[[], int], copy: int = COPY
) -> None:
    """Add `size` bytes to a text that holds a whole window already, or more if the last copy runs over.

    A distance of zero repeats the latest byte.
    """
    end, window = len(text) + size, len(text)
    while len(text) < end:
        if (code := symbol()) < FIRST_COPY:
            text.append(code)
            continue
        length, back = code - copy, distance() % window + 1
        if length < back:
            text += text[-back : length - back]
        else:
            text += (text[-back:] * (length // back + 1))[:length]
