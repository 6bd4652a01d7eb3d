"""The text of an input script. A line is a time, a device and what to do with it: `120 joystick press up fire`."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from amiga.devices import Input, Joystick, Mouse
from amiga.devices.keyboard import KEYS
from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming, printable, read_bytes, text_lines
from amiga.saves.head_start import HeadStart

TAP_FRAMES = 3
"""How long `tap` holds: enough for a game that looks every other frame."""
FRAMES_A_SECOND = {"pal": 50, "ntsc": 60}
END = Input("script", 0, "end")
SAVES = "saves"
"""The first word of the lines, without a time, that together hold the saved games of a recording."""

DEVICES = {
    "key": ("keyboard", 0),
    "joystick": ("joystick", 1),
    "mouse": ("mouse", 0),
    "serial": ("serial", 0),
    **{f"{kind}{port}": (kind, port) for kind in ("joystick", "mouse") for port in range(2)},
    **{f"df{unit}": ("drive", unit) for unit in range(4)},
}
"""A script's names for the devices. The first name of each is the one that is written."""

_ALIASES = {"keyboard": "key", "joy": "joystick", "disk": "df0"}
_SWITCHES: dict[str, Collection[str]] = {"keyboard": KEYS, "joystick": Joystick.SWITCHES, "mouse": Mouse.SWITCHES}
_HOLDS = ("press", "release", "tap")
_ACTIONS = {
    "keyboard": _HOLDS,
    "joystick": _HOLDS,
    "mouse": (*_HOLDS, "move"),
    "serial": ("send",),
    "drive": ("insert", "eject"),
}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "e": "\x1b", "\\": "\\", '"': '"'}

_TIME = re.compile(r"(\+?)(?:([0-9]{1,9})|([0-9]{1,7}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})s):?", re.IGNORECASE)
_COUNT = re.compile(r"[-+]?[0-9]{1,9}")
_QUOTES = '"\u201c\u201d\u201e'  # word processors curl them
_QUOTED_TEXT = re.compile(rf"[{_QUOTES}]((?:[^\\{_QUOTES}]|\\.)*+)[{_QUOTES}]\s*+(?:#.*)?")
_QUOTED_NAME = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*+)[{_QUOTES}]\s*+(?:#.*)?")
_SHOWN = 40


class Time(NamedTuple):
    """Since the start of the run. A second is a different number of frames on PAL and NTSC."""

    frames: int = 0
    seconds: Fraction = Fraction(0)

    def in_frames(self, video: str) -> int:
        return self.frames + round(self.seconds * FRAMES_A_SECOND[video]) if self.seconds else self.frames


class Cue(NamedTuple):
    time: Time
    input: Input
    """As the machine takes it, except that a disk is the path of its file."""


@dataclass(frozen=True)
class InputScript:
    events: tuple[Cue, ...] = ()
    head_start: HeadStart = field(default_factory=HeadStart)
    """The saved games that it was recorded over."""

    @classmethod
    def read(cls, path: PathLike) -> "InputScript":
        """The script in a file. The disks that it names are looked for beside it."""
        with naming(path):
            return cls._of_lines(text_lines(read_bytes(Path(path))), Path(path).parent)

    @classmethod
    def parse(cls, text: str, folder: PathLike = ".") -> "InputScript":
        return cls._of_lines(text_lines(text.encode(errors="replace")), Path(folder))

    @classmethod
    def _of_lines(cls, lines: Iterable[str], folder: Path) -> "InputScript":
        events, saves, time = [], [], Time()
        for number, line in enumerate(lines, 1):
            first, rest = _next_word(line)
            if first.lower() == SAVES:
                saves.append(rest)
            elif first and first[0] not in "#;":
                try:
                    time = _time(first, time)
                    for delay, given in _inputs(rest, folder):
                        events.append(Cue(Time(time.frames + delay, time.seconds), given))
                except UnusableFileError as error:
                    raise UnusableFileError(printable(f"line {number}: {error}")) from None
        return cls(tuple(events), HeadStart.from_text("".join(saves), folder) if saves else HeadStart())


def _next_word(text: str) -> tuple[str, str]:
    word, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return word, rest.rstrip()


def _words(text: str) -> list[str]:
    return text.partition("#")[0].lower().split()


def _choice(word: str, choices: Collection[str], what: str) -> str:
    if word not in choices:
        problem = f"unknown {what} {word[:_SHOWN]!r}" if word else f"the {what} is missing"
        raise UnusableFileError(f"{problem}; choose from: {' '.join(choices)}")
    return word


def _time(word: str, previous: Time) -> Time:
    if not (match := _TIME.fullmatch(word)):
        raise UnusableFileError(f"{word[:_SHOWN]!r} is not a time such as 100 (frames), 2.5s, +10 or +1s")
    relative, frames, seconds = match.groups()
    start = previous if relative else Time()
    return Time(start.frames + int(frames or 0), start.seconds + Fraction(seconds) if seconds else start.seconds)


def _inputs(text: str, folder: Path) -> Iterator[tuple[int, Input]]:
    """What a line asks for, each with the frames that it comes after the line's time."""
    name, rest = _next_word(text)
    name = name.lower().removesuffix(":")
    name = _choice(_ALIASES.get(name, name), [*DEVICES, "type", "end"], "device")
    if name == "end":
        _expect_nothing(rest, "end")
        yield 0, END
        return
    if name == "type":
        yield 0, Input("keyboard", 0, "type", (_typed(rest),))
        return
    device, unit = DEVICES[name]
    action, rest = _next_word(rest)
    match action := _choice(action.lower(), _ACTIONS[device], f"{name} action"):
        case "move":
            counts = _words(rest.replace(",", " "))
            if len(counts) != 2 or not all(map(_COUNT.fullmatch, counts)):
                raise UnusableFileError("move takes two whole numbers: the counts to the right and down")
            yield 0, Input(device, unit, action, tuple(map(int, counts)))
        case "send":
            yield 0, Input(device, unit, action, (_sent(rest), True))
        case "insert":
            yield 0, Input(device, unit, action, (folder / _argument(rest, _QUOTED_NAME).replace("\\", "/"),))
        case "eject":
            _expect_nothing(rest, action)
            yield 0, Input(device, unit, action)
        case _:
            what = "key" if device == "keyboard" else f"{device} button"
            switches = [_choice(word, _SWITCHES[device], what) for word in _words(rest) or [""]]
            first = "release" if action == "release" else "press"
            yield from ((0, Input(device, unit, first, (switch,))) for switch in switches)
            if action == "tap":
                yield from ((TAP_FRAMES, Input(device, unit, "release", (switch,))) for switch in reversed(switches))


def _expect_nothing(rest: str, after: str) -> None:
    if _words(rest):
        raise UnusableFileError(f"nothing may follow {after}")


def _argument(text: str, quoted: re.Pattern[str]) -> str:
    """The rest of a line: in quotes or, if it has no # that might begin a comment, without."""
    if text and text[0] in _QUOTES:
        if not (match := quoted.fullmatch(text)):
            raise UnusableFileError("the quotes do not close, or more follows them")
        text = match[1]
    elif "#" in text:
        raise UnusableFileError('put the text in "quotes", to show whether the # is a part of it')
    if not text or "\0" in text:
        raise UnusableFileError("the text or file name is missing")
    return text


def _text(rest: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if escape[1]:
            return chr(int(escape[1], 16))
        return _ESCAPES[_choice(escape[2], _ESCAPES, "letter after \\")]

    return re.sub(r"\\(?:x([0-9a-fA-F]{2})|(.?))", meaning, _argument(rest, _QUOTED_TEXT))


def _typed(rest: str) -> str:
    text = _text(rest)
    if strange := re.search(r"[^ -\x7f\b\t\n\r\x1b]", text):
        raise UnusableFileError(f"no key of the American layout types {strange[0]!r}")
    return text


def _sent(rest: str) -> bytes:
    try:
        return _text(rest).encode("latin-1")
    except UnicodeEncodeError as error:
        raise UnusableFileError(f"{error.object[error.start]!r} is not in the Amiga's character set") from None
