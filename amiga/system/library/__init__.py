"""The functions of dos.library that run on the host, under the names and with the arguments of the autodocs."""

from amiga.system.library import arguments, dates, handles, locks, matching, packets, processes, text

__all__ = ["arguments", "dates", "handles", "locks", "matching", "packets", "processes", "text"]
