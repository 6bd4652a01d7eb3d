"""A TCP port on loopback, for one client."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast

LOOPBACK = "127.0.0.1"

_OPENINGS = (b"+", b"-", b"$", b"\x03")
_PATIENCE = 5.0
"""Seconds for a client to say its first word."""
_TICK = 0.25
"""Windows notices Ctrl-C only between waits."""


def _speaks_gdb(connection: socket.socket) -> bool:
    """A web page can reach a port on loopback too, with packets in the body of its request."""
    connection.settimeout(_PATIENCE)
    try:
        return connection.recv(1, socket.MSG_PEEK) in _OPENINGS
    except OSError:
        return False


def _first_client(listener: socket.socket) -> socket.socket:
    listener.settimeout(_TICK)
    while True:
        with suppress(TimeoutError, ConnectionError):
            connection, _ = listener.accept()
            if _speaks_gdb(connection):
                return connection
            connection.close()


@contextmanager
def accept_client(port: int, on_listening: Callable[[str], object]) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The streams from and to the first that connects and speaks the protocol. Port 0 is any that is free."""
    with socket.create_server((LOOPBACK, port)) as listener:
        on_listening(f"{LOOPBACK}:{listener.getsockname()[1]}")
        connection = _first_client(listener)
    with connection:
        connection.settimeout(None)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        try:
            yield connection.makefile("rb"), cast(BinaryIO, connection.makefile("wb", 0))
        finally:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
