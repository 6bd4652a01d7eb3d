"""mathtrans.library and the IEEE libraries, against exact arithmetic."""

import math
import operator
import random
import struct
from dataclasses import dataclass
from fractions import Fraction

import pytest

from tests.kickstart import elementary as exact
from tests.kickstart.guest import finish
from tests.kickstart.test_mathffp import decode, encode

INF, NAN = math.inf, math.nan
CCR_OVERFLOW = 2


@dataclass(frozen=True)
class Format:
    prefix: str
    basic: str
    transcendental: str
    digits: int
    least: int  # the last place of the smallest numbers is 2**least
    most: int  # every number is below 2**most
    code: str | None  # for struct

    def longs(self, value):
        if not self.code:
            return [encode(value)]
        data = struct.pack(f">{self.code}", value)
        return list(struct.unpack(f">{len(data) // 4}I", data))

    def value(self, d0, d1):
        return struct.unpack_from(f">{self.code}", struct.pack(">ii", d0, d1))[0] if self.code else decode(d0)

    def last_place(self, value):
        power = value.numerator.bit_length() - value.denominator.bit_length()
        power += abs(value) >= Fraction(2) ** power
        return Fraction(2) ** max(power - self.digits, self.least)

    def nearest(self, value):
        place = self.last_place(Fraction(value))
        rounded = abs(round(Fraction(value) / place) * place)
        return (float(rounded) if rounded < 2**self.most else INF) * (-1 if value < 0 else 1)

    def random(self, rng, low, high):
        """A number between 2**(low - 1) and 2**high in size, often with long runs of equal bits."""
        bits = rng.getrandbits(self.digits)
        if rng.random() < 0.3:
            bits = (rng.choice((1, -1)) << rng.randrange(self.digits)) + rng.randint(-2, 2)
        bits = bits % 2**self.digits | 1 << (self.digits - 1)
        power = rng.randint(max(low, self.least + (1 if self.code else self.digits)), min(high, self.most))
        return self.nearest(rng.choice((1, -1)) * bits * Fraction(2) ** (power - self.digits))


FFP = Format("SP", "mathffp", "mathtrans", 24, -88, 63, None)
SINGLE = Format("IEEESP", "mathieeesingbas", "mathieeesingtrans", 24, -149, 128, "f")
DOUBLE = Format("IEEEDP", "mathieeedoubbas", "mathieeedoubtrans", 53, -1074, 1024, "d")
every_format = pytest.mark.parametrize("form", [FFP, SINGLE, DOUBLE], ids=lambda form: form.prefix)
ieee_formats = pytest.mark.parametrize("form", [SINGLE, DOUBLE], ids=lambda form: form.prefix)


def registers(guest, form, library, calls):
    """Makes each call, a name and the longs for d0 onwards. Gives d0, d1 and the condition codes after each."""
    rows = "".join(
        f" dc.l {','.join(map(str, [*longs, 0, 0, 0][:4]))},_LVO{form.prefix}{name}\n" for name, longs in calls
    )
    code = f"""
 OPENLIB "{library}.library"
 lea Calls,a2
Next: movem.l (a2)+,d0-d4
 jsr 0(a6,d4.w)
 move.w sr,d4
 REPORT d0
 REPORT d1
 REPORTW d4
 cmp.l #CallsEnd,a2
 bne Next"""
    found = finish(guest.start(code, f"Calls:\n{rows}CallsEnd:", f"math/{library}_lib"), frames=20_000)
    return list(zip(found[::3], found[1::3], found[2::3], strict=True))


def with_longs(form, calls):
    return [(name, [long for value in values for long in form.longs(value)]) for name, *values in calls]


def evaluate(guest, form, library, calls):
    return [form.value(d0, d1) for d0, d1, _ in registers(guest, form, library, with_longs(form, calls))]


def differences(calls, found, expected):
    """Compares by repr, which tells the two zeros apart and finds a NaN equal to itself."""
    return [row for row in zip(calls, found, expected, strict=True) if repr(row[1]) != repr(float(row[2]))]


def edges(form):
    tiny, normal = 2.0**form.least, 2.0 ** (form.least + form.digits - 1)
    largest = math.ldexp(1 - 2.0**-form.digits, form.most)
    return [sign * value for value in (0.0, tiny, normal, 0.5, 1.0, 3.0, largest, INF) for sign in (1, -1)] + [NAN]


def rounded_arithmetic(form, name, a, b):
    operation = getattr(operator, {"Div": "truediv"}.get(name, name.lower()))
    if name == "Div" and not b:
        return a * math.copysign(INF, b)
    if not (math.isfinite(a) and math.isfinite(b) and (result := operation(Fraction(a), Fraction(b)))):
        return operation(a, b)
    return form.nearest(result)


@ieee_formats
def test_arithmetic_is_correctly_rounded(guest, form, count=150):
    rng = random.Random(1)
    pairs = [(a, b) for a in edges(form) for b in edges(form)]
    for low, high in (0, 1), (-40, 40), (-2000, 2000), (-2000, form.least + 80):
        pairs += [(form.random(rng, low, high), form.random(rng, low, max(high, 1))) for _ in range(count)]
    calls = [(name, a, b) for name in ("Add", "Sub", "Mul", "Div") for a, b in pairs]
    expected = [rounded_arithmetic(form, *call) for call in calls]
    assert not differences(calls, evaluate(guest, form, form.basic, calls), expected)


@ieee_formats
def test_whole_parts_and_signs(guest, form):
    rng = random.Random(2)
    values = edges(form) + [form.random(rng, -3, 70) for _ in range(200)]

    def whole(function):
        return lambda value: math.copysign(function(value), value) if math.isfinite(value) else value

    models = {"Floor": whole(math.floor), "Abs": abs, "Neg": operator.neg}
    models["Ceil"] = lambda value: whole(math.ceil)(value) or 0.0
    calls = [(name, value) for name in models for value in values]
    assert not differences(calls, evaluate(guest, form, form.basic, calls), [models[f](x) for f, x in calls])


@ieee_formats
def test_integers_and_comparisons(guest, form):
    rng = random.Random(3)
    values = [*edges(form)[:-1], 2.0**31, -(2.0**31), *(form.random(rng, -2, 33) for _ in range(100))]
    pairs = [(a, b) for a in values[:24] for b in values[:24]]
    calls = [("Cmp", *pair) for pair in pairs] + [("Tst", value) for value in values]
    signs = [(a > b) - (a < b) for a, b in pairs + [(value, 0) for value in values]]
    found = registers(guest, form, form.basic, with_longs(form, calls))
    assert [(d0, flags & 15) for d0, _, flags in found] == [(sign, {-1: 8, 0: 4, 1: 0}[sign]) for sign in signs]

    found = registers(guest, form, form.basic, with_longs(form, [("Fix", value) for value in values]))
    assert [d0 for d0, *_ in found] == [int(min(max(value, -(2**31)), 2**31 - 1)) for value in values]

    numbers = [0, 1, -1, 2**31 - 1, -(2**31), 2**24 + 1, 2**24 + 3, *(rng.getrandbits(31) - 2**30 for _ in range(50))]
    found = registers(guest, form, form.basic, [("Flt", [number]) for number in numbers])
    assert [form.value(d0, d1) for d0, d1, _ in found] == [*map(form.nearest, numbers)]


def transcendental_calls(form, rng, count):
    def some(low, high):
        return [form.random(rng, low, high) for _ in range(count)]

    near_one = [form.nearest(1 - abs(Fraction(x))) for x in some(-form.digits, -1)]
    right_angles = [form.nearest(exact.PI / 2 * rng.randrange(1, 10**6)) for _ in range(count)]
    hardest = [6381956970095103 * 2.0**797] if form is DOUBLE else [16367173 * 2.0**72] if form is SINGLE else []
    angles = some(-3, 4) + some(-2000, 2000) + right_angles + hardest
    growths = some(-30, -2) + some(-2, form.most.bit_length() - 2)
    sizes = [*map(abs, some(-1, 3) + some(-2000, 2000)), *near_one]
    sines = some(-20, -1) + some(-1, 0) + near_one + [-x for x in near_one]
    arguments = {
        **dict.fromkeys(("Sin", "Cos", "Tan"), angles),
        **dict.fromkeys(("Exp", "Sinh", "Cosh", "Tanh"), growths),
        **dict.fromkeys(("Log", "Log10", "Sqrt"), sizes),
        **dict.fromkeys(("Asin", "Acos"), sines),
        "Atan": some(-3, 3) + some(-70, 70),
    }
    powers = zip(some(-2, 3) + some(-3, 3), some(-5, 3) + some(3, 4 if form is not DOUBLE else 7), strict=True)
    calls = [(name, value) for name, values in arguments.items() for value in values]
    return calls + [("Pow", abs(x), y) for x, y in powers]


def errors(guest, form, calls):
    """The worst error of each function, in units of the last place."""
    worst = {}
    for (name, *values), found in zip(calls, evaluate(guest, form, form.transcendental, calls), strict=True):
        right = exact.FUNCTIONS[name](*values)
        if form is not FFP or 2**-64 < abs(right) < 2**62:
            error = float(abs(Fraction(found) - right) / form.last_place(right)) if right else abs(found) * 1e300
            worst[name] = max(worst.get(name, (0,)), (error, *values))
    return worst


@every_format
def test_transcendental_functions_are_nearly_correctly_rounded(guest, form):
    worst = errors(guest, form, transcendental_calls(form, random.Random(4), 25))
    assert worst.keys() == exact.FUNCTIONS.keys()
    assert worst["Sqrt"][0] <= 0.5
    assert {name: row for name, row in worst.items() if row[0] > 0.7} == {}


@every_format
def test_results_that_can_be_exact_are(guest, form):
    cases = {
        **{("Log10", 10.0**n): n for n in range(10)},
        **{("Pow", 10, n): 10**n for n in range(10)},
        **{("Pow", -3, n): (-3) ** n for n in range(15)},
        **{("Sqrt", n * n): n for n in (0, 1, 3, 4095, 0.75)},
        **{(name, 0): 0 for name in ("Sin", "Tan", "Asin", "Atan", "Sinh", "Tanh")},
        **{(name, 0): 1 for name in ("Cos", "Cosh", "Exp")},
        ("Log", 1): 0,
        ("Acos", 1): 0,
        ("Pow", 2, -20): 2.0**-20,
        ("Pow", 81, 0.5): 9,
        ("Pow", 0, 3): 0,
        ("Pow", 0, 0): 1,
        ("Tanh", 1e6): 1,
        ("Exp", -1e6): 0,
        ("Acos", -1): form.nearest(exact.PI),
    }
    assert not differences(cases, evaluate(guest, form, form.transcendental, cases), cases.values())


@ieee_formats
def test_special_values_follow_the_standard(guest, form):
    right_angle, huge = form.nearest(exact.PI / 2), 2.0**100
    cases = [
        *[(name, NAN, NAN) for name in exact.FUNCTIONS if name != "Pow"],
        *[(name, INF, NAN) for name in ("Sin", "Cos", "Tan", "Asin", "Acos")],
        *[(name, INF, INF) for name in ("Exp", "Sinh", "Cosh", "Log", "Log10", "Sqrt")],
        *[(name, -0.0, -0.0) for name in ("Sin", "Tan", "Asin", "Atan", "Sinh", "Tanh", "Sqrt")],
        *[(name, -1.5, NAN) for name in ("Asin", "Acos", "Log", "Log10", "Sqrt")],
        *[("Log", 0, -INF), ("Log10", -0.0, -INF), ("Exp", -INF, 0), ("Exp", 710, INF), ("Sinh", -800, -INF)],
        *[("Atan", -INF, -right_angle), ("Asin", -1, -right_angle), ("Tanh", -INF, -1), ("Cosh", -INF, INF)],
        *[("Pow", -2, 0.5, NAN), ("Pow", 0, -1, INF), ("Pow", -0.0, -1, -INF), ("Pow", -0.0, 0.5, 0)],
        *[("Pow", -INF, 3, -INF), ("Pow", INF, -0.001, 0), ("Pow", -INF, 0.5, INF), ("Pow", 2, NAN, NAN)],
        *[("Pow", -1, INF, 1), ("Pow", 0.9, INF, 0), ("Pow", 3, -INF, 0), ("Pow", -1.1, huge, INF)],
        *[("Pow", 2, form.most, INF), ("Pow", 2, form.least, 2.0**form.least), ("Pow", 0.25, -huge, INF)],
    ]
    calls, expected = [case[:-1] for case in cases], [case[-1] for case in cases]
    assert not differences(calls, evaluate(guest, form, form.transcendental, calls), expected)


def test_ffp_sets_overflow_where_it_has_no_answer(guest):
    calls = [("Sqrt", -1), ("Exp", 50), ("Log", 0), ("Sqrt", 4)]
    found = registers(guest, FFP, "mathtrans", with_longs(FFP, calls))
    largest = 2.0**63 - 2.0**39
    assert [(decode(d0), flags & CCR_OVERFLOW) for d0, _, flags in found] == [
        (0, 2),
        (largest, 2),
        (-largest, 2),
        (2, 0),
    ]


@every_format
def test_conversion_to_and_from_single_precision(guest, form):
    rng = random.Random(5)
    values = [0.0] + [form.random(rng, -160, 135) for _ in range(100)]
    found = registers(guest, form, form.transcendental, with_longs(form, [("Tieee", value) for value in values]))
    assert [SINGLE.value(d0, 0) for d0, *_ in found] == [*map(SINGLE.nearest, values)]
    values = [0.0] + [SINGLE.random(rng, -60, 60) for _ in range(100)]
    found = registers(guest, form, form.transcendental, with_longs(SINGLE, [("Fieee", value) for value in values]))
    assert [form.value(d0, d1) for d0, d1, _ in found] == values


@every_format
def test_sincos_stores_the_cosine_and_keeps_the_other_registers(guest, form):
    d0, d1 = [*form.longs(2.5), "SCRATCH"][:2]
    kept = ["d2", "d3", "d4", "d5", "d6", "d7", "a1", "a2", "a3", "a4", "a5"]
    code = f' OPENLIB "{form.transcendental}.library"\n move.l #{d0},d0\n move.l #{d1},d1\n lea SCRATCH,a0\n'
    code += "".join(f" move.l #{number},{name}\n" for number, name in enumerate(kept))
    code += f" CALL {form.prefix}Sincos\n"
    code += "".join(f" REPORT {name}\n" for name in ("d0", "d1", "SCRATCH", "SCRATCH+4", *kept))
    found = guest.run(code, includes=f"math/{form.transcendental}_lib")
    assert [form.value(*found[:2]), form.value(*found[2:4])] == [
        form.nearest(exact.FUNCTIONS[name](2.5)) for name in ("Sin", "Cos")
    ]
    assert found[4:] == list(range(len(kept)))
