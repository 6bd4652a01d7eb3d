"""Splits a line of source into its fields: label, operation, size and operands.

As in Devpac, white space ends the operands and whatever follows is a comment, with or without a `;`. Space is
allowed where Devpac would find an error: beside a comma and inside brackets. A macro's arguments have their own rules.
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

BLANKS = " \t\f\v"
NAME = r"(?:[A-Za-z_.?\x80-\xff]|@(?![0-7]))[\w.?@$\x80-\xff]*|\d+\$"
GOES_ON = "\n"  # which no argument can be
QUOTES = "\"'`"
# A quote is doubled to stand for itself; a backslash is not special.
STRING = "|".join(f"(?:{quote}[^{quote}]*{quote})+" for quote in QUOTES)

# Lines, operands and expressions are parsed once for all passes.
parse_once = lru_cache(maxsize=1 << 17)

_FIELDS = re.compile(
    r"""(?: (?P<label>[^\s:;*=>][^\s:;*=]*)(?P<colons>:{0,2})
          | \s+(?P<indented>[^\s:;*="'`]+)(?:(?P<marks>::?)|(?=\s*=)) )?
        \s* (?P<operation>=|[^\s;*][^\s;"'`\#(]*?(?:\.[bwlBWL](?=[-$%])|(?![^\s;"'`\#(])))?  # `dc.w$180` ends early
        \s* (?P<rest>.*)""",
    re.ASCII | re.VERBOSE | re.DOTALL,
)
_PIECE = re.compile(rf"""{STRING}|\s+|[^\s,;()"'`]+|.""", re.ASCII | re.DOTALL)
# Most operands have no strings, spaces or nested brackets, and can be split in one step.
_PLAIN = r"""(?:[^\s,;()"'`]++|\([^\s;()"'`]*+\))++"""
_PLAIN_OPERAND = re.compile(_PLAIN, re.ASCII)
_PLAIN_OPERANDS = re.compile(rf"{_PLAIN}(?:,{_PLAIN})*+(?<!#)(?=;|\s*+$|\s++[^,])", re.ASCII)
_BRACKETED = re.compile(rf"<((?:>>|{STRING}|[^>])*+)>(?=[\s,;]|$)", re.ASCII)
# Devpac takes an argument's first character unseen, and knows neither strings nor round brackets in it.
_DEVPAC_ARGUMENT = re.compile(r"<((?:>>|[^>])*+)>?|((?:[^,][^\s,]*)?)", re.ASCII)
_STRING = re.compile(STRING)
# Listings copied from web pages have no-break spaces, in UTF-8 or Latin-1. $A0 also ends other UTF-8 characters.
_NO_BREAK_SPACE = re.compile(rf"({STRING})|\xc2\xa0|(?<![\x80-\xff])\xa0+")
_COMMENT = re.compile(rb";.*|^[ \t]*\*.*", re.MULTILINE)
_INSIGNIFICANT = BLANKS.encode() + bytes(range(0x80, 0x100))
_BOOKMARKS, _BOOKMARKS_SIZE = b"\xf9\xfa\xf9\xfa", 44  # Asm-One saves its editor's marks in front of the text


class Passage(NamedTuple):
    """Consecutive lines of one file: all of it, or the body of a macro or a `rept`."""

    file: str
    first_line: int
    lines: list[str]


class Statement(NamedTuple):
    label: str
    exported: bool  # the label ends in two colons
    operation: str  # as written, with its size
    keyword: str  # in lower case, without its size
    suffix: str  # the size, in lower case
    rest: str  # operands and comment
    bare: bool  # the label has no colon


@parse_once
def parse_statement(text: str) -> Statement:
    match = _FIELDS.match(text)
    assert match is not None  # every field is optional
    label, colons, indented, marks, operation, rest = match.groups("")
    keyword, _, suffix = operation.lower().partition(".")
    exported, bare = "::" in (colons, marks), label != "" and not colons
    return Statement(label or indented, exported, operation, keyword, suffix, rest, bare)


class Operands(NamedTuple):
    texts: tuple[str, ...]
    comment: str  # with the space before it
    unspaced: int  # how many of the texts come before any space that a comma follows


@parse_once
def split_operands(rest: str, of_macro: bool = False) -> Operands:
    """Splits at the commas outside strings and brackets. A macro's argument may also be quoted as `<a, b>`."""
    if not of_macro and (plain := _PLAIN_OPERANDS.match(rest)):
        found = tuple(_PLAIN_OPERAND.findall(plain[0]))
        return Operands(found, rest[plain.end() :], len(found))
    texts: list[str] = []
    pieces: list[str] = []
    depth = position = unspaced = 0
    while position < len(rest):
        if of_macro and not pieces and (bracketed := _BRACKETED.match(rest, position)):
            pieces.append(bracketed[1].replace(">>", ">"))
            position = bracketed.end()
            continue
        match = _PIECE.match(rest, position)
        assert match is not None
        piece = match[0]
        if piece == ";":
            break
        if piece[0] in BLANKS:
            starred_comment = not pieces and rest.startswith(("* ", "*\t", "**"), match.end())
            after_operand = pieces and pieces != ["#"] and depth <= 0
            if starred_comment or (after_operand and not rest.startswith(",", match.end())):
                break
            if after_operand and not unspaced:
                unspaced = len(texts) + 1
        elif piece == "," and depth <= 0:
            texts.append("".join(pieces))
            pieces = []
        else:
            depth += (piece == "(") - (piece == ")")
            pieces.append(piece)
        position = match.end()
    if pieces or texts:
        texts.append("".join(pieces))
    return Operands(tuple(texts), rest[position:], unspaced or len(texts))


@parse_once
def split_arguments(rest: str, vasm: bool) -> tuple[str, ...]:
    """A macro's arguments. The last is GOES_ON after a comma that ends the line."""
    if vasm:
        texts, comment, unspaced = split_operands(rest, of_macro=True)
        if rest.removesuffix(comment).rstrip().endswith(","):
            texts = (*texts[:-1], GOES_ON)
        return () if rest.startswith(("* ", "*\t", "**")) or rest == "*" else texts[:unspaced]
    arguments, position = [], 0
    while rest[:1] not in ";*":
        match = _DEVPAC_ARGUMENT.match(rest, position)
        assert match is not None
        arguments.append(match[2] if match[1] is None else match[1].replace(">>", ">"))
        if not rest.startswith(",", match.end()):
            break
        if (position := match.end() + 1) == len(rest):
            return (*arguments, GOES_ON)
    return tuple(arguments)


@lru_cache(maxsize=1)
def _with_strings_blanked(text: str) -> str:
    return _STRING.sub(lambda string: "\0" * len(string[0]), text)


def is_quoted(text: str, position: int) -> bool:
    """Whether a position in a line is inside a string."""
    return _with_strings_blanked(text)[position] == "\0"


def is_string(text: str) -> bool:
    return _STRING.fullmatch(text) is not None


def unquote(text: str) -> str:
    """The characters of a string; any other text as it is."""
    return text[1:-1].replace(text[0] * 2, text[0]) if is_string(text) else text


def checksum(lines: list[str]) -> int:
    """Tells whether a source has changed, apart from its comments, spacing, letter case and encoding."""
    text = _COMMENT.sub(b"", "\n".join(lines).encode("latin-1")).lower()
    return zlib.crc32(text.translate(None, _INSIGNIFICANT).rstrip())


def split_lines(source: bytes) -> list[str]:
    """The lines of a source file, which is Latin-1 as on the Amiga."""
    if source.startswith(_BOOKMARKS):
        source = source[_BOOKMARKS_SIZE:]
    source = source.removeprefix(b"\xef\xbb\xbf").rstrip(b"\0\x1a\r\n")  # editors' marks and transfer padding
    lines = (line.decode("latin-1") for line in source.splitlines())
    return [_NO_BREAK_SPACE.sub(lambda match: match[1] or " ", line) if "\xa0" in line else line for line in lines]
