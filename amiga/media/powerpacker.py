"""PowerPacker's data files (PP20): an LZ77 bit stream that is read, and unpacks, from the end backwards."""

from amiga.errors import UnusableFileError

MAGIC = b"PP20"
_ENCRYPTED = b"PX20"
_HEADER_SIZE, _TRAILER_SIZE = 8, 4
_LONG_MATCH, _NEAR_DISTANCE_BITS = 3, 7


class _Bits:
    """The bits of the packed data, from the last byte's lowest."""

    def __init__(self, data: bytes) -> None:
        self._bits = f"{int.from_bytes(data):0{8 * len(data)}b}"[::-1]
        self._position = 0

    def read(self, count: int) -> int:
        self._position += count
        if self._position > len(self._bits):
            raise UnusableFileError("is a truncated or damaged PowerPacker file")
        return int(self._bits[self._position - count : self._position] or "0", 2)

    def read_sum(self, count: int) -> int:
        """A sum of fields, of which all but the last are full."""
        total = 0
        while (field := self.read(count)) == (1 << count) - 1:
            total += field
        return total + field


def unpack(data: bytes) -> bytes:
    """The content of a PowerPacker file; any other data as it is. The format cannot hold more than 16 MB."""
    if data.startswith(_ENCRYPTED):
        raise UnusableFileError("is a PowerPacker file with a password: decrypt it with PowerPacker first")
    if not data.startswith(MAGIC):
        return data
    if len(data) < _HEADER_SIZE + _TRAILER_SIZE:
        raise UnusableFileError("is a truncated PowerPacker file")
    distance_bits, size = data[len(MAGIC) : _HEADER_SIZE], int.from_bytes(data[-_TRAILER_SIZE:-1])
    bits = _Bits(data[_HEADER_SIZE:-_TRAILER_SIZE])
    bits.read(data[-1])
    backwards = bytearray()
    while len(backwards) < size:
        if not bits.read(1):
            backwards.extend(bits.read(8) for _ in range(1 + bits.read_sum(2)))
            if len(backwards) >= size:
                break
        kind = bits.read(2)
        near = kind == _LONG_MATCH and not bits.read(1)
        distance = 1 + bits.read(_NEAR_DISTANCE_BITS if near else distance_bits[kind])
        length = 2 + kind + (bits.read_sum(3) if kind == _LONG_MATCH else 0)
        if distance > len(backwards):
            break
        pattern = backwards[-distance : length - distance if length < distance else None]
        backwards += (pattern * (length // distance + 1))[:length]
    if len(backwards) != size or not size:
        raise UnusableFileError("is a damaged PowerPacker file")
    return bytes(backwards[::-1])
