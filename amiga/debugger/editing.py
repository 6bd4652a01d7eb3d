"""Changes to a stopped machine: registers, memory and code."""

from amiga.debugger.errors import DebuggerError
from amiga.debugger.expressions import Where, split_size
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS
from amiga.debugger.parts import Debugger
from amiga.debugger.text import suggestion


def set_register(debugger: Debugger, register: str, value: Where) -> None:
    emulation, known = debugger.emulation, debugger.expressions.registers
    (name, size), number = split_size(register.lower()), debugger.expressions.value(value)
    if name.upper() in (CUSTOM_REGISTERS | REGISTER_PAIRS):
        emulation.custom[name] = number
        return
    if name not in known:
        raise DebuggerError(f"there is no register {register}{suggestion(name, [*known, *CUSTOM_REGISTERS])}")
    mask = (1 << (8 * (size or 4))) - 1
    number, name = (known[name]() & ~mask) | (number & mask), "a7" if name == "sp" else name
    if name[1].isdigit():
        (emulation.cpu.d if name[0] == "d" else emulation.cpu.a)[int(name[1])] = number
    else:
        setattr(emulation.cpu, name, number)


def patch(debugger: Debugger, where: Where, data: bytes) -> None:
    address, memory = debugger.expressions.address(where), debugger.emulation.memory
    memory.write(address, data)
    if memory.read(address, len(data)) != data:
        raise DebuggerError(f"${address:06X} is not RAM")


def assemble(debugger: Debugger, where: Where, instruction: str) -> int:
    from m68k.asm import AssemblyError, assemble_line

    address = debugger.expressions.value(where)
    try:
        code = assemble_line(instruction.strip(), address, {**debugger.names.constants, **debugger.names.table.symbols})
    except AssemblyError as error:
        raise DebuggerError(error.messages[0].text) from None
    patch(debugger, address, code)
    return address + len(code)
