"""Dataclasses to and from plain values (dicts by field name, lists, numbers, text and bytes), for saved states.

A field that a state lacks takes its default, and one that the class lacks is passed over, so states survive changes.
"""

import dataclasses
from collections.abc import Mapping
from functools import cache
from operator import is_
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from amiga.errors import UnusableFileError

T = TypeVar("T")

_LEAVES = {int, str, bytes, bool, type(None)}


def to_plain(value: Any) -> Any:
    """A copy that shares only immutable values with the original."""
    # History does this for every DOS call, so the usual leaves are passed over without a call.
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _LEAVES else to_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): item if type(item) in _LEAVES else to_plain(item) for key, item in value.items()}
    if value is None or isinstance(value, (int, str, bytes)):
        return value
    plain = vars(value).copy()
    for name, item in plain.items():
        if type(item) is bytearray:
            # Frozen in the original too, so that all copies share it until it is next written.
            plain[name] = bytes(item)
            setattr(value, name, plain[name])
        elif type(item) not in _LEAVES:
            plain[name] = to_plain(item)
    return plain


def sharing(plain: Any, earlier: Any) -> Any:
    """`plain`, with the very objects of an earlier one for the parts that are equal. Neither may change afterwards."""
    if type(plain) is not dict or type(earlier) is not dict:
        return earlier if plain == earlier else plain
    shared = {key: item if item is earlier.get(key) else sharing(item, earlier.get(key)) for key, item in plain.items()}
    # Two dicts in different orders are equal to Python, but a guest could tell them apart.
    return earlier if list(shared) == list(earlier) and all(map(is_, shared.values(), earlier.values())) else shared


def from_plain(kind: type[T], value: object) -> T:
    """The reverse of `to_plain`."""
    try:
        return cast(T, _build(kind, value))
    except (TypeError, ValueError, RecursionError) as error:
        raise UnusableFileError(f"the state of DOS is damaged ({error})") from None


@cache
def _fields(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def _build(kind: Any, value: Any) -> Any:
    if kind in (int, str, bytes, bool):
        if isinstance(value, kind):
            return value
    elif isinstance(kind, UnionType):
        return None if value is None and type(None) in get_args(kind) else _build(get_args(kind)[0], value)
    elif (container := get_origin(kind)) in (list, tuple):
        if isinstance(value, list):
            return container(_build(get_args(kind)[0], item) for item in value)
    elif isinstance(value, Mapping):
        if container is dict:
            key_kind, item_kind = get_args(kind)
            return {key_kind(key): _build(item_kind, item) for key, item in value.items()}
        return kind(**{name: _build(hint, value[name]) for name, hint in _fields(kind).items() if name in value})
    raise TypeError(f"{type(value).__name__} in place of {getattr(kind, '__name__', kind)}")
