"""Text for people."""

from collections.abc import Iterable
from difflib import get_close_matches


class Text(str):
    """Shows as itself at Python's prompt. A listing knows the address at which it would go on."""

    next_address = 0

    @classmethod
    def of(cls, lines: Iterable[str], next_address: int = 0) -> "Text":
        text = cls("\n".join(lines))
        text.next_address = next_address
        return text

    def __repr__(self) -> str:
        return str(self)


def suggestion(name: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    by_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(name.lower(), by_case, 1)
    return f"; did you mean {by_case[close[0]]}?" if close else ""
