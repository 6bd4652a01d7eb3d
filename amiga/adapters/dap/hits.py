"""Hit counts and log points."""

import operator
import re
from bisect import bisect_left
from collections.abc import Callable

from amiga import Amiga
from amiga.adapters.dap.protocol import RequestError

_TESTS: dict[str, Callable[[int, int], bool]] = {
    "": operator.ge,
    ">=": operator.ge,
    ">": operator.gt,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "%": lambda hits, number: hits % number == 0,
}
_HIT_CONDITION = re.compile(r"\s*([<>=!%]*)\s*(\d{1,18})\s*")
_MOST_REMEMBERED = 200_000


def _hit_test(text: str) -> Callable[[int], bool]:
    found = _HIT_CONDITION.fullmatch(text or "1")
    if not found or found[1] not in _TESTS or (found[1], int(found[2])) == ("%", 0):
        raise RequestError("a hit count is such as 5 (from the fifth hit on), == 5, < 5 or % 5")
    return lambda hits: _TESTS[found[1]](hits, int(found[2]))


def interpolated(message: str, describe: Callable[[str], str]) -> str:
    """A log message with the value of each {expression}, or with what is wrong with it."""

    def value(found: re.Match[str]) -> str:
        try:
            return describe(found[1])
        except ValueError as error:
            return f"<{error}>"

    return re.sub(r"\{([^{}]+)\}", value, message)


class HitCounter:
    """Decides whether a hit stops the machine. With a function to `log`, none does.

    Hits are numbered by their moments, so a hit keeps its number, and is logged only once, however often the machine
    goes back over it.
    """

    def __init__(self, amiga: Amiga, hit_condition: str, log: Callable[[], object] | None) -> None:
        self._amiga, self._test, self._log = amiga, _hit_test(hit_condition), log
        self._moments: list[tuple[int, int, int]] = []
        self._since, self._forgotten = tuple(amiga.position), 0

    def __call__(self) -> bool:
        now, moments = self._amiga.position, self._moments
        if now < self._since:
            return False
        index = bisect_left(moments, now)
        is_new = index == len(moments) or moments[index] != now
        counts = self._test(self._forgotten + index + 1)
        if is_new:
            moments[index:] = [now]  # any later ones are of a future that an edit has replaced
        if len(moments) > _MOST_REMEMBERED:
            del moments[: _MOST_REMEMBERED // 2]
            self._since, self._forgotten = moments[0], self._forgotten + _MOST_REMEMBERED // 2
        if counts and is_new and self._log:
            self._log()
        return counts and not self._log
