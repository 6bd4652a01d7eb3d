"""What the debugger raises."""

from amiga.stop import Stop


class DebuggerError(ValueError):
    """A request that cannot be met, in one line."""


class CallError(RuntimeError):
    """A routine that was called did not return."""

    def __init__(self, stop: Stop) -> None:
        super().__init__("\n".join(filter(None, (str(stop), stop.details))))
        self.stop = stop
