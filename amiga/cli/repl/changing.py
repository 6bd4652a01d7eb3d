"""The commands that change the machine, give it input, or save parts of it."""

import re

from amiga.cli.repl.looking import data
from amiga.cli.repl.shell import Repl
from amiga.cli.repl.table import Arguments, group
from amiga.debugger.errors import DebuggerError
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS, suggestion
from amiga.host.files import naming, write_atomically

command = group("Changing")

_ASSIGNMENT = re.compile(r"(\w+)(\.[bwl])?(?:\s*=\s*|\s+)(.+)", re.IGNORECASE)
_MASKS = {".b": 0xFF, ".w": 0xFFFF, ".l": 0xFFFFFFFF}
_DEVICES = ("key", "joystick", "mouse")


@command("set", "REGISTER VALUE")
def _set(repl: Repl, arguments: Arguments) -> None:
    """Set a register of the CPU or of the custom chips. Inside an instruction, the CPU's take effect at its end.

    set d0.w = -1
    set pc main_loop
    set COLOR00 $f00
    """
    if not (match := _ASSIGNMENT.fullmatch(arguments.text.strip())):
        raise arguments.wrong()
    amiga, name, mask = repl.amiga, match[1].lower(), _MASKS[(match[2] or ".l").lower()]
    value, known = amiga.evaluate(match[3]), amiga.debugger.expressions.registers
    if name.upper() in CUSTOM_REGISTERS | REGISTER_PAIRS:
        amiga.custom[name] = value
        return
    if name not in known:
        raise DebuggerError(f"there is no register {match[1]}{suggestion(name, [*known, *CUSTOM_REGISTERS])}")
    value, name = known[name]() & ~mask | value & mask, "a7" if name == "sp" else name
    if name[1].isdigit():
        getattr(amiga.cpu, name[0])[int(name[1])] = value
    else:
        setattr(amiga.cpu, name, value)


@command("write W", 'ADDRESS VALUE... | "TEXT"')
def _write(repl: Repl, arguments: Arguments) -> None:
    """Write words, bytes (.b), long words (.l) or text to memory.

    write lives 9
    W bars+2 $0f00 1.b "ok"
    """
    address, content = arguments.number(), data(repl, arguments)
    repl.amiga.debugger.patch(address, content)


@command("assemble a", "ADDRESS INSTRUCTION")
def _assemble(repl: Repl, arguments: Arguments) -> str:
    """Assemble one instruction into memory. The address . goes on after the last one.

    a pc moveq #3,d0
    a . bra main_loop
    """
    where, _, instruction = re.sub(r"\s+", " ", arguments.text.strip(), count=1).partition(" ")
    if not instruction:
        raise arguments.wrong()
    address = repl.next_addresses.get("assembly", repl.amiga.cpu.pc) if where == "." else repl.amiga.evaluate(where)
    repl.next_addresses["assembly"] = repl.amiga.assemble(address, instruction)
    return repl.view.disassembly(address, 1)


def _input(repl: Repl, arguments: Arguments, action: str) -> None:
    device, name = arguments.choice(*_DEVICES), arguments.word()
    arguments.done()
    if not device:
        raise arguments.wrong()
    getattr(getattr(repl.amiga, device.replace("key", "keyboard")), action)(name)


@command("press", "key | joystick | mouse NAME")
def _press(repl: Repl, arguments: Arguments) -> None:
    """Hold down a key, a direction or a button.

    press joystick fire; frame 2; release joystick fire
    press mouse left
    press key esc
    """
    _input(repl, arguments, "press")


@command("release", "key | joystick | mouse NAME")
def _release(repl: Repl, arguments: Arguments) -> None:
    """Undo `press`."""
    _input(repl, arguments, "release")


@command("save S", "FILE [ADDRESS SIZE]")
def _save(repl: Repl, arguments: Arguments) -> str:
    """Save some memory or, without an address, the whole machine as a state.

    save font.raw font 760
    save bug.state
    """
    path = repl.output_path(arguments.word())
    if not arguments.words:
        repl.amiga.save_state(path)
        return f"saved the machine in {path}"
    address, size = arguments.number(), arguments.count(None)
    arguments.done()
    with naming(path):
        write_atomically(path, repl.amiga.memory.read(address, size))
    return f"saved {size} bytes in {path}"
