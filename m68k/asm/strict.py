"""What a strict source may not have on a line, as far as the line's text tells. It is refused by Devpac 3.18."""

import re
from collections.abc import Iterator
from functools import partial

from m68k.asm.forms import MNEMONICS
from m68k.asm.lines import STRING, Statement, split_operands, unquote

_WORDS = (
    "equ = set equr reg rs rsset rsreset cargs offset dc ds dcb even cnop radix section text code data bss org "
    "idnt xdef xref include incdir incbin if ifeq ifne ifgt ifge iflt ifle ifd ifnd ifc ifnc iif else elseif endc "
    "endif macro mexit endm rept endr opt machine fail end output comment list nolist page nopage plen llen spc ttl "
    "subttl format listchar movec"
)
DEVPAC_OPERATIONS = {*_WORDS.split(), *MNEMONICS}
"""No macro can take the place of one of these."""

_BARE_DIRECTIVES = ("even", "rsreset", "mexit", "list", "nolist", "page", "nopage", "text", "code", "data", "bss")
WITHOUT_OPERANDS = {*_BARE_DIRECTIVES, *(mnemonic for mnemonic, forms in MNEMONICS.items() if not forms[0].slots)}

_FREE_TEXT = {"fail", "ttl", "subttl", "comment", "end", "macro", "endm", "endc", "endif", "else", "elseif", "endr"}
_FREE_TEXT |= WITHOUT_OPERANDS
_MOST_OPERANDS = {"ds": 1, "incbin": 1, "rept": 1, "section": 2}
_WITHOUT_LABEL = {word for word in DEVPAC_OPERATIONS if word.startswith(("if", "else", "endc", "endif"))} | {"section"}
_SECTION_TYPE = re.compile(r"(code|data|bss)(_[cf])?", re.IGNORECASE)
_LABEL = re.compile(r"\d+\$|[^$]+(?<!\.[bwlBWL])")
_STRING = re.compile(STRING)
_HOST_PATH = re.compile(r"(^|/)\.\.?(/|$)|\\")
_LONGEST_LINE = 255


def extensions_in(text: str, statement: Statement, calls_macro: bool) -> Iterator[str]:
    label, _, operation, keyword, _, rest, _ = statement
    if len(text) > _LONGEST_LINE:
        yield f"a line of more than {_LONGEST_LINE} characters"
    if label and not _LABEL.fullmatch(label):
        yield f"the label {label}"
    if label and text[0].isspace() and not text.lstrip().startswith(f"{label}:"):
        yield "an indented label without a colon"
    if label and keyword in _WITHOUT_LABEL:
        yield f"a label on {keyword}"
    if rest and keyword not in ("", "=") and not text[-len(rest) - 1].isspace():
        yield f"{operation} without a space after it"
    if not operation or calls_macro:
        return
    if keyword not in DEVPAC_OPERATIONS:
        yield operation
    elif keyword == "macro" and not label:
        yield "a macro's name after the word macro"
    elif keyword not in _FREE_TEXT:
        yield from _in_operands(keyword, rest)


def _in_operands(keyword: str, rest: str) -> Iterator[str]:
    texts, comment, unspaced = split_operands(rest)
    if keyword not in MNEMONICS:
        texts = texts[:unspaced]
    written = rest.removesuffix(comment)
    closed_up = partial(re.sub, r",\s+", ",") if keyword == "dc" else str
    if not closed_up(written).startswith(closed_up(",".join(texts))):
        yield "a space among the operands"
    if "`" in _STRING.sub(lambda string: string[0][0], written):
        yield "backquotes"
    if len(texts) > 1 and not texts[-1] and keyword != "opt":
        yield "a comma after the last operand"
    if len(texts) > _MOST_OPERANDS.get(keyword, len(texts)):
        yield f"{len(texts)} operands for {keyword}"
    if keyword == "section" and len(texts) == 2 and not _SECTION_TYPE.fullmatch(texts[1]):
        yield f"the section type {texts[1]}"
    if keyword in ("ifc", "ifnc") and not all(map(_STRING.fullmatch, texts)):
        yield f"{keyword} without quotes"
    if keyword in ("include", "incbin", "incdir") and any(_HOST_PATH.search(unquote(text)) for text in texts):
        yield "a path with . or .. or \\ in it: on an Amiga, a leading / goes up"
    if keyword == "machine" and not rest.lower().startswith(("mc", "cpu")):
        yield "a processor's number without MC"
