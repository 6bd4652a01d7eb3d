"""Walks through a source for one pass, following includes, macros, repeats and conditionals."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from m68k.asm.directives import DIRECTIVES, count, number, operands, place_label
from m68k.asm.encoder import MNEMONICS, encode
from m68k.asm.expressions import parse_expression
from m68k.asm.files import SourceFiles
from m68k.asm.lines import QUOTES, Passage, Statement, parse_statement, split_operands, unquote
from m68k.asm.macros import MacroCall, check_line_length
from m68k.asm.messages import FatalError, Location, SourceError, Unindented
from m68k.asm.unit import Assembly
from m68k.module import SectionKind

MAX_NESTING = 100  # of includes, macros and repeats together
MAX_INCDIRS = 100
MAX_LINES = 500_000  # after expansion
_CHARACTERS_PER_LINE = 128  # a longer line counts as several

_SIGN_TESTS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys(("if", "ifne", "iif", "elif"), operator.ne),
    **dict.fromkeys(("iflt", "ifmi"), operator.lt),
    **dict.fromkeys(("ifge", "ifpl"), operator.ge),
    "ifeq": operator.eq,
    "ifgt": operator.gt,
    "ifle": operator.le,
}
_OTHER_TESTS = {"ifd", "ifnd", "ifc", "ifnc", "ifb", "ifnb", "ifmacrod", "ifmacrond", "if1", "if2"}
_IFS = (_SIGN_TESTS.keys() | _OTHER_TESTS) - {"iif", "elif"}
_CONDITIONALS = _IFS | {"else", "elseif", "elif", "endc", "endif"}
_BSS = SectionKind.BSS  # an enum's members are slow to reach
_CLOSERS = {"macro": "endm", "rept": "endr", "rem": "erem"}
_NEED_A_LABEL = {"equ", "=", "set", "equr", "reg", "macro"}
_UNLIKELY_LABELS = {"rts", "rte", "nop", "even"}
_TAKE_EXPRESSIONS = {"equ", "=", "set", "dc", "ds", "dcb", "blk", "rs", "rsset", "org", "rept", *_SIGN_TESTS}
_TAKE_EXPRESSIONS |= {mnemonic for mnemonic, forms in MNEMONICS.items() if forms[0].slots}
_SPACED_OPERATOR = re.compile(r" [-+*/&|!^<>=]{1,2} (?=[^\s;])")


class _EndOfSource(Exception):
    pass


class _EndOfMacro(Exception):
    pass


@dataclass
class _Condition:
    place: Location
    active: bool
    decided: bool  # no later branch may be taken
    has_else: bool = False
    has_if: bool = True


@dataclass
class _Frame:
    """A block being read. `caller` is where its macro was used; `position` is the next line."""

    block: Passage
    call: MacroCall | None = None
    macro: str = ""
    caller: Location | None = None
    position: int = 0

    def place(self) -> Location:
        """The line that was read last."""
        return Location(self.block.file, self.block.first_line + self.position - 1, self.macro, self.caller)


class Reader:
    """If the source is `unindented`, an operation's name in the first column is a label only when it has a colon."""

    def __init__(self, unit: Assembly, files: SourceFiles, folder: Path, unindented: bool) -> None:
        self._unit, self._files, self._folder, self._unindented = unit, files, folder, unindented
        self._macros = unit.symbols.macros
        self._incdirs: list[str] = []
        self._conditions: list[_Condition] = []
        self._frames: list[_Frame] = []
        self._lines_left = MAX_LINES
        self._serial = 0
        self._directives: dict[str, Callable[[Statement], None]] = {
            "include": self._include,
            "incbin": self._include_binary,
            ">extern": self._load_external,
            "incdir": self._add_incdirs,
            "rept": self._repeat,
            "rem": self._skip_remark,
            "iif": self._immediate_if,
            "mexit": self._exit_macro,
            "end": self._end,
            **dict.fromkeys(_CLOSERS.values(), self._stray_closer),
        }
        self._keywords = {*MNEMONICS, *DIRECTIVES, *_CONDITIONALS, *self._directives, "macro"}

    def read_source(self, block: Passage) -> None:
        try:
            self._read(_Frame(block))
        except _EndOfSource:
            return
        for condition in self._conditions:
            self._unit.place = condition.place
            self._unit.error("this conditional has no endc" if condition.has_if else "this else has no conditional")

    def _spend(self, lines: int) -> None:
        self._lines_left -= lines
        if self._lines_left < 0:
            raise FatalError(f"the source expands to more than {MAX_LINES:,} lines")

    def _spend_long_line(self, text: str, frame: _Frame) -> None:
        self._unit.place = frame.place()
        check_line_length(len(text))
        self._spend(len(text) // _CHARACTERS_PER_LINE)

    def _read(self, frame: _Frame) -> None:
        if len(self._frames) > MAX_NESTING:
            raise FatalError(f"includes, macros and repeats are nested more than {MAX_NESTING} deep")
        unit, lines, conditions = self._unit, frame.block.lines, self._conditions
        parse = self._parse_unindented if self._unindented else parse_statement
        self._spend(len(lines) + 1)
        self._frames.append(frame)
        try:
            while frame.position < len(lines):
                text = lines[frame.position]
                frame.position += 1
                active = not conditions or conditions[-1].active
                if len(text) > _CHARACTERS_PER_LINE:
                    self._spend_long_line(text, frame)
                statement = parse(text)
                if not (statement.keyword in _CONDITIONALS or (active and (statement.operation or statement.label))):
                    continue
                unit.place = frame.place()
                if frame.call and "\\" in text and (active or statement.keyword == "elif"):
                    text = frame.call.expand(text, unit)
                    self._spend(len(text) // _CHARACTERS_PER_LINE)
                    statement = parse(text)
                try:
                    self._perform(statement)
                except SourceError as error:
                    unit.error(str(error))
        finally:
            self._frames.pop()

    def _is_operation(self, word: str) -> bool:
        stem = word.partition(".")[0]
        return stem.lower() in self._keywords or self._unit.symbols.fold(stem) in self._macros

    def _parse_unindented(self, text: str) -> Statement:
        statement = parse_statement(text)
        if not (statement.bare and self._is_operation(statement.label)) or statement.keyword in _NEED_A_LABEL:
            return statement
        indented = parse_statement(" " + text)
        labels_operation = self._is_operation(statement.operation) and indented.keyword not in MNEMONICS
        return statement if labels_operation and statement.rest else indented

    def _perform(self, statement: Statement) -> None:
        unit, keyword = self._unit, statement.keyword
        unit.statement_start = len(unit.section.data)
        if statement.exported:
            unit.exports[statement.label] = unit.place
        if keyword in _TAKE_EXPRESSIONS and " " in statement.rest:
            self._check_comment(statement)
        if keyword in _CONDITIONALS:
            self._conditional(statement)
        elif keyword == "macro":
            self._define_macro(statement)
        elif not statement.operation:
            if statement.bare and statement.label.lower() in _UNLIKELY_LABELS:
                unit.warn(f"{statement.label} is read as a label, because it is not indented")
            place_label(unit, statement)
        elif self._macros and self._call_macro(statement):
            pass
        elif keyword in MNEMONICS:
            place_label(unit, statement, 2)
            unit.note_line()
            unit.section.has_instructions = True
            encode(unit, keyword, statement.suffix, split_operands(statement.rest).texts)
            self._check_output()
        elif keyword in DIRECTIVES:
            section = unit.section
            DIRECTIVES[keyword](unit, statement)
            if unit.section is section:
                self._check_output()
        else:
            place_label(unit, statement, 2 if keyword == "incbin" else 1)
            self._directives.get(keyword, self._unknown)(statement)

    def _check_comment(self, statement: Statement) -> None:
        """To Devpac, `equ 320 / 8` is 320 and a comment. Either could be meant, so it is refused."""
        texts, comment = split_operands(statement.rest)
        if not texts or not _SPACED_OPERATOR.match(comment) or not self._is_active():
            return
        closed_up = split_operands(_SPACED_OPERATOR.sub(lambda match: match[0].strip(), texts[-1] + comment))
        spaced, leftover = closed_up.texts[0], closed_up.comment.strip()
        if leftover[:1] in ";*" and self._unit.is_expression(spaced.removeprefix("#")):
            self._unit.error(f"a space ends the operands: write {spaced}, or put ; before the comment")

    def _is_active(self) -> bool:
        return not self._conditions or self._conditions[-1].active

    def _check_output(self) -> None:
        section, start = self._unit.section, self._unit.statement_start
        if section.kind is _BSS:
            refers = section.references and section.references[-1].offset >= start
            if refers or section.data.count(0, start) != len(section.data) - start:
                raise SourceError(f"{section.name} is a BSS section or offset table, so it can only reserve space")

    def _unknown(self, statement: Statement) -> None:
        if statement.bare and self._is_operation(statement.label) and not self._unindented:
            raise Unindented
        text = f"{statement.operation} is not a 68000 instruction, a directive or a macro"
        self._unit.report_unknown(statement.operation.partition(".")[0], text)

    def _end(self, statement: Statement) -> None:
        raise _EndOfSource

    # Conditionals

    def _conditional(self, statement: Statement) -> None:
        conditions, keyword = self._conditions, statement.keyword
        active = self._is_active()
        if active:
            place_label(self._unit, statement)
        if keyword in _IFS:
            conditions.append(_Condition(self._unit.place, active=False, decided=not active))
        elif not conditions and keyword in ("else", "elseif"):
            # Devpac's else simply turns assembly off or on, so a pair of them comments lines out.
            conditions.append(_Condition(self._unit.place, active=False, decided=True, has_if=False))
            return
        elif not conditions:
            raise SourceError(f"{keyword} has no conditional to belong to")
        if keyword in ("endc", "endif") or not conditions[-1].has_if:
            conditions.pop()
            return
        condition = conditions[-1]
        if condition.has_else and (keyword == "elif" or statement.rest[:1] not in ";*"):
            raise SourceError("this conditional has had its else (elseif takes no condition; elif does)")
        if condition.has_else:
            condition.active = not active and all(outer.active for outer in conditions[-2:-1])
            return
        condition.has_else = keyword in ("else", "elseif")
        condition.active = not condition.decided and (condition.has_else or self._holds(statement))
        condition.decided |= condition.active

    def _holds(self, statement: Statement) -> bool:
        unit, keyword = self._unit, statement.keyword
        if keyword in _SIGN_TESTS:
            return _SIGN_TESTS[keyword](number(unit, operands(statement)[0]), 0)
        if keyword in ("ifd", "ifnd"):
            name = operands(statement)[0]
            defined = unit.symbols.is_defined(name) or unit.symbols.key(name) in unit.imports or name in unit.counters
            return defined == (keyword == "ifd")
        if keyword in ("ifmacrod", "ifmacrond"):
            return (unit.symbols.fold(operands(statement)[0]) in self._macros) == (keyword == "ifmacrod")
        texts = [unit.symbols.fold(unquote(text)) for text in split_operands(statement.rest, True).texts]
        if keyword in ("ifb", "ifnb"):
            return any(texts) == (keyword == "ifnb")
        if keyword in ("ifc", "ifnc"):
            if len(texts) != 2:
                raise SourceError(f"{keyword} compares two strings")
            return (texts[0] == texts[1]) == (keyword == "ifc")
        return True  # if1 and if2: each pass does the work of both

    def _immediate_if(self, statement: Statement) -> None:
        if self._holds(statement):
            conditional = parse_statement(split_operands(statement.rest).comment)
            if conditional.keyword == "iif":
                raise SourceError("iif cannot govern another iif")
            self._perform(conditional)

    # Macros and repeats

    def _take_body(self, opener: str) -> Passage:
        """The lines up to the matching endm, endr or erem, which are then passed over."""
        frame, depth = self._frames[-1], 1
        file, first_line, lines = frame.block
        start = frame.position
        for index in range(start, len(lines)):
            statement = (self._parse_unindented if self._unindented else parse_statement)(lines[index])
            if statement.label.lower() == _CLOSERS[opener] and not statement.operation:  # vasm needs no indentation
                statement = parse_statement(" " + statement.label)
            depth += (statement.keyword == opener) - (statement.keyword == _CLOSERS[opener])
            if depth == 0:
                frame.position = index + 1
                return Passage(file, first_line + start, lines[start:index] + [statement.label] * bool(statement.label))
        raise FatalError(f"this {opener} has no {_CLOSERS[opener]}")

    def _stray_closer(self, statement: Statement) -> None:
        raise SourceError(f"{statement.keyword} has nothing to end")

    def _skip_remark(self, statement: Statement) -> None:
        self._take_body("rem")

    def _define_macro(self, statement: Statement) -> None:
        body = self._take_body("macro")
        name = self._unit.symbols.fold(statement.label or operands(statement)[0])
        if not (self._unit.symbols.reads_system_include and name in self._macros):
            self._macros[name] = body

    def _call_macro(self, statement: Statement) -> bool:
        """Expands the statement if it names a macro."""
        unit = self._unit
        name, size = statement.operation, ""
        key = unit.symbols.fold(name)
        if (body := self._macros.get(key)) is None:
            if (body := self._macros.get(key.rpartition(".")[0])) is None:
                return False
            name, _, size = name.rpartition(".")
        place_label(unit, statement)
        arguments = self._arguments(statement)
        outer_count, depth = unit.counters["NARG"], len(self._conditions)
        unit.counters["NARG"] = len(arguments)
        try:
            self._read(_Frame(body, self._new_call(size, arguments), name, unit.place))
        except _EndOfMacro:
            del self._conditions[depth:]
        unit.counters["NARG"] = outer_count
        return True

    def _new_call(self, size: str, arguments: tuple[str, ...] | None) -> MacroCall:
        self._serial += 1
        return MacroCall(size, arguments, self._serial)

    def _arguments(self, statement: Statement) -> tuple[str, ...]:
        """A call that ends in a comma goes on in the next line, if that starts with `&`."""
        frame = self._frames[-1]
        arguments = list(split_operands(statement.rest, True).texts)
        lines = frame.block.lines
        while arguments[-1:] == [""] and frame.position < len(lines) and lines[frame.position].startswith("&"):
            arguments[-1:] = split_operands(lines[frame.position][1:], True).texts
            frame.position += 1
        return tuple(arguments)

    def _exit_macro(self, statement: Statement) -> None:
        if not self._frames[-1].macro:
            raise SourceError("mexit is not inside a macro")
        raise _EndOfMacro

    def _repeat(self, statement: Statement) -> None:
        unit, frame = self._unit, self._frames[-1]
        body = self._take_body("rept")
        times = number(unit, operands(statement)[0])
        if times * (len(body.lines) + 1) > self._lines_left:
            self._spend(self._lines_left + 1)
        outer_round = unit.counters["REPTN"]
        for round_ in range(times):
            unit.counters["REPTN"] = round_
            call = frame.call if frame.macro else self._new_call("", None)
            self._read(_Frame(body, call, frame.macro, frame.caller))
        unit.counters["REPTN"] = outer_round

    # Files

    def _find(self, name: str) -> Path:
        folders = dict.fromkeys((Path(self._frames[-1].block.file).parent, self._folder))
        return self._files.find(unquote(name).lstrip(QUOTES), self._incdirs, list(folders))

    def _add_incdirs(self, statement: Statement) -> None:
        for folder in map(unquote, operands(statement, least=0, most=None)):
            if folder not in self._incdirs:
                self._incdirs.append(folder)
            if len(self._incdirs) > MAX_INCDIRS:
                raise FatalError(f"more than {MAX_INCDIRS} incdir folders")

    def _include(self, statement: Statement) -> None:
        try:
            path = self._find(operands(statement)[0])
            lines = self._files.lines(path)
        except SourceError:
            self._unit.lacks_include = True
            raise
        symbols = self._unit.symbols
        outer, symbols.reads_system_include = symbols.reads_system_include, self._files.is_system(path)
        try:
            self._read(_Frame(Passage(str(path), 1, lines)))
        finally:
            symbols.reads_system_include = outer

    def _binary(self, name: str) -> bytes:
        """Programs unpack data themselves, but beside a packed source it was only packed for shipping, like that."""
        path, files = self._find(name), self._files
        if files.is_packed(Path(self._frames[-1].block.file)) and path.suffix.lower() != ".pp":
            data = files.unpacked(path)
            if files.is_packed(path):
                self._unit.warn(f"{path.name} is packed like the source, so it is included unpacked")
            return data
        return files.read(path)

    def _load_external(self, statement: Statement) -> None:
        """Seka's and Asm-One's `>extern [number,]file,address[,length]`."""
        texts = operands(statement, 2, 4)
        name, address, *limit = texts[1:] if texts[0].isdigit() and len(texts) > 2 else texts
        length = number(self._unit, limit[0]) if limit else 0
        data = self._binary(name)[: length if length > 0 else None]
        self._unit.when_known(parse_expression(address), partial(self._unit.load_at_end, data))

    def _include_binary(self, statement: Statement) -> None:
        name, *limits = operands(statement, most=3)
        start, length = [*(count(self._unit, text) for text in limits), 0, 0][:2]
        self._unit.fill(self._binary(name)[start : start + length if length else None])
        self._check_output()
