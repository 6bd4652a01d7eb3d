"""Where the raster time goes: by call, by routine, by source line and by frame."""

from amiga.debugger.profile.figures import Branch, Difference, Frame, Line, Routine
from amiga.debugger.profile.recording import profiling
from amiga.debugger.profile.results import Profile

__all__ = ["Branch", "Difference", "Frame", "Line", "Profile", "Routine", "profiling"]
