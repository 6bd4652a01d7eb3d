"""The directives that set options, print and fail."""

from functools import partial

from m68k.asm.expressions import Value, unsigned
from m68k.asm.lines import Statement, is_string, split_operands, unquote
from m68k.asm.messages import FatalError, SourceError
from m68k.asm.options import Options
from m68k.asm.statements import after_label, by_name, operands
from m68k.asm.unit import Assembly

MAX_INCDIRS = 100

_RADIXES = ("2", "4", "8", "10", "16")
_WITHOUT_EFFECT = (
    "list nolist page nopage plen llen spc ttl subttl format listchar mask2 noobj output comment msource "
    "jumpptr load auto debug"
)


def _apply(unit: Assembly, options: Options) -> None:
    symbols, unit.options = unit.symbols, options
    symbols.ignore_case(not options.minds_case)
    symbols.significant = options.significant
    symbols.local_prefix = "_" if options.underscore_is_local else "."
    if not unit.vasm:
        unit.counters |= options.symbols()


def _options(unit: Assembly, statement: Statement) -> None:
    for text in filter(None, operands(unit, statement, least=0, most=None)):
        if text.lower() == "incdir":
            _add_incdirs(unit, statement._replace(rest=split_operands(statement.rest).comment.lstrip()))
        else:
            _apply(unit, unit.options.with_option(text, unit.strict))


def _add_incdirs(unit: Assembly, statement: Statement) -> None:
    for folder in map(unquote, operands(unit, statement, least=0, most=None)):
        if folder and folder not in unit.incdirs:
            unit.incdirs.append(folder)
        if len(unit.incdirs) > MAX_INCDIRS:
            raise FatalError(f"more than {MAX_INCDIRS} incdir folders")


def _machine(unit: Assembly, statement: Statement) -> None:
    name = operands(unit, statement)[0] if statement.keyword == "machine" else statement.keyword
    _apply(unit, unit.options.with_processors(name))


def _radix(unit: Assembly, statement: Statement) -> None:
    if (radix := operands(unit, statement)[0]) not in _RADIXES:
        raise SourceError(f"the radix is one of {', '.join(_RADIXES)}, in decimal")
    unit.set_radix(int(radix))


def _identify(unit: Assembly, statement: Statement) -> None:
    unit.name = "".join(map(unquote, operands(unit, statement, least=0)))


def _fail(unit: Assembly, statement: Statement) -> None:
    raise SourceError(f"fail: {unquote(statement.rest.strip())}".removesuffix(": "))


def _check_assertion(unit: Assembly, message: str, value: Value | None) -> None:
    if unit.constant(value) == 0:
        unit.error(message)


def _assert(unit: Assembly, statement: Statement) -> None:
    test, *message = operands(unit, statement, most=2)
    if message and not is_string(message[0]):
        message[0] += split_operands(statement.rest).comment.partition(";")[0].rstrip()
    text = ": ".join([f"the assertion {test} fails", *map(unquote, message)])
    unit.when_known(unit.parse_as_vasm(test), partial(_check_assertion, unit, text))


def _number_to_print(unit: Assembly, text: str) -> int:
    """A label is printed as its offset."""
    value = unit.evaluate(unit.parse(text)) or 0
    return value if isinstance(value, int) else value.offset


def _print_text(unit: Assembly, statement: Statement) -> None:
    texts = split_operands(statement.rest).texts
    quoted = any(map(is_string, texts)) or not texts
    unit.printed += (map(unquote, texts or [""])) if quoted else [statement.rest.partition(";")[0].rstrip()]


def _print_values(unit: Assembly, statement: Statement) -> None:
    for text in operands(unit, statement, most=None):
        value = _number_to_print(unit, text)
        bits = unsigned(value)
        characters = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in bits.to_bytes(4))
        unit.printed.append(f'${bits:X} {value} "{characters}" %{bits:032b}')


def _echo(unit: Assembly, statement: Statement) -> None:
    """Strings and values on one line. Other assemblers take words without quotes as text."""
    texts = split_operands(statement.rest).texts
    if all(is_string(text) or unit.has_value(text) for text in texts):
        pieces = (unquote(text) if is_string(text) else str(_number_to_print(unit, text)) for text in texts)
        unit.printed.append("".join(pieces))
    else:
        _print_text(unit, statement)


def _ignore(unit: Assembly, statement: Statement) -> None:
    pass


DIRECTIVES = by_name(
    {
        "opt": after_label(_options),
        "machine mc68000 mc68010 mc68020 mc68030 mc68040 mc68060": after_label(_machine),
        "incdir": after_label(_add_incdirs),
        "radix": after_label(_radix),
        "idnt": after_label(_identify),
        "fail": after_label(_fail),
        "assert": after_label(_assert),
        "printt": after_label(_print_text),
        "printv": after_label(_print_values),
        "echo": after_label(_echo),
        _WITHOUT_EFFECT: after_label(_ignore),
    }
)
