import os

from amiga.adapters.streams import repeating


def test_a_sign_of_life_is_repeated_until_the_block_ends():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as incoming:
        with os.fdopen(writing, "wb", 0) as outgoing:
            with repeating(outgoing, b"+", 0.001):
                assert incoming.read(3) == b"+++"
            outgoing.write(b"$")
        assert incoming.read().lstrip(b"+") == b"$"
