import signal

import pytest

from amiga.host.interrupts import interrupt, uninterrupted


@pytest.mark.parametrize(
    ("cause", "error"),
    [(lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt), (lambda: interrupt(SystemExit()), SystemExit)],
)
def test_an_interruption_waits_for_the_end_of_the_outermost_block(cause, error):
    reached = []
    with pytest.raises(error), uninterrupted():
        with uninterrupted():
            cause()
        reached.append("the end")
    assert reached
    with pytest.raises(error):
        cause()
