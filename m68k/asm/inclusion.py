"""The directives that name files."""

import os
from functools import partial
from pathlib import Path

from m68k.asm.files import SourceFiles
from m68k.asm.lines import QUOTES, Statement, unquote
from m68k.asm.messages import SourceError
from m68k.asm.statements import count, number, operands, place_label
from m68k.asm.unit import Assembly


class Inclusions:
    """The files of one pass over the source in `folder`."""

    def __init__(self, unit: Assembly, files: SourceFiles, folder: Path) -> None:
        self._unit, self._files, self._folder = unit, files, folder
        self._included: set[Path] = set()
        files.search.allow(folder)

    def _find(self, text: str) -> Path:
        name = unquote(text).lstrip(QUOTES)
        near = self._folder if self._unit.strict else Path(self._unit.place.file).parent  # where Devpac does not look
        path, stands_for = self._files.search.find(name, tuple(self._unit.incdirs), near, self._folder)
        if stands_for:
            self._unit.warn(f"{os.path.normpath(path)} is taken for {stands_for}", always=True)
        return path

    def source(self, statement: Statement) -> Path | None:
        """The file that an `include` names, unless it is not to be read again."""
        try:
            path = self._find(operands(self._unit, statement)[0])
            self._files.lines(path)
        except SourceError:
            self._unit.lacks_include = True
            raise
        if self._unit.options.includes_once and path in self._included:
            return None
        self._included.add(path)
        return path

    def _binary(self, name: str) -> bytes:
        """Programs unpack data themselves, but beside a packed source it was only packed for shipping, like that."""
        path, files = self._find(name), self._files
        if files.is_packed(Path(self._unit.place.file)) and path.suffix.lower() != ".pp":
            data = files.unpacked(path)
            if files.is_packed(path):
                self._unit.warn(f"{path.name} is packed like the source, so it is included unpacked")
            return data
        return files.read(path)

    def load_external(self, statement: Statement) -> None:
        """Seka's and Asm-One's `>extern [number,]file,address[,length]`."""
        unit = self._unit
        texts = operands(unit, statement, 2, 4)
        name, address, *limit = texts[1:] if texts[0].isdigit() and len(texts) > 2 else texts
        length = number(unit, limit[0]) if limit else 0
        data = self._binary(name)[: length if length > 0 else None]
        unit.when_known(unit.parse(address), partial(unit.load_at_end, data))

    def include_binary(self, statement: Statement) -> None:
        unit = self._unit
        if unit.padding_to(2):
            unit.doubt("Devpac moves incbin to an even address, and vasm does not")
        place_label(unit, statement, even=not unit.vasm)
        name, *limits = operands(unit, statement, most=3)
        start, length = [*(count(unit, text) for text in limits), 0, 0][:2]
        if data := self._binary(name)[start : start + length if length else None]:
            unit.note_line()
            unit.fill(data)
