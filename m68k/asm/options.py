"""The options of `opt`, in Devpac's two spellings: a letter with `+` or `-`, and a word."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from m68k.asm.messages import SourceError, not_devpac


class Optimisation(IntEnum):
    """The optimisations of `opt o1+` and so on. The other numbers up to 12 change nothing on a 68000."""

    SHORT_BRANCH = 1
    ZERO_DISPLACEMENT = 2
    SHORT_ADDRESS = 3
    MOVEQ = 4
    ADDQ = 5
    EMPTY_BRANCH = 7
    ADD_TO_LEA = 10
    LEA_TO_ADDQ = 11
    WORD_TO_ADDRESS = 12


_LINKABLE_OUTPUT, _EXECUTABLE_OUTPUT = 3, 4  # the values of __LK
_AMIGA_DEVPAC_3 = 0x1002B  # __G2, which has the processor's last two digits in its second byte
_NUMBERS = range(1, 13)
_SIGNIFICANT = range(8, 128)
_PROCESSORS = {f"680{digits:02}": digits for digits in (0, 8, 10, 20, 30, 40, 60)} | {"68332": 32, "cpu32": 32}
_COPROCESSORS = {"68881", "68882", "68851"}

# The fields that letters switch. The letters with no field only affect listings and debug output.
_LETTERS = {"a": "auto_pc", "c": "minds_case", "e": "checks_even", "i": "checks_immediate", "l": "linkable"}
_LETTERS |= {"p": "checks_pc", "t": "checks_types", "u": "underscore_is_local", "w": "warns"}
_LETTERS |= dict.fromkeys("dmsxyz", "")
_SWITCHED_WORDS = {"autopc": "a", "case": "c", "even": "e", "chkimm": "i", "chkpc": "p", "type": "t", "warn": "w"}
_SPELLINGS = {word: f"{letter}+" for word, letter in _SWITCHED_WORDS.items()}
_SPELLINGS |= {f"no{word}": f"{letter}-" for word, letter in _SWITCHED_WORDS.items()}
_SPELLINGS |= {"alink": "l+", "link": "l+", "amiga": "l-", "l0": "l-", "localu": "u+", "localdot": "u-"}
_WORDS: dict[str, dict[str, Any]] = {
    **{f"br{size}": {"branch_size": size} for size in "bswl"},
    "allowzero": {"allows_zero": True},
    "noallowzero": {"allows_zero": False},
    "inconce": {"includes_once": True},
    "noinconce": {"includes_once": False},
    "user": {"user_mode": True},
    "super": {"user_mode": False},
    "chkbit": {"checks_bits": True},
    "nochkbit": {"checks_bits": False},
    "warnbit": {"checks_bits": False},
    "old": {"word_for_long_branch": True},
}
_WITHOUT_EFFECT = re.compile(
    r"(no)?(debug|hcln|line|list1?|mex|symtab|traceif)|xdebug|nocodes|d|lattice|lowmem|quiet|[bo]d[wl]|ow\d{0,2}[+-]"
)
_NOT_DEVPACS = re.compile(r"link|noxdebug|o[abcdfgjlmnopqstxz][+-]")  # vasm's optimisations among them
_OTHER_OUTPUTS = {"srec", "gensym"}
_SWITCH = re.compile(r"([a-z])(\d{0,3})([+-]?)")


@dataclass(frozen=True)
class Options:
    """The options in force at a line. A check that is None is made only of a strict source, as Devpac would."""

    optimisations: frozenset[int] = frozenset()
    auto_pc: bool = False
    branch_size: str = "w"
    word_for_long_branch: bool = False
    processor: int = 0  # the last two digits of its number
    allows_zero: bool = False  # for 8, where three bits hold a number
    minds_case: bool = True
    significant: int | None = None
    underscore_is_local: bool = False
    includes_once: bool = False
    linkable: bool = False
    warns: bool = True
    checks_pc: bool = False
    checks_types: bool = True
    checks_immediate: bool = False
    checks_even: bool | None = None
    checks_bits: bool | None = None
    user_mode: bool = False

    def symbols(self) -> dict[str, int]:
        """The predefined symbols that tell a source of its options."""
        output = _LINKABLE_OUTPUT if self.linkable else _EXECUTABLE_OUTPUT
        return {"__LK": output, "__G2": _AMIGA_DEVPAC_3 | (self.processor << 8)}

    def with_processors(self, text: str) -> "Options":
        """After a list such as `68020/68881`."""
        options = self
        for name in text.lower().split("/"):
            if (number := name.removeprefix("mc")) in _PROCESSORS:
                options = replace(options, processor=_PROCESSORS[number])
            elif number not in _COPROCESSORS:
                raise SourceError(f"{name} is not a processor of the 68000 family")
        return options

    def with_option(self, text: str, strict: bool) -> "Options":
        word = text.lower()
        if strict and _NOT_DEVPACS.fullmatch(word):
            raise SourceError(not_devpac(f"the option {text}"))
        word = _SPELLINGS.get(word, word)
        if word in _WORDS:
            return replace(self, **_WORDS[word])
        if word.startswith("p="):
            return self.with_processors(word[2:])
        if _WITHOUT_EFFECT.fullmatch(word) or _NOT_DEVPACS.fullmatch(word):
            return self
        if word in _OTHER_OUTPUTS:
            raise SourceError(f"opt {text} asks for a kind of output that this assembler does not write")
        if (match := _SWITCH.fullmatch(word)) and (changes := self._switch(*match.groups())) is not None:
            return replace(self, **changes)
        raise SourceError(f"{text} is not an option")

    def _switch(self, letter: str, digits: str, sign: str) -> dict[str, Any] | None:
        if letter == "o" and sign and (not digits or int(digits) in _NUMBERS):
            chosen = {int(digits)} if digits else set(_NUMBERS)
            return {"optimisations": self.optimisations | chosen if sign == "+" else self.optimisations - chosen}
        if letter == "c" and digits and int(digits) in _SIGNIFICANT:
            return {"significant": int(digits)} | ({"minds_case": sign == "+"} if sign else {})
        if letter in _LETTERS and sign and not digits:
            return {_LETTERS[letter]: sign == "+"} if _LETTERS[letter] else {}
        return None


DEFAULT_OPTIONS = Options()
