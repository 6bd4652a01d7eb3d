"""Plain packers for DMS and LHarc. test_archives.py has the real unpackers check them, where those are installed."""

import re
import struct

from amiga.media.archives.codes import AdaptiveCode, crc16
from tests.amiga.media.samples import TRACK

CYLINDER = 2 * TRACK
MODES = ["none", "simple", "quick", "medium", "deep", "heavy1", "heavy2"]
KEEPS_WINDOW, NEW_CODES, HAS_RUNS = 1, 2, 4
GAPS = {"quick": 5, "medium": 66, "deep": 60}


def bits(value, count):
    return f"{value:0{count}b}" if count else ""


def to_bytes(stream):
    stream += "0" * (-len(stream) % 8)
    return int("0" + stream, 2).to_bytes(len(stream) // 8)


def upper_six_bits(value):
    first = 0
    for length, count in enumerate((1, 3, 8, 12, 24, 16), 3):
        if value < count:
            return bits(first + value, length)
        first, value = 2 * (first + count), value - count


def adaptive_bits(code, symbol):
    path, place = "", code._holds.index(~symbol)
    while place != len(code._holds) - 1:
        path, place = str(place & 1) + path, code._parents[place]

    class Path:
        position = 0

        def peek(self):
            return int(path.ljust(32, "0"), 2)

    assert code.read(Path()) == symbol
    return path


def tokens(before, data, window, shortest, longest):
    """Bytes, and copies as (length, distance less one). `before` is what the window holds."""
    text, position = before + data, len(before)
    while position < len(text):
        start = text.rfind(text[position : position + shortest], max(0, position - window), position + shortest - 1)
        length = 0
        while start >= 0 and length < min(longest, len(text) - position):
            if text[start + length] != text[position + length]:
                break
            length += 1
        yield (length, position - start - 1) if length >= shortest else text[position]
        position += length if length >= shortest else 1


def with_runs(data):
    def run(match):
        if match[0] == b"\x90":
            return b"\x90\0"
        size = len(match[0])
        return bytes([0x90, size, match[0][0]]) if size < 255 else b"\x90\xff" + match[0][:1] + size.to_bytes(2)

    return re.sub(rb"(.)\1{3,}|\x90", run, data, flags=re.DOTALL)


class DmsPacker:
    """Later cylinders copy from earlier ones, and use the first one's codes."""

    def __init__(self, mode):
        self.mode, self.before, self.code, self.last = mode, b"", AdaptiveCode(), None

    def record(self, number, data):
        first, heavy = self.last is None, self.mode.startswith("heavy")
        flags = KEEPS_WINDOW | (NEW_CODES * first | HAS_RUNS * (number % 2)) * heavy
        runs = data if self.mode == "none" or (heavy and not flags & HAS_RUNS) else with_runs(data)
        packed = runs if self.mode in ("none", "simple") else to_bytes(self.pack(runs))
        fields = number, len(packed), len(runs), len(data), flags, MODES.index(self.mode), sum(data) & 0xFFFF
        header = struct.pack(">2sH2xHHHBBHH", b"TR", *fields, crc16(packed))
        return header + crc16(header).to_bytes(2) + packed

    def pack(self, data):
        limits = {"quick": (256, 2, 5), "medium": (16000, 3, 66), "deep": (16000, 3, 60), "heavy1": (4096, 3, 256)}
        window, shortest, longest = limits.get(self.mode, (8192, 3, 256))
        stream = []
        if self.last is None and self.mode.startswith("heavy"):
            stream += [bits(510, 9), bits(8, 5) * 2, bits(9, 5) * 508]
            count = window.bit_length() + 1
            stream += [bits(count, 5), bits(3, 4) * (16 - count), bits(4, 4) * (2 * count - 16)]
        self.last = self.last or 0
        stream += [self.spell(token, window) for token in tokens(self.before, data, window, shortest, longest)]
        ring = (bytes(16384) + self.before + data)[-(256 if self.mode == "quick" else 16384) :]
        self.before = ring + ring[: GAPS.get(self.mode, 0)]
        return "".join(stream)

    def spell(self, token, window):
        length, distance = (0, 0) if isinstance(token, int) else token
        symbol, far = length + 253 if length else token, upper_six_bits(distance >> 8) + bits(distance & 255, 8)
        if self.mode == "quick":
            return "0" + bits(length - 2, 2) + bits(distance, 8) if length else "1" + bits(token, 8)
        if self.mode == "medium":
            return "0" + upper_six_bits(length - 3) + far if length else "1" + bits(token, 8)
        if self.mode == "deep":
            return adaptive_bits(self.code, symbol) + far * bool(length)
        code = bits(symbol, 8) if symbol < 2 else bits(symbol + 2, 9)
        if not length:
            return code
        again, self.last = distance == self.last, distance
        width, short = window.bit_length() if again else distance.bit_length(), 15 - window.bit_length()
        code += bits(width, 3) if width < short else bits(width + short, 4)
        return code if again else code + bits(distance, width)[1:]


def dms_header(last=79, flags=0):
    header = struct.pack(">4xIIHHII18xHHHH", flags, 0, 0, last, 0, 0, 111, 111, 1, 0)
    return b"DMS!" + header + crc16(header).to_bytes(2)


def dms_records(image, mode="none"):
    packer = DmsPacker(mode)
    return [packer.record(n, image[n * CYLINDER :][:CYLINDER]) for n in range(len(image) // CYLINDER)]


def dms_archive(image, mode="none"):
    return dms_header(len(image) // CYLINDER - 1) + b"".join(dms_records(image, mode))


def lh1(data):
    code, stream = AdaptiveCode(), []
    for token in tokens(b" " * 100, data, 4000, 3, 60):
        if isinstance(token, int):
            stream.append(adaptive_bits(code, token))
        else:
            stream += [adaptive_bits(code, token[0] + 253), upper_six_bits(token[1] >> 6), bits(token[1] & 63, 6)]
    return to_bytes("".join(stream))
