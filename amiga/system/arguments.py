"""AmigaDOS command lines: splitting into items, and matching items to a ReadArgs template."""

import re
from dataclasses import dataclass

from amiga.system.codes import DosError, Error

Value = str | int | list[str | int] | None

_ITEM = re.compile(r'[ \t]*(?:"(?P<quoted>(?:[^"*\n]|\*.)*+)(?P<closed>")?|(?P<plain>[^ \t\n;=]+)|(?P<equals>=))?')
_ESCAPES = {"n": "\n", "e": "\x1b"}


@dataclass(frozen=True)
class Item:
    text: str
    quoted: bool
    start: int
    end: int


def read_item(line: str, position: int = 0) -> Item | None:
    """The next item, or None at the end of the line or a comment. An equals sign is an item of its own."""
    match = _ITEM.match(line, position)
    assert match
    if match["quoted"] is not None:
        if not match["closed"]:
            raise DosError(Error.UNMATCHED_QUOTES)
        text = re.sub(r"\*(.)", lambda escape: _ESCAPES.get(escape[1].lower(), escape[1]), match["quoted"])
        return Item(text, True, match.start("quoted") - 1, match.end())
    if text := match["plain"] or match["equals"]:
        return Item(text, False, match.end() - len(text), match.end())
    return None


@dataclass(frozen=True)
class Option:
    """One entry of a template, such as `AS=TO/K/A`."""

    names: tuple[str, ...]
    flags: frozenset[str]

    def has(self, flags: str) -> bool:
        return not self.flags.isdisjoint(flags)


def parse_template(template: str) -> list[Option]:
    options = []
    for entry in template.upper().split(",") if template else ():
        names, *flags = entry.split("/")
        options.append(Option(tuple(names.strip().split("=")), frozenset(flag[:1] for flag in flags)))
    return options


def find_option(options: list[Option], keyword: str) -> int:
    """The place of a keyword in a template, or -1."""
    return next((index for index, option in enumerate(options) if keyword.upper() in option.names), -1)


def parse_arguments(template: str, line: str) -> list[Value]:
    """One value for each option of the template; None where the line gives none. A switch that is on is -1."""
    options = parse_template(template)
    if sum(option.has("M") for option in options) > 1:
        raise DosError(Error.BAD_TEMPLATE)
    keywords = {name: index for index, option in reversed(list(enumerate(options))) for name in option.names}
    words: list[list[str]] = [[] for _ in options]
    positional = (i for i, option in enumerate(options) if not option.has("KST"))
    free = next(positional, None)
    position = 0

    def next_item() -> Item | None:
        nonlocal position
        while item := read_item(line, position):
            position = item.end
            if item.quoted or item.text != "=":
                break
        return item

    while item := next_item():
        index = None if item.quoted else keywords.get(item.text.upper())
        if index is None or (words[index] and not options[index].has("MS")):
            while free is not None and words[free] and not options[free].has("M"):
                free = next(positional, None)
            if (index := free) is None:
                raise DosError(Error.TOO_MANY_ARGS)
        elif not options[index].has("S") and not (item := next_item()):
            raise DosError(Error.KEY_NEEDS_ARG)
        if options[index].has("F"):
            rest = line[item.start :].partition("\n")[0].rstrip(" \t")
            words[index].append(item.text if len(rest) == item.end - item.start else rest)
            break
        words[index].append(item.text)

    _share_out_multiple(options, words)
    if any(option.has("A") and not given for option, given in zip(options, words, strict=True)):
        raise DosError(Error.REQUIRED_ARG_MISSING)
    return [_value(option, given) for option, given in zip(options, words, strict=True)]


def _share_out_multiple(options: list[Option], words: list[list[str]]) -> None:
    """Required options that are still empty take the last words of a /M option: `FROM/M,TO/A`."""
    multiple = next((given for option, given in zip(options, words, strict=True) if option.has("M")), [])
    for option, given in reversed(list(zip(options, words, strict=True))):
        if option.has("A") and not option.has("KM") and not given and multiple:
            given.append(multiple.pop())


def _value(option: Option, words: list[str]) -> Value:
    if not words:
        return None
    if option.has("S"):
        return -1
    if option.has("T"):
        return -1 if words[0].upper() in ("YES", "ON") else 0
    values: list[str | int] = [parse_number(word) if option.has("N") else word for word in words]
    return values if option.has("M") else values[0]


def parse_number(word: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,10}", word):
        raise DosError(Error.BAD_NUMBER)
    return int(word)
