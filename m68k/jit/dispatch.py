"""Threaded dispatch: an interpreter's loop in which each handler jumps straight to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from m68k.jit.functions import F, Function


class Handler(NamedTuple):
    """Stands for the call `function(state, code, *constants)` of an `inline` function, which gets a copy of its own."""

    function: Any
    constants: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Threaded(Function):
    handlers: Callable[[], Sequence[Handler]] = field(kw_only=True)
    begin: Function = field(kw_only=True)
    finished: Function = field(kw_only=True)


def threaded(handlers: Callable[[], Sequence[Handler]], begin: Any, finished: Any) -> Callable[[F], F]:
    """Give a function of one record this body, where `handlers` is called only when compiling:

    while True:
        code = begin(state)
        handlers()[code](state, code)
        if finished(state):
            return
    """

    def decorate(function: F) -> F:
        return cast(F, Threaded(function, handlers=handlers, begin=begin, finished=finished))

    return decorate
