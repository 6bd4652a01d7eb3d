"""The debugger's expressions."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.debugger.errors import DebuggerError
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS, Names, NotLoadedError
from amiga.emulation import Emulation

SYNTAX = """\
An expression has C's operators over numbers, registers, symbols and memory.

$dff000  0x1f  %101  12  'A'      numbers; a bare word such as c00000 is hex unless it is a symbol
d0  d0.w  a7  sp  pc  sr  usp     the CPU
vpos  hpos  frame  BPLCON0        the beam and the custom registers
[a0+4]  [score].w  [a1].b         memory: a long word unless a size follows"""

Where = int | str
"""An address, an expression or `file:line`."""
Variables = Mapping[str, int]
Value = Callable[[Variables], int]

_TOKEN = re.compile(r"\s*('[^']{1,4}'|[$\w.@]+|<<|>>|[<>=!]=|<>|&&|\|\||\S)")
_NUMBER = re.compile(r"(?:\$|0x)([0-9a-f]+)|(\d{1,20})", re.IGNORECASE)
_BARE_HEX = re.compile(r"(?=.*\d)[0-9a-f]{1,8}", re.IGNORECASE)
_SIZES = {".b": 1, ".w": 2, ".l": 4}
_LONGEST = 200
"""Tokens, which also bounds the nesting."""

# From the loosest to the tightest. Comparisons bind more loosely than & and |, as in Python.
_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"==": operator.eq, "=": operator.eq, "!=": operator.ne, "<>": operator.ne}
    | {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"<<": lambda a, b: a << _shift(b), ">>": lambda a, b: a >> _shift(b)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": lambda a, b: a // _divisor(b), "%": lambda a, b: a % _divisor(b)},
]
_BINARY = {symbol: (level, function) for level, row in enumerate(_LEVELS) for symbol, function in row.items()}
_UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "+": operator.pos, "~": operator.inv, "!": operator.not_}


def _shift(count: int) -> int:
    if not 0 <= count < 64:
        raise DebuggerError("a shift is by 0 to 63 bits")
    return count


def _divisor(value: int) -> int:
    if not value:
        raise DebuggerError("division by zero")
    return value


def split_size(word: str) -> tuple[str, int | None]:
    """A word less its .b, .w or .l, and the bytes that this stands for."""
    size = _SIZES.get(word[-2:].lower())
    return word[:-2] if size else word, size


class Expressions:
    def __init__(self, emulation: Emulation, names: Names) -> None:
        self.names, self.memory = names, emulation.memory
        cpu, arena = emulation.cpu, emulation.arena
        self._custom = emulation.custom
        self.registers: dict[str, Callable[[], int]] = {
            **{f"d{n}": (lambda n=n: cpu.d[n]) for n in range(8)},
            **{f"a{n}": (lambda n=n: cpu.a[n]) for n in range(8)},
            **{name: (lambda name=name: getattr(cpu, name)) for name in ("pc", "sr", "usp", "ssp")},
            "sp": lambda: cpu.a[7],
        }
        self._beam: dict[str, Callable[[], int]] = {
            "frame": lambda: arena.position.frame,
            "vpos": lambda: arena.position.vpos,
            "hpos": lambda: arena.position.hpos,
        }

    def value(self, text: Where) -> int:
        if not isinstance(text, str):
            return operator.index(text)
        line = self.names.address_of_line(text.strip())
        return self.compile(text)({}) if line is None else line

    def locator(self, where: Where) -> Callable[[], int]:
        """An address for later use. Registers count as they are now, and symbols wherever they get loaded."""
        with suppress(NotLoadedError):
            address = self.value(where) & ADDRESS_MASK
            if where not in self.names.symbols:
                return lambda: address
        return lambda: self.value(where) & ADDRESS_MASK

    def span(self, where: Where) -> tuple[Callable[[], int], int]:
        """A `locator`, and the bytes that lie there. The name of a custom register stands for its address."""
        name = where.upper() if isinstance(where, str) and where not in self.names.symbols else ""
        if name in REGISTER_PAIRS:
            return self.locator(REGISTER_PAIRS[name]), 4
        return self.locator(CUSTOM_REGISTERS.get(name, where)), 2

    def compile(self, text: str, variables: tuple[str, ...] = ()) -> Value:
        """Mistakes show now. Symbols that have yet to load are looked up when the result is called."""
        tokens = _TOKEN.findall(text)
        if len(tokens) > _LONGEST:
            raise DebuggerError(f"an expression has at most {_LONGEST} parts")
        parser = _Parser(self, tokens, variables)
        value = parser.expression()
        if parser.tokens:
            raise DebuggerError(f"unexpected {parser.tokens[-1]} in {text.strip()}")
        return value

    def word(self, word: str) -> Value:
        if number := _NUMBER.fullmatch(word):
            constant = int(number[1], 16) if number[1] else int(number[2])
            return lambda variables: constant
        lower = word.lower()
        if register := self.registers.get(lower[:-2] if lower[-2:] in _SIZES else lower):
            mask = (1 << 8 * _SIZES.get(lower[-2:], 4)) - 1
            return lambda variables: register() & mask
        if word not in self.names.symbols:
            if beam := self._beam.get(lower):
                return lambda variables: beam()
            if word.upper() in CUSTOM_REGISTERS or word.upper() in REGISTER_PAIRS:
                return lambda variables: self._custom[word]
            if _BARE_HEX.fullmatch(word):
                return self.word(f"${word}")
        if word[0] == "$" or word[0].isdigit():
            raise DebuggerError(f"{word} is not a number")
        with suppress(NotLoadedError):
            self.names.address_of(word)
        return lambda variables: self.names.address_of(word)


class _Parser:
    def __init__(self, scope: Expressions, tokens: list[str], variables: tuple[str, ...]) -> None:
        self._scope, self._variables = scope, variables
        self.tokens = tokens[::-1]

    def _take(self) -> str:
        if not self.tokens:
            raise DebuggerError("the expression ends too soon")
        return self.tokens.pop()

    def expression(self, loosest: int = 0) -> Value:
        left = self._operand()
        while self.tokens and (found := _BINARY.get(self.tokens[-1])) and found[0] >= loosest:
            self.tokens.pop()
            left = self._joined(found[1], left, self.expression(found[0] + 1))
        return left

    @staticmethod
    def _joined(function: Callable[[int, int], int], left: Value, right: Value) -> Value:
        return lambda variables: int(function(left(variables), right(variables)))

    def _enclosed(self, closer: str) -> Value:
        value = self.expression()
        if not self.tokens or self.tokens.pop() != closer:
            raise DebuggerError(f"a {closer} is missing")
        return value

    def _operand(self) -> Value:
        token = self._take()
        if unary := _UNARY.get(token):
            operand = self._operand()
            return lambda variables: int(unary(operand(variables)))
        if token == "(":
            return self._enclosed(")")
        if token == "[":
            address = self._enclosed("]")
            size = _SIZES[self._take().lower()] if self.tokens and self.tokens[-1].lower() in _SIZES else 4
            return lambda variables: int.from_bytes(self._scope.memory.read(address(variables), size))
        if token == "%" and self.tokens and set(self.tokens[-1]) <= {"0", "1"}:
            return self._scope.word(hex(int(self._take(), 2)))
        if len(token) > 2 and token[0] == "'":
            return self._scope.word("$" + token[1:-1].encode("latin-1", "replace").hex())
        if token.lower() in self._variables:
            return lambda variables: variables[token.lower()]
        if not re.match(r"[$\w.@]", token):
            raise DebuggerError(f"unexpected {token}")
        return self._scope.word(token)
