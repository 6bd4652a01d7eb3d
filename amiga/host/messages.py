"""Messages for the user."""

import re
import sys
from contextlib import suppress

from amiga.host.files import printable

_CONTROL = re.compile(
    r"(?:\x1b\[|\x9b)([0-9;]{0,32})m|(?:\x1b\[|\x9b)[ -?]*+[@-~]|[\x00-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f]"
)


def tell(*messages: str) -> None:
    """Print messages of one line or more on standard error. They cannot steer a terminal, nor fail with one."""
    for message in filter(None, messages):
        with suppress(OSError):
            print(*(printable(line.expandtabs()) for line in message.split("\n")), sep="\n", file=sys.stderr)


def tell_warning(message: Warning | str, *place: object, **more: object) -> None:
    """For `warnings.showwarning`: a command's user has no use for our file and line."""
    tell(str(message))


def styles_only(text: str) -> str:
    """A guest's text with its colours and styles, but none of its other control sequences."""
    text = _CONTROL.sub(lambda found: "" if found[1] is None else f"\x1b[{found[1]}m", text)
    return text + "\x1b[0m" * ("\x1b" in text)
