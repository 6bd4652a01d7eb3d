"""The syntax of an instruction's operands, in the old style `4(a0,d0.w)` and the new `(4,a0,d0.w)`."""

import re
from contextlib import suppress
from typing import NamedTuple

from m68k.asm.expressions import Expression, Notation, names_in, parse_expression
from m68k.asm.lines import parse_once
from m68k.asm.messages import SourceError, not_devpac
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
_STARRED_COMMENT = re.compile(rf"({_ANY}|.*\((?:{_ADDRESS}|pc)(?:,[\w.]+)?\)\+?)\*.*", _FLAGS)
_MAY_BE_NUMBERED = re.compile(r"[rR]\d")
_NUMBERED = re.compile(r"(?:^|(?<=[-/(,]))r(1[0-5]|\d)(?=$|[-/]|(?:\.[wl])?[,)])", _FLAGS)


class Argument(NamedTuple):
    """An operand as written. An address with no `.w` or `.l` is ABSOLUTE_LONG and `unsized`."""

    operand: Operand
    expression: Expression | None = None
    index_bits: int = 0  # of the extension word
    unsized: bool = False
    with_symbols: "Argument | None" = None  # the reading in which `r0` to `r15` are not registers


def spell_out_numbered(text: str) -> str:
    """Devpac also calls the registers `r0` to `r15`."""
    return _NUMBERED.sub(lambda match: REGISTER_NAMES[int(match[1])], text)


def register_mask(text: str, strict: bool = False) -> int | None:
    """The registers of a list such as `d0-d3/a6`, with D0 in bit 0; None if the text is not one."""
    mask = 0
    for part in text.lower().split("/"):
        if not (match := _RANGE.fullmatch(part)):
            return None
        first, last = match[1], match[2] or match[1]
        ends = _NUMBERS[first], _NUMBERS[last] if last in _NUMBERS else (_NUMBERS[first] & 8) | int(last)
        low, high = sorted(ends)
        if strict and ends != (low, high):
            raise SourceError(not_devpac(f"the backward range {part}"))
        mask |= (2 << high) - (1 << low)
    return mask


def _based(text: str, match: re.Match[str], notation: Notation) -> Argument:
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
    if notation.strict and (opener == "," or scale or sized or (base == "pc" and not before)):
        raise SourceError(not_devpac(f"{text} for the 68000"))
    displacement = parse_expression(before, notation) if before else None
    if base == "pc":
        operand = Operand(Mode.PC_INDEXED if index else Mode.PC_DISPLACEMENT)
    else:
        operand = Operand(Mode.INDEXED if index else Mode.DISPLACEMENT if before else Mode.INDIRECT, _NUMBERS[base] % 8)
    index_bits = (_NUMBERS[index] << INDEX_REGISTER_SHIFT) | (INDEX_LONG * (index_size == "l")) if index else 0
    return Argument(operand, displacement, index_bits)


@parse_once
def parse_operand(text: str, notation: Notation) -> Argument:
    if notation.vasm or text.startswith("#") or not (_MAY_BE_NUMBERED.search(text) and _NUMBERED.search(text)):
        return _parse(text, notation)
    with_symbols = None
    with suppress(SourceError):
        with_symbols = _parse(text, notation)
    try:
        argument = _parse(spell_out_numbered(text), notation)
    except SourceError:
        if with_symbols is None or notation.strict:
            raise
        return with_symbols
    if with_symbols and not _NUMBERS.keys().isdisjoint(names_in(argument.expression)):
        return with_symbols  # as in `r1-2`
    return argument._replace(with_symbols=with_symbols)


def _parse(text: str, notation: Notation) -> Argument:
    if "*" in text and (commented := _STARRED_COMMENT.fullmatch(text)):
        text = commented[1]
    lower = text.lower()
    if lower in _NUMBERS:
        bank, register = divmod(_NUMBERS[lower], 8)
        return Argument(Operand(Mode.ADDRESS_REGISTER if bank else Mode.DATA_REGISTER, register))
    if lower in _SPECIAL:
        return Argument(Operand(_SPECIAL[lower]))
    if text.startswith("#"):
        return Argument(Operand(Mode.IMMEDIATE), parse_expression(text[1:], notation))
    if "(" in text and (match := _STEPPING.fullmatch(lower)):
        mode = Mode.PREDECREMENT if match[1] else Mode.POSTINCREMENT
        return Argument(Operand(mode, _NUMBERS[match[1] or match[2]] % 8))
    if "(" in text and (match := _BASE_AND_INDEX.search(text)):
        return _based(text, match, notation)
    if (mask := register_mask(text, notation.strict)) is not None:
        return Argument(Operand(Mode.REGISTER_LIST), mask)
    if "(" in text and re.search(r"[(,]d[0-7](?:\.[wl])?[,)]", lower):
        raise SourceError(f"{text} is not a 68000 addressing mode: the base must be an address register")
    if match := _SIZED.fullmatch(text) or (None if notation.strict else _SIZED_IN_BRACKETS.fullmatch(text)):
        mode = Mode.ABSOLUTE_SHORT if match[2] in "wW" else Mode.ABSOLUTE_LONG
        return Argument(Operand(mode), parse_expression(match[1], notation))
    return Argument(Operand(Mode.ABSOLUTE_LONG), parse_expression(text, notation), unsized=True)
