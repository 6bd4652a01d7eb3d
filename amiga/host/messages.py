"""Messages for the user."""

import sys
from contextlib import suppress

from amiga.host.files import printable


def tell(*messages: str) -> None:
    """Print messages of one line or more on standard error. They cannot steer a terminal, nor fail with one."""
    for message in filter(None, messages):
        with suppress(OSError):
            print(*(printable(line.expandtabs()) for line in message.split("\n")), sep="\n", file=sys.stderr)
