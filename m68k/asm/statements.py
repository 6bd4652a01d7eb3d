"""What all directives need of their line: its operands, their values, and its label."""

from collections.abc import Callable

from m68k.asm.lines import Statement, split_operands
from m68k.asm.messages import SourceError
from m68k.asm.unit import Assembly

Directive = Callable[[Assembly, Statement], None]

_WIDTHS = {"b": 1, "w": 2, "l": 4, "": 2}


def operands(unit: Assembly, statement: Statement, least: int = 1, most: int | None = 1) -> tuple[str, ...]:
    """A space before a comma ends them, unless more are needed."""
    texts, _, unspaced = split_operands(statement.rest)
    if least <= unspaced < len(texts):
        if texts[unspaced] and (most is None or unspaced < most):
            unit.warn(f"a space ends the operands, so ,{texts[unspaced]} is a comment")
        texts = texts[:unspaced]
    if len(texts) > 1 and not texts[-1]:
        texts = texts[:-1]  # a trailing comma
    if len(texts) < least:
        raise SourceError(f"{statement.keyword} needs {'an operand' if least == 1 else f'{least} operands'}")
    if most is not None and len(texts) > most:
        raise SourceError(f"{statement.keyword} has too many operands")
    return texts


def number(unit: Assembly, text: str) -> int:
    """The value of a constant expression; 0 after an error."""
    return unit.number(unit.parse(text)) or 0


def count(unit: Assembly, text: str) -> int:
    if (value := number(unit, text)) < 0:
        unit.error(f"the count {value} is negative")
    return max(value, 0)


def width_of(statement: Statement) -> int:
    if statement.suffix not in _WIDTHS:
        raise SourceError(f"{statement.keyword} cannot have the size .{statement.suffix}")
    return _WIDTHS[statement.suffix]


def place_label(unit: Assembly, statement: Statement, even: bool = False) -> None:
    """Defines the line's label, perhaps after moving to an even address."""
    section = unit.section
    if even and (len(section.data) + (section.origin or 0)) % 2:
        unit.fill(b"\0")
    unit.statement_start = len(section.data)
    if statement.label:
        try:
            unit.define_label(statement.label)
        except SourceError as error:
            unit.error(str(error))


def after_label(directive: Directive) -> Directive:
    def labelled(unit: Assembly, statement: Statement) -> None:
        place_label(unit, statement)
        directive(unit, statement)

    return labelled


def by_name(directives: dict[str, Directive]) -> dict[str, Directive]:
    """Each key is a list of synonyms."""
    return {name: directive for names, directive in directives.items() for name in names.split()}
