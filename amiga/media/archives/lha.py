"""LHA and LHarc archives. lhafile reads their headers and the newer methods, and LHarc's -lh1- is read here."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from lhafile import LhaFile

from amiga.errors import UnusableFileError
from amiga.media.archives.codes import UPPER_SIX_BITS, AdaptiveCode, BitReader, crc16
from amiga.media.archives.limits import MOST_MEMBERS, check_sizes
from amiga.media.archives.lz77 import expand
from amiga.media.archives.marks import LHA_HEADER

_END = b"\0"
_ADAPTIVE = b"-lh1-"
_ADAPTIVE_WINDOW = b" " * 4096
_STAND_INS = {_ADAPTIVE: b"-lh0-", b"-lh4-": b"-lh5-", b"-lz4-": b"-lh0-"}
"""What lhafile is told instead. -lh4- is -lh5- with a smaller window, and LArc's -lz4- is not packed."""


def unpack_lha(data: bytes) -> Iterator[tuple[str, bytes]]:
    stream, methods = BytesIO(data + _END), {}
    sizes: list[int] = []

    def look_at(position: int) -> None:
        """Before lhafile reads a header. It wants just the end mark at the end, but downloads have more or less."""
        if header := LHA_HEADER.match(data, position):
            methods[position] = method = header[1]
            if _STAND_INS.get(method, method) not in LhaFile.SUPPORTED_COMPRESS_TYPE:
                raise UnusableFileError(f"is an LHA archive packed with the method {method.decode()}; unpack it first")
            stream.getbuffer()[slice(*header.span(1))] = _STAND_INS.get(method, method)
        elif data[position : position + 1] in (_END, b""):
            raise StopIteration(position)

    def after_member(_: None, position: int, _size: int, member: Any) -> None:
        sizes.append(member.file_size)
        if len(sizes) > MOST_MEMBERS:
            check_sizes(sizes)
        look_at(position)

    try:
        look_at(0)
        LhaFile(stream, callback=after_member)
        raise EOFError
    except StopIteration as end:
        archive = LhaFile(BytesIO(stream.getvalue()[: end.value] + _END))
    check_sizes(sizes)
    for member in archive.infolist():
        if methods[member.header_offset] == _ADAPTIVE:
            yield (
                member.filename,
                _unpack_adaptive(data[member.file_offset : member.file_offset + member.compress_size], member),
            )
        elif not member.is_dir():
            yield member.filename, archive.read(member.filename)


def _unpack_adaptive(packed: bytes, member: Any) -> bytes:
    text, bits, code = bytearray(_ADAPTIVE_WINDOW), BitReader(packed), AdaptiveCode()
    expand(text, member.file_size, lambda: code.read(bits), lambda: (UPPER_SIX_BITS.read(bits) << 6) | bits.take(6))
    content = bytes(text[len(_ADAPTIVE_WINDOW) :][: member.file_size])
    if crc16(content) != member.CRC:
        raise ValueError("a member fails its checksum")
    return content
