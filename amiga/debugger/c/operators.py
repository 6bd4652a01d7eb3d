"""C's arithmetic, for operands of which one has a type."""

import operator
from collections.abc import Callable
from typing import Any

from amiga.debugger.c.locations import Storage, quotient
from amiga.debugger.c.variable import FrameView, Variable, encoded
from amiga.debugger.errors import DebuggerError
from amiga.media.debug_info.types import VOID, CType

_DOUBLE = CType("float", "double", 8)
_WIDTHS = {"char": 1, "short": 2, "int": 4, "long": 4, "long long": 8}
BASIC_TYPES = {
    f"{sign}{name}": CType("character" if size == 1 else "integer", f"{sign}{name}", size, sign != "unsigned ")
    for sign in ("", "signed ", "unsigned ")
    for name, size in _WIDTHS.items()
}
BASIC_TYPES |= {"unsigned": BASIC_TYPES["unsigned int"], "void": VOID, "double": _DOUBLE}
BASIC_TYPES["float"] = CType("float", "float", 4)
_INTEGERS = [BASIC_TYPES[name] for name in ("long", "unsigned long", "long long", "unsigned long long")]
"""What arithmetic is done in, by rank."""
_TRUTHS = ("==", "=", "!=", "<>", "<", "<=", ">", ">=", "&&", "||")


def computed(number: float, target: FrameView, kind: CType | None = None, text: str = "") -> Variable:
    """Without a type, it has the first that holds it."""
    if not kind and isinstance(number, float):
        kind = _DOUBLE
    elif not kind:
        kind = _INTEGERS[0 if -(1 << 31) <= number < (1 << 31) else 1 if 0 <= number < (1 << 32) else 2]
    return Variable(text or str(number), text or str(number), kind, Storage(data=tuple(encoded(number, kind))), target)


def cast(operand: Variable, kind: CType) -> Variable:
    if kind.plain.kind in ("struct", "array", "void", "function"):
        raise DebuggerError(f"nothing can be cast to {kind}; try ({kind} *)")
    return computed(operand.value, operand.target, kind, f"({kind})({operand.expression})")


def address_of(operand: Variable) -> Variable:
    return computed(operand.place(), operand.target, operand.type.pointer(), f"&{operand.expression}")


def _pointee(operand: Variable) -> CType | None:
    plain = operand.type.plain
    return plain.target or VOID if plain.kind in ("pointer", "array") else None


def _promoted(*operands: Variable) -> CType:
    types = [operand.type.plain for operand in operands]
    if any(kind.kind == "float" for kind in types):
        return _DOUBLE
    whole = (kind for kind, operand in zip(types, operands, strict=True) if kind.size >= 4 and not operand.bits)
    ranks = (2 * (kind.own_size == 8 and kind.kind == "integer") + (not kind.is_signed) for kind in whole)
    return _INTEGERS[max(ranks, default=0)]


def _remainder(a: int, b: int) -> int:
    return a - b * quotient(operator.index(a), b)


def unary(symbol: str, function: Callable[[Any], float], operand: Variable) -> Variable:
    if symbol == "~" and isinstance(operand.value, float):
        raise DebuggerError("~ needs an integer")
    kind = _INTEGERS[0] if symbol == "!" else _promoted(operand)
    return computed(function(operand.value), operand.target, kind, f"({symbol}({operand.expression}))")


def binary(symbol: str, function: Callable[[Any, Any], float], left: Variable, right: Variable) -> Variable:
    """`function` is the operator on Python's numbers."""
    text, target = f"({left.expression} {symbol} {right.expression})", left.target
    if symbol == "+" and _pointee(right):
        left, right = right, left
    if symbol in ("+", "-") and (pointee := _pointee(left)):
        if _pointee(right):
            return computed(int(function(left.value, right.value)) // (pointee.size or 1), target, text=text)
        return computed(function(left.value, right.value * (pointee.size or 1)), target, pointee.pointer(), text)
    kind = _promoted(left) if symbol in ("<<", ">>") else _promoted(left, right)
    a, b = (computed(operand.value, target, kind).value for operand in (left, right))
    if symbol == "/":
        function = operator.truediv if kind is _DOUBLE else quotient
    elif symbol == "%":
        function = _remainder
    try:
        result = function(a, b)
    except ZeroDivisionError:
        raise DebuggerError("division by zero") from None
    except TypeError:
        raise DebuggerError(f"{symbol} needs integers") from None
    return computed(result, target, _INTEGERS[0] if symbol in _TRUTHS else kind, text)
