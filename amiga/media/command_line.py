"""Writing an AmigaDOS command line. Inside quotes, a star takes the special meaning from the next character."""

import re
from collections.abc import Sequence

_WORD = re.compile(r'(?P<quoted>"(?:\*.|[^"*])*")|\S+')
_SHELL_SIGNS = re.compile(r"[;<>|`$]")
_SUBSTITUTION = re.compile(r"(\*.)|([`$])")


def quote(word: str) -> str:
    """A word as it must be typed to come through as one item."""
    return word if word and not re.search(r'[\s";=]', word) else _in_quotes(word)


def command_line(args: str | Sequence[str]) -> str:
    """Text stands as typed; the words of a list are quoted where they need it."""
    return args if isinstance(args, str) else " ".join(map(quote, args))


def script_line(line: str) -> str:
    """The line, quoted wherever a shell would find a redirection, a comment, a variable or another command in it."""

    def protect(word: re.Match[str]) -> str:
        if not _SHELL_SIGNS.search(word[0]):
            return word[0]
        return _SUBSTITUTION.sub(lambda sign: sign[1] or "*" + sign[2], word["quoted"] or _in_quotes(word[0]))

    return _WORD.sub(protect, line.replace("\n", " "))


def _in_quotes(word: str) -> str:
    return '"' + word.replace("*", "**").replace('"', '*"').replace("\n", "*N") + '"'
