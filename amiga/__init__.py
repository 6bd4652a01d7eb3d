"""A cycle-accurate Amiga 500 (OCS) emulator."""

from typing import TYPE_CHECKING, Any

from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga.machine import Amiga
    from amiga.stop import Stop

__version__ = "0.1.0"
__all__ = ["Amiga", "Stop", "UnusableFileError"]


def __getattr__(name: str) -> Any:
    """The emulator loads on first use, so that `amiga --help` and the pytest plugin start at once."""
    if name not in __all__:
        raise AttributeError(f"module 'amiga' has no attribute {name!r}")
    from amiga import machine

    return getattr(machine, name)
