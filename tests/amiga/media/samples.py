"""Small files of each kind, built from the formats' descriptions."""

import io
import random
import struct
import zipfile

from hypothesis import strategies as st

from amiga.media.archives.codes import crc16

TRACK = 11 * 512
ADF = 160 * TRACK


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def disk_image(seed=0, size=ADF):
    return b"DOS\0" + noise(size - 4, seed)


def program(text=b""):
    """An executable that returns at once, with `text` behind its code."""
    code = b"\x70\x00\x4e\x75" + text + bytes(-len(text) % 4)
    longs = len(code) // 4
    return struct.pack(">8I", 0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs) + code + struct.pack(">I", 0x3F2)


def kickstart(size=256 * 1024, version=(34, 5)):
    base = 0x1000000 - size
    header = struct.pack(">HHIIHH", 0x1111 if size < 512 * 1024 else 0x1114, 0x4EF9, base + 0xD2, 0xFFFF, *version)
    header += b"AMIGA ROM Operating System and Libraries\0exec.library\0"
    body = header + noise(size - len(header) - 4)
    return body + struct.pack(">I", -sum(struct.unpack(f">{len(body) // 4}I", body)) % 0xFFFFFFFF)


def extended_adf(tracks):
    """From (kind, content, bits) for each track."""
    table = b"".join(struct.pack(">HHII", 0, kind, len(content), bits) for kind, content, bits in tracks)
    return b"UAE-1ADF" + struct.pack(">HH", 0, len(tracks)) + table + b"".join(track[1] for track in tracks)


def old_extended_adf(tracks):
    """From (sync word, content) for each of the first tracks."""
    tracks = tracks + [(0, b"")] * (160 - len(tracks))
    table = b"".join(struct.pack(">HH", sync, len(content)) for sync, content in tracks)
    return b"UAE--ADF" + table + b"".join(content for _, content in tracks)


def zip_archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def lha_archive(files, method=b"-lh0-", pack=bytes):
    """Members under level 0 headers."""
    archive = b""
    for name, content in files.items():
        path = name.replace("/", "\\").encode("latin-1")
        packed = pack(content)
        header = struct.pack("<5sIIIBBB", method, len(packed), len(content), 0, 0, 0, len(path))
        header += path + struct.pack("<H", crc16(content))
        archive += bytes([len(header), sum(header) & 0xFF]) + header + packed
    return archive + b"\0"


@st.composite
def damaged(draw, data):
    """The data with a few bytes changed, most of them near either end, and perhaps cut short."""
    changed = bytearray(data)
    places = st.integers(-100, 100) | st.integers(0, len(data))
    for place, value in draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=6)):
        changed[place % len(data)] = value
    return bytes(changed[: draw(st.none() | places)])


def powerpacked(data):
    """One run of literals. The bits are read from the end of the file backwards."""
    full, rest = divmod(len(data) - 1, 3)
    bits = "0" + "11" * full + f"{rest:02b}" + "".join(f"{byte:08b}" for byte in reversed(data))
    body = int(bits[::-1], 2).to_bytes((len(bits) + 31) // 32 * 4)
    return b"PP20\x09\x0a\x0b\x0b" + body + len(data).to_bytes(3) + b"\0"
