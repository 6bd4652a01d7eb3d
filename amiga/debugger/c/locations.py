"""Works out DWARF's expressions, which say where a variable is or how to compute it."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from amiga.media.debug_info.model import Recipe

Bytes = tuple[int | None, ...]
"""None stands for a byte that has been optimised out."""

_MASK = 0xFFFFFFFF


class OptimisedOutError(Exception):
    pass


class Storage(NamedTuple):
    """An address, or else the bytes, with their register if they can be changed there."""

    address: int | None = None
    data: Bytes = ()
    register: int | None = None


class Surroundings(Protocol):
    """Each method may raise OptimisedOutError."""

    def register(self, number: int) -> int: ...
    def register_on_entry(self, number: int) -> int: ...
    def read(self, address: int, size: int) -> bytes: ...
    def loaded(self, link_address: int) -> int: ...
    def frame_base(self) -> int: ...
    def caller_sp(self) -> int: ...


def quotient(a: int, b: int) -> int:
    """Rounded towards zero."""
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _signed(number: int) -> int:
    return number - ((number & (1 << 31)) << 1)


def _on_signed(function: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda a, b: int(function(_signed(a), _signed(b)))


_UNARY: dict[str, Callable[[int], int]] = {"neg": operator.neg, "not": operator.inv, "abs": lambda a: abs(_signed(a))}
_BINARY: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "mul": operator.mul,
    "div": _on_signed(quotient),
    "mod": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: a << min(b, 32),
    "shr": operator.rshift,
    "shra": lambda a, b: _signed(a) >> b,
    **{name: _on_signed(getattr(operator, name)) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}
_PICKS = {"dup": 0, "over": 1}


def _result(name: str, operands: Sequence[Any], stack: list[int], frame: Surroundings) -> int:
    """What an operation pushes."""
    match name:
        case "addr":
            return frame.loaded(operands[0])
        case "breg":
            return frame.register(operands[0]) + int(operands[1])
        case "fbreg":
            return frame.frame_base() + int(operands[0])
        case "call_frame_cfa":
            return frame.caller_sp()
        case "deref" | "deref_size":
            return int.from_bytes(frame.read(stack.pop(), operands[0] if operands else 4))
        case "plus_uconst":
            return stack.pop() + int(operands[0])
        case "dup" | "over" | "pick":
            return stack[-1 - (operands[0] if operands else _PICKS[name])]
        case "swap":
            return stack.pop(-2)
        case "entry_value" | "GNU_entry_value" if (inner := operands[0][0].op_name[6:]).removeprefix("reg").isdigit():
            return frame.register_on_entry(int(inner.removeprefix("reg")))
    if name == "lit" or name.startswith("const"):
        return int(operands[0])
    if name in _UNARY:
        return _UNARY[name](stack.pop())
    return _BINARY[name](stack.pop(-2), stack.pop())


def compute(recipe: Recipe, frame: Surroundings) -> int:
    """Branches, typed arithmetic and pointers to what has no address count as optimised out."""
    stack: list[int] = []
    try:
        for name, operands in recipe:
            if name == "drop":
                stack.pop()
            elif name == "rot":
                stack.insert(-2, stack.pop())
            else:
                stack.append(_result(name, operands, stack, frame) & _MASK)
        return stack[-1]
    except (LookupError, ZeroDivisionError):
        raise OptimisedOutError from None


def _low_bytes(number: int, size: int) -> Bytes:
    return tuple((number % (1 << (8 * size))).to_bytes(size))


def _whole(recipe: Recipe, size: int, frame: Surroundings) -> Storage:
    with suppress(OptimisedOutError):
        match recipe:
            case [("reg", [number])] if size <= 4:
                return Storage(data=_low_bytes(frame.register(number), size), register=number)
            case [("reg", [number])] if size == 8:
                return Storage(data=_low_bytes((frame.register(number) << 32) | frame.register(number + 1), size))
            case [("constant", [number])]:
                return Storage(data=_low_bytes(number, size))
            case [("implicit_value", [data])] if len(data) == size:
                return Storage(data=tuple(data))
            case [*steps, ("stack_value", _)] if size <= 4:
                return Storage(data=_low_bytes(compute(steps, frame), size))
        return Storage(compute(recipe, frame))
    return Storage()


def locate(recipe: Recipe, size: int, frame: Surroundings) -> Storage:
    """A variable may lie in pieces, each with a recipe of its own."""
    recipe = [step for step in recipe if step[0] != "GNU_uninit"]
    if not any(name == "piece" for name, _ in recipe):
        return _whole(recipe, size, frame)
    data: list[int | None] = []
    start = 0
    for end, (name, operands) in enumerate(recipe):
        if name == "bit_piece":
            break
        if name == "piece":
            length = min(operands[0], size)
            piece = _whole(recipe[start:end], length, frame)
            data += piece.data or [None] * length if piece.address is None else frame.read(piece.address, length)
            start = end + 1
    return Storage(data=tuple(data))
