"""The shape of the arrays that hold a floppy disk, shared by the drives and by the code that fills them."""

TRACKS = 168  # 84 cylinders of two heads; track = 2 * cylinder + head
TRACK_BYTES = 16384  # room for a track's bit cells, the first in the top bit of byte 0
REVOLUTION_BYTES = 12668  # one turn at the standard cell width
REVOLUTION_BITS = 8 * REVOLUTION_BYTES
REVOLUTION = 7 * REVOLUTION_BITS  # in slots
SHORTEST_TRACK_BITS = 1024
