"""The elementary functions of floats, to some 60 digits and without the host's maths library. They give Fractions."""

from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from math import isqrt

_ONE = 1 << 1400  # fixed point, with room to take whole turns from the largest double
_NEGLIGIBLE = 220  # bits below a series' first term
_DECIMAL = Context(prec=70)


def _atan_series(x, bits):
    total, power, least = 0, x, abs(x) >> bits
    for n in count(1, 2):
        total += power // n
        if abs(power) <= least + 1:
            return total
        power = -power * x * x // _ONE**2


PI = Fraction(16 * _atan_series(_ONE // 5, 1400) - 4 * _atan_series(_ONE // 239, 1400), _ONE)


def _sqrt(x):
    return Fraction(isqrt(int(Fraction(x) * _ONE**2)), _ONE)


def _atan(x):
    x = Fraction(x)
    for _ in range(3):  # each halves the angle
        x = Fraction(int(x / (1 + _sqrt(1 + x * x)) * _ONE), _ONE)
    return Fraction(8 * _atan_series(int(x * _ONE), _NEGLIGIBLE), _ONE)


def _sin(x):
    halves = round(Fraction(x) / PI)
    x = int((Fraction(x) - halves * PI) * _ONE)
    total, term = 0, x
    for n in count(2, 2):
        total += term
        if abs(term) <= (abs(x) >> _NEGLIGIBLE) + 1:
            return Fraction(-total if halves % 2 else total, _ONE)
        term = -term * x * x // (_ONE**2 * n * (n + 1))


def _cos(x):
    return _sin(Fraction(x) + PI / 2)


def _asin(x):
    return 2 * _atan(Fraction(x) / (1 + _sqrt(1 - Fraction(x) ** 2)))


def _decimal(function):
    return lambda *values: Fraction(function(*map(Decimal, values)))


_exp = _decimal(_DECIMAL.exp)

FUNCTIONS = {
    "Sin": _sin,
    "Cos": _cos,
    "Tan": lambda x: _sin(x) / _cos(x),
    "Asin": _asin,
    "Acos": lambda x: PI / 2 - _asin(x),
    "Atan": _atan,
    "Exp": _exp,
    "Sinh": lambda x: (_exp(x) - _exp(-x)) / 2,
    "Cosh": lambda x: (_exp(x) + _exp(-x)) / 2,
    "Tanh": lambda x: (_exp(x) - _exp(-x)) / (_exp(x) + _exp(-x)),
    "Log": _decimal(_DECIMAL.ln),
    "Log10": _decimal(_DECIMAL.log10),
    "Pow": _decimal(_DECIMAL.power),
    "Sqrt": _sqrt,
}
