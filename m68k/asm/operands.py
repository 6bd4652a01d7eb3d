"""The syntax of an instruction's operands, in the old style `4(a0,d0.w)` and the new `(4,a0,d0.w)`."""

import re
from typing import NamedTuple

from m68k.asm.expressions import Expression, parse_expression
from m68k.asm.lines import parse_once
from m68k.asm.messages import SourceError
from m68k.instructions import INDEX_LONG, INDEX_REGISTER_SHIFT, REGISTER_NAMES, Mode, Operand

_NUMBERS = {name: number for number, name in enumerate(REGISTER_NAMES)} | {"sp": 15}
_SPECIAL = {"ccr": Mode.CCR, "sr": Mode.SR, "usp": Mode.USP}

_FLAGS = re.ASCII | re.IGNORECASE
_ADDRESS, _ANY = "a[0-7]|sp", "[ad][0-7]|sp"
_STEPPING = re.compile(rf"-\(({_ADDRESS})\)|\(({_ADDRESS})\)\+", _FLAGS)
_BASE_AND_INDEX = re.compile(rf"([(,])({_ADDRESS}|pc)(?:,({_ANY})(?:\.([wl]))?(?:\*(\d))?)?\)$", _FLAGS)
_RANGE = re.compile(rf"({_ANY})(?:-({_ANY}|[0-7]))?", _FLAGS)
_SIZED = re.compile(r"(.+)[.\\]([wl])", _FLAGS)
_SIZED_IN_BRACKETS = re.compile(r"\((.+)\.([wl])\)", _FLAGS)


class Argument(NamedTuple):
    """An operand as written. An address with no `.w` or `.l` is ABSOLUTE_LONG and `unsized`."""

    operand: Operand
    expression: Expression | None = None
    index_bits: int = 0  # of the extension word
    unsized: bool = False


def register_mask(text: str) -> int | None:
    """The registers of a list such as `d0-d3/a6`, with D0 in bit 0; None if the text is not one."""
    mask = 0
    for part in text.lower().split("/"):
        if not (match := _RANGE.fullmatch(part)):
            return None
        first, last = match[1], match[2] or match[1]
        low, high = sorted((_NUMBERS[first], _NUMBERS[last] if last in _NUMBERS else _NUMBERS[first] & 8 | int(last)))
        mask |= (2 << high) - (1 << low)
    return mask


def _based(text: str, match: re.Match[str]) -> Argument:
    opener, base, index, index_size, scale = (group.lower() for group in match.groups(""))
    before = text[: match.start()]
    if opener == ",":
        if not before.startswith("("):
            raise SourceError(f"{text} is not a 68000 addressing mode")
        before = before[1:]
    if scale not in ("", "1"):
        raise SourceError(f"the scaled index in {text} needs a 68020")
    if sized := _SIZED.fullmatch(before):
        before = sized[1]
    displacement = parse_expression(before) if before else None
    if base == "pc":
        operand = Operand(Mode.PC_INDEXED if index else Mode.PC_DISPLACEMENT)
    else:
        operand = Operand(Mode.INDEXED if index else Mode.DISPLACEMENT if before else Mode.INDIRECT, _NUMBERS[base] % 8)
    index_bits = _NUMBERS[index] << INDEX_REGISTER_SHIFT | INDEX_LONG * (index_size == "l") if index else 0
    return Argument(operand, displacement, index_bits)


@parse_once
def parse_operand(text: str) -> Argument:
    lower = text.lower()
    if lower in _NUMBERS:
        bank, register = divmod(_NUMBERS[lower], 8)
        return Argument(Operand(Mode.ADDRESS_REGISTER if bank else Mode.DATA_REGISTER, register))
    if lower in _SPECIAL:
        return Argument(Operand(_SPECIAL[lower]))
    if text.startswith("#"):
        return Argument(Operand(Mode.IMMEDIATE), parse_expression(text[1:]))
    if match := _STEPPING.fullmatch(lower):
        mode = Mode.PREDECREMENT if match[1] else Mode.POSTINCREMENT
        return Argument(Operand(mode, _NUMBERS[match[1] or match[2]] % 8))
    if match := _BASE_AND_INDEX.search(text):
        return _based(text, match)
    if (mask := register_mask(text)) is not None:
        return Argument(Operand(Mode.REGISTER_LIST), mask)
    if re.search(r"[(,]d[0-7](?:\.[wl])?[,)]", lower):
        raise SourceError(f"{text} is not a 68000 addressing mode: the base must be an address register")
    if match := _SIZED.fullmatch(text) or _SIZED_IN_BRACKETS.fullmatch(text):
        mode = Mode.ABSOLUTE_SHORT if match[2] in "wW" else Mode.ABSOLUTE_LONG
        return Argument(Operand(mode), parse_expression(match[1]))
    return Argument(Operand(Mode.ABSOLUTE_LONG), parse_expression(text), unsized=True)
