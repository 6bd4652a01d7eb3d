"""How many clocks an instruction takes on a bus that never waits, found by running it on the emulator's own 68000."""

from itertools import product

from amiga.runtime import build, flat_memory
from amiga.runtime.processor import Registers
from m68k.cpu import run
from m68k.instructions import Decoded, Mode, Size, decode

_CODE, _DATA, _NEAR = 0x1000, 0x4000, 0x40  # an operand in memory is at _DATA, or _NEAR past the instruction
_SUPERVISOR = 0x2700
_FLAGS = range(16)  # every combination of N, Z, V and C
_LONG_BRANCH = -1  # the displacement that marks the 68020's
_EXTENSIONS = {  # that lead to an even address, whatever the program's own are
    **dict.fromkeys((Mode.DISPLACEMENT, Mode.INDEXED), bytes(2)),
    **dict.fromkeys((Mode.PC_DISPLACEMENT, Mode.PC_INDEXED, Mode.BRANCH_WORD), _NEAR.to_bytes(2)),
    Mode.ABSOLUTE_SHORT: _DATA.to_bytes(2),
    Mode.ABSOLUTE_LONG: _DATA.to_bytes(4),
}
# The values of the source and the destination among which are the quickest and the slowest, where they matter.
_EXTREMES = {
    "mulu": [(0, 0), (0xFFFF, 0)],
    "muls": [(0, 0), (0x5555, 0)],
    "divu": [(0xFFFF, 0xFFFEFFFF), (1, 0)],
    "divs": [(1, 0x7FFF), (1, 0), (2, -1), (-2, -1), (-1, 0x7FFF)],
    **{name: [(0, 0), (16, 0)] for name in ("bchg", "bclr", "bset")},
    **{f"{kind}{way}_register": [(0, 0), (63, 0)] for kind in ("as", "ls", "ro", "rox") for way in "lr"},
    "dbcc": [(0, 0), (1, 0)],
}


class Stopwatch:
    def __init__(self) -> None:
        self._flat, self._memory = flat_memory.create(False)
        self._cpu = Registers(self._flat.bus.cpu, lambda address: int.from_bytes(self._memory[address : address + 2]))
        self._advance = build.library().function(run.advance)
        self._known: dict[bytes, str] = {}

    def clocks(self, code: bytes) -> str:
        """Such as "8"; "10/12" if a condition decides; "38-70" if the operands do. Empty if the 68000 lacks it.

        Overflows and traps that depend on the operands are left out.
        """
        decoded = decode(int.from_bytes(code[:2]))
        if decoded is None or (Mode.BRANCH_SHORT, _LONG_BRANCH) in decoded.operands:
            return ""
        if (code := _with_own_addresses(code, decoded)) not in self._known:
            form = decoded.form
            values = _EXTREMES.get(form.name) or _EXTREMES.get(form.mnemonic, [(0, 0)])
            if form.mnemonic.startswith("div") and decoded.operands[0].mode == Mode.IMMEDIATE:
                values = _extreme_dividends(int.from_bytes(code[2:], signed=form.mnemonic == "divs"), form.mnemonic)
            conditional = form.name in ("bcc", "dbcc", "scc")
            trials = product(_FLAGS if conditional else [0], values)
            times = sorted({self._run(code, decoded, flags, *pair) for flags, pair in trials})
            ranges = len(times) > 1 and not (conditional or form.mnemonic.startswith("b"))
            self._known[code] = f"{times[0]}-{times[-1]}" if ranges else "/".join(map(str, times))
        return self._known[code]

    def _run(self, code: bytes, decoded: Decoded, flags: int, source: int, destination: int) -> int:
        cpu, state, memory = self._cpu, self._flat.bus.cpu, self._memory
        in_memory = (source & 0xFFFF if decoded.form.mnemonic[:3] in ("mul", "div") else 0).to_bytes(2)
        for address in _DATA, _CODE + _NEAR:
            memory[address - 8 : address + 8] = in_memory * 8
        memory[_CODE : _CODE + len(code)] = code
        cpu.sr = _SUPERVISOR | flags
        for number in range(8):
            cpu.d[number], cpu.a[number] = 0, _DATA
        for (mode, number), value in reversed(list(zip(decoded.operands, (source, destination), strict=False))):
            if mode == Mode.DATA_REGISTER:
                cpu.d[number] = value
        cpu.pc = _CODE
        began = state.deadline = cpu.clock
        self._advance(state)
        return cpu.clock - began


def _extreme_dividends(divisor: int, mnemonic: str) -> list[tuple[int, int]]:
    """For the quotients with no bits set and with all."""
    largest = abs(divisor) * (0x7FFF if mnemonic == "divs" else 0xFFFF)
    return [(divisor, dividend) for dividend in (0, largest, *([-1, -largest] if mnemonic == "divs" else []))]


def _with_own_addresses(code: bytes, decoded: Decoded) -> bytes:
    """The instruction with its numbers and register lists, which may decide its time, and with harmless addresses."""
    form, size, operands = decoded
    modes = [mode for mode, _ in operands]
    if modes[-1:] == [Mode.IMMEDIATE] and len(modes) == 2:
        return code  # BTST Dn,#data
    kept = 2 + 2 * (Mode.REGISTER_LIST in modes)
    if Mode.IMMEDIATE in modes:
        kept += 4 if form.immediate_size(size) == Size.LONG else 2
    return code[:kept] + b"".join(_extension(mode, decoded) for mode in modes if mode in _EXTENSIONS)


def _extension(mode: Mode, decoded: Decoded) -> bytes:
    """An index is a data register that is no operand, and so holds zero."""
    if mode not in (Mode.INDEXED, Mode.PC_INDEXED):
        return _EXTENSIONS[mode]
    index = min({0, 1} - {number for mode, number in decoded.operands if mode == Mode.DATA_REGISTER})
    return bytes([index << 4, _EXTENSIONS[mode][1]])
