"""Typed values to and from plain ones (dicts by field name, lists, numbers, text and bytes), for saved states.

A field that a state lacks takes its default, and one that the class lacks is passed over, so states survive changes.
"""

from functools import cache
from operator import methodcaller
from typing import Any, TypeVar, get_type_hints

import msgspec

from amiga.errors import UnusableFileError
from amiga.host.files import printable

T = TypeVar("T")


def to_plain(value: object) -> Any:
    """A class that is no dataclass has the methods `to_plain` and `from_plain`."""
    return msgspec.to_builtins(value, builtin_types=(bytes,), str_keys=True, enc_hook=methodcaller("to_plain"))


def from_plain(kind: type[T], value: object) -> T:
    try:
        return msgspec.convert(value, kind, builtin_types=(bytes,), str_keys=True, dec_hook=_built)
    except (msgspec.ValidationError, RecursionError) as error:
        raise UnusableFileError(printable(f"is damaged: {str(error)[:200]}")) from None


def _built(kind: Any, value: object) -> object:
    return kind.from_plain(from_plain(_plain_kind(kind), value))


@cache
def _plain_kind(kind: Any) -> Any:
    return get_type_hints(kind.to_plain)["return"]
