"""A window on a machine, with sound and input, through SDL."""

from amiga.window.player import COMMANDS, Player

__all__ = ["COMMANDS", "Player"]
