"""Recording a run's sound and pictures."""

from amiga.capture.recording import Capture

__all__ = ["Capture"]
