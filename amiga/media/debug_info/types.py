"""The types of C."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

TypeKind = Literal["void", "integer", "character", "float", "enum", "pointer", "array", "struct", "function", "alias"]

_DEEPEST = 32
"""Damaged information may describe a type by itself."""


class StructMember(NamedTuple):
    name: str
    """Empty for an anonymous struct or union, and for a base class."""
    type: "CType"
    bit_offset: int
    """From the top bit of the first byte."""
    bits: int = 0
    """The width of a bit field."""


@dataclass(eq=False, repr=False)
class CType:
    """A union is a struct whose members overlap. An alias is a typedef or, without a name, a const or a volatile."""

    kind: TypeKind = "void"
    name: str = ""
    own_size: int = 0
    is_signed: bool = False
    target: "CType | None" = None
    """What it points to, holds, returns or stands for."""
    count: int = 0
    """An array's length; zero if that is unknown."""
    members: list[StructMember] = field(default_factory=list)
    enumerators: dict[str, int] = field(default_factory=dict)

    @property
    def plain(self) -> "CType":
        """Without typedefs and qualifiers."""
        found = self
        for _ in range(_DEEPEST):
            if found.kind != "alias":
                return found
            found = found.target or VOID
        return VOID

    @property
    def size(self) -> int:
        found, count = self.plain, 1
        for _ in range(_DEEPEST):
            if found.kind != "array":
                return count * found.own_size
            found, count = (found.target or VOID).plain, count * found.count
        return 0

    def pointer(self) -> "CType":
        return CType("pointer", own_size=4, target=self)

    def __str__(self) -> str:
        """As in a cast, such as "struct Bob *[4]"."""
        found, declarator = self, ""
        for _ in range(_DEEPEST):
            if found.name or found.kind not in ("pointer", "array", "function", "alias"):
                break
            if found.kind == "pointer":
                declarator = f"*{declarator}"
            elif found.kind != "alias":
                declarator = f"({declarator})" if declarator.startswith("*") else declarator
                declarator += f"[{found.count or ''}]" if found.kind == "array" else "()"
            found = found.target or VOID
        return f"{found.name or f'{found.kind} {{...}}'} {declarator}".rstrip()


VOID = CType("void", "void")
