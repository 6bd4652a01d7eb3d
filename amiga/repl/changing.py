"""The commands that change the machine, give it input, or save parts of it."""

import re
from typing import Any

from amiga.host.outputs import write_file
from amiga.repl.looking import data
from amiga.repl.session import Session
from amiga.repl.table import Arguments, group
from amiga.saves.guard import Precious

command = group("Changing")

_ASSIGNMENT = re.compile(r"([^=]*[^=\s<>!])\s*=(?!=)\s*(.+)")
_DEVICES = ("key", "joystick", "mouse")


@command("set", "REGISTER VALUE | VARIABLE = VALUE")
def _set(session: Session, arguments: Arguments) -> None:
    """Set a register or a variable of C. Inside an instruction, the CPU's registers change at its end.

    set d0.w = -1
    set pc main_loop
    set COLOR00 $f00
    set ship->pos[2].x = 160
    """
    text = arguments.text.strip()
    if not (match := _ASSIGNMENT.fullmatch(text) or re.fullmatch(r"(\S+)\s+(.+)", text)):
        raise arguments.wrong()
    if session.amiga.names.debug_infos and (variable := session.amiga.variable(match[1])):
        variable.set(match[2])
    else:
        session.amiga.set_register(match[1], match[2])


@command("write W", 'ADDRESS VALUE... | "TEXT"')
def _write(session: Session, arguments: Arguments) -> None:
    """Write words, bytes (.b), long words (.l) or text to memory.

    write lives 9
    W bars+2 $0f00 1.b "ok"
    """
    address, content = session.amiga.address_of(arguments.word()), data(session, arguments)
    session.amiga.patch(address, content)


@command("assemble a", "ADDRESS INSTRUCTION")
def _assemble(session: Session, arguments: Arguments) -> str:
    """Assemble one instruction into memory. The address . goes on after the last one.

    a pc moveq #3,d0
    a . bra main_loop
    """
    where, _, instruction = re.sub(r"\s+", " ", arguments.text.strip(), count=1).partition(" ")
    if not instruction:
        raise arguments.wrong()
    address = (
        session.next_addresses.get("assembly", session.amiga.cpu.pc) if where == "." else session.amiga.evaluate(where)
    )
    session.next_addresses["assembly"] = session.amiga.assemble(address, instruction)
    return session.view.disassembly(address, 1)


def _input(session: Session, arguments: Arguments, is_down: bool) -> None:
    amiga, device, name = session.amiga, arguments.choice(*_DEVICES), arguments.word()
    arguments.done()
    if not device:
        raise arguments.wrong()
    devices: dict[str, Any] = {"key": amiga.keyboard, "joystick": amiga.joystick, "mouse": amiga.mouse}
    (devices[device].press if is_down else devices[device].release)(name)


@command("press", "key | joystick | mouse NAME")
def _press(session: Session, arguments: Arguments) -> None:
    """Hold down a key, a direction or a button.

    press joystick fire; frame 2; release joystick fire
    press mouse left
    press key esc
    """
    _input(session, arguments, is_down=True)


@command("release", "key | joystick | mouse NAME")
def _release(session: Session, arguments: Arguments) -> None:
    """Undo `press`."""
    _input(session, arguments, is_down=False)


@command("save S", "FILE [ADDRESS SIZE]")
def _save(session: Session, arguments: Arguments) -> str:
    """Save some memory or, without an address, the whole machine as a state.

    save font.raw font 760
    save bug.state
    """
    name = arguments.word()
    if not arguments.words:
        session.amiga.save_state(path := session.output_path(name, Precious.STATE))
        return f"saved the machine in {path}"
    address, size = session.amiga.address_of(arguments.word()), arguments.count(None)
    arguments.done()
    write_file(path := session.output_path(name), session.amiga.memory.read(address, size))
    return f"saved {size} bytes in {path}"
