"""Reads the slices of a timeline."""

from collections import defaultdict
from typing import NamedTuple


class Slice(NamedTuple):
    start: int
    length: int
    depth: int
    name: str


def fields(data):
    stream = iter(data)

    def varint(byte):
        return byte if byte < 0x80 else byte & 0x7F | varint(next(stream)) << 7

    for first in stream:
        key, value = varint(first), varint(next(stream))
        assert key & 7 in (0, 2)
        yield key >> 3, bytes(next(stream) for _ in range(value)) if key & 7 else value


def slices(path):
    """By the names of their tracks. Time must go forwards on each, and every slice must end."""
    tracks, names, opened, found, latest = {}, {}, defaultdict(list), defaultdict(list), defaultdict(int)
    for _, data in fields(path.read_bytes()):
        packet = dict(fields(data))
        if track := dict(fields(packet.get(60, b""))):
            tracks[track[1]] = track[2].decode()
        for _, entry in fields(packet.get(12, b"")):
            names[dict(fields(entry))[1]] = dict(fields(entry))[2].decode()
        if event := dict(fields(packet.get(11, b""))):
            time, on = packet[8], tracks[event[11]]
            assert time >= latest[on]
            latest[on] = time
            if event[9] == 1:
                opened[on].append((time, names[event[10]]))
            else:
                start, name = opened[on].pop()
                found[on].append(Slice(start, time - start, len(opened[on]), name))
    assert not any(opened.values())
    return {track: sorted(on_it) for track, on_it in found.items()}
