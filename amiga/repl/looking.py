"""The commands that show the machine and its past."""

import re
from collections.abc import Iterable

from amiga.debugger import DebuggerError, Variable
from amiga.repl.session import Session
from amiga.repl.table import COMMANDS, Arguments, group

command = group("Looking")

_MOST_LINES = 100_000
_MOST_FOUND = 40
_REGISTER = re.compile(r"([da][0-7]|pc|sr|sp)\b", re.IGNORECASE)
"""Its value is cut to the size that is asked for."""
_SIZES = {".b": 1, ".w": 2, ".l": 4}


def _start(session: Session, arguments: Arguments, kind: str, default: str) -> int | str:
    """A listing without an address, or repeated by Enter, goes on from the last one."""
    given = arguments.word("")
    return given if given and not arguments.is_repeat else session.next_addresses.get(kind, default)


def _optional(arguments: Arguments) -> int | None:
    number = arguments.number() if arguments.words else None
    arguments.done()
    return number


def data(session: Session, arguments: Arguments) -> bytes:
    """Strings in double quotes, and values: words, unless they end in .b or .l or are too large for one."""
    if not arguments.words:
        raise arguments.wrong()
    result = b""
    for word in arguments.words:
        if word.startswith('"'):
            if max(word) > "\xff":
                raise DebuggerError(f"the Amiga has no character {max(word)}")
            result += word.strip('"').encode("latin-1")
            continue
        size = _SIZES.get(word[-2:].lower())
        value = session.amiga.evaluate(word[:-2] if size and not word[:-2].endswith("]") else word)
        size = size or (2 if -0x8000 <= value <= 0xFFFF else 4)
        if not -(1 << (8 * size - 1)) <= value < (1 << (8 * size)) and not _REGISTER.match(word):
            raise DebuggerError(f"{word} does not fit in {8 * size} bits")
        result += (value % (1 << (8 * size))).to_bytes(size)
    return result


@command("registers r", "[NAME VALUE]")
def _registers(session: Session, arguments: Arguments) -> object:
    """Show the CPU's registers, or set one.

    r d0 $1234
    """
    if arguments.words:
        return COMMANDS["set"].perform(session, arguments)
    return session.view.registers()


@command("disassemble d", "[ADDRESS] [COUNT]", repeats=True)
def _disassemble(session: Session, arguments: Arguments) -> str:
    """Disassemble, with symbols, source lines and the names of registers and library calls.

    d main_loop 30
    """
    start, count = _start(session, arguments, "code", "pc"), arguments.count(12, _MOST_LINES)
    arguments.done()
    return session.listing("code", session.view.disassembly(start, count))


@command("list l", "[ADDRESS] [LINES]")
def _source(session: Session, arguments: Arguments) -> str:
    """Show the source around an address.

    list game.s:120
    """
    where, lines = arguments.word("pc"), arguments.count(10, _MOST_LINES)
    arguments.done()
    return session.view.source(where, lines // 2)


@command("memory m", "[ADDRESS] [LINES]", repeats=True)
def _memory(session: Session, arguments: Arguments) -> str:
    """Dump memory, sixteen bytes to a line.

    m a0
    m table+2*d0.w 4
    """
    start, lines = _start(session, arguments, "memory", "0"), arguments.count(8, _MOST_LINES)
    arguments.done()
    return session.listing("memory", session.view.memory(start, 16 * lines))


@command("search s", 'VALUE... | "TEXT"')
def _search(session: Session, arguments: Arguments) -> str:
    """Find words, bytes (.b), long words (.l) or text in RAM.

    search $0180 $0f00
    search "GAME OVER" 0.b
    """
    found = session.view.search(data(session, arguments))
    more = [f"and {len(found) - _MOST_FOUND} more"] * (len(found) > _MOST_FOUND)
    return "\n".join([*map(session.amiga.names.place, found[:_MOST_FOUND]), *more]) or "not found"


@command("print ? p", "EXPRESSION [in DEPTH]")
def _print(session: Session, arguments: Arguments) -> str:
    """Work out an expression.

    ? [score].w * 10
    ? end - start
    p ship->pos[2]
    p i in 1
    """
    where = arguments.after("in") if len(arguments.words) > 2 else None
    text, depth = arguments.rest(), session.amiga.evaluate(where or "0")
    if variable := session.amiga.variable(text, depth):
        return f"({variable.type_name}) {variable.text}"
    value = session.amiga.evaluate(text)
    bits = value & 0xFFFFFFFF
    signed = f" ({bits - (1 << 32)})" * (value == bits >= (1 << 31))
    return f"${bits:08X}  {value}{signed}  %{bits:b}  {session.amiga.names.near(value) or ''}".rstrip()


def _declared(variables: Iterable[Variable]) -> str:
    return "\n".join(f"{variable.name} = ({variable.type_name}) {variable.text}" for variable in variables)


@command("locals", "[DEPTH]")
def _locals(session: Session, arguments: Arguments) -> str:
    """Show the parameters and the local variables of C, here or in a frame of `stack`."""
    return _declared(session.amiga.variables(_optional(arguments) or 0)) or "no variables are known here"


@command("globals", "[TEXT]")
def _globals(session: Session, arguments: Arguments) -> str:
    """Show the global variables of C, or those with some text in their names."""
    text = arguments.word("").lower()
    arguments.done()
    return _declared(one for one in session.amiga.global_variables() if text in one.name.lower()) or "no variables"


@command("stack bt backtrace")
def _stack(session: Session, arguments: Arguments) -> str:
    """Show the calls, interrupts and exceptions that led here."""
    arguments.done()
    return session.view.call_stack()


@command("history H", "[COUNT]")
def _history(session: Session, arguments: Arguments) -> str:
    """Show the last instructions, each with its line and slot, and how far history reaches."""
    count = arguments.count(12, _MOST_LINES)
    arguments.done()
    return f"{session.view.last_instructions(count)}\n{session.view.history()}".lstrip("\n")


@command("where")
def _where(session: Session, arguments: Arguments) -> str:
    """Show where the beam, the CPU, the copper and the blitter are."""
    arguments.done()
    position, view = session.stop_here("stopped"), session.view
    return f"{position}\n{view.here()}\ncopper:\n{view.next_copper()}\n{view.blitter()}"


@command("symbols", "[TEXT]")
def _symbols(session: Session, arguments: Arguments) -> str:
    """List the labels and then the equates, or those with some text in their names."""
    text = arguments.word("").lower()
    arguments.done()
    found = sorted((address, name) for name, address in session.amiga.symbols.items() if text in name.lower())
    lines, names = [f"{address:06X}  {name}" for address, name in found], session.amiga.names
    for name, value in names.constants.items():
        if text in name.lower() and name not in names.symbols:
            lines.append(f"{name} = {value} (${value & 0xFFFFFFFF:X})")
    return "\n".join(lines) or "no symbols"


@command("custom e", "[PREFIX | *]")
def _custom(session: Session, arguments: Arguments) -> str:
    """Show custom registers with their bits decoded.

    e
    e bpl
    """
    prefix = arguments.word("")
    arguments.done()
    return session.view.custom(prefix)


@command("copper o", "[1 | 2 | ADDRESS] [COUNT]", repeats=True)
def _copper(session: Session, arguments: Arguments) -> str:
    """Decode a copper list, with the beam position at which each instruction last ran.

    copper
    o 2
    o bars 20
    """
    start = _start(session, arguments, "copper", "1") if arguments.words or arguments.is_repeat else "1"
    count = arguments.count(most=_MOST_LINES) if arguments.words else None
    arguments.done()
    return session.listing("copper", session.view.copper(f"COP{start}LC" if start in ("1", "2") else start, count))


@command("blit", "[NUMBER]")
def _blit(session: Session, arguments: Arguments) -> str:
    """Decode the latest blit, or one of `blits`."""
    return session.view.blit(_optional(arguments))


@command("blits")
def _blits(session: Session, arguments: Arguments) -> str:
    """List the blits of the last frame."""
    arguments.done()
    return session.view.blits() or "the last frame had no blits"


@command("dma v", "[LINE] [all]")
def _dma(session: Session, arguments: Arguments) -> str:
    """Show who had each slot of a line. With `all`, also each address and word.

    v 100
    v $2c all
    """
    detailed = bool(arguments.flag("all"))
    return session.view.dma(_optional(arguments), detailed)


@command("sprites")
def _sprites(session: Session, arguments: Arguments) -> str:
    """Show where each sprite was in the last frame."""
    arguments.done()
    return session.view.sprites()


@command("palette")
def _palette(session: Session, arguments: Arguments) -> str:
    """Show the colour registers."""
    arguments.done()
    return session.view.palette()


@command("who", "ADDRESS")
def _who(session: Session, arguments: Arguments) -> object:
    """Name the instruction or the blit that last wrote a word or a custom register.

    who score
    who BPLCON0
    """
    return session.amiga.who(arguments.rest()) or "nothing has written it since history began"


@command("why", "X Y")
def _why(session: Session, arguments: Arguments) -> object:
    """Explain a pixel of the last frame. X counts hires pixels and Y lines; the usual window begins at 70 18.

    In a saved picture each line is doubled, so halve its Y.
    """
    x, y = arguments.number(), arguments.number()
    arguments.done()
    return session.amiga.why(x, y)


@command(
    "picture",
    "FILE [screen | beam | dma | sprites | palette | blit [NUMBER] "
    "| bitmap ADDRESS [WIDTH HEIGHT PLANES MODULO] [interleaved]]",
)
def _picture(session: Session, arguments: Arguments) -> str:
    """Save a picture: the last frame, the frame so far, its DMA slots, a blit's channels, or any memory.

    picture now.png beam
    picture slots.png dma
    picture bob.png blit 3
    picture back.png bitmap screen 320 256 5 interleaved
    """
    from amiga.media.pictures import save_image, screen_image

    path, view = session.output_path(arguments.word()), session.view
    plain = {
        "screen": lambda: screen_image(session.amiga.screen),
        "beam": lambda: screen_image(session.amiga.screen_so_far),
        "dma": view.dma_picture,
        "sprites": view.sprites_picture,
        "palette": view.palette_picture,
    }
    kind = arguments.choice(*plain, "blit", "bitmap") or "screen"
    if kind == "blit":
        image = view.blit_picture(_optional(arguments))
    elif kind == "bitmap":
        interleaved, where = bool(arguments.flag("interleaved")), arguments.word()
        width, height, planes, modulo = map(arguments.number, (320, 256, 1, 0))
        image = view.bitmap(where, width, height, planes, interleaved, modulo)
    else:
        image = plain[kind]()
    arguments.done()
    save_image(image, path)
    return f"saved {path}"
