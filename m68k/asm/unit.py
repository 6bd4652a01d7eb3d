"""The state of one pass over a source: its symbols, options and messages, and the sections being filled."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from m68k.asm.expressions import (
    HERE,
    UNRELOCATABLE,
    Expression,
    Relative,
    Value,
    evaluate,
    offset_from,
    parse_expression,
    subtract,
    unsigned,
)
from m68k.asm.messages import FatalError, Location, Message, SourceError
from m68k.asm.symbols import Symbols
from m68k.instructions import signed
from m68k.module import ADDRESS_SPACE, MemoryType, Reference, Section, SectionKind, SourceLine

MAX_SECTIONS = 1000
LINKABLE_OUTPUT, EXECUTABLE_OUTPUT = 3, 4  # the values of __LK

_WIDTH_NAMES = {1: "a byte", 2: "a word", 4: "a long word"}
_UNLISTED = -1  # the index of an `offset` table, which is not part of the output


class Optimisation(IntEnum):
    """The optimisations of `opt o1+` and so on. All are off until asked for."""

    SHORT_BRANCH = 1
    ZERO_DISPLACEMENT = 2
    SHORT_ADDRESS = 3
    MOVEQ = 4
    ADDQ = 5


Use = Callable[[Value | None], None]


class _Postponed(NamedTuple):
    """An expression that names a symbol further down, with the state of the pass at its line."""

    expression: Expression
    use: Use
    known: dict[str, Value | None]
    keys: dict[str, str]  # of the other names
    place: Location
    section: Section
    section_index: int
    errors_before: int


class Assembly:
    """With an `origin`, sections follow one another from that address and labels are plain numbers."""

    def __init__(self, symbols: Symbols, origin: int | None, external: Callable[[str], bool] | None) -> None:
        self.symbols = symbols
        self._external = external
        self.origin = origin
        self.name = ""
        self.linkable = False
        self.optimisations: set[int] = set()
        self.warns = True
        self.errors: list[Message] = []
        self.warnings: list[Message] = []
        self.unknown_names: dict[Message, str] = {}  # the errors that are about a name, with that name
        self.lacks_include = False
        self.imports: dict[str, str] = {}
        self.exports: dict[str, Location] = {}
        self.counters = {"__RS": 0, "NARG": 0, "REPTN": -1, "__G2": 0x12B, "__LK": EXECUTABLE_OUTPUT}  # predefined
        self.place = Location("", 0)
        self.section = Section("", origin=origin)
        self.sections = [self.section]
        self.statement_start = 0
        self._index = 0
        self._postponed: list[_Postponed] = []
        self._loads: list[tuple[Location, Value, bytes]] = []
        self._other_sections_size = 0

    def error(self, text: str) -> None:
        self.errors.append(Message(self.place, text))

    def report_unknown(self, name: str, text: str) -> None:
        self.error(text)
        self.unknown_names[self.errors[-1]] = name

    def warn(self, text: str) -> None:
        if self.warns:
            self.warnings.append(Message(self.place, f"warning: {text}"))

    def has_miscased_names(self) -> bool:
        """Whether a name that was not found is there in another letter case."""
        names = {name.upper() for name in (*self.symbols.names(), *self.imports)}
        return any(name.upper() in names for name in self.unknown_names.values())

    # Values

    def _look_up(self, name: str, key: str = "") -> Value | None:
        if name == HERE:
            return self.address(self.statement_start)
        symbols = self.symbols
        key = key or symbols.key(name)
        if key in symbols.values:
            return symbols.values[key]
        if (value := symbols.guess(key)) is not None:
            return value
        if key in self.imports:
            return offset_from(self.imports[key])
        if name.upper() in self.counters:
            return self.counters[name.upper()]
        if (
            self._external
            and not (self.linkable or symbols.is_local(name) or symbols.is_known(name))
            and self._external(name)
        ):
            return offset_from(name)
        self.report_unknown(
            key, f"{name} {'has no value that can be worked out' if symbols.is_known(name) else 'is not defined'}"
        )
        return None

    def evaluate(self, expression: Expression, look_up: Callable[[str], Value | None] | None = None) -> Value | None:
        """The value, or None after an error. Callers carry on, so that the line keeps its size in every pass."""
        try:
            return evaluate(expression, look_up or self._look_up)
        except SourceError as error:
            self.error(str(error))
            return None

    def when_known(self, expression: Expression, use: Use) -> None:
        """Hands the value to `use`: at the end of the pass, if it needs a symbol from further down.

        This is for values that change no size, and it saves most sources a second pass.
        """
        if isinstance(expression, int):
            use(expression)
            return
        known: dict[str, Value | None] = {}
        keys: dict[str, str] = {}
        values = self.symbols.values
        for name in (expression,) if isinstance(expression, str) else expression:
            if not isinstance(name, str):
                continue
            if (key := self.symbols.key(name)) in values:
                known[name] = values[key]
            elif name == HERE or name.upper() in self.counters or self.section.kind is SectionKind.BSS:
                known[name] = self._look_up(name, key)
            else:
                keys[name] = key
        if keys:
            state = self.place, self.section, self._index, len(self.errors)
            self._postponed.append(_Postponed(expression, use, known, keys, *state))
        else:
            use(self.evaluate(expression, known.get))

    def _catch_up(self) -> None:
        """Completes what was postponed, and files its errors in the order of the source."""
        earlier_errors, self.errors, filed = self.errors, [], 0
        for expression, use, known, keys, place, section, index, errors_before in self._postponed:
            self.place = place
            if section is not self.section:
                self._enter(section, index)
            self.errors += earlier_errors[filed:errors_before]
            filed = errors_before
            for name, key in keys.items():
                known[name] = self._look_up(name, key)
            use(self.evaluate(expression, known.get))
        self.errors += earlier_errors[filed:]
        self._postponed.clear()
        for section in self.sections:
            section.references.sort(key=lambda reference: reference.offset)

    def number(self, expression: Expression) -> int | None:
        """The value of an expression that must not depend on where the program is loaded."""
        return self.constant(self.evaluate(expression))

    def constant(self, value: Value | None) -> int | None:
        if value is None or isinstance(value, int):
            return value
        self.error("a constant is needed here, not an address")
        return None

    def settled_value(self, expression: Expression | None) -> Value | None:
        """The value if all its symbols are defined above this line, which is when Devpac optimises."""
        symbols = self.symbols
        try:
            return (
                None if expression is None else evaluate(expression, lambda name: symbols.values.get(symbols.key(name)))
            )
        except SourceError:
            return None

    def is_expression(self, text: str) -> bool:
        """Whether the text has a value. Nothing is reported if not."""
        try:
            value = evaluate(parse_expression(text), lambda name: 0 if name == HERE else self.symbols.find(name))
        except SourceError:
            return False
        return value is not None

    def define_label(self, name: str) -> None:
        offset = len(self.section.data)
        self.symbols.define(name, self.address(offset), self.place)
        if not self.symbols.is_local(name):
            self.symbols.open_scope(name)
            self.section.labels[name] = offset

    # Sections

    def address(self, offset: int) -> Value:
        origin = self.section.origin
        return offset_from(self._index, offset) if origin is None else signed(origin + offset)

    def _enter(self, section: Section, index: int) -> None:
        self._other_sections_size += len(self.section.data) - len(section.data)
        self.section, self._index = section, index

    def _append(self, section: Section) -> None:
        if len(self.sections) == MAX_SECTIONS:
            raise FatalError(f"more than {MAX_SECTIONS} sections")
        self.sections.append(section)
        self._enter(section, len(self.sections) - 1)

    def open_section(self, name: str, kind: SectionKind | None, memory: MemoryType) -> None:
        """Goes on with the section of that name and type, or starts it."""
        first = self.sections[0]
        if len(self.sections) == 1 and not first.name and not first.data:
            first.name, first.kind, first.memory = name, kind or SectionKind.CODE, memory
        for index, section in enumerate(self.sections):
            if section.name == name and (kind is None or (section.kind, section.memory) == (kind, memory)):
                self._enter(section, index)
                return
        origin = self.origin
        if origin is not None:
            guess = self.symbols.guess(_start_key(len(self.sections)))
            origin = guess if isinstance(guess, int) else origin
        self._append(Section(name, kind or SectionKind.CODE, memory, origin))

    def set_origin(self, origin: int) -> None:
        """Goes on at a fixed address."""
        if self._index != _UNLISTED and not self.section.data:
            self.section.origin = origin
        else:
            self._append(Section(self.section.name, origin=origin))

    def open_offset_table(self, start: int) -> None:
        self._enter(Section("offset", SectionKind.BSS, origin=start), _UNLISTED)

    def load_at_end(self, data: bytes, address: Value | None) -> None:
        """Has the data laid over the finished program, or put beside it at a fixed address."""
        if address is not None:
            self._loads.append((self.place, address, data))

    def _load(self, address: Value, data: bytes) -> None:
        for index, section in enumerate(self.sections):
            self._enter(section, index)
            offset = self.distance(address, 0)
            if isinstance(offset, int) and 0 <= offset <= len(section.data) and section.kind != SectionKind.BSS:
                self.check_room(offset + len(data) - len(section.data))
                section.data[offset : offset + len(data)] = data
                return
        if isinstance(address, int):
            self._append(Section("", SectionKind.DATA, origin=unsigned(address)))
            self.fill(data)
        else:
            self.error("the address is outside the program's code and data")

    def finish(self) -> None:
        """Completes the pass, and records for the next where each section's successor belongs."""
        self.check_room(0)
        self._catch_up()
        for place, address, data in self._loads:
            self.place = place
            self._load(address, data)
        for index, section in enumerate(self.sections, 1):
            if section.origin is not None:
                end = section.origin + len(section.data)
                self.symbols.values[_start_key(index)] = end + -end % 4

    # Output

    def check_room(self, size: int) -> None:
        if self._other_sections_size + len(self.section.data) + size > ADDRESS_SPACE:
            raise FatalError("the program is larger than the 68000's 16 MB")

    def fill(self, pattern: bytes, count: int = 1) -> None:
        self.check_room(len(pattern) * count)
        self.section.data += pattern * count

    def padding_to(self, boundary: int, offset: int = 0) -> int:
        return (offset - (self.section.origin or 0) - len(self.section.data)) % boundary

    def note_line(self) -> None:
        """Records that the next bytes come from the current line, or from the line that used its macro."""
        place, lines = self.place, self.section.lines
        while place.caller:
            place = place.caller
        if not lines or lines[-1].line != place.line or lines[-1].file != place.file:
            lines.append(SourceLine(len(self.section.data), place.file, place.line))

    def reserve(self, width: int) -> int:
        """Adds a field of zeros, and returns its offset."""
        data = self.section.data
        data += bytes(width)
        return len(data) - width

    def emit(self, expression: Expression, width: int, is_signed: bool = False) -> None:
        """Emits a datum or, if `is_signed`, a displacement."""
        offset = self.reserve(width)
        if isinstance(expression, int):
            self.put(expression, offset, width, is_signed)
        else:
            self.when_known(expression, lambda value: self.put(value, offset, width, is_signed))

    def put(self, value: Value | None, offset: int, width: int, is_signed: bool = False) -> None:
        """Completes a field. Data may be negative down to the complement of a mask."""
        if value is None:
            return
        if not isinstance(value, int):
            value = self._refer(value, offset, width)
        bits = 8 * width
        limit = 1 << bits - is_signed
        if not -limit <= value < limit:
            self.error(
                f"{value} does not fit in {_WIDTH_NAMES[width]}" + (", which is signed here" if is_signed else "")
            )
        self.section.data[offset : offset + width] = (value & (1 << bits) - 1).to_bytes(width)

    def _refer(self, address: Relative, offset: int, width: int) -> int:
        """Leaves a field for the linker to complete, and returns what it starts as."""
        if (base := address.base) is None:
            self.error(UNRELOCATABLE)
        elif width < 4 and isinstance(base, int):
            self.error(f"an address does not fit in {_WIDTH_NAMES[width]}")
        else:
            self.section.references.append(Reference(offset, width, base))
            return address.offset
        return 0

    def distance(self, target: Value, pc: int) -> Value:
        """How far `target` is from an offset in this section."""
        return subtract(target, self.address(pc))

    def put_displacement(self, target: Value | None, offset: int, width: int, pc: int) -> int | None:
        """Completes a field with the distance to `target` from `pc`, and returns that if it is known before linking."""
        distance = None if target is None else self.distance(target, pc)
        if isinstance(distance, int):
            if signed(distance, 8 * width) == distance:
                self.put(distance, offset, width)
                return distance
            self.error(f"the target is {distance} bytes away, too far for {_WIDTH_NAMES[width]}'s displacement")
        elif isinstance(target, Relative) and isinstance(target.base, str):
            self.section.references.append(Reference(offset, width, target.base, pc_relative=True))
            self.put(target.offset + offset - pc, offset, width, is_signed=True)
        elif target is not None:
            self.error("the target is not in this section, so it cannot be reached relative to the PC")
        return None


def _start_key(index: int) -> str:
    return f"START OF SECTION {index}"
