"""AmigaDOS wildcards: `?`, `#x`, `(a|b)`, `~x`, `[a-z]`, `%`, and `'` to take the next character literally.

Each part of a pattern is tried once at each position of the text, so no pattern takes exponential time.
"""

from collections.abc import Callable, Iterable
from functools import cache

from amiga.system.codes import DosError, Error

MAX_LENGTH = 255
MAX_NESTING = 20

Part = Callable[[int], set[int]]
"""From a position in the text to all the positions at which the part can end."""


def is_wild(pattern: str) -> bool:
    return any(character in "?#(|~[%" for character in pattern)


def matches(pattern: str, text: str) -> bool:
    """Whether the whole text fits. Letter case counts."""
    if max(len(pattern), len(text)) > MAX_LENGTH:
        raise DosError(Error.LINE_TOO_LONG)
    matcher = _Matcher(pattern, text)
    whole = matcher.choice(0)
    if matcher.rest:
        raise DosError(Error.BAD_TEMPLATE)
    return len(text) in whole(0)


def _after(part: Part, starts: Iterable[int]) -> set[int]:
    return set().union(*map(part, starts))


class _Matcher:
    def __init__(self, pattern: str, text: str) -> None:
        self.rest = pattern
        self.text = text

    def take(self, expected: str) -> bool:
        found = self.rest.startswith(expected)
        self.rest = self.rest.removeprefix(expected)
        return found

    def take_any(self) -> str:
        if not self.rest:
            raise DosError(Error.BAD_TEMPLATE)
        character, self.rest = self.rest[0], self.rest[1:]
        return character

    def choice(self, depth: int) -> Part:
        branches = [self.sequence(depth)]
        while self.take("|"):
            branches.append(self.sequence(depth))
        return cache(lambda start: set().union(*(branch(start) for branch in branches)))

    def sequence(self, depth: int) -> Part:
        parts = []
        while self.rest and self.rest[0] not in "|)":
            parts.append(self.part(depth))

        def ends(start: int) -> set[int]:
            positions = {start}
            for part in parts:
                positions = _after(part, positions)
            return positions

        return ends

    def part(self, depth: int) -> Part:
        if depth > MAX_NESTING:
            raise DosError(Error.TOO_MANY_LEVELS)
        if self.take("("):
            inner = self.choice(depth + 1)
            if not self.take(")"):
                raise DosError(Error.BAD_TEMPLATE)
            return inner
        if self.take("#"):
            return self.repeated(self.part(depth + 1))
        if self.take("~"):
            excluded = self.part(depth + 1)
            return cache(lambda start: set(range(start, len(self.text) + 1)) - excluded(start))
        if self.take("%"):
            return lambda start: {start}
        if self.take("?"):
            return self.character(lambda _: True)
        if self.take("["):
            return self.character_class()
        if self.rest[:1] == "'" and self.rest[1:2] in tuple("?#()|~[]%'"):
            self.take("'")
        return self.character(self.take_any().__eq__)

    def repeated(self, part: Part) -> Part:
        def ends(start: int) -> set[int]:
            reached, newest = {start}, {start}
            while newest := _after(part, newest) - reached:
                reached |= newest
            return reached

        return cache(ends)

    def character_class(self) -> Part:
        negated = self.take("~")
        ranges = []
        while not self.take("]"):
            low = self.take_any()
            ranges.append((low, self.take_any() if self.take("-") else low))
        return self.character(lambda found: any(low <= found <= high for low, high in ranges) != negated)

    def character(self, fits: Callable[[str], bool]) -> Part:
        return lambda start: {start + 1} if start < len(self.text) and fits(self.text[start]) else set()
