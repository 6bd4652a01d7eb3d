"""The debugger's expressions."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.debugger.errors import DebuggerError
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS, Names, NotLoadedError
from amiga.emulation import Emulation

SYNTAX = """\
An expression has C's operators over numbers, registers, symbols and memory.

$dff000  0x1f  %101  12  'A'      numbers; a bare word such as c00000 is hex unless it is a symbol
d0  d0.w  a7  sp  pc  sr  usp     the CPU
vpos  hpos  frame  BPLCON0        the beam and the custom registers
[a0+4]  [score].w  [a1].b         memory: a long word unless a size follows
main  main.loop  .loop  ROW       labels, local labels and equates
Score(a6)  a6+Score               the address of an rs field
game.s:120                        the address of a source line
signed(d0.w) < 5   d0.w < 0       values are unsigned, unless made signed or compared with what is below zero"""

Where = int | str
"""An address, an expression or `file:line`."""
Variables = Mapping[str, int]
Value = Callable[[Variables], int]


class Term(NamedTuple):
    """A part of an expression."""

    value: Value
    size: int | None = None
    """In bytes, if it is a register or memory."""
    is_signed: bool = False

    def as_signed(self, number: int) -> int:
        sign = 1 << (8 * (self.size or 4) - 1)
        return ((number + sign) % (2 * sign)) - sign


CPU_REGISTERS = [f"{bank}{number}" for bank in "da" for number in range(8)]
"""In the order of `Cpu.r`."""

_TOKEN = re.compile(r"\s*('[^']{1,4}'|[\w.]+:\d+|[$\w.@\\]+|<<|>>|[<>=!]=|<>|&&|\|\||\S)")
_SOURCE_LINE = re.compile(r"(.+):(\d{1,9})")
_OPERATOR = re.compile(r"[=<>&|\[+*(]")
"""What a file's name may hold only if there is such a source."""
_BASE_REGISTER = re.compile("a[0-7]|sp", re.IGNORECASE)
_NUMBER = re.compile(r"(?:\$|0x)([0-9a-f]+)|(\d{1,20})", re.IGNORECASE)
_BARE_HEX = re.compile(r"(?=.*\d)[0-9a-f]{1,8}", re.IGNORECASE)
_SIZES = {".b": 1, ".w": 2, ".l": 4}
_LONGEST = 200
"""Tokens, which also bounds the nesting."""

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
        return lines[0] if (lines := self.line_addresses(text)) else self.compile(text)({})

    def line_addresses(self, where: Where) -> list[int]:
        """All the places of a `file:line` that stands alone; none for anything else."""
        match = _SOURCE_LINE.fullmatch(where.strip()) if isinstance(where, str) else None
        if not match or (_OPERATOR.search(match[1]) and not self.names.has_code_from(match[1])):
            return []
        return [line.address for line in self.names.code_of(match[1], int(match[2]))]

    def locator(self, where: Where) -> Callable[[], int]:
        """An address for later use. Registers count as they are now, and symbols wherever they get loaded."""
        with suppress(NotLoadedError):
            address = self.value(where) & ADDRESS_MASK
            if where not in self.names.symbols:
                return lambda: address
        return lambda: self.value(where) & ADDRESS_MASK

    def span(self, where: Where) -> tuple[Callable[[], int], int]:
        """A `locator`, and the bytes that lie there: a word, or a field. A custom register stands for its address."""
        name = where.upper() if isinstance(where, str) and where not in self.names.symbols else ""
        if name in REGISTER_PAIRS:
            return self.locator(REGISTER_PAIRS[name]), 4
        if name in CUSTOM_REGISTERS:
            return self.locator(CUSTOM_REGISTERS[name]), 2
        words = _TOKEN.findall(where) if isinstance(where, str) and "[" not in where else []
        sizes = [size for word in words if (size := self.names.fields.get(word))]
        return self.locator(where), sizes[-1] if sizes else 2

    def compile(self, text: str, variables: Mapping[str, int | None] | None = None) -> Value:
        """Mistakes show now. Symbols that have yet to load are looked up when the result is called.

        `variables` has the names that the caller will give values for, each with its size in bytes if it has one.
        """
        tokens = _TOKEN.findall(text)
        if len(tokens) > _LONGEST:
            raise DebuggerError(f"an expression has at most {_LONGEST} parts")
        parser = _Parser(self, list(self._with_offsets(tokens)), variables or {})
        value = parser.expression().value
        if parser.tokens:
            raise DebuggerError(f"unexpected {parser.tokens[-1]} in {text.strip()}")
        return value

    def _with_offsets(self, tokens: list[str]) -> Iterator[str]:
        """Beside an address register, as in frame(a0) and a5+BPLCON0, a constant wins over the machine's own names."""
        padded, constants = ["", "", *tokens, "", ""], self.names.constants
        for base, plus, token, link, register in zip(*(padded[n:] for n in range(5)), strict=False):
            is_offset = (plus == "+" and _BASE_REGISTER.fullmatch(base)) or (
                link in ("+", "(") and _BASE_REGISTER.fullmatch(register)
            )
            if is_offset and token in constants and token not in self.names.symbols:
                yield from ("(", "-" if constants[token] < 0 else "+", str(abs(constants[token])), ")")
            else:
                yield token

    def word(self, word: str) -> Term:
        """The CPU's registers come first, then labels, the custom registers and the beam, and constants last."""
        if number := _NUMBER.fullmatch(word):
            return _constant(int(number[1], 16) if number[1] else int(number[2]))
        if ":" in word:
            return self._late(lambda: self.value(word))
        name, size = split_size(word.lower())
        if register := self.registers.get(name):
            mask = (1 << (8 * (size or 4))) - 1
            return Term(lambda variables: register() & mask, size or 4)
        if word not in self.names.symbols and word.upper() in CUSTOM_REGISTERS | REGISTER_PAIRS:
            return Term(lambda variables: self._custom[word], 4 if word.upper() in REGISTER_PAIRS else 2)
        if word not in self.names.symbols and (beam := self._beam.get(word.lower())):
            return Term(lambda variables: beam())
        if not self.names.knows(word):
            if _BARE_HEX.fullmatch(word):
                return _constant(int(word, 16))
            if word[0] == "$" or word[0].isdigit():
                raise DebuggerError(f"{word} is not a number")
        return self._late(lambda: self.names.value_of(word))

    @staticmethod
    def _late(look_up: Callable[[], int]) -> Term:
        """A mistake shows now, but the name is looked up at each use."""
        with suppress(NotLoadedError):
            look_up()
        return Term(lambda variables: look_up())


def _constant(number: int) -> Term:
    return Term(lambda variables: number)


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


def _joined(symbol: str, left: Term, right: Term) -> Term:
    if symbol in _COMPARISONS:
        return _compared(symbol, left, right)
    function = _BINARY[symbol][1]
    return Term(lambda variables: int(function(left.value(variables), right.value(variables))))


class _Parser:
    def __init__(self, scope: Expressions, tokens: list[str], variables: Mapping[str, int | None]) -> None:
        self._scope, self._variables = scope, variables
        self.tokens = tokens[::-1]

    def _take(self) -> str:
        if not self.tokens:
            raise DebuggerError("the expression ends too soon")
        return self.tokens.pop()

    def _ahead(self, skipped: int = 0) -> str:
        return self.tokens[-1 - skipped].lower() if skipped < len(self.tokens) else ""

    def expression(self, loosest: int = 0) -> Term:
        left = self._displaced(self._operand())
        while (found := _BINARY.get(self._ahead())) and found[0] >= loosest:
            left = _joined(self._take(), left, self.expression(found[0] + 1))
        return left

    def _displaced(self, offset: Term) -> Term:
        """As in the assembler, Score(a6) is an address."""
        if self._ahead() == "(" and _BASE_REGISTER.fullmatch(self._ahead(1)) and self._ahead(2) == ")":
            return _joined("+", offset, self._operand())
        return offset

    def _enclosed(self, closer: str) -> Term:
        term = self.expression()
        if not self.tokens or self.tokens.pop() != closer:
            raise DebuggerError(f"a {closer} is missing")
        return term

    def _memory(self) -> Term:
        address, memory = self._enclosed("]").value, self._scope.memory
        size = _SIZES[self._take().lower()] if self._ahead() in _SIZES else 4
        return Term(lambda variables: int.from_bytes(memory.read(address(variables), size)), size)

    def _operand(self) -> Term:
        token = self._take()
        if unary := _UNARY.get(token):
            operand = self._operand().value
            return Term(lambda variables: int(unary(operand(variables))))
        if token == "(":
            return self._enclosed(")")
        if token == "[":
            return self._memory()
        if token.lower() == "signed" and self._ahead() == "(":
            inner = self._operand()
            return Term(lambda variables: inner.as_signed(inner.value(variables)), inner.size, is_signed=True)
        if token == "%" and self.tokens and set(self.tokens[-1]) <= {"0", "1"}:
            return _constant(int(self._take(), 2))
        if len(token) > 2 and token[0] == "'":
            return _constant(int.from_bytes(token[1:-1].encode("latin-1", "replace")))
        if token.lower() in self._variables:
            return Term(lambda variables: variables[token.lower()], self._variables[token.lower()])
        if not re.match(r"[$\w.@]", token):
            raise DebuggerError(f"unexpected {token}")
        return self._scope.word(token)
