"""The checks that `opt` can ask to have made of each instruction."""

from functools import partial

from m68k.asm.expressions import Value
from m68k.asm.forms import Choice
from m68k.asm.operands import Argument
from m68k.asm.unit import Assembly
from m68k.instructions import Mode, Size

_ADDRESSES = {Mode.ABSOLUTE_SHORT, Mode.ABSOLUTE_LONG, Mode.PC_DISPLACEMENT}
_EXEC_BASE = 4


def check_instruction(unit: Assembly, choice: Choice, arguments: list[Argument]) -> None:
    options, form = unit.options, choice.form
    if choice.liberty:
        unit.extension(choice.liberty)
    modes = [operand.mode for operand in choice.operands]
    if options.user_mode and (form.name in ("stop", "reset", "rte") or {Mode.SR, Mode.USP} & {*modes}):
        unit.error(f"this {form.mnemonic} is privileged, which opt user forbids")
    checks_bits = unit.strict if options.checks_bits is None else options.checks_bits
    if checks_bits and form.name.endswith("_static") and choice.size == Size.BYTE:
        unit.when_known(arguments[0].expression or 0, partial(_check_bit, unit))
    checks_even = unit.strict if options.checks_even is None else options.checks_even
    for mode, argument in zip(modes, arguments, strict=True):
        if mode not in _ADDRESSES or argument.expression is None:
            continue
        if checks_even and choice.size != Size.BYTE and form.name not in ("lea", "pea"):
            unit.when_known(argument.expression, partial(_check_even, unit))
        if options.checks_immediate and argument.unsized and not unit.foreseen_address(argument.expression):
            unit.when_known(argument.expression, partial(_check_not_number, unit))


def _check_bit(unit: Assembly, bit: Value | None) -> None:
    if isinstance(bit, int) and not 0 <= bit <= 7:
        unit.error(f"a byte in memory has no bit {bit} (opt nochkbit allows it)")


def _check_even(unit: Assembly, address: Value | None) -> None:
    if address is not None and (address if isinstance(address, int) else address.offset) % 2:
        unit.error("the address is odd (opt e- allows it)")


def _check_not_number(unit: Assembly, address: Value | None) -> None:
    if isinstance(address, int) and address != _EXEC_BASE:
        unit.error("a # is probably missing (after opt i+, a number that is an address needs .w or .l)")
