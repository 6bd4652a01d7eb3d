"""The CPU's side as lines of text: registers, code, source, memory and the call stack."""

import re
from collections.abc import Iterator

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.registers import CUSTOM_BASE, NAMES
from amiga.core.watch import state as p
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Rule
from amiga.debugger.names import Names
from amiga.debugger.parts import Debugger
from amiga.debugger.past import Past
from amiga.runtime.beam import FRAME_SLOTS
from m68k.cpu.state import INTERRUPT_MASK, MASK_SHIFT, SUPERVISOR, TRACE
from m68k.disassembler import LONGEST_INSTRUCTION, Instruction, disassemble

_DISPLACED = re.compile(r"(-?)\$?([0-9a-f]+)\(a(\d)\)")
_LABEL = re.compile(r"^\S+")
_CALL_LENGTHS = (2, 4, 6)
_STACK_REACH = 2048
_RAM = {"chip": 0, "slow": 0xC00000}


def registers(debugger: Debugger) -> Iterator[str]:
    cpu = debugger.emulation.cpu
    for name, bank in (("d", cpu.d), ("a", cpu.a)):
        yield f"{name}0-{name}7  " + " ".join(f"{value:08X}" for value in bank)
    flags = "".join(name if cpu.sr >> 4 - bit & 1 else "-" for bit, name in enumerate("XNZVC"))
    mode = ["supervisor" if cpu.sr & SUPERVISOR else "user", f"mask {(cpu.sr & INTERRUPT_MASK) >> MASK_SHIFT}"]
    mode += [name for name, on in (("trace", cpu.sr & TRACE), ("stopped", cpu.stopped), ("halted", cpu.halted)) if on]
    yield f"sr     {cpu.sr:04X} {flags} ({', '.join(mode)})   usp {cpu.usp:08X}  ssp {cpu.ssp:08X}"
    under_way = "; under way, with the registers as it found them" * debugger.state.replay.pending
    yield f"pc     {debugger.names.place(cpu.pc)}{under_way}"


def instruction_at(debugger: Debugger, address: int) -> Instruction:
    return disassemble(debugger.emulation.memory.read(address, LONGEST_INSTRUCTION), address, debugger.names.label)


def _hints(debugger: Debugger, instruction: Instruction, bases: list[int]) -> Iterator[str]:
    """What `n(An)` means, going by what the address registers hold."""
    for match in filter(None, map(_DISPLACED.fullmatch, instruction.operands)):
        offset, base = int(match[1] + match[2], 16), bases[int(match[3])] & ADDRESS_MASK
        if instruction.mnemonic in ("jsr", "jmp") and offset < 0:
            yield debugger.names.library_function(base, offset) or ""
        elif (base + offset & ~1) - CUSTOM_BASE in NAMES:
            yield NAMES[(base + offset & ~1) - CUSTOM_BASE]


def _follow_loads(debugger: Debugger, instruction: Instruction, bases: list[int]) -> None:
    """Keep up with code that loads a base register just before it uses it."""
    if instruction.mnemonic in ("lea", "movea.l") and (target := instruction.target) is not None:
        value = target if instruction.mnemonic == "lea" else debugger.emulation.memory.read_long(target)
        bases[int(instruction.operands[1][1])] = value


def _line(names: Names, instruction: Instruction, hints: str = "") -> str:
    address = instruction.address
    remarks = "  ".join(filter(None, (hints, names.line(address))))
    code = f"{address:06X}  {instruction.data.hex(' ', -2).upper():24}  {instruction!s:34}"
    return f"{code} ; {remarks}" if remarks else code.rstrip()


def disassembly(debugger: Debugger, address: int, count: int, labels: bool = True) -> tuple[list[str], int]:
    """The lines, and the address after them."""
    lines, cpu = [], debugger.emulation.cpu
    bases, address = list(cpu.a), address & ADDRESS_MASK & ~1
    for _ in range(count):
        instruction = instruction_at(debugger, address)
        if labels and (label := debugger.names.label(address)):
            lines.append(f"{label}:")
        mark = ">" if address == cpu.pc & ADDRESS_MASK else " "
        lines.append(
            f"{mark} {_line(debugger.names, instruction, ' '.join(filter(None, _hints(debugger, instruction, bases))))}"
        )
        _follow_loads(debugger, instruction, bases)
        address = address + instruction.length & ADDRESS_MASK
    return lines, address


def here(debugger: Debugger) -> Iterator[str]:
    names, pc = debugger.names, debugger.emulation.cpu.pc & ADDRESS_MASK
    line = names.table.line_at(pc)
    state = "under way" if debugger.state.replay.pending else "stopped" if debugger.emulation.cpu.stopped else ""
    heading = f"{names.near(pc) or ''} {f'({state})' if state else ''}".strip()
    if heading:
        text = _LABEL.sub("", (line and names.source(line)) or "")
        yield f"{heading}:  {' '.join(text.split())}".rstrip(": ")
    yield from disassembly(debugger, pc, 1, labels=False)[0]


def executed(past: Past, count: int, before: int) -> list[str]:
    """The last instructions to have begun, each with its beam position."""
    lines, names = [], past.names
    for event in past.last([Rule(p.INSTRUCTION)], before, count, within=2 * FRAME_SLOTS):
        code = (event.value & 0xFFFFFFFF).to_bytes(4) + event.extra.to_bytes(6)
        instruction = disassemble(code, event.pc, names.label)
        lines.append(f"{event.vpos:3} {event.hpos:02X}  {_line(names, instruction, names.near(event.pc) or '')}")
    return lines


def source(debugger: Debugger, address: int, context: int) -> Iterator[str]:
    names = debugger.names
    if not (line := names.table.line_at(address)):
        raise DebuggerError(f"{names.place(address)} has no source line")
    if names.source(line) is None:
        raise DebuggerError(f"the source of {names.line(address)} cannot be found; name its folder with --include")
    for offset in range(-context, context + 1):
        if (text := names.source(line, offset)) is not None:
            yield f"{' ' if offset else '>'} {line.line + offset:5}  {text}".rstrip()


def dump(debugger: Debugger, address: int, size: int) -> Iterator[str]:
    for start in range(address, address + size, 16):
        data = debugger.emulation.memory.read(start, min(16, address + size - start))
        text = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in data)
        name = debugger.names.label(start) or ""
        yield f"{start & ADDRESS_MASK:06X}  {data.hex(' ', -2).upper():39}  {text:16}  {name}".rstrip()


def search(debugger: Debugger, pattern: bytes) -> Iterator[int]:
    """Through all RAM."""
    if not pattern:
        raise DebuggerError("there is nothing to search for")
    for name, base in (_RAM | {"fast": debugger.state.map.fast_base}).items():
        data = debugger.emulation.arena.region(name).tobytes()
        yield from (base + match.start() for match in re.finditer(b"(?=%s)" % re.escape(pattern), data))


def call_stack(debugger: Debugger) -> list[int]:
    """The PC, and then the calls whose return addresses lie on the stack. A stale address there looks the same."""
    cpu, memory = debugger.emulation.cpu, debugger.emulation.memory
    calls = [cpu.pc & ADDRESS_MASK]
    for stack in dict.fromkeys((cpu.a[7], cpu.usp)):
        for slot in range(stack & ~1, stack + _STACK_REACH, 2):
            after = memory.read_long(slot)
            if after & 1 or not 0 < after <= ADDRESS_MASK:
                continue
            before = (instruction_at(debugger, after - length & ADDRESS_MASK) for length in _CALL_LENGTHS)
            found = (i.address for i in before if i.address + i.length == after and i.mnemonic[:3] in ("jsr", "bsr"))
            if (call := next(found, None)) is not None:
                calls.append(call)
                if debugger.names.table.segment_at(calls[-2]) and not debugger.names.table.segment_at(call):
                    return calls  # whoever started the program
    return calls
