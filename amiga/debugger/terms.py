"""The parts of an expression, and the operators that join them."""

import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

from amiga.debugger.c import operators
from amiga.debugger.c.variable import FrameView, Variable
from amiga.debugger.errors import DebuggerError

Variables = Mapping[str, int]
Value = Callable[[Variables], int]


class Term(NamedTuple):
    """A part of an expression."""

    value: Value
    size: int | None = None
    """In bytes, if it is a register or memory."""
    is_signed: bool = False
    variable: Callable[[Variables], Variable] | None = None
    """If it has a type of C. Which one may depend on where the program stands."""

    def as_variable(self, variables: Variables, target: FrameView) -> Variable:
        return self.variable(variables) if self.variable else operators.computed(self.value(variables), target)

    def address(self, variables: Variables) -> int:
        """Where an address is wanted, a variable in memory that is no pointer stands for its own place."""
        found = self.variable(variables) if self.variable else None
        if found and found.address is not None and found.type.plain.kind != "pointer":
            return found.address
        return self.value(variables)

    def as_signed(self, number: int) -> int:
        sign = 1 << (8 * (self.size or 4) - 1)
        return ((number + sign) % (2 * sign)) - sign


_COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# From the loosest to the tightest. Comparisons bind more loosely than & and |, as in Python.
_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    _COMPARISONS,
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"<<": lambda a, b: a << _shift(b), ">>": lambda a, b: a >> _shift(b)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": lambda a, b: a // _divisor(b), "%": lambda a, b: a % _divisor(b)},
]
BINARY = {symbol: (level, function) for level, row in enumerate(_LEVELS) for symbol, function in row.items()}
UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "+": operator.pos, "~": operator.inv, "!": operator.not_}


def _shift(count: int) -> int:
    if not 0 <= count < 64:
        raise DebuggerError("a shift is by 0 to 63 bits")
    return count


def _divisor(value: int) -> int:
    if not value:
        raise DebuggerError("division by zero")
    return value


def constant(number: int) -> Term:
    return Term(lambda variables: number)


def typed(find: Callable[[Variables], Variable]) -> Term:
    def value(variables: Variables) -> int:
        try:
            return int((found := find(variables)).value)
        except (OverflowError, ValueError) as error:
            raise error if isinstance(error, DebuggerError) else DebuggerError(f"{found} is no integer") from None

    return Term(value, variable=find)


def prefixed(symbol: str, operand: Term) -> Term:
    function = UNARY[symbol]
    if find := operand.variable:
        return typed(lambda variables: operators.unary(symbol, function, find(variables)))
    return Term(lambda variables: int(function(operand.value(variables))))


def _compared(symbol: str, left: Term, right: Term) -> Term:
    """Signed if one side is, or where an unsigned value could not be what is meant, as in d0.w < 0 and d0.w == -1."""
    function = _COMPARISONS[symbol]

    def value(variables: Variables) -> int:
        a, b = left.value(variables), right.value(variables)
        asks_for_sign = (symbol in ("<", ">=") and b == 0 and not right.size) or (
            symbol in (">", "<=") and a == 0 and not left.size
        )
        if left.is_signed or right.is_signed or min(a, b) < 0 or asks_for_sign:
            a, b = left.as_signed(a) if left.size else a, right.as_signed(b) if right.size else b
        return int(function(a, b))

    return Term(value)


def joined(symbol: str, left: Term, right: Term, target: Callable[[Variables], FrameView]) -> Term:
    function, is_c = BINARY[symbol][1], bool(left.variable or right.variable)
    if symbol in _COMPARISONS and (left.size or right.size or not is_c):
        return _compared(symbol, left, right)

    def in_c(variables: Variables) -> Variable:
        frame = target(variables)
        first = left.as_variable(variables, frame)
        if symbol in ("&&", "||") and bool(first.value) == (symbol == "||"):
            return operators.computed(bool(first.value), frame)
        return operators.binary(symbol, function, first, right.as_variable(variables, frame))

    if is_c:
        return typed(in_c)
    return Term(lambda variables: int(function(left.value(variables), right.value(variables))))
