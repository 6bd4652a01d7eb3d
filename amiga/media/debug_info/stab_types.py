"""The language in which stabs describe types, as gcc writes it for C."""

import re

from amiga.media.debug_info.types import CType, StructMember

_NUMBER = re.compile(r"-?\d+|\(-?\d+,-?\d+\)")
_TAG_KEYWORDS = {"s": "struct", "u": "union", "e": "enum"}
_BOOLEAN = "-16"


def _bound(text: str) -> int:
    return int(text, 8 if text.startswith("0") else 10)


def _fill_range(found: CType, low: str, high: str) -> None:
    """Bounds too large for gcc's host come in octal. A float gives its size and a zero."""
    least, most = _bound(low), _bound(high)
    if least > 0 and most == 0:
        found.kind, found.own_size = "float", least
        return
    found.is_signed = least != 0 or most == 127  # plain char
    size = 4 if most < 0 else (most.bit_length() + found.is_signed + 7) // 8
    found.own_size = found.own_size or size
    found.kind = "character" if found.own_size == 1 else "integer"


class StabTypes:
    """Those of one compiled file. A description that makes no sense raises ValueError or IndexError."""

    def __init__(self) -> None:
        self._numbered: dict[str, CType] = {_BOOLEAN: CType("integer", "_Bool", 1)}
        self._text, self._at = "", 0
        self.keyword = ""
        """That of the struct, union or enum whose description ended last."""
        self.declared: list[CType] = []
        """Those that have been referred to by their tags."""

    def parse(self, text: str) -> CType:
        self._text, self._at = text, 0
        return self._type()

    def _skip(self, text: str) -> bool:
        is_there = self._text.startswith(text, self._at)
        self._at += len(text) * is_there
        return is_there

    def _until(self, end: str) -> str:
        start, self._at = self._at, self._text.index(end, self._at) + 1
        return self._text[start : self._at - 1]

    def _type(self) -> CType:
        if not (number := _NUMBER.match(self._text, self._at)):
            return self._define(CType())
        self._at, found = number.end(), self._numbered.setdefault(number[0], CType())
        return self._define(found) if self._skip("=") else found

    def _define(self, found: CType) -> CType:
        while self._skip("@"):
            if (note := self._until(";")).startswith("s"):
                found.own_size = int(note[1:]) // 8
        if _NUMBER.match(self._text, self._at):
            if (target := self._type()) is not found:  # which is how void is written
                found.kind, found.target = "alias", target
            self._skip(";" * (target is self._numbered[_BOOLEAN]))
            return found
        letter, self._at = self._text[self._at], self._at + 1
        match letter:
            case "r":
                self._type()
                self._skip(";")
                _fill_range(found, self._until(";"), self._until(";"))
            case "*" | "&":
                found.kind, found.own_size, found.target = "pointer", 4, self._type()
            case "k" | "B":
                found.kind, found.target = "alias", self._type()
            case "f":
                found.kind, found.target = "function", self._type()
            case "a":
                self._array(found)
            case "x":
                keyword, self._at = _TAG_KEYWORDS[self._text[self._at]], self._at + 1
                found.kind, found.name = "struct", f"{keyword} {self._until(':')}"
                self.declared.append(found)
            case "s" | "u":
                self._struct(found)
            case "e":
                self._enum(found)
            case _:
                raise ValueError(letter)
        self.keyword = _TAG_KEYWORDS.get(letter, self.keyword)
        return found

    def _array(self, found: CType) -> None:
        self._skip("r")
        self._type()
        self._skip(";")
        self._until(";")
        last = self._until(";")
        found.kind, found.count = "array", (_bound(last) + 1) & 0xFFFFFFFF if last.isdigit() else 0
        found.target = self._type()

    def _struct(self, found: CType) -> None:
        size = _NUMBER.match(self._text, self._at)
        found.kind, found.own_size, found.members = "struct", int(size[0] if size else ""), []
        self._at += len(str(found.own_size))
        while not self._skip(";"):
            name, member = self._until(":"), self._type()
            self._skip(",")
            offset, bits = int(self._until(",")), int(self._until(";"))
            is_field = member.plain.kind in ("integer", "character", "enum") and (bits != 8 * member.size or offset % 8)
            found.members.append(StructMember(name, member, offset, bits if is_field else 0))

    def _enum(self, found: CType) -> None:
        found.kind, found.own_size = "enum", found.own_size or 4
        while not self._skip(";"):
            name = self._until(":")
            found.enumerators[name] = _bound(self._until(","))
        found.is_signed = any(value < 0 for value in found.enumerators.values())
