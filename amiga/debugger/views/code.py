"""The CPU's side as lines of text: registers, code, source, memory and the call stack."""

import re
from collections.abc import Callable, Iterator
from pathlib import PureWindowsPath

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.registers import CUSTOM_BASE, NAMES
from amiga.core.watch import state as p
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Event, Rule
from amiga.debugger.names import Names
from amiga.debugger.parts import Debugger
from amiga.debugger.past import Past
from amiga.debugger.stack import StackFrame
from amiga.debugger.vectors import vector_name
from amiga.host.files import printable
from amiga.host.paths import ROMS
from amiga.runtime.beam import FRAME_SLOTS
from m68k.cpu.state import INTERRUPT_MASK, MASK_SHIFT, SUPERVISOR, TRACE
from m68k.disassembler import LONGEST_INSTRUCTION, Instruction, disassemble

_DISPLACED = re.compile(r"(-?)\$?([0-9a-f]*)\(a(\d)(,.*)?\)")
_NAMED_OFFSET = re.compile(r"(?<![\w.])([\w.]+)(?:\(|\s*,\s*)(a[0-7]|sp)\b", re.IGNORECASE)
"""In a source, Score(a6) or (Score,a6)."""
_LABEL = re.compile(r"^\S+")


def registers(debugger: Debugger) -> Iterator[str]:
    cpu = debugger.emulation.cpu
    for name, bank in (("d", cpu.d), ("a", cpu.a)):
        yield f"{name}0-{name}7  " + " ".join(f"{value:08X}" for value in bank)
    flags = "".join(name if (cpu.sr >> (4 - bit)) & 1 else "-" for bit, name in enumerate("XNZVC"))
    mode = ["supervisor" if cpu.sr & SUPERVISOR else "user", f"mask {(cpu.sr & INTERRUPT_MASK) >> MASK_SHIFT}"]
    mode += [name for name, on in (("trace", cpu.sr & TRACE), ("stopped", cpu.stopped), ("halted", cpu.halted)) if on]
    yield f"sr     {cpu.sr:04X} {flags} ({', '.join(mode)})   usp {cpu.usp:08X}  ssp {cpu.ssp:08X}"
    under_way = "; under way, with the registers as it found them" * debugger.state.replay.pending
    yield f"pc     {debugger.names.place(cpu.pc)}{under_way}"


def instruction_at(debugger: Debugger, address: int) -> Instruction:
    return disassemble(debugger.emulation.memory.read(address, LONGEST_INSTRUCTION), address, debugger.names.label)


def _system_name(names: Names, mnemonic: str, base: int, offset: int) -> str | None:
    """The library function or the custom register that `n(An)` means, going by what An holds."""
    if mnemonic in ("jsr", "jmp") and offset < 0:
        return names.library_function(base, offset)
    return NAMES.get(((base + offset) & ~1) - CUSTOM_BASE)


def _written_offsets(names: Names, address: int) -> dict[tuple[str, int], str] | None:
    """The constants that an instruction's source has before address registers. None if there is no source."""
    lines = [*filter(None, [names.table.line_at(address)]), *names.table.macro_lines_at(address)]
    if not (texts := [text for line in lines if (text := names.source(line)) is not None]):
        return None
    written, constants = _NAMED_OFFSET.findall("\n".join(text.partition(";")[0] for text in texts)), names.constants
    return {(base.lower().replace("sp", "a7"), constants[name]): name for name, base in written if name in constants}


def _with_names(names: Names, instruction: Instruction, bases: list[int]) -> tuple[Instruction, str]:
    """With its offsets named as in its source, and with remarks on the others."""
    operands, remarks = list(instruction.operands), []
    for index, match in enumerate(map(_DISPLACED.fullmatch, instruction.operands)):
        if not match:
            continue
        offset, base = int(match[1] + (match[2] or "0"), 16), f"a{match[3]}"
        is_plain = bool(match[2]) and not match[4]
        if is_plain and (
            name := _system_name(names, instruction.mnemonic, bases[int(match[3])] & ADDRESS_MASK, offset)
        ):
            remarks.append(name)
        elif (written := _written_offsets(names, instruction.address)) is not None:
            if name := written.get((base, offset)):
                operands[index] = f"{name}({base}{match[4] or ''})"
        elif is_plain and base != "a7" and names.table.segment_at(instruction.address):
            fields = [field for field in names.fields if names.constants.get(field) == offset]
            remarks += [f"{base}+{fields[0]}?"] if len(fields) == 1 else []
    return instruction._replace(operands=tuple(operands)), " ".join(remarks)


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


def instructions(debugger: Debugger, address: int, count: int) -> Iterator[tuple[Instruction, str]]:
    bases, address = list(debugger.emulation.cpu.a), address & ADDRESS_MASK & ~1
    for _ in range(count):
        instruction = instruction_at(debugger, address)
        yield _with_names(debugger.names, instruction, bases)
        _follow_loads(debugger, instruction, bases)
        address = (address + instruction.length) & ADDRESS_MASK


def disassembly(debugger: Debugger, address: int, count: int, labels: bool = True) -> tuple[list[str], int]:
    """The lines, and the address after them."""
    lines, pc = [], debugger.emulation.cpu.pc & ADDRESS_MASK
    for instruction, remarks in instructions(debugger, address, count):
        if labels and (label := debugger.names.label(instruction.address)):
            lines.append(f"{label}:")
        lines.append(f"{'>' if instruction.address == pc else ' '} {_line(debugger.names, instruction, remarks)}")
        address = (instruction.address + instruction.length) & ADDRESS_MASK
    return lines, address


def _inlined(names: Names, address: int) -> Iterator[str]:
    for copy, _ in reversed(names.table.inlined_at(address)):
        file, line = copy.call_site or ("", 0)
        yield printable(f"in {copy.name}, inlined at {PureWindowsPath(file).name}:{line}")


def here(debugger: Debugger) -> Iterator[str]:
    names, pc = debugger.names, debugger.emulation.cpu.pc & ADDRESS_MASK
    line = names.table.line_at(pc)
    state = "under way" if debugger.state.replay.pending else "stopped" if debugger.emulation.cpu.stopped else ""
    heading = f"{names.near(pc) or ''} {f'({state})' if state else ''}".strip()
    if heading:
        text = (line and names.source(line)) or ""
        heading, text = (
            (f"{heading}, {names.line(pc)}", text) if line and line.is_compiled else (heading, _LABEL.sub("", text))
        )
        yield f"{heading}:  {' '.join(text.split())}".rstrip(": ")
    yield from _inlined(names, pc)
    for inner in names.table.macro_lines_at(pc):
        if (path := names.path(inner.file)) and not path.is_relative_to(ROMS / "include"):
            text = _LABEL.sub("", names.source(inner) or "")
            yield f"in a macro, {printable(path.name)}:{inner.line}:  {' '.join(text.split())}".rstrip(": ")
    yield from disassembly(debugger, pc, 1, labels=False)[0]


def instruction_of(event: Event, names: Names) -> Instruction:
    """As it was when it ran."""
    return disassemble((event.value & 0xFFFFFFFF).to_bytes(4) + event.extra.to_bytes(6), event.pc, names.label)


def executed(past: Past, count: int, before: int) -> list[str]:
    """The last instructions to have begun, each with its beam position."""
    lines, names = [], past.names
    for event in past.last([Rule(p.INSTRUCTION)], before, count, within=2 * FRAME_SLOTS):
        instruction = instruction_of(event, names)
        lines.append(f"{event.vpos:3} {event.hpos:02X}  {_line(names, instruction, names.near(event.pc) or '')}")
    return lines


def source(debugger: Debugger, address: int, context: int) -> Iterator[str]:
    names = debugger.names
    if not (line := names.table.line_at(address)):
        raise DebuggerError(f"{names.place(address)} has no source line")
    if names.has_changed(line.file):
        raise DebuggerError(f"{line.file} has changed since the program was built")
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


def _entry_name(names: Names, address: int) -> str:
    return names.near(address) or names.library_vector(address) or f"${address:06X}"


def call_stack(
    names: Names, frames: list[StackFrame], most: int = 200, remark: Callable[[int], str] = lambda depth: ""
) -> Iterator[str]:
    """A deep one loses its middle. `remark` adds to the line of a depth."""
    hidden = range(most - 2, len(frames) - 2) if len(frames) > most else range(0)
    for depth, frame in enumerate(frames):
        if depth in hidden:
            yield from [f"   ... {len(hidden)} more"] * (depth == hidden[0])
            continue
        entry = (
            frame.entry is not None and not names.table.is_entry_jump(frame.entry) and _entry_name(names, frame.entry)
        )
        entered = f", entered at {entry}" if entry and entry != names.routine(frame.pc) else ""
        guessed = ", by a return address on the stack" * frame.is_guess
        yield f"#{depth} {names.place(frame.pc)}{remark(depth)}{entered}{guessed}"
        yield from (f"   {text}" for text in _inlined(names, frame.pc))
        if frame.vector:
            yield f"   -- {vector_name(frame.vector)} --"
