"""The table of commands, from which come help, abbreviation and completion, and the parsing of their arguments."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from amiga.debugger import DebuggerError, suggestion
from amiga.repl.session import Session

_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\([^)]*\)|\S)+""")
_OPERATOR = re.compile(r"[-+*/&|]|<<|>>")
_STATEMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^;])+""")

Handler = Callable[[Session, "Arguments"], object]


@dataclass(frozen=True)
class Command:
    names: list[str]
    """The full one first."""
    usage: str
    group: str
    perform: Handler
    repeats: bool
    """Enter runs it again."""
    words: tuple[str, ...]
    """Keywords to complete."""

    @property
    def summary(self) -> str:
        return (self.perform.__doc__ or "").partition("\n")[0]

    @property
    def help(self) -> str:
        also = f"   (also: {' '.join(self.names[1:])})" if self.names[1:] else ""
        return f"{f'{self.names[0]} {self.usage}'.strip()}{also}\n{inspect.getdoc(self.perform)}"


COMMANDS: dict[str, Command] = {}


def group(title: str) -> Callable[..., Callable[[Handler], Handler]]:
    """A decorator for the commands under one heading of the help. Their docstrings are the help."""

    def command(names: str, usage: str = "", repeats: bool = False, words: str = "") -> Callable[[Handler], Handler]:
        def register(perform: Handler) -> Handler:
            keywords = (*re.findall(r"\b[a-z]{2,}\b", usage), *words.split())
            COMMANDS.update(
                dict.fromkeys(names.split(), Command(names.split(), usage, title, perform, repeats, keywords))
            )
            return perform

        return register

    return command


def find(word: str) -> Command:
    """By a name, or by the start of a full one. Letter case matters only where it tells two apart, as in w and W."""
    if found := COMMANDS.get(word) or COMMANDS.get(word.lower()):
        return found
    starting = sorted(
        name for name, command in COMMANDS.items() if name == command.names[0] and name.startswith(word.lower())
    )
    if len(starting) == 1:
        return COMMANDS[starting[0]]
    if starting:
        raise DebuggerError(f"{word} could be: {', '.join(starting)}")
    raise DebuggerError(f"unknown command {word}{suggestion(word, COMMANDS) or '; help lists them'}")


def statements(line: str) -> Iterator[str]:
    """Semicolons part them, and # begins a line that is a comment."""
    if not line.lstrip().startswith("#"):
        yield from filter(None, map(str.strip, _STATEMENT.findall(line)))


class Arguments:
    """The words after a command. Quotes and brackets hold a word together, as does an operator with spaces round it."""

    def __init__(self, text: str, command: Command, evaluate: Callable[[str], int]) -> None:
        self.text, self._command, self._evaluate = text, command, evaluate
        self.words: list[str] = []
        self.is_repeat = False
        joining = False
        for word in _WORD.findall(text):
            operator = bool(self.words and _OPERATOR.fullmatch(word))
            self.words.append(self.words.pop() + word if joining or operator else word)
            joining = operator

    def wrong(self) -> DebuggerError:
        return DebuggerError(f"usage: {self._command.names[0]} {self._command.usage}".strip())

    def word(self, default: str | None = None) -> str:
        if not self.words and default is None:
            raise self.wrong()
        return self.words.pop(0).strip('"') if self.words else str(default)

    def number(self, default: int | None = None) -> int:
        return default if default is not None and not self.words else self._evaluate(self.word())

    def count(self, default: int | None = 1, most: int = 1 << 24) -> int:
        if not 1 <= (count := self.number(default)) <= most:
            raise DebuggerError(f"the count must be from 1 to {most}, not {count}")
        return count

    def choice(self, *choices: str) -> str | None:
        """The next word, if it is one of these."""
        return self.words.pop(0).lower() if self.words and self.words[0].lower() in choices else None

    def flag(self, *names: str) -> str | None:
        """The first of these words to be found anywhere."""
        found = next((word for word in self.words if word.lower() in names), None)
        if found:
            self.words.remove(found)
        return found and found.lower()

    def after(self, keyword: str) -> str | None:
        """All that follows a keyword."""
        lowered = [word.lower() for word in self.words]
        if keyword not in lowered:
            return None
        at = lowered.index(keyword)
        if not (rest := self.words[at + 1 :]):
            raise self.wrong()
        del self.words[at:]
        return " ".join(rest)

    def rest(self) -> str:
        if not self.words:
            raise self.wrong()
        rest, self.words = " ".join(self.words), []
        return rest

    def done(self) -> None:
        """Call this before acting, so that a command with a stray word does nothing."""
        if self.words:
            raise self.wrong()
