"""The symbol table of one pass. A forward reference takes the value that the previous pass ended with."""

import re

from m68k.asm.expressions import Value
from m68k.asm.lines import NAME, STRING, Passage
from m68k.asm.messages import Location, SourceError

_NAME = re.compile(NAME, re.ASCII)
_WORD = re.compile(rf"{STRING}|(?<![\w$.@?])\.?[A-Za-z_]\w*", re.ASCII)
_LOCAL_SEPARATOR = "\\"


class Symbols:
    """Values by key. A value of None stands for a definition that had an error, which has been reported.

    Our system includes have names that an author's own did not, so a source may define those differently. Such keys
    are gathered in `overridden`, which lasts from pass to pass.
    """

    def __init__(self, earlier: dict[str, Value | None], ignores_case: bool, overridden: set[str]) -> None:
        self.values: dict[str, Value | None] = {}
        self.spellings: dict[str, str] = {}  # of the symbols that are not local
        self.macros: dict[str, Passage] = {}
        self.ignores_case = ignores_case
        self.local_prefix = "."
        self.overridden = overridden
        self.reads_system_include = False
        self._system_keys: set[str] = set()
        self._newly_overridden: list[str] = []
        self._earlier = earlier
        self._guessed: dict[str, None] = {}  # the keys of forward references, in order
        self._places: dict[str, Location] = {}
        self._variables: set[str] = set()
        self.registers: dict[str, str] = {}
        self._scope = ""

    def fold(self, name: str) -> str:
        return name.upper() if self.ignores_case else name

    def is_local(self, name: str) -> bool:
        return name[:1] == self.local_prefix or name[-1:] == "$"

    def key(self, name: str) -> str:
        """A local name is filed as `label\\.name`, which is also how other routines can spell it."""
        key = self._scope + name if self.is_local(name) else name
        return key.upper() if self.ignores_case else key

    def open_scope(self, label: str) -> None:
        self._scope = label + _LOCAL_SEPARATOR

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

    def define(self, name: str, value: Value | None, place: Location, variable: bool = False) -> None:
        if not _NAME.fullmatch(name):
            raise SourceError(f"{name!r} cannot be a label" if name else "this directive needs a label")
        key = self.key(name)
        if self.reads_system_include and key in self.overridden:
            return
        if key in self.values and not (variable and key in self._variables) and self.values[key] != value:
            if self.reads_system_include == (key in self._system_keys):
                raise SourceError(f"{name} is already defined, at {self._places.get(key, 'the start of the build')}")
            self.overridden.add(key)
            self._newly_overridden.append(key)
        elif self.reads_system_include:
            self._system_keys.add(key)
        self.values[key] = value
        self._places[key] = place
        if variable:
            self._variables.add(key)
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
        return guesses + self._newly_overridden

    def name_registers(self, name: str, registers: str) -> None:
        self.registers[self.key(name)] = registers

    def spell_out_registers(self, text: str) -> str:
        """Replaces the names given by `equr` and `reg` in an operand."""
        if text.startswith("#"):
            return text
        return _WORD.sub(lambda word: self.registers.get(self.key(word[0]), word[0]), text)
