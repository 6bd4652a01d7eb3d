"""Runs units as the Python that they are written in, so that pdb, `print` and coverage work on them."""

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Protocol

from m68k.jit.functions import External, F

if TYPE_CHECKING:
    from m68k.jit.unit import Unit

VARIABLE = "M68K_NO_JIT"


def is_wanted() -> bool:
    return os.environ.get(VARIABLE, "") not in ("", "0")


class Code(Hashable, Protocol):
    """Units that are ready to call, compiled or not."""

    def function(self, entry: F) -> F: ...


class Uncompiled:
    def __init__(self, units: "Iterable[Unit]") -> None:
        for unit in units:
            External.bindings |= unit.bindings

    def function(self, entry: F) -> F:
        return entry
