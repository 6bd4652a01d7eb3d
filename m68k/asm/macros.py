"""Macros, and the backslash sequences that a call replaces in their lines."""

import re
from typing import NamedTuple

from m68k.asm.expressions import unsigned
from m68k.asm.messages import FatalError
from m68k.asm.unit import Unit

MAX_LINE_LENGTH = 1 << 16

_ESCAPE = re.compile(r"\\(?:<(\$?)([\w.]+)>|(\??)([0-9A-Za-z])|([@#\\]))", re.ASCII)


class Block(NamedTuple):
    """Consecutive lines of one file: all of it, or the body of a macro or a `rept`."""

    file: str
    first_line: int
    lines: list[str]


class Call(NamedTuple):
    """One use of a macro."""

    size: str
    arguments: tuple[str, ...]
    serial: int

    def expand(self, text: str, unit: Unit) -> str:
        length = len(text)

        def replace(match: re.Match[str]) -> str:
            nonlocal length
            replacement = self._replacement(match, unit)
            length += len(replacement)
            if length > MAX_LINE_LENGTH:
                raise FatalError(f"a macro makes a line longer than {MAX_LINE_LENGTH:,} characters")
            return replacement

        return _ESCAPE.sub(replace, text)

    def _replacement(self, match: re.Match[str], unit: Unit) -> str:
        in_hex, symbol, wants_length, parameter, other = match.groups("")
        if symbol:
            value = unsigned(unit.number(symbol) or 0)
            return f"{value:X}" if in_hex else str(value)
        if other:
            return {"@": f"_{self.serial:03}", "#": str(len(self.arguments)), "\\": "\\"}[other]
        index = int(parameter, 36)  # \a to \z follow \9
        argument = "".join(self.arguments[index - 1 : index]) if index else self.size or "w"
        return str(len(argument)) if wants_length else argument
