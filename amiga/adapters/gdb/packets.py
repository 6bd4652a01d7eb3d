"""The framing: `$`, the content, `#` and a checksum. Packets are text here, with a character for each byte."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import BinaryIO

PACKET_SIZE = 0x4000


class Notice(Enum):
    """What a client sends that is not a good packet."""

    INTERRUPT = b"\x03"
    REPEAT = b"-"
    DAMAGED = b"#"


def _checksum(content: bytes) -> bytes:
    return b"%02x" % (sum(content) & 0xFF)


def framed(packet: str) -> bytes:
    content = re.sub(rb"[#$*}]", lambda found: bytes([ord("}"), found[0][0] ^ 0x20]), packet.encode("latin-1"))
    return b"$%s#%s" % (content, _checksum(content))


def _unescaped(content: bytes) -> str:
    return re.sub(rb"}(.)", lambda found: bytes([found[1][0] ^ 0x20]), content, flags=re.DOTALL).decode("latin-1")


def read_packets(stream: BinaryIO) -> Iterator[str | Notice]:
    """Acknowledgements and noise between packets are left out. One that is too long counts as damaged."""
    content: bytearray | None = None
    while byte := stream.read(1):
        if byte == b"$":
            content = bytearray()
        elif content is None:
            if byte in (Notice.INTERRUPT.value, Notice.REPEAT.value):
                yield Notice(byte)
        elif byte == b"#":
            is_whole = stream.read(2).lower() == _checksum(bytes(content)) and len(content) <= PACKET_SIZE
            yield _unescaped(bytes(content)) if is_whole else Notice.DAMAGED
            content = None
        elif len(content) <= PACKET_SIZE:
            content += byte
