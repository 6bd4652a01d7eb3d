"""Names for addresses and addresses for names: symbols, source lines, the built-in ROM's labels and library calls."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePath

from amiga.core import registers
from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.debugger.errors import DebuggerError
from amiga.debugger.text import suggestion
from amiga.emulation import Emulation
from amiga.host.files import printable
from amiga.media.hunks import read_executable
from amiga.stop import Access
from amiga.system.calls import function_names
from amiga.system.rom import ROM_START, builtin_rom
from amiga.system.state import Loaded
from amiga.system.structures import ExecBase, List, Node
from amiga.system.symbols import SourceLine, SymbolTable

CUSTOM_REGISTERS = {name: registers.CUSTOM_BASE + offset for offset, name in registers.NAMES.items()}
REGISTER_PAIRS = {name[:-1]: address for name, address in CUSTOM_REGISTERS.items() if name.endswith(("PTH", "LCH"))}

_SOURCE_LINE = re.compile(r"(.+):(\d+)")
_CIA_NAMES = "PRA PRB DDRA DDRB TALO TAHI TBLO TBHI TODLOW TODMID TODHI - SDR ICR CRA CRB"
_HARDWARE = {address: name for name, address in CUSTOM_REGISTERS.items() if name != "BLTDDAT"} | {
    base + 0x100 * number: f"{chip}_{name}"
    for chip, base in (("CIAA", 0xBFE001), ("CIAB", 0xBFD000))
    for number, name in enumerate(_CIA_NAMES.split())
    if name != "-"
}
_EXEC_LISTS = (378, 350, 336)
"""Where ExecBase keeps its libraries, devices and resources."""
_ROM_PREFIX = "rom."
_NO_TABLE = SymbolTable(())


class NotLoadedError(DebuggerError):
    """A name that means nothing now, but may once more has been loaded."""


def register_name(offset: int) -> str:
    return registers.NAMES.get(offset, "NO-OP" if offset == registers.REGISTER_MASK else f"${offset:03X}")


@cache
def _rom_labels() -> list[tuple[int, str]]:
    return sorted((address, _ROM_PREFIX + name) for name, address in builtin_rom().labels.items() if "." not in name)


@lru_cache(64)
def _source(path: Path, modified: int) -> list[str]:
    return path.read_text("latin-1").split("\n")


class Names:
    def __init__(self, emulation: Emulation) -> None:
        self._emulation = emulation
        self._labels: tuple[SymbolTable, dict[int, str]] = _NO_TABLE, {}
        self.folders: list[Path] = []
        """Where to look for sources."""

    @property
    def table(self) -> SymbolTable:
        """The same object until something else is loaded."""
        return self._emulation.table or _NO_TABLE

    @cached_property
    def _coming(self) -> SymbolTable | None:
        """What the program that DOS is going to start will bring, at made-up addresses."""
        foreign, dos_host = self._emulation.foreign_program, self._emulation.dos_host
        if not (data := foreign.program.data if foreign else dos_host and dos_host.program):
            return None
        places = tuple(number << 24 for number in range(len(read_executable(data).hunks)))
        return SymbolTable([Loaded("", data, places, ())])

    @property
    def _rom(self) -> Mapping[str, int]:
        return builtin_rom().labels if self._emulation.state.map.host_port else {}

    @property
    def symbols(self) -> Collection[str]:
        """The program's, even before it is loaded."""
        return self.table.symbols or (self._coming.symbols if self._coming else ())

    @property
    def source_files(self) -> set[str]:
        """All that the loaded programs' lines name."""
        return {line.file for line in self.table.lines}

    def _missing(self, message: str, is_coming: bool) -> DebuggerError:
        """A disk may load anything at any time."""
        from_disk = self._emulation.dos_host is not None and not self._coming
        return NotLoadedError(message) if is_coming or from_disk else DebuggerError(message)

    def address_of(self, name: str) -> int:
        """A symbol, or "rom." and a label of the built-in ROM. Letter case counts only where it tells two apart."""
        if name in self.table.symbols:
            return self.table.symbols[name]
        if name.startswith(_ROM_PREFIX) and name.removeprefix(_ROM_PREFIX) in self._rom:
            return self._rom[name.removeprefix(_ROM_PREFIX)]
        alike = [symbol for symbol in self.symbols if symbol.lower() == name.lower()]
        if len(alike) == 1 and alike[0] in self.table.symbols:
            return self.table.symbols[alike[0]]
        if alike and not self.table.symbols:
            raise NotLoadedError(f"{name} is not loaded yet")
        raise self._missing(f"there is no symbol {name}{suggestion(name, self.symbols)}", False)

    def address_of_line(self, text: str) -> int | None:
        """For `file:line`, the first code at that line or after it. None for any other text."""
        if not (match := _SOURCE_LINE.fullmatch(text)):
            return None
        tail, number = PurePath(match[1].lower()).parts, int(match[2])

        def first(table: SymbolTable) -> int | None:
            files = {
                file
                for file in {line.file for line in table.lines}
                if PurePath(file.lower()).parts[-len(tail) :] == tail
            }
            found = ((line.line, line.address) for line in table.lines if line.file in files and line.line >= number)
            return min(found, default=(0, None))[1]

        if (address := first(self.table)) is not None:
            return address
        if self._coming and first(self._coming) is not None:
            raise NotLoadedError(f"{text} is not loaded yet")
        raise self._missing(f"there is no code at {text} or after it", False)

    def label(self, address: int) -> str | None:
        """The name of exactly this address."""
        table = self.table
        if self._labels[0] is not table:
            self._labels = table, {value: name for name, value in reversed(table.symbols.items())}
        name = self._labels[1].get(address) or _HARDWARE.get(address)
        if not name and address >= ROM_START and "+" not in (near := self.near(address) or "+"):
            return near
        return name and printable(name)

    def near(self, address: int) -> str | None:
        """Such as "main+$1a"."""
        if self._rom and ROM_START <= address <= ADDRESS_MASK:
            index = bisect_right(_rom_labels(), address, key=lambda label: label[0])
            start, name = _rom_labels()[max(index - 1, 0)]
            return name if start == address else f"{name}+${address - start:x}"
        return _HARDWARE.get(address) or printable(self.table.name_at(address) or "") or None

    def routine(self, address: int) -> str | None:
        """The symbol that an address follows, less any local label."""
        name = (self.near(address) or "").partition("+")[0]
        return name if ", hunk " in name or name.startswith(_ROM_PREFIX) else name.partition(".")[0] or None

    def line(self, address: int) -> str | None:
        """Such as "game.s:12"."""
        line = self.table.line_at(address)
        return line and f"{printable(PurePath(line.file).name)}:{line.line}"

    def place(self, address: int) -> str:
        """Such as "$C01234 (main+$1a, game.s:12)"."""
        address &= ADDRESS_MASK
        names = ", ".join(filter(None, (self.near(address), self.line(address))))
        return f"${address:06X} ({names})" if names else f"${address:06X}"

    def describe(self, access: Access) -> str:
        """Such as "the CPU at $C01234 (main+$1a) read $0005 from $C02000 (lives)"."""
        who = "the CPU" if access.by == "cpu" else f"the {access.by}"
        who += f" at {self.place(access.pc)}" * (access.by in ("cpu", "copper"))
        digits, target = 2 * access.size, self.place(access.address)
        if access.old is None:
            return f"{who} read ${access.value:0{digits}X} from {target}"
        return f"{who} wrote ${access.value:0{digits}X} over ${access.old:0{digits}X} in {target}"

    def source(self, line: SourceLine, offset: int = 0) -> str | None:
        """The text of a line or of one near it, if its file can be found."""
        for path in (Path(line.file), *(folder / PurePath(line.file).name for folder in self.folders)):
            try:
                lines = _source(path, path.stat().st_mtime_ns) if path.is_file() else []
            except (OSError, ValueError):
                continue
            if 0 < line.line + offset <= len(lines):
                return printable(lines[line.line + offset - 1].expandtabs()).rstrip()
        return None

    def libraries(self) -> Iterator[tuple[str, int]]:
        """The names and bases in exec's lists, whichever ROM it comes from."""
        memory = self._emulation.memory
        for head in _EXEC_LISTS:
            for base in List(memory, ExecBase.find(memory).address + head).nodes():
                yield memory.read_string(Node(memory, base).ln_Name, 40).decode("latin-1"), base

    def library_function(self, base: int, offset: int) -> str | None:
        library = next((name for name, address in self.libraries() if address == base), "")
        function = function_names(library).get(offset)
        return function and f"{printable(library.partition('.')[0])}.{function}"
