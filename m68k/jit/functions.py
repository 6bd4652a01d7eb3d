"""Decorators that mark functions for compilation. A function's annotations are its signature."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Function:
    python: Callable[..., Any]
    attribute: str | None = None
    """The LLVM attribute that steers inlining."""

    @property
    def symbol(self) -> str:
        return f"{self.python.__module__}.{self.python.__qualname__}"


class External(Function):
    """A function whose body is chosen when the code is linked."""


class Primitive(Function):
    """A function whose body `m68k.jit.intrinsics` writes in LLVM instructions."""


def compiled(function: F) -> F:
    """Compile the function, and let LLVM decide where to inline it."""
    return cast(F, Function(function))


def inline(function: F) -> F:
    """Always inline the function, so that constant arguments specialise it."""
    return cast(F, Function(function, "alwaysinline"))


def outlined(function: F) -> F:
    """Never inline the function."""
    return cast(F, Function(function, "noinline"))


def external(function: F) -> F:
    """Declare a function that the user of the code supplies through `Unit.bindings`."""
    return cast(F, External(function))


def primitive(function: F) -> F:
    return cast(F, Primitive(function))


Case = tuple[Any, ...]


class Switch:
    """A jump table of compiled functions.

    `cases()` maps numbers to `(function, *constants)`, and `switch(number, *arguments)` calls
    `function(*arguments, *constants)`. All return what the `default` case returns.
    """

    def __init__(self, cases: Callable[[], Mapping[int, Case]], default: Case) -> None:
        self.cases = cases
        self.default = default

    if TYPE_CHECKING:

        def __call__(self, number: int, *arguments: Any) -> int: ...
