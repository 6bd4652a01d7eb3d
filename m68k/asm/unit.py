"""The state of one pass over a source: its symbols, options and messages, and the sections being filled."""

from collections.abc import Callable
from typing import NamedTuple

from m68k.asm.expressions import (
    HERE,
    UNRELOCATABLE,
    Aside,
    Expression,
    Relative,
    Value,
    evaluate,
    evaluate_quietly,
    names_in,
    notation,
    offset_from,
    parse_expression,
    subtract,
    unsigned,
)
from m68k.asm.messages import FatalError, Location, Message, SourceError, not_devpac
from m68k.asm.options import DEFAULT_OPTIONS, Options
from m68k.asm.settings import SourceSettings
from m68k.asm.symbols import LOCAL_SEPARATOR, Symbols
from m68k.instructions import signed
from m68k.module import ADDRESS_SPACE, ListedLine, MemoryType, Reference, Section, SectionKind, SourceLine

MAX_SECTIONS = 1000

_WIDTH_NAMES = {1: "a byte", 2: "a word", 4: "a long word"}
_UNLISTED = -1  # the index of an `offset` table, which is not part of the output
_DEVPAC_SYMBOLS = {"__RS", "__G2", "__LK", "NARG"}  # the predefined ones
_SYNONYMS = {"__SO": "__RS"}
_PREDEFINED = {*_DEVPAC_SYMBOLS, *_SYNONYMS, "__FO", "__VASM", "CARG", "REPTN"}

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
    options: Options


class Assembly:
    """With an `origin`, sections follow one another from that address and labels are plain numbers."""

    def __init__(
        self, symbols: Symbols, settings: SourceSettings, origin: int | None, external: Callable[[str], bool] | None
    ) -> None:
        self.symbols = symbols
        self._external = None if settings.strict else external
        self.origin = origin
        self.vasm = settings.dialect == "vasm"
        self.strict = settings.strict
        self.watched = not (settings.dialect or settings.strict)  # for what vasm would read otherwise
        self.notation = notation(self.vasm, self.watched, self.strict, 10)
        self.options = DEFAULT_OPTIONS
        self.name = ""
        self.errors: list[Message] = []
        self.warnings: list[Message] = []
        self.doubts: list[Message] = []  # the warnings about the dialect
        self.printed: list[str] = []
        self.listing: list[ListedLine] | None = None
        self.unknown_names: dict[Message, str] = {}  # the errors that are about a name, with that name
        self.incdirs: list[str] = []
        self.lacks_include = False
        self.tested_early: list[tuple[Location, str]] = []  # the keys whose absence decided on some output
        self.macros_differ = False  # a macro call would go otherwise in vasm
        self.imports: dict[str, str] = {}
        self.exports: dict[str, Location] = {}
        self.fields: dict[str, int] = {}
        self.counters = {"__RS": 0, "__FO": 0, "NARG": 0, "CARG": 1, "REPTN": -1}  # the predefined symbols
        self.counters |= {"__VASM": 1} if self.vasm else self.options.symbols()
        self.bases: dict[int, Value | None] = {}  # by address register, as `basereg` gave them
        self.outer_scopes: list[str] = []  # of local labels, outside `inline`
        self.scopes_made = 0
        self.pushed_sections: list[tuple[Section, int]] = []
        self.place = Location("", 0)
        self.section = Section("", origin=origin)
        self.sections = [self.section]
        self.index = 0  # of the section
        self.statement_start = 0
        self.offset_table = Section("offset", origin=0)
        self._macro_places: list[Location] = []
        self._postponed: list[_Postponed] = []
        self._loads: list[tuple[Location, Value, bytes]] = []
        self._other_sections_size = 0

    # Messages

    def error(self, text: str) -> None:
        self.errors.append(Message(self.place, text))

    def report_unknown(self, name: str, text: str) -> None:
        self.error(text)
        self.unknown_names[self.errors[-1]] = name

    def warn(self, text: str, always: bool = False) -> None:
        if self.options.warns or always:
            self.warnings.append(Message(self.place, f"warning: {text}"))

    def doubt(self, text: str) -> None:
        """Says how vasm would read the line, unless the user has said whose the source is."""
        if self.watched and self.options.warns and not self.symbols.reads_system_include:
            self.warn(f"{text}; name the dialect, devpac or vasm")
            self.doubts.append(self.warnings[-1])

    def extension(self, what: str) -> None:
        """Notes something that Devpac would refuse."""
        if self.strict:
            self.error(not_devpac(what))

    def be_strict(self, strict: bool) -> None:
        """The system includes stand in for Devpac's own, so their lines are not held to it."""
        self.strict = strict
        self.set_radix(self.notation.radix)

    def set_radix(self, radix: int) -> None:
        self.notation = notation(self.vasm, self.watched, self.strict, radix)

    def _remark(self, aside: Aside, value: Value | None, look_up: Callable[[str], Value | None]) -> None:
        if aside.overflows:
            self.warn(f"a number in {aside.text} does not fit in 32 bits, so its top is cut off")
        if value is not None and (other := evaluate_quietly(aside.otherwise, look_up)) not in (None, value):
            known = isinstance(value, int) and isinstance(other, int)
            self.doubt(
                f"{aside.text} is " + (f"{value} to Devpac and {other}" if known else "another value") + " to vasm"
            )

    def has_miscased_names(self) -> bool:
        """Whether a name that was not found is there in another letter case."""
        names = {name.upper() for name in (*self.symbols.names(), *self.imports)}
        return any(name.upper() in names for name in self.unknown_names.values())

    # Values

    def parse(self, text: str) -> Expression:
        return parse_expression(text, self.notation)

    def parse_as_vasm(self, text: str) -> Expression:
        """For the test of a directive that only vasm has."""
        return parse_expression(text, notation(True, False, False, self.notation.radix))

    def predefined(self, name: str) -> int | None:
        if self.strict and name not in _DEVPAC_SYMBOLS:
            return None
        return self.counters.get(_SYNONYMS.get(name := name.upper(), name))

    def is_defined(self, name: str) -> bool:
        """What `ifd` asks."""
        predefined = name in self.counters and (self.vasm or name in _DEVPAC_SYMBOLS)
        return predefined or self.symbols.is_defined(name) or self.symbols.key(name) in self.imports

    def _look_up(self, name: str, key: str = "") -> Value | None:
        if name == HERE:
            return self.address(self.statement_start)
        symbols = self.symbols
        key = key or symbols.key(name)
        if not symbols.reads_system_include:
            symbols.used.add(key)
        if key in symbols.values:
            return symbols.values[key]
        if (value := symbols.guess(key)) is not None:
            self.extension(f"{name} here, above its definition")
            return value
        if key in self.imports:
            return offset_from(self.imports[key])
        if (value := self.predefined(name)) is not None:
            return value
        if (
            self._external
            and not (self.options.linkable or symbols.is_local(name) or symbols.is_known(name))
            and self._external(name)
        ):
            return offset_from(name)
        self.report_unknown(
            key, f"{name} {'has no value that can be worked out' if symbols.is_known(name) else 'is not defined'}"
        )
        return None

    def evaluate(self, expression: Expression, look_up: Callable[[str], Value | None] | None = None) -> Value | None:
        """The value, or None after an error. Callers carry on, so that the line keeps its size in every pass."""
        find = look_up or self._look_up
        try:
            return evaluate(expression, find, self._remark)
        except SourceError as error:
            value = evaluate_quietly(expression, lambda name: self._untyped(find(name)))
            aside = expression[-1] if value is None and isinstance(expression, tuple) else None
            if isinstance(aside, Aside) and (value := evaluate_quietly(aside.otherwise, find)) is not None:
                self.doubt(f"Devpac refuses {aside.text}, so it is read with vasm's precedence")
            if value is None:
                self.error(str(error))
            return value

    def _untyped(self, value: Value | None) -> Value | None:
        """After `opt t-`, a label is its offset wherever an address will not do."""
        is_label = isinstance(value, Relative) and isinstance(value.base, int)
        return value.offset if isinstance(value, Relative) and is_label and not self.options.checks_types else value

    def when_known(self, expression: Expression, use: Use) -> None:
        """Hands the value to `use`: at the end of the pass, if it needs a symbol from further down.

        This is for values that change no size, and it saves most sources a second pass.
        """
        if isinstance(expression, int):
            use(expression)
            return
        known: dict[str, Value | None] = {}
        keys: dict[str, str] = {}
        symbols, values = self.symbols, self.symbols.values
        for name in (expression,) if isinstance(expression, str) else expression:
            if not isinstance(name, str):
                continue
            if (key := symbols.key(name)) in values:
                known[name] = values[key]
                symbols.used.add(key)
            elif (
                name == HERE
                or (name.upper() in _PREDEFINED and self.predefined(name) is not None)
                or self.section.kind is SectionKind.BSS
            ):
                known[name] = self._look_up(name, key)
            else:
                keys[name] = key
        if keys:
            state = self.place, self.section, self.index, len(self.errors), self.options
            self._postponed.append(_Postponed(expression, use, known, keys, *state))
        else:
            use(self.evaluate(expression, known.get))

    def _catch_up(self) -> None:
        """Completes what was postponed, and files its errors in the order of the source."""
        earlier_errors, self.errors, filed = self.errors, [], 0
        last_options = self.options
        for expression, use, known, keys, place, section, index, errors_before, options in self._postponed:
            self.place, self.options = place, options
            if section is not self.section:
                self.enter(section, index)
            self.errors += earlier_errors[filed:errors_before]
            filed = errors_before
            for name, key in keys.items():
                known[name] = self._look_up(name, key)
                if self.strict and key in self.symbols.variables and key not in self.symbols.register_lists:
                    self.extension(f"{name} here, above its first set")
            use(self.evaluate(expression, known.get))
        self.errors += earlier_errors[filed:]
        self.options = last_options
        self._postponed.clear()
        for section in self.sections:
            section.references.sort(key=lambda reference: reference.offset)

    def number(self, expression: Expression) -> int | None:
        """The value of an expression that must not depend on where the program is loaded."""
        return self.constant(self.evaluate(expression))

    def constant(self, value: Value | None) -> int | None:
        if value is None or isinstance(value, int) or isinstance(value := self._untyped(value), int):
            return value
        self.error("a constant is needed here, not an address")
        return None

    def _above(self, name: str) -> Value | None:
        if name == HERE:
            return self.address(self.statement_start)
        key = self.symbols.key(name)
        return self.symbols.values[key] if key in self.symbols.values else self.predefined(name)

    def settled_value(self, expression: Expression | None) -> Value | None:
        """The value if all its symbols are defined above this line, which is when Devpac optimises."""
        return evaluate_quietly(expression, self._above)

    def foreseen_value(self, expression: Expression | None) -> Value | None:
        """The value as far as this pass can tell, with nothing reported. It may take another pass."""
        return evaluate_quietly(expression, self._foresee)

    def has_value(self, text: str) -> bool:
        try:
            return self.foreseen_value(self.parse(text)) is not None
        except SourceError:
            return False

    def _foresee(self, name: str) -> Value | None:
        return value if (value := self._above(name)) is not None else self.symbols.find(name)

    def foreseen_address(self, expression: Expression | None) -> Relative | None:
        """The value if it is a place in the program. At fixed addresses, all places count as in this section."""

        def look_up(name: str) -> Value | None:
            value = self._foresee(name)
            is_place = name == HERE or self.symbols.key(name) in self.symbols.addresses
            return offset_from(self.index, value) if is_place and isinstance(value, int) else value

        value = evaluate_quietly(expression, look_up)
        return value if isinstance(value, Relative) and isinstance(value.base, int) else None

    def scope_equate(self, name: str, variable: bool = False) -> None:
        if self.symbols.is_local(name) and not self.vasm:
            self.symbols.unscope(name, variable)
            if name in self.symbols.rescoped:
                self.extension(f"{name} both here and elsewhere: an equate's name is never local")

    def define(self, name: str, value: Value | None, variable: bool = False) -> None:
        if self.strict and not variable and self.symbols.is_defined(name):
            self.extension(f"a second definition of {name}")
        self.symbols.define(name, value, self.place, variable)

    def equate(self, name: str, expression: Expression, variable: bool) -> None:
        value = self.evaluate(expression)
        self.scope_equate(name, variable)
        self.define(name, value, variable)
        symbols = self.symbols
        if self.section.origin is not None and self.index != _UNLISTED:
            names = names_in(expression)
            may_be_place = HERE in names or not symbols.addresses.isdisjoint(map(symbols.key, names))
            if may_be_place and self.foreseen_address(expression):
                symbols.addresses.add(symbols.key(name))

    def define_label(self, name: str) -> None:
        symbols, offset = self.symbols, len(self.section.data)
        if is_local := symbols.is_local(name):
            symbols.rescope(name)
        self.define(name, self.address(offset))
        if self.section.origin is not None and self.index != _UNLISTED:
            symbols.addresses.add(symbols.key(name))
        if not is_local:
            symbols.open_scope(name)
            self.section.labels[name] = offset
        elif not symbols.scope:
            self.extension("a local label above the first other label")
        elif not self.place.caller:
            self.section.local_labels[f"{symbols.scope.partition(LOCAL_SEPARATOR)[0]}.{name.lstrip('.')}"] = offset

    # Sections

    def address(self, offset: int) -> Value:
        origin = self.section.origin
        return offset_from(self.index, offset) if origin is None else signed(origin + offset)

    def enter(self, section: Section, index: int) -> None:
        self._other_sections_size += len(self.section.data) - len(section.data)
        self.section, self.index = section, index

    def _append(self, section: Section) -> None:
        if len(self.sections) == MAX_SECTIONS:
            raise FatalError(f"more than {MAX_SECTIONS} sections")
        self.sections.append(section)
        self.enter(section, len(self.sections) - 1)

    def open_section(self, name: str, kind: SectionKind | None, memory: MemoryType) -> None:
        """Goes on with a section, or starts it. Devpac tells sections apart by name, and vasm by type as well.

        Devpac's way can lose a wish for chip memory, so it is taken only for a source that is said to be Devpac's.
        """
        first = self.sections[0]
        if len(self.sections) == 1 and not first.name and not first.data:
            first.name, first.kind, first.memory = name, kind or SectionKind.CODE, memory
        for index, section in enumerate(self.sections):
            if (section.name or ("CODE" if self.vasm else "TEXT")) != name:
                continue
            if kind is not None and (section.kind, section.memory) != (kind, memory):
                if self.vasm or self.watched:
                    continue
                self.warn(f"the section {name} keeps the type that it was first given")
            self.enter(section, index)
            return
        if any(section.name == name for section in self.sections):
            self.doubt(f"this starts a second section {name}, as in vasm; Devpac would keep to the first and its type")
        origin = self.origin
        if origin is not None:
            guess = self.symbols.guess(_start_key(len(self.sections)))
            origin = guess if isinstance(guess, int) else origin
        self._append(Section(name, kind or SectionKind.CODE, memory, origin))

    def set_origin(self, origin: int) -> None:
        """Goes on at a fixed address."""
        if self.index != _UNLISTED and not self.section.data:
            self.section.origin = origin
        else:
            self._append(Section(self.section.name, origin=origin))

    def open_offset_table(self, start: int) -> None:
        self.offset_table = Section("offset", SectionKind.BSS, origin=start)
        self.enter(self.offset_table, _UNLISTED)

    def load_at_end(self, data: bytes, address: Value | None) -> None:
        """Has the data laid over the finished program, or put beside it at a fixed address."""
        if address is not None:
            self._loads.append((self.place, address, data))

    def _load(self, address: Value, data: bytes) -> None:
        for index, section in enumerate(self.sections):
            self.enter(section, index)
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
        for place, key in self.tested_early:
            if key in self.symbols.values and key not in self.symbols.variables:
                self.place = place
                self.extension(f"code that depends on {key} not being defined yet: its second pass knows the name")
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
        if place.caller:
            place, *in_macros = reversed(list(place.callers()))
            noted = set(map(id, self._macro_places))
            offset, self._macro_places = len(self.section.data), in_macros
            self.section.macro_lines += [
                SourceLine(offset, *inner[:2]) for inner in in_macros if id(inner) not in noted
            ]
        if not lines or lines[-1].line != place.line or lines[-1].file != place.file:
            lines.append(SourceLine(len(self.section.data), place.file, place.line))

    def reserve(self, width: int) -> int:
        """Adds a field of zeros, and returns its offset."""
        data = self.section.data
        data += bytes(width)
        return len(data) - width

    def emit(self, expression: Expression, width: int, is_signed: bool = False) -> None:
        """Emits a datum or, if `is_signed`, a displacement."""
        if isinstance(expression, int) and 0 <= expression < (1 << (8 * width - is_signed)):
            self.section.data += expression.to_bytes(width)
            return
        offset = self.reserve(width)
        if isinstance(expression, int):
            self.put(expression, offset, width, is_signed)
        else:
            if self.options.checks_pc:
                self.check_position_independent(expression)
            self.when_known(expression, lambda value: self.put(value, offset, width, is_signed))

    def check_position_independent(self, expression: Expression) -> None:
        if self.options.checks_pc and self.foreseen_address(expression):
            self.error("an address would need relocating here, which opt p+ forbids")

    def put(self, value: Value | None, offset: int, width: int, is_signed: bool = False) -> None:
        """Completes a field. Data may be negative down to the complement of a mask."""
        if value is None:
            return
        if not isinstance(value, int):
            value = self._refer(value, offset, width)
        bits = 8 * width
        limit = 1 << (bits - is_signed)
        if not -limit <= value < limit:
            self.error(
                f"{value} does not fit in {_WIDTH_NAMES[width]}" + (", which is signed here" if is_signed else "")
            )
        self.section.data[offset : offset + width] = (value & ((1 << bits) - 1)).to_bytes(width)

    def _refer(self, address: Relative, offset: int, width: int) -> int:
        """Leaves a field for the linker to complete, and returns what it starts as."""
        if (base := address.base) is None:
            self.error(UNRELOCATABLE)
        elif width < 4 and isinstance(base, int):
            if not self.options.checks_types:
                return address.offset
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
        if isinstance(target, int) and self.section.origin is None and not self.options.checks_types:
            target = self.address(target)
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
