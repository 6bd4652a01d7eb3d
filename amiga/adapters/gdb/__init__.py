"""GDB's remote serial protocol."""

from amiga.adapters.gdb.port import accept_client
from amiga.adapters.gdb.stub import Stub

__all__ = ["Stub", "accept_client"]
