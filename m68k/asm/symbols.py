"""The symbol table of one pass. A forward reference takes the value that the previous pass ended with."""

import re
from dataclasses import dataclass, field
from typing import Any

from m68k.asm.expressions import Value
from m68k.asm.lines import NAME, STRING, Passage
from m68k.asm.messages import Location, SourceError

_NAME = re.compile(NAME, re.ASCII)
_WORD = re.compile(rf"{STRING}|(?<![\w$.@?])\.?[A-Za-z_]\w*", re.ASCII)
LOCAL_SEPARATOR = "\\"


@dataclass
class Hindsight:
    """What one pass leaves to the next.

    Our system includes have names that an author's own did not, so a source may define those differently. Such keys
    are `overridden`. `addresses` has the keys of labels at fixed addresses, whose values are plain numbers.
    Devpac does not scope an equate with a local name. Such a name is `unscoped`, unless it is defined again elsewhere,
    which Devpac refuses and other assemblers allow: then it is `rescoped`.
    """

    values: dict[str, Value | None] = field(default_factory=dict)
    overridden: set[str] = field(default_factory=set)
    addresses: set[str] = field(default_factory=set)
    unscoped: set[str] = field(default_factory=set)
    rescoped: set[str] = field(default_factory=set)


class Symbols:
    """Values by key. A value of None stands for a definition that had an error, which has been reported."""

    def __init__(self, hindsight: Hindsight, never_minds_case: bool) -> None:
        self.values: dict[str, Value | None] = {}
        self.spellings: dict[str, str] = {}  # of the symbols that are not local
        self.macros: dict[str, Passage] = {}
        self.registers: dict[str, str] = {}
        self.register_lists: dict[str, str] = {}
        self.variables: set[str] = set()
        self.overridden, self.addresses = hindsight.overridden, hindsight.addresses
        self._unscoped, self.rescoped = hindsight.unscoped, hindsight.rescoped
        self.used: set[str] = set()  # outside the system includes
        self.system_keys: set[str] = set()
        self.local_prefix = "."
        self.scope = ""
        self.significant: int | None = None  # how many characters of a name count
        self.reads_system_include = False
        self._ignores_case = self._never_minds_case = never_minds_case
        self._revised: list[str] = []  # the keys that this pass has learnt something about too late
        self._earlier = hindsight.values
        self._guessed: dict[str, None] = {}  # the keys of forward references, in order
        self._places: dict[str, Location] = {}

    def ignore_case(self, ignores: bool) -> None:
        """From here on names are filed in capitals, or as written. Those from above can still be reached."""
        if ignores and not self._ignores_case:
            tables: tuple[dict[str, Any], ...] = self.values, self.macros, self.registers, self.register_lists
            for table in tables:
                table |= {key.upper(): entry for key, entry in table.items() if key.upper() not in table}
            self.variables |= {key.upper() for key in self.variables}
            self.system_keys |= {key.upper() for key in self.system_keys}
        self._ignores_case = ignores or self._never_minds_case

    def fold(self, name: str) -> str:
        name = name[: self.significant]
        return name.upper() if self._ignores_case else name

    def is_local(self, name: str) -> bool:
        return name[:1] == self.local_prefix or name[-1:] == "$"

    def key(self, name: str) -> str:
        """A local name is filed as `label\\.name`, which is also how other routines can spell it."""
        key = name[: self.significant] if self.significant else name
        if (name[:1] == self.local_prefix or name[-1:] == "$") and name not in self._unscoped:
            key = self.scope + key
        return key.upper() if self._ignores_case else key

    def unscope(self, name: str, variable: bool) -> None:
        """Comes before the definition of an equate with a local name."""
        if name in self._unscoped:
            if self.is_defined(name) and not (variable and self.key(name) in self.variables):
                self.rescope(name)
        elif name not in self.rescoped:
            self._unscoped.add(name)

    def rescope(self, name: str) -> None:
        """Comes before any other definition of a local name."""
        if name in self._unscoped:
            self._unscoped.remove(name)
            self.rescoped.add(name)
            self._revised.append(name)

    def open_scope(self, label: str) -> None:
        self.scope = label[: self.significant] + LOCAL_SEPARATOR

    def is_defined(self, name: str) -> bool:
        """Whether the name has been defined above this line."""
        key = self.key(name)
        return key in self.values or key in self.registers

    def is_known(self, name: str) -> bool:
        """Whether the name is defined anywhere, as far as this pass can tell."""
        return self.is_defined(name) or self.key(name) in self._earlier

    def find(self, name: str) -> Value | None:
        key = self.key(name)
        return self.values[key] if key in self.values else self.guess(key)

    def predefine(self, name: str, value: int) -> None:
        key = self.key(name)
        self.values[key], self.spellings[key] = value, name

    def define(self, name: str, value: Value | None, place: Location, variable: bool = False) -> None:
        if not _NAME.fullmatch(name):
            raise SourceError(f"{name!r} cannot be a label" if name else "this directive needs a label")
        key = self.key(name)
        if self.reads_system_include and key in self.overridden:
            return
        if key in self.values and not (variable and key in self.variables) and self.values[key] != value:
            if self.reads_system_include == (key in self.system_keys):
                raise SourceError(f"{name} is already defined, at {self._places.get(key, 'the start of the build')}")
            self.overridden.add(key)
            self._revised.append(key)
        elif self.reads_system_include:
            self.system_keys.add(key)
        self.values[key] = value
        self._places[key] = place
        if variable:
            self.variables.add(key)
        if not self.is_local(name):
            self.spellings[key] = name

    def names(self) -> list[str]:
        return [*self.values, *self.macros, *self.registers]

    def place_of(self, key: str) -> Location | None:
        return self._places.get(key)

    def guess(self, key: str) -> Value | None:
        """The value that a key had at the end of the previous pass."""
        self._guessed[key] = None
        return self._earlier.get(key)

    def wrong_guesses(self) -> list[str]:
        """The keys that were used with another value than they ended with."""
        guesses = [key for key in self._guessed if self.values.get(key, ...) != self._earlier.get(key, ...)]
        if self._unscoped:
            keys = {self.key(name) for name in self._unscoped}
            scoped = (key for key in self._guessed if LOCAL_SEPARATOR in key and key not in self.values)
            guesses += [key for key in scoped if key.rpartition(LOCAL_SEPARATOR)[2] in keys and not self._earlier]
        return guesses + self._revised

    def spell_out_registers(self, text: str, with_lists: bool = False) -> str:
        """Replaces the names given by `equr`, and perhaps those given by `reg`, in an operand."""
        if text.startswith("#"):
            return text
        lists = self.register_lists if with_lists else {}
        return _WORD.sub(lambda word: self.registers.get(key := self.key(word[0])) or lists.get(key, word[0]), text)
