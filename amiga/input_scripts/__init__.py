"""Input scripts: timed keys, text, joystick, mouse and disk changes as plain text."""

from amiga.input_scripts.language import InputScript
from amiga.input_scripts.playback import Playback
from amiga.input_scripts.recorder import Recorder

__all__ = ["InputScript", "Playback", "Recorder"]
