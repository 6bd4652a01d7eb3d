"""Conditional assembly: which lines are assembled."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from m68k.asm.expressions import Value
from m68k.asm.lines import Statement, is_string, split_operands, unquote
from m68k.asm.messages import Location, SourceError
from m68k.asm.statements import operands, place_label
from m68k.asm.unit import Assembly

SIGN_TESTS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys(("if", "ifne", "iif", "elif"), operator.ne),
    **dict.fromkeys(("iflt", "ifmi"), operator.lt),
    **dict.fromkeys(("ifge", "ifpl"), operator.ge),
    "ifeq": operator.eq,
    "ifgt": operator.gt,
    "ifle": operator.le,
}
_OTHER_TESTS = {"ifd", "ifnd", "ifc", "ifnc", "ifb", "ifnb", "ifmacrod", "ifmacrond", "if1", "if2", "ifp1"}
_IFS = (SIGN_TESTS.keys() | _OTHER_TESTS) - {"iif", "elif"}
CONDITIONALS = _IFS | {"else", "elseif", "elif", "endc", "endif"}


@dataclass
class Condition:
    place: Location
    active: bool
    decided: bool  # no later branch may be taken
    has_else: bool = False
    has_if: bool = True
    absent: tuple[str, Value] | None = None  # the key that an `ifd` or `ifnd` did not find, and the address there


def follow_conditional(unit: Assembly, conditions: list[Condition], statement: Statement) -> None:
    """Opens, turns or closes the innermost of the conditions."""
    keyword = statement.keyword
    active = not conditions or conditions[-1].active
    if active:
        place_label(unit, statement)
    if keyword in _IFS:
        conditions.append(Condition(unit.place, active=False, decided=not active))
        if (
            unit.strict
            and active
            and keyword in ("ifd", "ifnd")
            and not unit.is_defined(name := operands(unit, statement)[0])
        ):
            conditions[-1].absent = unit.symbols.key(name), unit.address(unit.statement_start)
    elif not conditions and keyword in ("else", "elseif"):
        # Devpac's else simply turns assembly off or on, so a pair of them comments lines out.
        conditions.append(Condition(unit.place, active=False, decided=True, has_if=False))
        return
    elif not conditions:
        raise SourceError(f"{keyword} has no conditional to belong to")
    if keyword in ("endc", "endif") or not conditions[-1].has_if:
        ended = conditions.pop()
        if ended.absent and ended.absent[1] != unit.address(len(unit.section.data)):
            unit.tested_early.append((ended.place, ended.absent[0]))
        return
    condition = conditions[-1]
    if condition.has_else and (keyword == "elif" or statement.rest[:1] not in ";*"):
        raise SourceError("this conditional has had its else (elseif takes no condition; elif does)")
    if condition.has_else:
        condition.active = not active and all(outer.active for outer in conditions[-2:-1])
        return
    condition.has_else = keyword in ("else", "elseif")
    condition.active = not condition.decided and (condition.has_else or holds(unit, statement))
    condition.decided |= condition.active


def holds(unit: Assembly, statement: Statement) -> bool:
    keyword = statement.keyword
    if keyword in SIGN_TESTS:
        parse = unit.parse_as_vasm if keyword == "elif" else unit.parse
        return SIGN_TESTS[keyword](unit.number(parse(operands(unit, statement)[0])) or 0, 0)
    if keyword in ("ifd", "ifnd"):
        return unit.is_defined(operands(unit, statement)[0]) == (keyword == "ifd")
    if keyword in ("ifmacrod", "ifmacrond"):
        return (unit.symbols.fold(operands(unit, statement)[0]) in unit.symbols.macros) == (keyword == "ifmacrod")
    texts, _, unspaced = split_operands(statement.rest, True)
    if keyword in ("ifb", "ifnb"):
        return any(map(unquote, texts)) == (keyword == "ifnb")
    if keyword in ("ifc", "ifnc"):
        if 2 not in (len(texts), unspaced):
            raise SourceError(f"{keyword} compares two strings")
        return _are_alike(unit, texts[0], texts[1]) == (keyword == "ifc")
    return not (unit.vasm and keyword == "if2")  # each pass does the work of both


def _are_alike(unit: Assembly, first: str, second: str) -> bool:
    alike = unquote(first) == unquote(second)
    if alike and first != second and is_string(first) and is_string(second) and not unit.vasm:
        unit.doubt("strings in different quotes differ to Devpac, and not to vasm")
        return False
    return alike
