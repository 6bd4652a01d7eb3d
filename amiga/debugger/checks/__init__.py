"""Finds a program's mistakes as it runs. The core reports what looks wrong, and this package judges it."""

from amiga.debugger.checks.mistake import KINDS, Mistake

__all__ = ["KINDS", "Mistake"]
