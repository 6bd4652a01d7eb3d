"""Messages for the user."""

import sys
from contextlib import suppress

from amiga.host.files import printable


def tell(*messages: str) -> None:
    """Print messages of one line or more on standard error. They cannot steer a terminal, nor fail with one."""
    for message in filter(None, messages):
        with suppress(OSError):
            print(*(printable(line.expandtabs()) for line in message.split("\n")), sep="\n", file=sys.stderr)


def tell_warning(message: Warning | str, *place: object, **more: object) -> None:
    """For `warnings.showwarning`: a command's user has no use for our file and line."""
    tell(str(message))
