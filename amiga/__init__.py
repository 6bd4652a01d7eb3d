"""A cycle-accurate Amiga 500 (OCS) emulator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga.machine import FRAME_LIMIT, Amiga
    from amiga.runtime.arena import Configuration
    from amiga.runtime.build import compile_core
    from amiga.stop import Access, Stop

__version__ = "0.2.0"
__all__ = ["FRAME_LIMIT", "Access", "Amiga", "Configuration", "Stop", "UnusableFileError", "compile_core"]

_HOMES = {
    "FRAME_LIMIT": "amiga.machine",
    "Access": "amiga.stop",
    "Amiga": "amiga.machine",
    "Configuration": "amiga.runtime.arena",
    "Stop": "amiga.stop",
    "compile_core": "amiga.runtime.build",
}


def __getattr__(name: str) -> Any:
    """The emulator loads on first use, so that `amiga --help` and the pytest plugin start at once."""
    if name not in _HOMES:
        raise AttributeError(f"module 'amiga' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
