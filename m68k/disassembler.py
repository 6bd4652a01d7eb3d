"""Disassembles to Motorola syntax that the assembler reads back. A word that is no instruction becomes `dc.w`."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from m68k.instructions import (
    ILLEGAL,
    INDEX_LONG,
    INDEX_REGISTER_SHIFT,
    REGISTER_NAMES,
    Decoded,
    Mode,
    Operand,
    Size,
    decode,
    movem_mask,
    signed,
)

LONGEST_INSTRUCTION = 10

# Gives the name of an address, or None.
Namer = Callable[[int], str | None]

_PATTERNS = {
    Mode.DATA_REGISTER: "d{}",
    Mode.ADDRESS_REGISTER: "a{}",
    Mode.INDIRECT: "(a{})",
    Mode.POSTINCREMENT: "(a{})+",
    Mode.PREDECREMENT: "-(a{})",
    Mode.QUICK: "#{}",
    Mode.CCR: "ccr",
    Mode.SR: "sr",
    Mode.USP: "usp",
}
_SIZED_BY_CUSTOM = ("mul", "div", "chk", "move_to_sr", "move_from_sr", "move_to_ccr")


class Instruction(NamedTuple):
    """`target` is the address that a branch, or the last absolute or PC-relative operand, refers to."""

    address: int
    data: bytes
    mnemonic: str
    operands: tuple[str, ...] = ()
    target: int | None = None

    @property
    def length(self) -> int:
        return len(self.data)

    def __str__(self) -> str:
        return f"{self.mnemonic:7} {','.join(self.operands)}".rstrip()


def _number(value: int) -> str:
    return str(value) if abs(value) < 10 else f"{'-' * (value < 0)}${abs(value):x}"


def _register_list(mask: int) -> str:
    ranges = []
    for (_, listed), numbers in groupby(range(16), key=lambda number: (number // 8, (mask >> number) & 1)):
        if listed:
            first, *others = (REGISTER_NAMES[number] for number in numbers)
            ranges.append("-".join([first, *others[-1:]]))
    return "/".join(ranges) or "#0"


class _Operands:
    """Spells operands, taking their extension words in turn. `length` may run past the end of the code."""

    def __init__(self, code: bytes, address: int, decoded: Decoded, name_of: Namer | None) -> None:
        self._code, self._address, self._decoded, self._name_of = code, address, decoded, name_of
        self.length = 2
        self.target: int | None = None
        self._mask = self._take() if decoded.form.mnemonic == "movem" else 0

    def _take(self, width: int = 2) -> int:
        self.length += width
        return int.from_bytes(self._code[self.length - width : self.length])

    def _name(self, address: int) -> str | None:
        return self._name_of(address) if self._name_of else None

    def _refer(self, address: int) -> str:
        self.target = address % (1 << 32)
        return self._name(self.target) or f"${self.target:x}"

    def _indexed(self) -> tuple[int, str]:
        word = self._take()
        return signed(word, 8), REGISTER_NAMES[word >> INDEX_REGISTER_SHIFT] + (".l" if word & INDEX_LONG else ".w")

    def _immediate(self) -> str:
        form, size, _ = self._decoded
        size = form.immediate_size(size)
        value = self._take(max(size, 2)) % (1 << (8 * size))
        if form.name.endswith("_static"):
            return str(value)
        name = self._name(value) if size == Size.LONG and value else None
        return name or _number(signed(value, 16) if form.name == "link" else value)

    def spell(self, operand: Operand) -> str:
        mode, register = operand
        pc = self._address + self.length
        match mode:
            case Mode.DISPLACEMENT:
                return f"{_number(signed(self._take(), 16))}(a{register})"
            case Mode.INDEXED:
                displacement, index = self._indexed()
                return f"{_number(displacement)}(a{register},{index})"
            case Mode.ABSOLUTE_SHORT:
                return f"{self._refer(signed(self._take(), 16))}.w"
            case Mode.ABSOLUTE_LONG:
                return self._refer(self._take(4))
            case Mode.PC_DISPLACEMENT:
                return f"{self._refer(pc + signed(self._take(), 16))}(pc)"
            case Mode.PC_INDEXED:
                displacement, index = self._indexed()
                return f"{self._refer(pc + displacement)}(pc,{index})"
            case Mode.IMMEDIATE:
                return f"#{self._immediate()}"
            case Mode.BRANCH_SHORT:
                return self._refer(pc + register)
            case Mode.BRANCH_WORD:
                return self._refer(pc + signed(self._take(), 16))
            case Mode.REGISTER_LIST:
                return _register_list(movem_mask(self._mask, self._decoded.operands))
        return _PATTERNS[mode].format(register)


def _mnemonic(decoded: Decoded) -> str:
    form, size, operands = decoded
    if operands and operands[0].mode in (Mode.BRANCH_SHORT, Mode.BRANCH_WORD):
        return form.mnemonic + (".s" if operands[0].mode == Mode.BRANCH_SHORT else ".w")
    sized = (
        len(form.sizes) > 1 or form.name.startswith(_SIZED_BY_CUSTOM) or form.name.endswith(("r_memory", "l_memory"))
    )
    return form.mnemonic + size.suffix * sized


def disassemble(code: bytes, address: int = 0, name_of: Namer | None = None) -> Instruction:
    """The instruction at the start of `code`, which lies at `address`. `name_of` turns addresses into symbols."""
    opcode = int.from_bytes(code[:2])
    if opcode == ILLEGAL.opcode:
        return Instruction(address, code[:2], ILLEGAL.mnemonic)
    if decoded := decode(opcode):
        operands = _Operands(code, address, decoded, name_of)
        texts = tuple(map(operands.spell, decoded.operands))
        if operands.length <= len(code):
            return Instruction(address, code[: operands.length], _mnemonic(decoded), texts, operands.target)
    return Instruction(address, code[:2], "dc.w" if len(code) > 1 else "dc.b", (f"${code[:2].hex()}",))


def disassemble_all(code: bytes, address: int = 0, name_of: Namer | None = None) -> Iterator[Instruction]:
    """The instructions of `code`, one after another."""
    offset = 0
    while offset < len(code):
        instruction = disassemble(code[offset : offset + LONGEST_INSTRUCTION], address + offset, name_of)
        yield instruction
        offset += instruction.length
