"""Kinds of option that several commands have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(readable=False, path_type=Path)
"""Whoever opens the file says what is wrong with it."""


def path_option(*names: str, metavar: str = "FILE", **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, type=PATH, metavar=metavar, **settings)


def number_option(*names: str, least: int | None = None, **settings: Any) -> Callable[[Command], Command]:
    def check(context: click.Context, option: click.Parameter, number: int | None) -> int | None:
        if number is not None and least is not None and number < least:
            raise click.BadParameter(f"{number} is less than {least}")
        return number

    return click.option(*names, type=int, metavar="N", callback=check, **settings)


def flag(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, is_flag=True, help=help)


def typed_number(text: str) -> int:
    try:
        value = int(text, 10) if text.isdecimal() else int(text.replace("$", "0x", 1).replace("%", "0b", 1), 0)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a number such as 4096, $1000 or 0x1000") from None
    if not -(1 << 31) <= value < (1 << 32):
        raise click.BadParameter(f"{text} does not fit in 32 bits")
    return value
