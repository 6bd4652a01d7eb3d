import math
import operator

import pytest

VALUES = [0.0, 1.0, -1.0, 0.375, -2.5, 1234.5625, -99999.0, 2.0**-20, 16777215.0]


def encode(value):
    fraction, exponent = math.frexp(abs(value))
    return int(fraction * 2**24) << 8 | (value < 0) << 7 | exponent + 64 if value else 0


def decode(number):
    return math.ldexp(number >> 8 & 0xFFFFFF, (number & 0x7F) - 64 - 24) * (-1 if number & 0x80 else 1)


def results(guest, function, pairs):
    code = "".join(f" move.l #{a},d0\n move.l #{b},d1\n CALL {function}\n REPORT d0\n" for a, b in pairs)
    return guest.run(' OPENLIB "mathffp.library"\n' + code, includes="math/mathffp_lib")


@pytest.mark.parametrize(
    "function, model",
    [("SPAdd", operator.add), ("SPSub", operator.sub), ("SPMul", operator.mul), ("SPDiv", operator.truediv)],
)
def test_arithmetic_is_right_to_the_last_place(guest, function, model):
    pairs = [(a, b) for a in VALUES for b in VALUES if b or function != "SPDiv"]
    found = results(guest, function, [(encode(a), encode(b)) for a, b in pairs])
    assert [*map(decode, found)] == pytest.approx([model(a, b) for a, b in pairs], rel=2**-24, abs=0)


def test_conversions_and_comparison(guest):
    floats = [(encode(value), encode(0.375)) for value in VALUES]
    assert results(guest, "SPFix", floats) == [*map(int, VALUES)]
    assert results(guest, "SPCmp", floats) == [(value < 0.375) - (value > 0.375) for value in VALUES]
    assert [*map(decode, results(guest, "SPFloor", floats))] == [*map(math.floor, VALUES)]
    assert [*map(decode, results(guest, "SPCeil", floats))] == [*map(math.ceil, VALUES)]
    assert [*map(decode, results(guest, "SPFlt", [(int(value), 0) for value in VALUES]))] == [*map(int, VALUES)]
