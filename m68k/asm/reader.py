"""Walks through a source for one pass, following includes, macros, repeats and conditionals."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from m68k.asm.conditionals import CONDITIONALS, SIGN_TESTS, Condition, follow_conditional, holds
from m68k.asm.directives import DIRECTIVES
from m68k.asm.encoder import encode
from m68k.asm.files import SourceFiles
from m68k.asm.forms import MNEMONICS
from m68k.asm.inclusion import Inclusions
from m68k.asm.lines import BLANKS, GOES_ON, Passage, Statement, parse_statement, split_arguments, split_operands
from m68k.asm.macros import MacroCall, Suffixes, check_line_length
from m68k.asm.messages import FatalError, Location, SourceError, Unindented
from m68k.asm.statements import number, operands, place_label
from m68k.asm.strict import DEVPAC_OPERATIONS, WITHOUT_OPERANDS, extensions_in
from m68k.asm.unit import Assembly
from m68k.module import ListedLine, SectionKind

MAX_NESTING = 100  # of includes, macros and repeats together
MAX_LINES = 500_000  # after expansion
_CHARACTERS_PER_LINE = 128  # a longer line counts as several

_BSS = SectionKind.BSS  # an enum's members are slow to reach
_CLOSERS = {"macro": "endm", "rept": "endr", "rem": "erem"}
_NEED_A_LABEL = {"equ", "=", "set", "equr", "reg", "macro"}
_DEFINE_CONSTANTS = {"equ", "=", "set", "rs", "so", "fo"}
_UNLIKELY_LABELS = {"rts", "rte", "nop", "even"}
_TAKE_EXPRESSIONS = {"equ", "=", "set", "dc", "ds", "dcb", "blk", "rs", "rsset", "org", "rept", *SIGN_TESTS}
_TAKE_EXPRESSIONS |= {mnemonic for mnemonic, forms in MNEMONICS.items() if forms[0].slots}
_SPACED_OPERATOR = re.compile(r" [-+*/&|!^<>=]{1,2} (?=[^\s;])")


class _EndOfSource(Exception):
    pass


class _EndOfMacro(Exception):
    pass


class Habits(NamedTuple):
    """What a source that is not Devpac's may need, with nothing in it to say so.

    If it is `unindented`, an operation's name in the first column is a label only when it has a colon. With
    `loose_macros`, arguments are split as in vasm, and a macro may have the name of an instruction or a directive.
    """

    ignores_case: bool = False
    unindented: bool = False
    loose_macros: bool = False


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
    def __init__(self, unit: Assembly, files: SourceFiles, folder: Path, habits: Habits) -> None:
        self._unit, self._files, self._habits = unit, files, habits
        self._parse = self._parse_unindented if habits.unindented else parse_statement
        self._macros = unit.symbols.macros
        self._aligned_macros: set[str] = set()
        self._inclusions = Inclusions(unit, files, folder)
        self._conditions: list[Condition] = []
        self._frames: list[_Frame] = []
        self._lines_left = MAX_LINES
        self._suffixes = Suffixes()
        self._strict = unit.strict
        self._directives: dict[str, Callable[[Statement], None]] = {
            "include": self._include,
            "incbin": self._include_binary,
            ">extern": self._inclusions.load_external,
            "rept": self._repeat,
            "rem": self._skip_remark,
            "mexit": self._exit_macro,
            "end": self._end,
            **dict.fromkeys(_CLOSERS.values(), self._stray_closer),
        }
        self._keywords = {*MNEMONICS, *DIRECTIVES, *CONDITIONALS, *self._directives, "macro", "iif"}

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
        parse, listing = self._parse, unit.listing
        self._spend(len(lines) + 1)
        self._frames.append(frame)
        outer_strict = unit.strict
        if self._strict:
            unit.be_strict(not self._files.is_system(Path(frame.block.file)))
        try:
            while frame.position < len(lines):
                text = lines[frame.position]
                frame.position += 1
                active = not conditions or conditions[-1].active
                if len(text) > _CHARACTERS_PER_LINE:
                    self._spend_long_line(text, frame)
                statement = parse(text)
                if frame.call and "\\" in text and (statement.operation or statement.label):
                    unit.place = frame.place()
                    text = frame.call.expand(text, active or statement.keyword == "elif")
                    self._spend(len(text) // _CHARACTERS_PER_LINE)
                    statement = parse(text)
                if statement.keyword in CONDITIONALS or (active and (statement.operation or statement.label)):
                    unit.place = frame.place()
                    if unit.strict and (active or statement.keyword == "elif"):
                        for extension in extensions_in(text, statement, self._macro_named(statement) is not None):
                            unit.extension(extension)
                    try:
                        if listing is None:
                            self._perform(statement)
                        else:
                            self._perform_listed(statement, text, listing)
                    except SourceError as error:
                        unit.error(str(error))
                elif listing is not None and active and not frame.call:
                    unit.place = frame.place()
                    self._perform_listed(statement, text, listing)
        finally:
            self._frames.pop()
            if self._strict:
                unit.be_strict(outer_strict)

    def _perform_listed(self, statement: Statement, text: str, listing: list[ListedLine]) -> None:
        """The line goes ahead of those that it leads to, which then have the bytes."""
        unit, position, place = self._unit, len(listing), self._unit.place
        section, start = unit.section, len(unit.section.data)
        listed = not unit.symbols.reads_system_include
        line = ListedLine(place.file, place.line, text, len(list(place.callers())) - 1, None, start, start)
        listing += [line] * listed
        if not (statement.operation or statement.label):
            return
        self._perform(statement)
        if not listed or statement.keyword == "macro":
            return
        if len(listing) > position + 1 and unit.index >= 0 and unit.section is section:
            listing[position] = line._replace(section=unit.index if statement.label else None)
        elif len(listing) > position + 1:
            return
        elif statement.keyword in _DEFINE_CONSTANTS or unit.index < 0:
            value = unit.symbols.values.get(unit.symbols.key(statement.label))
            listing[position] = line._replace(value=value if isinstance(value, int) else None)
        elif statement.label or len(section.data) > start:
            end = len(unit.section.data)
            # Padding is shown where it was asked for, and passed over in front of an instruction or a word.
            start = (
                end if unit.section is not section else start if unit.statement_start == end else unit.statement_start
            )
            is_instruction = end > start and _operation_of(statement).keyword in MNEMONICS
            listing[position] = line._replace(section=unit.index, start=start, end=end, is_instruction=is_instruction)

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
        if keyword in CONDITIONALS:
            follow_conditional(unit, self._conditions, statement)
        elif keyword == "macro":
            self._define_macro(statement)
        elif not statement.operation:
            if statement.bare and statement.label.lower() in _UNLIKELY_LABELS:
                unit.warn(f"{statement.label} is read as a label, because it is not indented")
            place_label(unit, statement)
        elif self._macros and (name := self._macro_named(statement)) and self._may_call(name, statement):
            self._call_macro(name, statement)
        elif keyword in MNEMONICS:
            place_label(unit, statement, even=True)
            unit.note_line()
            unit.section.has_instructions = True
            encode(unit, keyword, statement.suffix, split_operands(statement.rest))
            self._check_output()
        elif keyword in DIRECTIVES:
            section = unit.section
            DIRECTIVES[keyword](unit, statement)
            if unit.section is section:
                self._check_output(keyword)
        elif keyword == "iif":
            self._immediate_if(statement)
        else:
            if keyword != "incbin":
                place_label(unit, statement)
            self._directives.get(keyword, self._unknown)(statement)

    def _check_comment(self, statement: Statement) -> None:
        """To Devpac, `equ 320 / 8` is 320 and a comment. Either could be meant, so it is refused."""
        texts, comment, _ = split_operands(statement.rest)
        if not texts or not _SPACED_OPERATOR.match(comment) or not self._is_active():
            return
        closed_up = split_operands(_SPACED_OPERATOR.sub(lambda match: match[0].strip(), texts[-1] + comment))
        spaced, leftover = closed_up.texts[0], closed_up.comment.strip()
        if leftover[:1] in ";*" and self._unit.has_value(spaced.removeprefix("#")):
            self._unit.error(f"a space ends the operands: write {spaced}, or put ; before the comment")

    def _is_active(self) -> bool:
        return not self._conditions or self._conditions[-1].active

    def _check_output(self, keyword: str = "") -> None:
        section, start = self._unit.section, self._unit.statement_start
        if section.kind is _BSS:
            refers = section.references and section.references[-1].offset >= start
            if self._unit.strict and keyword in ("dc", "dcb"):
                self._unit.extension(f"{keyword} in a BSS section")
            if refers or section.data.count(0, start) != len(section.data) - start:
                raise SourceError(f"{section.name} is a BSS section or offset table, so it can only reserve space")

    def _unknown(self, statement: Statement) -> None:
        if statement.bare and self._is_operation(statement.label) and not (self._habits.unindented or self._strict):
            raise Unindented
        text = f"{statement.operation} is not a 68000 instruction, a directive or a macro"
        self._unit.report_unknown(statement.operation.partition(".")[0], text)

    def _end(self, statement: Statement) -> None:
        raise _EndOfSource

    def _immediate_if(self, statement: Statement) -> None:
        """The label goes with the operation if that is assembled, so that it may be an `equ`."""
        if not holds(self._unit, statement):
            place_label(self._unit, statement)
        elif (governed := _operation_of(statement)).keyword == "iif":
            raise SourceError("iif cannot govern another iif")
        else:
            self._perform(governed._replace(label=governed.label or statement.label))

    # Macros and repeats

    def _take_body(self, opener: str) -> Passage:
        """The lines up to the matching endm, endr or erem, which are then passed over."""
        frame, depth = self._frames[-1], 1
        file, first_line, lines = frame.block
        start = frame.position
        for index in range(start, len(lines)):
            statement = self._parse(lines[index])
            if statement.label.lower() == _CLOSERS[opener] and not statement.operation:  # vasm needs no indentation
                self._unit.extension(f"{statement.label} in the first column")
                statement = parse_statement(" " + statement.label)
            depth += (statement.keyword == opener) - (statement.keyword == _CLOSERS[opener])
            if depth == 0:
                frame.position = index + 1
                if statement.label:
                    self._unit.extension(f"a label on {statement.keyword}")
                return Passage(file, first_line + start, lines[start:index] + [statement.label] * bool(statement.label))
        raise FatalError(f"this {opener} has no {_CLOSERS[opener]}")

    def _stray_closer(self, statement: Statement) -> None:
        raise SourceError(f"{statement.keyword} has nothing to end")

    def _skip_remark(self, statement: Statement) -> None:
        self._take_body("rem")

    def _define_macro(self, statement: Statement) -> None:
        unit, body = self._unit, self._take_body("macro")
        name = unit.symbols.fold(statement.label or operands(unit, statement)[0])
        if unit.symbols.reads_system_include and name in self._macros:
            return
        if name in self._macros or any(frame.call for frame in self._frames):
            unit.extension(f"a definition of the macro {name} here")
        self._macros[name] = body
        if statement.suffix in ("w", "l"):
            self._aligned_macros.add(name)

    def _macro_named(self, statement: Statement) -> str | None:
        """The statement's operation, less any size, if that is a macro's name."""
        name, fold = statement.operation, self._unit.symbols.fold
        if fold(name) in self._macros:
            return name
        return name if statement.suffix and fold(name := name.rpartition(".")[0]) in self._macros else None

    def _may_call(self, name: str, statement: Statement) -> bool:
        """Devpac's own operations come first. But arguments to one that takes none can only be for the macro."""
        if name.lower() not in DEVPAC_OPERATIONS or self._habits.loose_macros:
            return True
        if name == self._unit.place.macro:
            return False
        self._unit.macros_differ = True
        self._unit.extension(f"a macro named {name}, like one of its own operations")
        if name.lower() in WITHOUT_OPERANDS and split_arguments(statement.rest, False):
            self._unit.warn(f"the macro {name} is used, though Devpac and vasm would take the directive")
            return True
        self._unit.warn(f"{name} is an instruction or a directive, so the macro of that name is not used")
        return False

    def _call_macro(self, name: str, statement: Statement) -> None:
        unit, key = self._unit, self._unit.symbols.fold(name)
        place_label(unit, statement, even=key in self._aligned_macros)
        arguments = self._arguments(statement)
        call = MacroCall(unit, self._suffixes, statement.operation[len(name) + 1 :], arguments)
        call.spaced = unit.watched and arguments != split_arguments(statement.rest, True)
        counters, depth = unit.counters, len(self._conditions)
        outer = counters["NARG"], counters["CARG"]
        counters["NARG"], counters["CARG"] = len(arguments), 1
        try:
            self._read(_Frame(self._macros[key], call, name, unit.place))
        except _EndOfMacro:
            del self._conditions[depth:]
        counters["NARG"], counters["CARG"] = outer

    def _arguments(self, statement: Statement) -> tuple[str, ...]:
        """A call that ends in a comma goes on in the next line, if that starts with `&`."""
        frame, lines = self._frames[-1], self._frames[-1].block.lines
        arguments = list(self._split(statement.rest.rstrip(BLANKS)))
        while arguments[-1:] == [GOES_ON] and frame.position < len(lines) and lines[frame.position].startswith("&"):
            arguments[-1:] = self._split(lines[frame.position][1:].strip(BLANKS))
            frame.position += 1
        return tuple(arguments[:-1] if arguments[-1:] == [GOES_ON] else arguments)

    def _split(self, text: str) -> tuple[str, ...]:
        unit = self._unit
        arguments = split_arguments(text, unit.vasm)
        if not unit.watched or arguments == (in_vasm := split_arguments(text, True)):
            return arguments
        if [argument.lstrip() for argument in arguments] != [argument.lstrip() for argument in in_vasm]:
            unit.macros_differ = True
            taken = ", as is done here because the source has errors otherwise" * self._habits.loose_macros
            unit.doubt(f"Devpac splits these arguments as {_shown(arguments)}, and vasm as {_shown(in_vasm)}{taken}")
        return in_vasm if self._habits.loose_macros else arguments

    def _exit_macro(self, statement: Statement) -> None:
        if not self._frames[-1].macro:
            raise SourceError("mexit is not inside a macro")
        raise _EndOfMacro

    def _repeat(self, statement: Statement) -> None:
        unit, frame = self._unit, self._frames[-1]
        body = self._take_body("rept")
        length, *counter = operands(unit, statement, most=2)
        times = number(unit, length)
        if times * (len(body.lines) + 1) > self._lines_left:
            self._spend(self._lines_left + 1)
        if (outer_round := unit.counters["REPTN"]) >= 0:
            unit.extension("one rept inside another")
        try:
            for round_ in range(times):
                unit.counters["REPTN"] = round_
                for name in counter:
                    unit.define(name, round_, variable=True)
                call = frame.call if frame.macro else MacroCall(unit, self._suffixes, "", None)
                self._read(_Frame(body, call, frame.macro, frame.caller))
        finally:
            unit.counters["REPTN"] = outer_round

    # Files

    def _include(self, statement: Statement) -> None:
        if (path := self._inclusions.source(statement)) is None:
            return
        symbols = self._unit.symbols
        outer, symbols.reads_system_include = symbols.reads_system_include, self._files.is_system(path)
        try:
            self._read(_Frame(Passage(str(path), 1, self._files.lines(path))))
        finally:
            symbols.reads_system_include = outer

    def _include_binary(self, statement: Statement) -> None:
        self._inclusions.include_binary(statement)
        self._check_output()


def _operation_of(statement: Statement) -> Statement:
    """The statement itself, or the one that an `iif` governs."""
    return parse_statement(split_operands(statement.rest).comment) if statement.keyword == "iif" else statement


def _shown(arguments: tuple[str, ...]) -> str:
    return "".join(f"<{argument}>" for argument in arguments if argument != GOES_ON) or "none"
