"""The backslash sequences that a call replaces in a macro's lines."""

import re
from dataclasses import dataclass, field

from m68k.asm.expressions import unsigned
from m68k.asm.lines import BLANKS, is_quoted
from m68k.asm.messages import FatalError
from m68k.asm.unit import Assembly

MAX_LINE_LENGTH = 1 << 16

# `\@!` is vasm's unless a term follows, which makes the `!` Devpac's operator.
_ESCAPE = re.compile(
    r"""\\(?: <(?P<in_hex>\$?)(?P<symbol>[\w.]+)> | (?P<length>\??)(?P<parameter>[0-9A-Za-z])
            | (?P<unique>@(?:[?@]|!(?![\w$%(~@]))?) | (?P<other>.) )""",
    re.ASCII | re.VERBOSE,
)
_STEPS = {"+": 1, "-": -1, ".": 0}  # of CARG, which says whose turn it is among the arguments
_LOCAL_REFERENCE = re.compile(r"(?<=\w)\\\.\w", re.ASCII)


def check_line_length(length: int) -> None:
    if length > MAX_LINE_LENGTH:
        raise FatalError(f"the line is longer than {MAX_LINE_LENGTH:,} characters")


@dataclass
class Suffixes:
    """What `\\@` stands for. Devpac counts the calls that use it, and vasm all calls."""

    count: int = 0
    stack: list[str] = field(default_factory=list)

    def take(self, vasm: bool) -> str:
        self.count += 1
        return f"_{self.count:0{6 if vasm else 3}}"


class MacroCall:
    """One use of a macro; or, without `arguments`, one round of a `rept` outside any macro."""

    spaced = False  # an argument starts with a space that vasm would drop

    def __init__(self, unit: Assembly, suffixes: Suffixes, size: str, arguments: tuple[str, ...] | None) -> None:
        self._unit, self._suffixes, self._size, self._arguments = unit, suffixes, size, arguments
        self._suffix = suffixes.take(vasm=True) if unit.vasm and arguments is not None else ""

    def expand(self, text: str, active: bool) -> str:
        """A line that is not `active` is expanded only to see whether it is a conditional."""
        length = len(text)

        def replace(match: re.Match[str]) -> str:
            nonlocal length
            if match["unique"]:
                replacement = self._unique(match, active)
            elif match["parameter"]:
                replacement = self._parameter(match, active)
            else:
                replacement = self._other(match) if active else ""
            length += len(replacement)
            check_line_length(length)
            return replacement

        return _ESCAPE.sub(replace, text)

    def _unique(self, match: re.Match[str], active: bool) -> str:
        unit, stack, operation = self._unit, self._suffixes.stack, match["unique"][1:]
        if self._arguments is None:
            if is_quoted(match.string, match.start()):
                return match[0]
            if active and ";" not in match.string[: match.start()]:
                unit.extension("\\@ in a rept outside a macro")
        self._suffix = self._suffix or self._suffixes.take(unit.vasm)
        if not operation:
            return self._suffix
        is_devpacs = not unit.vasm and (unit.strict or (not stack and is_quoted(match.string, match.start())))
        if not active or is_devpacs or (operation != "!" and not stack):
            return self._suffix + operation
        if operation == "@":
            return stack.pop()
        stack.insert(len(stack) - (operation == "?"), self._suffix)
        return self._suffix

    def _argument(self, number: int) -> str:
        return self._arguments[number - 1] if self._arguments and 0 < number <= len(self._arguments) else ""

    def _parameter(self, match: re.Match[str], active: bool) -> str:
        if self._arguments is None:
            return match[0]
        unit, number = self._unit, int(match["parameter"], 36)  # \a to \z follow \9
        text = self._argument(number) if number else self._size or ("w" if unit.vasm else "W")
        if unit.vasm and number > max(9, len(self._arguments)):
            return match[0][1:]
        if active and unit.watched and text:
            if self.spaced and text[0] in BLANKS and match.string[match.start() - 1] not in BLANKS + ",":
                unit.macros_differ = True
                if match["length"] or is_quoted(match.string, match.start()):
                    unit.doubt(f"Devpac keeps the space before argument {number}, and vasm does not")
            elif not (number or self._size) and "'\\0','w'" in match.string.replace('"', "'"):
                unit.doubt("without a size, \\0 is W to Devpac and w to vasm")
        return str(len(text)) if match["length"] else text

    def _other(self, match: re.Match[str]) -> str:
        unit, character = self._unit, match["other"]
        if match["symbol"]:
            if self._arguments is None:
                unit.extension(f"{match[0]} outside a macro")
            value = unsigned(unit.number(match["symbol"]) or 0)
            return f"{value:X}" if match["in_hex"] else str(value)
        if self._arguments is None or (not unit.strict and _LOCAL_REFERENCE.match(match.string, match.start())):
            return match[0]
        if character == "#":
            return str(len(self._arguments))
        if character not in _STEPS or unit.strict:
            return character
        if not unit.vasm and is_quoted(match.string, match.start()):
            unit.doubt(f"in a string, {match[0]} is {character} to Devpac and an argument to vasm")
            return character
        unit.counters["CARG"] += _STEPS[character]
        return self._argument(unit.counters["CARG"] - _STEPS[character])
