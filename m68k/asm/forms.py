"""Picks an instruction's form from the instruction table, given its mnemonic, size and operands as written."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from m68k.asm.messages import SourceError
from m68k.instructions import FORMS, ILLEGAL, Form, Mode, Operand, Size, Slot

# What else a mnemonic may stand for, in order of preference. In Devpac `add #n,Dn` is ADDI, but `cmp #n,Dn` is CMP.
_STANDS_FOR = {
    **{name: (f"{name}i", name, f"{name}a") for name in ("add", "sub")},
    **{name: (f"{name}i", name) for name in ("and", "or", "eor")},
    **{f"{name}i": (f"{name}i", f"{name}a", name) for name in ("add", "sub", "cmp")},
    **{f"{name}a": (f"{name}a", f"{name}i", name) for name in ("add", "sub", "cmp")},
    **{f"{name}i": (f"{name}i", name) for name in ("and", "or", "eor")},
    "cmp": ("cmp", "cmpi", "cmpa", "cmpm"),
    "move": ("move", "movea"),
    "movea": ("movea", "move"),
    "dbra": ("dbf",),
    **{f"{stem}hs": (f"{stem}cc",) for stem in ("b", "db", "s")},
    **{f"{stem}lo": (f"{stem}cs",) for stem in ("b", "db", "s")},
}


def _forms_by_mnemonic() -> dict[str, list[Form]]:
    forms = defaultdict(list)
    for form in (*FORMS, ILLEGAL):
        forms[form.mnemonic].append(form)
    return forms | {name: [form for other in others for form in forms[other]] for name, others in _STANDS_FOR.items()}


MNEMONICS = _forms_by_mnemonic()
NOP = MNEMONICS["nop"][0].opcode.to_bytes(2)

_SIZES = {"b": Size.BYTE, "s": Size.BYTE, "w": Size.WORD, "l": Size.LONG}
SHIFTS = {form.mnemonic for form in FORMS if form.name.endswith("_quick")}
# Where there is only one size, a wrong one is overlooked, unless it would ask for a different operation.
_STRICTLY_SIZED = {"mulu", "muls", "divu", "divs", "chk", "link", "abcd", "sbcd", "nbcd", *SHIFTS}

# How else an operand may be read when the instruction does not take it as written.
_READINGS = {
    Mode.IMMEDIATE: (Mode.QUICK, Mode.REGISTER_LIST),
    Mode.ABSOLUTE_LONG: (Mode.BRANCH_WORD,),
    Mode.DATA_REGISTER: (Mode.REGISTER_LIST,),
    Mode.ADDRESS_REGISTER: (Mode.REGISTER_LIST,),
}
_HAVE_IMMEDIATE_FORMS = ("add", "sub", "and", "or")
_SPECIFIC = {f"{name}i" for name in (*_HAVE_IMMEDIATE_FORMS, "cmp", "eor")} | {"adda", "suba", "cmpa", "movea"}


class Choice(NamedTuple):
    form: Form
    size: Size
    operands: tuple[Operand, ...]
    opcode: int  # complete but for a QUICK value or a short branch's displacement
    liberty: str  # what was overlooked that Devpac refuses


def _fit(operand: Operand, slot: Slot) -> Operand | None:
    if operand in slot:
        return operand
    if operand.mode == Mode.INDIRECT and (displaced := operand._replace(mode=Mode.DISPLACEMENT)) in slot:
        return displaced
    first = next(iter(slot))
    return first if first.mode in _READINGS.get(operand.mode, ()) else None


def _size(form: Form, suffix: str) -> Size | None:
    if not suffix:
        return Size.WORD if Size.WORD in form.sizes else next(iter(form.sizes))
    if suffix not in _SIZES:
        return None
    if suffix != "s" and _SIZES[suffix] in form.sizes:
        return _SIZES[suffix]
    return _size(form, "") if len(form.sizes) == 1 and form.mnemonic not in _STRICTLY_SIZED else None


def _liberty(mnemonic: str, suffix: str, form: Form, size: Size, written: tuple[Operand, ...]) -> str:
    if mnemonic in _SPECIFIC and form.mnemonic != mnemonic:
        return f"{mnemonic} for {form.mnemonic}"
    if form.mnemonic == "movem" and Operand(Mode.IMMEDIATE) in written:
        return "a number for a list of registers"
    is_branch = form.name in ("bra", "bsr", "bcc")
    takes_either = form.name == "moveq" or not form.slots or form.name.endswith("to_ccr")
    if suffix and not (is_branch or takes_either) and (size.suffix != f".{suffix}" or form.name == "link"):
        return f"{mnemonic}.{suffix} with these operands"
    return ""


@cache
def choose(mnemonic: str, suffix: str, written: tuple[Operand, ...], vasm: bool) -> Choice:
    forms = [form for form in MNEMONICS[mnemonic] if len(form.slots) == len(written)]
    if not forms:
        count = len(MNEMONICS[mnemonic][0].slots)
        raise SourceError(
            f"{mnemonic} takes {count} operand{'s' * (count != 1)}, not {len(written)}"
            + " (a space ends the operands)" * (0 < len(written) < count)
        )
    if vasm and mnemonic in _HAVE_IMMEDIATE_FORMS:
        forms.sort(key=lambda form: form.mnemonic != mnemonic)
    problem = f"{mnemonic} cannot take these addressing modes on the 68000"
    for form in forms:
        operands = tuple(filter(None, map(_fit, written, form.slots)))
        if len(operands) < len(written):
            continue
        size = _size(form, suffix)
        if size is not None and form.allows(size, operands):
            bits = sum(slot[fit] for slot, fit in zip(form.slots, operands, strict=True) if fit.mode != Mode.QUICK)
            opcode = form.opcode | form.sizes[size] | bits
            return Choice(form, size, operands, opcode, _liberty(mnemonic, suffix, form, size, written))
        problem = f"{mnemonic} cannot have the size .{suffix} with these operands on the 68000"
    raise SourceError(problem)
