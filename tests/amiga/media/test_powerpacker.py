import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga.errors import UnusableFileError
from amiga.media.powerpacker import unpack

DISTANCE_BITS = (9, 10, 12, 13)
seeded = settings(derandomize=True, database=None, deadline=None)


def sum_field(value, width):
    full = (1 << width) - 1
    return "1" * width * (value // full) + f"{value % full:0{width}b}"


def pack(data):
    """A greedy PowerPacker."""
    text, bits, literals, position = data[::-1], "", b"", 0

    def run():
        return "0" + sum_field(len(literals) - 1, 2) + "".join(f"{byte:08b}" for byte in literals) if literals else "1"

    while position < len(text):
        length, start = 1, -1
        while position + length < len(text):
            found = text.rfind(text[position : position + length + 1], max(position - 512, 0), position + length)
            if found < 0:
                break
            length, start = length + 1, found
        if start < 0:
            literals += text[position : position + 1]
        else:
            kind, distance = min(length - 2, 3), position - start - 1
            near = kind == 3 and distance < 128
            bits += run() + f"{kind:02b}" + f"{not near:d}" * (kind == 3)
            bits += f"{distance:0{7 if near else DISTANCE_BITS[kind]}b}" + (
                sum_field(length - 5, 3) if kind == 3 else ""
            )
            literals = b""
        position += length
    bits += run() if literals else ""
    skip = -len(bits) % 32
    stream = int(("0" * skip + bits)[::-1], 2).to_bytes((skip + len(bits)) // 8)
    return b"PP20" + bytes(DISTANCE_BITS) + stream + len(data).to_bytes(3) + bytes([skip])


@seeded
@given(
    st.lists(
        st.sampled_from([b"\tmove.l\t", b"d0", b"a" * 40, b"\n"]) | st.binary(min_size=1, max_size=200), min_size=1
    )
)
def test_packed_data_unpacks(pieces):
    assert unpack(pack(b"".join(pieces))) == b"".join(pieces)


def test_other_data_passes_through():
    assert unpack(b" rts") == b" rts"


@pytest.mark.parametrize(("data", "cause"), [(b"PX20....", "password"), (pack(b"some text" * 9)[:-5], "damaged")])
def test_an_unusable_file_is_named(data, cause):
    with pytest.raises(UnusableFileError, match=cause):
        unpack(data)


@seeded
@given(st.binary(max_size=60), st.integers(0, 40))
def test_any_stream_gives_its_stated_size_or_a_message(stream, size):
    try:
        assert len(unpack(b"PP20" + stream + size.to_bytes(3) + b"\0")) == size
    except UnusableFileError as error:
        assert "PowerPacker" in str(error)
