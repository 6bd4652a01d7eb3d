"""Macros, and the backslash sequences that a call replaces in their lines."""

import re
from typing import NamedTuple

from m68k.asm.expressions import unsigned
from m68k.asm.messages import FatalError
from m68k.asm.unit import Assembly

MAX_LINE_LENGTH = 1 << 16

_ESCAPE = re.compile(r"\\(?:<(\$?)([\w.]+)>|(\??)([0-9A-Za-z])|([@#\\]))", re.ASCII)


def check_line_length(length: int) -> None:
    if length > MAX_LINE_LENGTH:
        raise FatalError(f"the line is longer than {MAX_LINE_LENGTH:,} characters")


class MacroCall(NamedTuple):
    """One use of a macro; or, without `arguments`, one round of a `rept` outside any macro."""

    size: str
    arguments: tuple[str, ...] | None
    serial: int

    def expand(self, text: str, unit: Assembly) -> str:
        length = len(text)

        def replace(match: re.Match[str]) -> str:
            nonlocal length
            replacement = self._replacement(match, unit)
            length += len(replacement)
            check_line_length(length)
            return replacement

        return _ESCAPE.sub(replace, text)

    def _replacement(self, match: re.Match[str], unit: Assembly) -> str:
        in_hex, symbol, wants_length, parameter, other = match.groups("")
        if symbol:
            value = unsigned(unit.number(symbol) or 0)
            return f"{value:X}" if in_hex else str(value)
        if other == "@":
            return f"_{self.serial:03}"
        if self.arguments is None:
            return match[0]
        if other:
            return str(len(self.arguments)) if other == "#" else other
        index = int(parameter, 36)  # \a to \z follow \9
        argument = "".join(self.arguments[index - 1 : index]) if index else self.size or "w"
        return str(len(argument)) if wants_length else argument
