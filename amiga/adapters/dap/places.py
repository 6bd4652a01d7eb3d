"""Files and lines, as the editor names them and as the program's debug information does."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from urllib.parse import urlparse

from amiga import Amiga
from amiga.adapters.dap.protocol import Body

_MESSAGE = re.compile(r"((?:[A-Za-z]:)?[^:\n]+):(\d{1,9}): ")
"""How the assembler and the checks begin a line."""


def _is_same(one: Path | None, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one is not None and one.samefile(other)
    return False


@dataclass
class Places:
    first_line: int = 1
    first_column: int = 1
    has_uris: bool = False

    def line_from_editor(self, line: int) -> int:
        return line + 1 - self.first_line

    def line_to_editor(self, line: int) -> int:
        return line - 1 + self.first_line

    def path_from_editor(self, text: str) -> Path:
        if self.has_uris:
            from urllib.request import url2pathname

            return Path(url2pathname(urlparse(text).path))
        return Path(text)

    def namesakes(self, amiga: Amiga, path: Path) -> list[str]:
        """The loaded programs' sources that have the same name as a file."""
        return [
            file for file in sorted(amiga.names.source_files) if PureWindowsPath(file).name.lower() == path.name.lower()
        ]

    def file_of(self, amiga: Amiga, path: Path) -> str | None:
        """A source's name in the loaded programs, which may have been built elsewhere."""
        return next((file for file in self.namesakes(amiga, path) if _is_same(amiga.names.path(file), path)), None)

    def _at(self, path: Path, line: int) -> Body:
        path = Path(os.path.abspath(path))  # noqa: PTH100 (an editor knows a file by the links that lead to it)
        source = {"name": path.name, "path": path.as_uri() if self.has_uris else str(path)}
        return {"source": source, "line": self.line_to_editor(line), "column": self.first_column}

    def of_line(self, amiga: Amiga, file: str, line: int) -> Body:
        """The fields `source`, `line` and `column`, or none if the file cannot be found."""
        return self._at(path, line) if (path := amiga.names.path(file)) else {}

    def of_address(self, amiga: Amiga, address: int) -> Body:
        line = amiga.names.table.line_at(address)
        return self.of_line(amiga, line.file, line.line) if line else {}

    def of_message(self, amiga: Amiga | None, text: str) -> Body:
        """Of a line that begins as in "game.s:12: "."""
        if not (found := _MESSAGE.match(text)):
            return {}
        name, line = found[1], int(found[2])
        if amiga and len(files := self.namesakes(amiga, Path(name))) == 1:
            return self.of_line(amiga, files[0], line)
        return self._at(Path(name), line) if os.path.isfile(name) else {}  # noqa: PTH113 (Path's raises)
