"""The types that DWARF describes, and the attributes of its entries."""

from typing import Any

from amiga.media.debug_info.types import VOID, CType, StructMember, TypeKind

_TAGS: dict[str, tuple[TypeKind, str]] = {
    "DW_TAG_base_type": ("integer", ""),
    "DW_TAG_typedef": ("alias", ""),
    "DW_TAG_structure_type": ("struct", "struct "),
    "DW_TAG_class_type": ("struct", "class "),
    "DW_TAG_union_type": ("struct", "union "),
    "DW_TAG_enumeration_type": ("enum", "enum "),
}
"""Those that have names, each with its keyword."""
TYPE_TAGS = frozenset(_TAGS)
_DERIVED: dict[str, TypeKind] = {
    "DW_TAG_pointer_type": "pointer",
    "DW_TAG_reference_type": "pointer",
    "DW_TAG_rvalue_reference_type": "pointer",
    "DW_TAG_array_type": "array",
    "DW_TAG_subroutine_type": "function",
    **dict.fromkeys((f"DW_TAG_{word}_type" for word in ("const", "volatile", "restrict", "atomic")), "alias"),
}
_ENCODINGS: dict[int, tuple[TypeKind, bool]] = {
    3: ("void", False),  # complex
    4: ("float", True),
    5: ("integer", True),
    6: ("character", True),
    8: ("character", False),
}
_DW_OP_PLUS_UCONST = 0x23
_LONGEST_CHAIN = 8


def _owner(die: Any, name: str) -> Any:
    """The entry that has an attribute: this one, or the one of which it is a copy or the definition."""
    for _ in range(_LONGEST_CHAIN):
        if name in die.attributes:
            return die
        if not (
            link := next(
                (key for key in ("DW_AT_abstract_origin", "DW_AT_specification") if key in die.attributes), None
            )
        ):
            break
        die = die.get_DIE_from_attribute(link)
    return None


def attribute(die: Any, name: str, default: Any = None) -> Any:
    owner = _owner(die, key := f"DW_AT_{name}")
    return owner.attributes[key].value if owner else default


def referred(die: Any, name: str) -> Any:
    owner = _owner(die, key := f"DW_AT_{name}")
    return owner.get_DIE_from_attribute(key) if owner else None


def name_of(die: Any) -> str:
    return str(attribute(die, "name", b"").decode(errors="replace"))


def _length(subrange: Any) -> int:
    """Zero for one that is open, or known only at run time."""
    for name, extra in (("DW_AT_count", 0), ("DW_AT_upper_bound", 1)):
        if (bound := subrange.attributes.get(name)) and ("data" in bound.form or "const" in bound.form):
            return int(bound.value + extra) & 0xFFFFFFFF
    return 0


def _member_offset(member: Any) -> int:
    """In bytes. DWARF 2 gives it as an expression that adds it to the struct's address."""
    location = attribute(member, "data_member_location", 0)
    if isinstance(location, int):
        return location
    if location[0] != _DW_OP_PLUS_UCONST:
        return -1
    return sum((byte & 0x7F) << (7 * n) for n, byte in enumerate(location[1:]))


class DwarfTypes:
    """Types refer to each other in circles and in long chains, so each is made empty and filled in its turn."""

    def __init__(self) -> None:
        self._known: dict[int, CType] = {}
        self._unfilled: list[Any] = []

    def of(self, die: Any) -> CType:
        found = self._later(die)
        while self._unfilled:
            self._fill(self._unfilled.pop())
        return found

    def _later(self, die: Any) -> CType:
        if die is None:
            return VOID
        if die.offset not in self._known:
            self._known[die.offset] = CType()
            self._unfilled.append(die)
        return self._known[die.offset]

    def _fill(self, die: Any) -> None:
        found, name = self._known[die.offset], name_of(die)
        found.kind, keyword = _TAGS.get(die.tag) or (_DERIVED.get(die.tag, "void"), "")
        found.name = name and keyword + name
        found.own_size = attribute(die, "byte_size", 4 * (found.kind == "pointer"))
        found.target = self._later(referred(die, "type"))
        children = list(die.iter_children())
        if found.kind == "integer":
            found.kind, found.is_signed = _ENCODINGS.get(attribute(die, "encoding"), ("integer", False))
        elif found.kind == "enum":
            found.enumerators = {name_of(child): attribute(child, "const_value", 0) for child in children}
            found.is_signed = any(value < 0 for value in found.enumerators.values())
        elif found.kind == "array":
            found.count, *inner = (_length(child) for child in children)
            for count in reversed(inner):
                found.target = CType("array", target=found.target, count=count)
        elif found.kind == "struct":
            found.members = [self._member(child) for child in children if self._is_member(child)]

    @staticmethod
    def _is_member(die: Any) -> bool:
        """Static members and virtual bases lie elsewhere."""
        is_part = die.tag in ("DW_TAG_member", "DW_TAG_inheritance") and "DW_AT_declaration" not in die.attributes
        return is_part and _member_offset(die) >= 0

    def _member(self, die: Any) -> StructMember:
        offset = 8 * _member_offset(die) + attribute(die, "data_bit_offset", attribute(die, "bit_offset", 0))
        return StructMember(name_of(die), self._later(referred(die, "type")), offset, attribute(die, "bit_size", 0))
