"""The custom chips as lines of text: registers, copper lists, blits, DMA slots, sprites and colours."""

from collections.abc import Iterator
from typing import Any

from amiga.core import registers as r
from amiga.core.agnus import blitter, copper
from amiga.core.clock import SHORT_LINE
from amiga.core.dma import chip_address
from amiga.debugger import decode
from amiga.debugger.errors import DebuggerError
from amiga.debugger.events import Rows
from amiga.debugger.names import CUSTOM_REGISTERS, REGISTER_PAIRS
from amiga.debugger.parts import Debugger
from amiga.debugger.trace import CHANNELS
from amiga.runtime.beam import FRAME_SLOTS
from amiga.stop import moment

_USUAL = ("DMACON", "INTENA", "INTREQ", "ADKCON", "COP1LC", "COP2LC", "COPCON", "DIW", "DDF", "BPL", "BLT")
_UNINFORMATIVE = ("COPJMP", "STR", "COPINS", "DSKDAT", "BLTDDAT", "REFPTR")
_SLOTS_A_ROW = 32
_LEGEND = {
    "CPU": "*", "copper": "C", "blitter": "B", "bitplanes": "123456", "sprites": "S", "audio": "A", "disk": "D",
    "refresh": "R", "blocked": "x", "free": ".",
}  # fmt: skip
_LATE = 8
"""A WAIT is late if its position was more than this many slots behind the beam when the copper got to it."""


def registers(debugger: Debugger, prefix: str) -> Iterator[str]:
    """Those whose names begin with `prefix`: "*" for all, and nothing for the ones most often wanted."""
    custom, prefix = debugger.emulation.custom, prefix.upper()
    names = [name[:-1] if name[:-1] in REGISTER_PAIRS else name for name in CUSTOM_REGISTERS]
    chosen = [name for name in dict.fromkeys(names) if name.startswith(prefix.strip("*") if prefix else _USUAL)]
    if not prefix:
        chosen = [name for name in chosen if not name.endswith(("DAT", "R"))]
    if not chosen and prefix not in CUSTOM_REGISTERS:
        raise DebuggerError(f"no custom register begins with {prefix}")
    for name in chosen or [prefix]:
        if name.startswith(_UNINFORMATIVE) and name != prefix:
            continue
        value, offset = custom[name], (REGISTER_PAIRS | CUSTOM_REGISTERS)[name] - r.CUSTOM_BASE
        if name in REGISTER_PAIRS:
            yield f"{offset:03X} {name:8} {debugger.names.place(value)}"
        else:
            yield f"{offset:03X} {name:8} ${value:04X}  {decode.bits(offset, value)}".rstrip()


def next_copper_instruction(debugger: Debugger) -> int:
    """The address of the one under way, or else of the next."""
    state = debugger.state.agnus.copper
    if state.step >= copper.START_JUMP:
        return state.lists[(state.jumps >> 1) & 1]
    return state.pc if state.step == copper.FETCH_FIRST else state.instruction


def _ran(row: Any, following: Any) -> str:
    if row["skipped"] and not (row["ir1"] & 1):
        return "skipped"
    ir1, ir2, vpos, hpos = (int(row[name]) for name in ("ir1", "ir2", "vpos", "hpos"))
    text = f"line {vpos:3} ${hpos:02X}"
    if ir1 & 1 and not (ir2 & 1) and (ir1, ir2) != decode.COPPER_END:
        if following is None:
            return f"{text}, pending"
        if following["address"] != row["address"] + 4:
            return f"{text}, never ended"
        behind = ((vpos & 0xFF) - (ir1 >> 8)) * SHORT_LINE + hpos - (ir1 & 0xFE)
        if behind > _LATE and (ir2 & 0x7FFE) == 0x7FFE and (following["vpos"] >> 8) == (vpos >> 8):
            lines = behind // SHORT_LINE
            return f"{text}, LATE by {f'{lines} lines' if lines > 1 else f'{behind} slots'}"
    return text


def copper_list(debugger: Debugger, address: int, count: int | None, ran: Rows | None = None) -> tuple[list[str], int]:
    """Without a count, as far as its end. `ran` is a trace that tells when each instruction last ran."""
    memory, names = debugger.emulation.memory, debugger.names
    rows = [] if ran is None else list(ran)
    times = {int(row["address"]): (row, after) for row, after in zip(rows, [*rows[1:], None], strict=False)}
    current, lines, address = next_copper_instruction(debugger), [], address & ~1
    for _ in range(FRAME_SLOTS // 4 if count is None else count):
        ir1, ir2 = memory.read_word(address), memory.read_word(address + 2)
        if count != 1 and (label := names.label(address)):
            lines.append(f"{label}:")
        when = "" if ran is None else f"{_ran(*times[address]) if address in times else 'did not run':14}"
        remarks = "  ".join(filter(None, (when, names.line(address))))
        mark = ">" if address == current else " "
        text = f"{mark} {address:06X}  {ir1:04X} {ir2:04X}  {decode.copper_instruction(ir1, ir2):38}"
        lines.append(f"{text} ; {remarks}".rstrip() if remarks else text.rstrip())
        address += 4
        leaves = ir1 in (r.COPJMP1, r.COPJMP2) and address not in times
        refused = not (ir1 & 1) and (ir1 & r.REGISTER_MASK) < r.BLTCON0
        if count is None and ((ir1, ir2) == decode.COPPER_END or leaves or refused):
            break
    return lines, address


def blitter_state(debugger: Debugger) -> Iterator[str]:
    state, place = debugger.state.agnus.blitter, debugger.names.place
    if state.phase == blitter.IDLE:
        yield "the blitter is idle"
        return
    if state.phase == blitter.LAST_WRITE:
        progress = "its last write is still to come"
    else:
        cycles = "".join(blitter.KINDS[(state.cycles >> shift) & 15] for shift in range(0, 24, 4)).strip()
        where = "starting" if state.phase == blitter.STARTING else f"row {state.row} of {state.height}"
        progress = f"{where}, word {state.column} of {state.width}, cycles left {cycles}"
    yield f"blitter: {progress}"
    words = {"a": state.a, "b": state.b, "c": state.c, "d": state.result}
    for name in decode.channels_used(state.bltcon0).lower():
        pointer = chip_address(debugger.state, state.pointers[CHANNELS.index(name)])
        yield f"  {name.upper()} holds ${words[name]:04X}, next at {place(pointer)}"


def blit(debugger: Debugger, row: Any) -> Iterator[str]:
    place, bltcon0, bltcon1 = debugger.names.place, int(row["bltcon0"]), int(row["bltcon1"])
    yield decode.blit_summary(row)
    when = moment(row["frame"], row["vpos"], row["hpos"])
    yield f"started by the {row['by'].replace('cpu', 'CPU')} at {place(int(row['pc']))} in {when}"
    lines = f", over {(row['end_slot'] - row['slot']) / SHORT_LINE:.1f} lines" * int(row["end_slot"] >= 0)
    yield decode.blit_time(row) + lines
    yield decode.register_write(r.BLTCON0, bltcon0)
    yield decode.register_write(r.BLTCON1, bltcon1)
    extras = {
        "a": f", shift {bltcon0 >> 12}, masks ${row['afwm']:04X} ${row['alwm']:04X}",
        "b": f", shift {bltcon1 >> 12}",
    }
    for name in "abcd":
        if bltcon1 & r.LINE and name in "ab":
            error = f"error term {((int(row['apt']) & 0xFFFF) ^ 0x8000) - 0x8000}, " * (name == "a")
            yield f"{name.upper()}: {error}data ${row[name + 'dat']:04X}, modulo {row[name + 'mod']}"
        elif name.upper() in decode.channels_used(bltcon0):
            modulo = int(row[name + "mod"])
            stride = modulo if bltcon1 & r.LINE else 2 * int(row["width"]) + modulo
            pointer = place(int(row[name + "pt"]))
            yield f"{name.upper()}: {pointer}, modulo {modulo} ({stride} bytes a row){extras.get(name, '')}"
        elif name != "d" and name.upper() in decode.minterm(bltcon0 & 0xFF):
            yield f"{name.upper()}: the constant ${row[name + 'dat']:04X}{extras.get(name, '')}"


def blit_list(debugger: Debugger, blits: Rows) -> Iterator[str]:
    for number, row in enumerate(blits, 1):
        origin = debugger.names.line(int(row["pc"])) or debugger.names.place(int(row["pc"]))
        when = f"line {row['vpos']:3} ${row['hpos']:02X}"
        yield f"{number:3}  {when}  {origin}: {decode.blit_summary(row)}; {decode.blit_time(row)}"


def _letter(owner: str) -> str:
    return owner[-1] if owner.startswith("bpl") else {"cpu": "*", "blocked": "x"}.get(owner, owner[0].upper())


def dma_line(debugger: Debugger, bus: Rows, detailed: bool) -> Iterator[str]:
    """The slots of one line's bus trace."""
    if detailed:
        for row in bus:
            place = debugger.names.place(int(row["address"]))
            transfer = f"${row['value']:04X} {'to  ' if row['write'] else 'from'} {place}"
            yield f"${row['hpos']:02X}  {row['owner']:8}{transfer if row['size'] else ''}".rstrip()
        return
    letters = dict.fromkeys(range(SHORT_LINE), ".") | {int(row["hpos"]): _letter(row["owner"]) for row in bus}
    text = "".join(letters.values())
    for start in range(0, len(text), _SLOTS_A_ROW):
        groups = (text[at : at + 8] for at in range(start, start + _SLOTS_A_ROW, 8))
        yield f"${start:02X}  {' '.join(groups)}".rstrip()
    counts = ((name, marks, sum(map(text.count, marks))) for name, marks in _LEGEND.items())
    yield ", ".join(f"{name} ({marks.replace('2345', '-')}) {count}" for name, marks, count in counts if count)


def sprite_images(bus: Rows, number: int) -> Iterator[tuple[int, int, int, bool, list[int]]]:
    """What a channel fetched in a frame: the address, X, first line, attach bit and data words of each use."""
    fetches = bus[bus["owner"] == f"spr{number}"]
    words, at = fetches["value"].tolist(), 0
    while at + 2 < len(words):
        pos, ctl = words[at : at + 2]
        top, bottom = (pos >> 8) | ((ctl & 4) << 6), (ctl >> 8) | ((ctl & 2) << 7)
        data = words[at + 2 : at + 2 + 2 * (bottom - top if bottom >= top else FRAME_SLOTS)]
        yield int(fetches["address"][at]), ((pos & 0xFF) << 1) | (ctl & 1), top, (ctl & r.ATTACH) != 0, data
        at += 2 + len(data)


def sprites(debugger: Debugger, bus: Rows) -> Iterator[str]:
    for number in range(8):
        uses = list(sprite_images(bus, number))
        for address, x, top, attached, data in uses:
            place = f"X=${x:03X}, lines {top} to {top + len(data) // 2 - 1}{', attached' * attached}"
            yield f"sprite {number}: {place}, from {debugger.names.place(address)}"
        if not uses:
            sprite = debugger.state.denise.sprites[number]
            by_hand = f"no DMA; armed at X=${sprite.hstart:03X} with ${sprite.data:04X} ${sprite.datb:04X}"
            yield f"sprite {number}: {by_hand if sprite.armed else 'not shown'}"


def colours(debugger: Debugger) -> list[int]:
    return [debugger.state.written[r.COLOR00 // 2 + number] & 0xFFF for number in range(32)]


def palette(debugger: Debugger) -> Iterator[str]:
    for first in range(0, 32, 8):
        yield f"COLOR{first:02}  " + " ".join(f"${colour:03X}" for colour in colours(debugger)[first : first + 8])
