"""Expressions: 32-bit signed arithmetic with Devpac's or vasm's precedence, on numbers and relocatable addresses."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from m68k.asm.lines import NAME, QUOTES, STRING, parse_once, unquote
from m68k.asm.messages import SourceError, not_devpac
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


class Aside(NamedTuple):
    """Ends an expression that needs a word: it has a number that `overflows`, or vasm reads it as `otherwise`."""

    text: str
    overflows: bool = False
    otherwise: "Expression | None" = None


# A number, a symbol's name, or a sequence of those and operators in postfix order.
Expression = int | str | tuple[int | str | Operator | Aside, ...]


@dataclass(frozen=True, eq=False)
class Notation:
    """How operands are written. `watched` also reads them as vasm would, to tell where that differs."""

    vasm: bool
    watched: bool
    strict: bool
    radix: int


# Each notation is one object, so that it is a quick key to what has been parsed.
notation = cache(Notation)

HERE = "*"
UNRELOCATABLE = "the expression mixes addresses in a way that cannot be relocated"
_MOST_BASES = 8
_MOST_DIGITS = 64


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise SourceError("division by zero")
    return int(left / right)


def _remainder(left: int, right: int) -> int:
    return left - right * _divide(left, right)


def _truth(test: Callable[[int, int], object]) -> Callable[[int, int], int]:
    return lambda left, right: -1 if test(left, right) else 0


_COMPARISONS = {
    **dict.fromkeys(("=", "=="), _truth(operator.eq)),
    **dict.fromkeys(("<>", "!="), _truth(operator.ne)),
    "<": _truth(operator.lt),
    ">": _truth(operator.gt),
    "<=": _truth(operator.le),
    ">=": _truth(operator.ge),
}
# Devpac shifts with the 68000's own instructions, which take the count modulo 64 and bring in zeros.
_FUNCTIONS: dict[str, Callable[[int, int], int]] = {
    **_COMPARISONS,
    "||": _truth(lambda a, b: a or b),
    "&&": _truth(lambda a, b: a and b),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": _remainder,
    "%": _remainder,
    "&": operator.and_,
    "!": operator.or_,
    "|": operator.or_,
    "^": operator.xor,
    "~": operator.xor,
    "<<": lambda a, b: a << (b % 64),
    ">>": lambda a, b: unsigned(a) >> (b % 64),
}


def _operators(functions: dict[str, Callable[[int, int], int]], *levels: str) -> dict[str, Operator]:
    """`levels` go from the loosest to the tightest."""
    return {
        text: Operator(text, rank, functions[text]) for rank, level in enumerate(levels, 1) for text in level.split()
    }


# Devpac's manual puts the comparisons last, but the program binds them this tightly.
_DEVPAC = _operators(_FUNCTIONS, "+ -", "* / // %", "& ! | ^ ~", "= <> != < > <= >=", "<< >>")
_VASM = _operators(
    _FUNCTIONS | {">>": lambda a, b: a >> (b % 64)},
    *("||", "&&", "= == <> !=", "< > <= >=", "+ -", "* / // %", "! |", "^ ~", "&", "<< >>"),
)
_ONLY_VASM = _VASM.keys() - _DEVPAC.keys()
_EXTENSIONS = {*_ONLY_VASM, "//", "%", "~"}
_TIGHTEST = 99
# A prefix operator is the binary one with a fixed left operand, binding tighter than any other.
_PREFIX = {
    text: (left, Operator(binary, _TIGHTEST, _FUNCTIONS[binary]))
    for text, left, binary in (("-", 0, "-"), ("+", 0, "+"), ("~", -1, "^"), ("!", 0, "="))
}
_OPEN, _CLOSE = Operator("(", 0, operator.add), Operator(")", 1, operator.add)
_MAY_DIFFER = re.compile(r"[<=>!|^~]")
_UNKNOWN_TO_DEVPAC = re.compile(r"[\[`!]|0[xX]|[-+][-+~]|~~|[\w.?@$]+\\")  # where a term starts

_TERM = re.compile(
    rf"(?P<name>(?:{NAME})(?:\\(?:{NAME}))?|\*)|(?P<string>{STRING})"
    r"|(?:\$|0[xX])(?P<hex>[0-9A-Fa-f]+)|(?P<plain>\d[0-9A-Fa-f]*)|%(?P<binary>[01]+)|@(?P<octal>[0-7]+)",
    re.ASCII,
)
_OPERATOR = re.compile("|".join(map(re.escape, sorted(_VASM, key=len, reverse=True))))
_RADIX = {"hex": 16, "binary": 2, "octal": 8}


def string_bytes(text: str) -> bytes:
    """The bytes of a quoted string."""
    try:
        return unquote(text).encode("latin-1")
    except UnicodeEncodeError:
        raise SourceError(f"{text} has a character outside Latin-1") from None


def _term(match: re.Match[str], radix: int) -> int | str:
    """A name, or a number that may not fit in 32 bits."""
    kind = match.lastgroup or ""
    text = match[kind]
    if kind == "name":
        return text
    if kind == "string":
        characters = string_bytes(text)
        if len(characters) > 4:
            raise SourceError(f"the string {text} is too long to be a number")
        return int.from_bytes(characters)
    digits, base = text.lstrip("0") or "0", _RADIX.get(kind, radix)
    try:
        if len(digits) <= _MOST_DIGITS:
            return int(digits, base)
    except ValueError:
        pass
    raise SourceError(f"{match[0]} is not a number" + f" in base {base}" * (base != 10))


def _malformed(text: str, position: int) -> SourceError:
    if not text:
        return SourceError("a value is missing")
    if position == len(text):
        return SourceError(f"the expression {text} is incomplete (a space ends the operands)")
    if text[position] in QUOTES:
        return SourceError(f"a string in {text} has no closing quote")
    return SourceError(f"unexpected {text[position]!r} in the expression {text}")


def _tokens(text: str, notation: Notation) -> list[int | str | Operator]:
    """Terms, prefix operators with their fixed operands, brackets, and vasm's binary operators."""
    tokens: list[int | str | Operator] = []
    position, wants_term, depth = 0, True, 0
    while wants_term or position < len(text):
        character, end = text[position : position + 1], position + 1
        if notation.strict and wants_term and (match := _UNKNOWN_TO_DEVPAC.match(text, position)):
            raise SourceError(not_devpac(f"{match[0]} in {text}"))
        if wants_term and (match := _TERM.match(text, position)):
            tokens.append(_term(match, notation.radix))
            wants_term, end = False, match.end()
        elif wants_term and character in _PREFIX:
            tokens += _PREFIX[character]
        elif wants_term and character in ("(", "["):
            tokens.append(_OPEN)
            depth += 1
        elif not wants_term and character in (")", "]") and depth:
            tokens.append(_CLOSE)
            depth -= 1
        elif not wants_term and (match := _OPERATOR.match(text, position)):
            if notation.strict and match[0] in _EXTENSIONS:
                raise SourceError(not_devpac(f"the operator {match[0]}"))
            tokens.append(_VASM[match[0]])
            wants_term, end = True, match.end()
        else:
            raise _malformed(text, position)
        position = end
    if depth:
        raise SourceError(f"a bracket in {text} is not closed")
    return tokens


def _postfix(tokens: list[int | str | Operator], operators: dict[str, Operator]) -> tuple[int | str | Operator, ...]:
    output: list[int | str | Operator] = []
    waiting: list[Operator] = []
    for token in tokens:
        if not isinstance(token, Operator):
            output.append(token if isinstance(token, str) else signed(token))
        elif token is _OPEN or token.precedence == _TIGHTEST:
            waiting.append(token)
        else:
            operation = operators.get(token.text, token)
            while waiting and waiting[-1].precedence >= operation.precedence:
                output.append(waiting.pop())
            if token is _CLOSE:
                waiting.pop()
            else:
                waiting.append(operation)
    return (*output, *reversed(waiting))


def _steps(postfix: tuple[int | str | Operator, ...]) -> list[object]:
    return [item.function if isinstance(item, Operator) else item for item in postfix]


@parse_once
def parse_expression(text: str, notation: Notation) -> Expression:
    """An expression with an operator such as `&&` cannot be Devpac's, so it is read as vasm reads it."""
    match = None if notation.strict else _TERM.match(text)
    term = _term(match, notation.radix) if match and match.end() == len(text) else None
    if isinstance(term, str) or (term is not None and term <= 0x7FFFFFFF):
        return term
    tokens = _tokens(text, notation)
    overflows = any(isinstance(token, int) and token > 0xFFFFFFFF for token in tokens)
    vasm = notation.vasm or any(isinstance(token, Operator) and token.text in _ONLY_VASM for token in tokens)
    postfix = _postfix(tokens, _VASM if vasm else _DEVPAC)
    if notation.watched and not vasm and _MAY_DIFFER.search(text):
        otherwise = _postfix(tokens, _VASM)
        if _steps(otherwise) != _steps(postfix):
            return (*postfix, Aside(text, overflows, otherwise))
    if overflows:
        return (*postfix, Aside(text, overflows))
    return postfix[0] if len(postfix) == 1 and not isinstance(postfix[0], Operator) else postfix


def names_in(expression: Expression | None) -> list[str]:
    return [item for item in (expression if isinstance(expression, tuple) else (expression,)) if isinstance(item, str)]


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
    if operation.text in _COMPARISONS and isinstance(difference := subtract(left, right), int):
        return operation.function(difference, 0)
    raise SourceError(f"{operation.text} cannot be applied to an address that is known only after loading")


def evaluate(
    expression: Expression,
    look_up: Callable[[str], Value | None],
    remark: Callable[[Aside, Value | None, Callable[[str], Value | None]], None] | None = None,
) -> Value | None:
    """The expression's value, or None if `look_up` has none for one of its symbols."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        return look_up(expression)
    stack: list[Value | None] = []
    for item in expression:
        if isinstance(item, str):
            stack.append(look_up(item))
        elif isinstance(item, int):
            stack.append(item)
        elif isinstance(item, Operator):
            right, left = stack.pop(), stack.pop()
            if isinstance(left, int) and isinstance(right, int):
                stack.append(signed(item.function(left, right)))
            else:
                stack.append(None if left is None or right is None else _apply_to_addresses(item, left, right))
        elif remark:
            remark(item, stack[0], look_up)
    return stack[0]


def evaluate_quietly(expression: Expression | None, look_up: Callable[[str], Value | None]) -> Value | None:
    """As `evaluate`, with None for an error as well."""
    try:
        return None if expression is None else evaluate(expression, look_up)
    except SourceError:
        return None
