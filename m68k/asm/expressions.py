"""Expressions: 32-bit signed arithmetic with Devpac's precedence, on numbers and relocatable addresses."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from m68k.asm.lines import NAME, QUOTES, STRING, parse_once, unquote
from m68k.asm.messages import SourceError
from m68k.instructions import signed


class Relative(NamedTuple):
    """A value known only after linking: an offset, plus multiples of sections' addresses and of imports."""

    offset: int
    bases: tuple[tuple[int | str, int], ...]

    @property
    def base(self) -> int | str | None:
        """The section or import that this is an offset from, unless it is a mixture."""
        base, count = self.bases[0]
        return base if count == len(self.bases) == 1 else None


Value = int | Relative


def offset_from(base: int | str, offset: int = 0) -> Relative:
    return Relative(offset, ((base, 1),))


def unsigned(number: int) -> int:
    return number & 0xFFFFFFFF


class Operator(NamedTuple):
    text: str
    precedence: int
    function: Callable[[int, int], int]


# A number, a symbol's name, or a sequence of those and operators in postfix order.
Expression = int | str | tuple[int | str | Operator, ...]

HERE = "*"
UNRELOCATABLE = "the expression mixes addresses in a way that cannot be relocated"
_MOST_BASES = 8


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise SourceError("division by zero")
    return int(left / right)


def _truth(test: Callable[[int, int], object]) -> Callable[[int, int], int]:
    return lambda left, right: -1 if test(left, right) else 0


_LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": _truth(lambda a, b: a or b)},
    {"&&": _truth(lambda a, b: a and b)},
    {
        **dict.fromkeys(("=", "=="), _truth(operator.eq)),
        **dict.fromkeys(("<>", "!="), _truth(operator.ne)),
        "<": _truth(operator.lt),
        ">": _truth(operator.gt),
        "<=": _truth(operator.le),
        ">=": _truth(operator.ge),
    },
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, **dict.fromkeys(("//", "%"), lambda a, b: a - b * _divide(a, b))},
    {"&": operator.and_, "!": operator.or_, "|": operator.or_, "^": operator.xor, "~": operator.xor},
    {"<<": lambda a, b: a << min(unsigned(b), 32), ">>": lambda a, b: unsigned(a) >> unsigned(b)},
)
_BINARY = {text: Operator(text, rank, level[text]) for rank, level in enumerate(_LEVELS, 1) for text in level}
_COMPARISON = _BINARY["="].precedence
# A prefix operator is the binary one with a fixed left operand, binding tighter than any other.
_PREFIX = {
    text: (left, _BINARY[binary]._replace(precedence=len(_LEVELS) + 1))
    for text, left, binary in (("-", 0, "-"), ("+", 0, "+"), ("~", -1, "^"), ("!", 0, "="))
}
_BRACKET = Operator("(", 0, operator.add)

_TERM = re.compile(
    rf"(?P<name>(?:{NAME})(?:\\(?:{NAME}))?|\*)|(?P<string>{STRING})"
    r"|(?:\$|0[xX])(?P<hex>[0-9A-Fa-f]+)|(?P<decimal>\d+)|%(?P<binary>[01]+)|@(?P<octal>[0-7]+)",
    re.ASCII,
)
_OPERATOR = re.compile("|".join(map(re.escape, sorted(_BINARY, key=len, reverse=True))))
_RADIX = {"hex": 16, "decimal": 10, "binary": 2, "octal": 8}


def string_bytes(text: str) -> bytes:
    """The bytes of a quoted string."""
    try:
        return unquote(text).encode("latin-1")
    except UnicodeEncodeError:
        raise SourceError(f"{text} has a character outside Latin-1") from None


def _term(match: re.Match[str]) -> int | str:
    kind = match.lastgroup or ""
    text = match[kind]
    if kind == "name":
        return text
    if kind == "string":
        characters = string_bytes(text)
        if len(characters) > 4:
            raise SourceError(f"the string {text} is too long to be a number")
        return signed(int.from_bytes(characters))
    digits = text.lstrip("0") or "0"
    if len(digits) > 32 or (number := int(digits, _RADIX[kind])) >> 32:
        raise SourceError(f"the number {match[0]} does not fit in 32 bits")
    return signed(number)


def _malformed(text: str, position: int) -> SourceError:
    if not text:
        return SourceError("a value is missing")
    if position == len(text):
        return SourceError(f"the expression {text} is incomplete (a space ends the operands)")
    if text[position] in QUOTES:
        return SourceError(f"a string in {text} has no closing quote")
    return SourceError(f"unexpected {text[position]!r} in the expression {text}")


@parse_once
def parse_expression(text: str) -> Expression:
    if (match := _TERM.match(text)) and match.end() == len(text):
        return _term(match)
    output: list[int | str | Operator] = []
    waiting: list[Operator] = []
    position, wants_term = 0, True

    def release(precedence: int) -> None:
        while waiting and waiting[-1].precedence >= precedence:
            output.append(waiting.pop())

    while wants_term or position < len(text):
        character, end = text[position : position + 1], position + 1
        if wants_term and (match := _TERM.match(text, position)):
            output.append(_term(match))
            wants_term, end = False, match.end()
        elif wants_term and character in _PREFIX:
            left, prefix = _PREFIX[character]
            output.append(left)
            waiting.append(prefix)
        elif wants_term and character in ("(", "["):
            waiting.append(_BRACKET)
        elif not wants_term and character in (")", "]"):
            release(1)
            if not waiting:
                raise _malformed(text, position)
            waiting.pop()
        elif not wants_term and (match := _OPERATOR.match(text, position)):
            release(_BINARY[match[0]].precedence)
            waiting.append(_BINARY[match[0]])
            wants_term, end = True, match.end()
        else:
            raise _malformed(text, position)
        position = end
    if not waiting and not isinstance(only := output[-1], Operator):
        return only
    release(1)
    if waiting:
        raise SourceError(f"a bracket in {text} is not closed")
    return tuple(output)


def _sum(left: Value, right: Value, factor: int) -> Value:
    """left + factor * right, in which addresses of the same section may cancel out."""
    offset = 0
    bases: dict[int | str, int] = {}
    for value, times in (left, 1), (right, factor):
        if isinstance(value, int):
            offset += value * times
            continue
        offset += value.offset * times
        for base, count in value.bases:
            bases[base] = signed(bases.get(base, 0) + count * times)
    remaining = tuple(item for item in bases.items() if item[1])
    if len(remaining) > _MOST_BASES:
        raise SourceError(UNRELOCATABLE)
    return Relative(signed(offset), remaining) if remaining else signed(offset)


def subtract(left: Value, right: Value) -> Value:
    if isinstance(left, Relative) and isinstance(right, Relative) and left.bases == right.bases:
        return signed(left.offset - right.offset)  # every branch comes this way
    return _sum(left, right, -1)


def _apply_to_addresses(operation: Operator, left: Value, right: Value) -> Value:
    if operation.text in ("+", "-"):
        return _sum(left, right, operation.function(0, 1))
    if operation.text == "*":
        for factor, address in (left, right), (right, left):
            if isinstance(factor, int):
                return _sum(0, address, factor)
    if operation.precedence == _COMPARISON and isinstance(difference := subtract(left, right), int):
        return operation.function(difference, 0)
    raise SourceError(f"{operation.text} cannot be applied to an address that is known only after loading")


def evaluate(expression: Expression, look_up: Callable[[str], Value | None]) -> Value | None:
    """The expression's value, or None if `look_up` has none for one of its symbols."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        return look_up(expression)
    stack: list[Value | None] = []
    for item in expression:
        if not isinstance(item, Operator):
            stack.append(look_up(item) if isinstance(item, str) else item)
            continue
        right, left = stack.pop(), stack.pop()
        if isinstance(left, int) and isinstance(right, int):
            stack.append(signed(item.function(left, right)))
        else:
            stack.append(None if left is None or right is None else _apply_to_addresses(item, left, right))
    return stack[0]
