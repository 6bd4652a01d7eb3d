"""A window on a machine, with sound and input, through SDL."""

from amiga.window.player import Player

__all__ = ["Player"]
