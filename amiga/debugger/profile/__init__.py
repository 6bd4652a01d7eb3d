"""Where the raster time goes: by call, by routine, by source line and by frame."""

from amiga.debugger.profile.figures import Branch, Frame, FrameDifference, LineTime, Routine
from amiga.debugger.profile.recording import profiling
from amiga.debugger.profile.results import Profile

__all__ = ["Branch", "Frame", "FrameDifference", "LineTime", "Profile", "Routine", "profiling"]
