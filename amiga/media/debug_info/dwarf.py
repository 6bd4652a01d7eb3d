"""DWARF 2 to 5, read by pyelftools."""

import posixpath
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from operator import attrgetter, itemgetter
from typing import Any

from elftools.common.exceptions import DWARFError
from elftools.dwarf.callframe import FDE
from elftools.dwarf.dwarf_expr import DWARFExprParser
from elftools.elf.elffile import ELFFile

from amiga.media.debug_info.dwarf_types import TYPE_TAGS, DwarfTypes, attribute, name_of, referred
from amiga.media.debug_info.model import EVERYWHERE, CodeScope, DebugInfo, Declaration, LineRow, Locations, Recipe
from amiga.media.elf import AttachedElf
from amiga.media.elf.conversion import DAMAGE

_UNREADABLE = (*DAMAGE, DWARFError, AttributeError, NotImplementedError, RuntimeError, zlib.error)
_CODE_TAGS = ("DW_TAG_subprogram", "DW_TAG_inlined_subroutine", "DW_TAG_lexical_block")
_CFA_ON_ENTRY = [("breg", [15, 4])]
_AT_ZERO = [(EVERYWHERE, [("addr", [0])])]
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_NUMBERED = re.compile(r"(lit|reg|breg)(\d+)")


def _files(unit: Any, program: Any) -> dict[int, str]:
    """By number. Paths have forward slashes, whichever system they come from."""
    own_folder, first = attribute(unit.get_top_DIE(), "comp_dir", b""), int(program["version"] < 5)
    folders, files = [own_folder] * first + list(program["include_directory"]), {}
    for number, entry in enumerate(program["file_entry"], first):
        path = ""
        for part in (own_folder, folders[entry.dir_index], entry.name):
            text = part.decode(errors="replace").replace("\\", "/")
            path = text if _ABSOLUTE.match(text) else posixpath.join(path, text)
        files[number] = posixpath.normpath(path)
    return files


def _sequences(program: Any, files: dict[int, str]) -> Iterator[list[LineRow]]:
    rows: list[LineRow] = []
    for state in filter(None, map(attrgetter("state"), program.get_entries())):
        if state.end_sequence:
            yield [*(row for row in rows if row.address < state.address), LineRow(state.address, "", 0)]
            rows = []
        else:
            rows.append(LineRow(state.address, files.get(state.file, ""), state.line, bool(state.is_stmt)))


class _UnitReader:
    def __init__(self, dwarf: Any, unit: Any, types: DwarfTypes) -> None:
        self._dwarf, self._unit, self._types = dwarf, unit, types
        self._parser = DWARFExprParser(unit.structs)
        self._base = attribute(unit.get_top_DIE(), "low_pc", 0)
        program = dwarf.line_program_for_CU(unit)
        self._files = _files(unit, program) if program else {}
        self.scope = CodeScope()

    def read(self, die: Any, scope: CodeScope) -> None:
        for child in die.iter_children():
            with suppress(*_UNREADABLE):
                if child.tag in ("DW_TAG_variable", "DW_TAG_formal_parameter"):
                    self._declare(child, scope)
                elif child.tag in _CODE_TAGS:
                    self._enter(child, scope)
                elif child.tag == "DW_TAG_namespace":
                    self.read(child, scope)
                elif child.tag in TYPE_TAGS:
                    found = self._types.of(child)
                    self.scope.types.setdefault(found.name or f"<{child.offset}>", found)

    def _declare(self, die: Any, scope: CodeScope) -> None:
        if (name := name_of(die)) and "DW_AT_declaration" not in die.attributes:
            found, locations = self._types.of(referred(die, "type")), self._locations(die, "location")
            if not locations and (constant := attribute(die, "const_value")) is not None:
                operation = ("constant", [constant]) if isinstance(constant, int) else ("implicit_value", [constant])
                locations = [(EVERYWHERE, [operation])]
            scope.variables.append(Declaration(name, found, locations, die.tag == "DW_TAG_formal_parameter"))

    def _enter(self, die: Any, parent: CodeScope) -> None:
        ranges, is_function = self._ranges(die), die.tag == "DW_TAG_subprogram"
        if not ranges:
            return
        parent = self.scope if is_function else parent
        entry = die.attributes.get("DW_AT_entry_pc")
        scope = CodeScope("" if die.tag == "DW_TAG_lexical_block" else name_of(die), ranges, ranges[0].start, parent)
        if entry and entry.form == "DW_FORM_addr":
            scope.entry = entry.value
        if die.tag == "DW_TAG_inlined_subroutine":
            scope.call_site = self._files.get(attribute(die, "call_file"), ""), attribute(die, "call_line", 0)
        scope.frame_base = self._locations(die, "frame_base")
        if len(scope.frame_base) > 1 and scope.frame_base[0][1] == _CFA_ON_ENTRY:  # DWARF 2 must spell the CFA out
            scope.frame_base = [(EVERYWHERE, [("call_frame_cfa", [])])]
        parent.children.append(scope)
        self.read(die, scope)
        if origin := referred(die, "abstract_origin"):
            self._add_from_origin(origin, scope)

    def _add_from_origin(self, origin: Any, scope: CodeScope) -> None:
        """A copy of a function leaves out its statics and what it has optimised away, which still hide other names."""
        own, whole = {variable.name: variable for variable in scope.variables}, CodeScope()
        for child in origin.iter_children():
            if child.tag in ("DW_TAG_variable", "DW_TAG_formal_parameter"):
                self._declare(child, whole)
        merged = [own.pop(variable.name, variable) for variable in whole.variables]
        scope.variables = [*merged, *own.values()]

    def _recipe(self, code: list[int]) -> Recipe:
        recipe: list[tuple[str, Any]] = []
        for operation in self._parser.parse_expr(code):
            name, operands = operation.op_name.removeprefix("DW_OP_"), list(operation.args)
            if numbered := _NUMBERED.fullmatch(name):
                name, operands = numbered[1], [int(numbered[2]), *operands]
            elif name == "addrx":
                name, operands = "addr", [self._dwarf.get_addr(self._unit, operands[0])]
            recipe.append(({"regx": "reg", "bregx": "breg"}.get(name, name), operands))
        return recipe

    def _stretches(self, entries: list[Any]) -> Iterator[tuple[range, Any]]:
        base = self._base
        for entry in entries:
            if hasattr(entry, "base_address"):
                base = entry.base_address
            elif hasattr(entry, "begin_offset"):
                offset = 0 if entry.is_absolute else base
                yield range(offset + entry.begin_offset, offset + entry.end_offset), entry

    def _ranges(self, die: Any) -> list[range]:
        own = die.attributes
        if "DW_AT_ranges" in own:
            entries = self._dwarf.range_lists().get_range_list_at_offset(own["DW_AT_ranges"].value, self._unit)
            return [stretch for stretch, _ in self._stretches(entries) if stretch]
        if "DW_AT_low_pc" in own and (high := own.get("DW_AT_high_pc")):
            low = own["DW_AT_low_pc"].value
            return [range(low, high.value + (0 if high.form.startswith("DW_FORM_addr") else low))]
        return []

    def _locations(self, die: Any, name: str) -> Locations:
        if not (found := die.attributes.get(f"DW_AT_{name}")):
            return []
        if not isinstance(found.value, int):
            return [(EVERYWHERE, self._recipe(found.value))]
        entries = self._dwarf.location_lists().get_location_list_at_offset(found.value, die)
        return [(stretch, self._recipe(entry.loc_expr)) for stretch, entry in self._stretches(entries)]


class DwarfInfo(DebugInfo):
    def __init__(self, elf: AttachedElf) -> None:
        self.elf, self.sections, self._data = elf, elf.sections, elf.data

    @cached_property
    def _dwarf(self) -> Any:
        """The linker has applied the relocations that it left in the file."""
        return ELFFile(BytesIO(self._data)).get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)

    @cached_property
    def _first_function(self) -> tuple[str, int]:
        """The name and the size of the function at address zero, if there is one."""
        table: Any = ELFFile(BytesIO(self._data)).get_section_by_name(".symtab")
        there = (s for s in table.iter_symbols() if not s["st_value"] and s["st_info"]["type"] == "STT_FUNC")
        return next(((symbol.name, symbol["st_size"]) for symbol in there), ("", 0))

    def _is_discarded(self, start: int, stop: int) -> bool:
        """--gc-sections leaves what it has dropped at address zero, where real code may lie too."""
        if not any(section.link_address <= start < section.link_address + section.size for section in self.sections):
            return True
        return start == 0 and stop < self._first_function[1]

    @cached_property
    def rows(self) -> list[LineRow]:
        sequences: list[list[LineRow]] = []
        with suppress(*_UNREADABLE):
            for unit in self._dwarf.iter_CUs():
                if program := self._dwarf.line_program_for_CU(unit):
                    found = _sequences(program, _files(unit, program))
                    sequences += [rows for rows in found if not self._is_discarded(rows[0].address, rows[-1].address)]
        sequences.sort(key=lambda rows: (rows[0].address, rows[-1].address), reverse=True)
        kept = sequences[:1]
        for rows in sequences[1:]:
            if rows[-1].address <= kept[-1][0].address:
                kept.append(rows)
        return [row for rows in reversed(kept) for row in rows]

    @cached_property
    def units(self) -> list[CodeScope]:
        types, units = DwarfTypes(), []
        with suppress(*_UNREADABLE):
            for unit in self._dwarf.iter_CUs():
                reader = _UnitReader(self._dwarf, unit, types)
                units.append(reader.scope)
                reader.read(unit.get_top_DIE(), reader.scope)
                reader.scope.children = [scope for scope in reader.scope.children if self._is_kept(scope)]
                for variable in reader.scope.variables:
                    if variable.locations == _AT_ZERO and self._first_function[0]:
                        variable.locations = []
        return units

    def _is_kept(self, function: CodeScope) -> bool:
        if self._is_discarded(function.ranges[0].start, function.ranges[0].stop):
            return False
        return function.ranges[0].start != 0 or function.name in self._first_function[0]

    @cached_property
    def _frames(self) -> list[tuple[int, int, Any]]:
        entries: list[Any] = []
        with suppress(*_UNREADABLE):
            entries += self._dwarf.CFI_entries() if self._dwarf.has_CFI() else ()
            entries += self._dwarf.EH_CFI_entries() if self._dwarf.has_EH_CFI() else ()
        spans = [(e["initial_location"], e["address_range"], e) for e in entries if isinstance(e, FDE)]
        return sorted((span for span in spans if span[0] or span[1] == self._first_function[1]), key=itemgetter(0))

    def frame_rule(self, address: int) -> tuple[int, int] | None:
        with suppress(*_UNREADABLE):
            start, size, entry = self._frames[bisect_right(self._frames, address, key=itemgetter(0)) - 1]
            if start <= address < start + size:
                rule = [row["cfa"] for row in entry.get_decoded().table if row["pc"] <= address][-1]
                return None if rule.reg is None else (rule.reg, rule.offset)
        return None
