"""What a build can say about itself: a listing, and a rule for make."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from amiga.host.files import PathLike
from m68k.module import ListedLine, Module, SectionKind

if TYPE_CHECKING:
    from amiga.runtime.timing import Stopwatch

_ROW_BYTES = 10  # the longest instruction
_MOST_ROWS = 8
_HEADINGS = ("line", "address", "bytes", "clocks", "source")


def listing(modules: Iterable[Module]) -> str:
    """Each line with its address, its bytes before linking and its clocks. The modules must have been `listed`."""
    from amiga.runtime.timing import Stopwatch

    stopwatch, rows = Stopwatch(), [_row(*_HEADINGS)]
    for module in modules:
        file = None
        for line in module.listing:
            if line.file != file and not line.depth:
                rows += "", f"{(file := line.file)}:"
            rows += _rows(module, line, stopwatch)
    return "".join(f"{row.rstrip()}\n" for row in rows)


def _row(number: str, address: str, data: str, clocks: str = "", text: str = "") -> str:
    return f"{number:>6}  {address:9}  {data:24}  {clocks:>8}  {text.expandtabs()}"


def _rows(module: Module, line: ListedLine, stopwatch: "Stopwatch") -> Iterator[str]:
    number = f"{line.line}{'+' if line.depth else ' '}"
    text = _readable(line.text)
    if line.section is None:
        yield _row(number, "", "" if line.value is None else f"= ${line.value & 0xFFFFFFFF:x}", "", text)
        return
    section = module.sections[line.section]
    address = f"{line.section:02}:{line.start:06x}" if section.origin is None else f"{section.origin + line.start:06x}"
    size = line.end - line.start
    if section.kind == SectionKind.BSS or size > _MOST_ROWS * _ROW_BYTES:
        yield _row(number, address, f"({size:,} bytes)" if size else "", "", text)
        return
    data = bytes(section.data[line.start : line.end])
    yield _row(
        number, address, data[:_ROW_BYTES].hex(" ", -2), stopwatch.clocks(data) if line.is_instruction else "", text
    )
    for start in range(_ROW_BYTES, size, _ROW_BYTES):
        yield _row("", "", data[start : start + _ROW_BYTES].hex(" ", -2))


def _readable(text: str) -> str:
    """A source is read as Latin-1, but its comments may have been written in UTF-8."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def make_rule(target: PathLike, files: Iterable[PathLike]) -> str:
    """The target depends on the files. Each but the first also gets an empty rule, so that it may be deleted."""
    names = list(dict.fromkeys(map(_for_make, files)))
    rule = " \\\n  ".join([f"{_for_make(target)}:", *names])
    return "".join(f"{line}\n" for line in (rule, *(f"\n{name}:" for name in names[1:])))


def _for_make(path: PathLike) -> str:
    drive, name = os.path.splitdrive(os.path.normpath(path).replace(os.sep, "/"))
    return drive + re.sub(r"([\s#:;*?\[\]])", r"\\\1", name).replace("$", "$$").replace("\n", " ")
