"""The registers of the CPU and of the custom chips."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from amiga import Amiga
from amiga.adapters.dap.entries.entry import SIZES, ScopeEntry, number_text
from amiga.debugger import CUSTOM_REGISTERS, REGISTER_PAIRS, register_bits, register_fields

_CPU_REGISTERS = [*(f"{bank}{number}" for bank in "da" for number in range(8)), "pc", "sr", "usp", "ssp"]
_SR_FIELDS = [("T", 15, 1), ("S", 13, 1), ("I", 8, 3), ("X", 4, 1), ("N", 3, 1), ("Z", 2, 1), ("V", 1, 1), ("C", 0, 1)]
_SET_CLEAR = ("DMACON", "INTENA", "INTREQ", "ADKCON")
_SET = 0x8000
_FOLDERS = {"AUD": "Audio", "SPR": "Sprites", "COLOR": "Colours"}
_STROBES = ("COPJMP", "STR", "COPINS", "REFPTR", "BLTDDAT", "DSKDAT")
"""They hold nothing to look at."""


def _bit_fields(
    fields: Iterable[tuple[str, int, int]], whole: int, amiga: Amiga, write: Callable[[int], object]
) -> Iterator[ScopeEntry]:
    def assign(lowest: int, width: int, text: str) -> None:
        if not 0 <= (value := amiga.evaluate(text)) < (1 << width):
            raise ValueError(f"the field takes 0 to {(1 << width) - 1}")
        write((whole & ~(((1 << width) - 1) << lowest)) | (value << lowest))

    for name, lowest, width in fields:
        yield ScopeEntry(name, str((whole >> lowest) & ((1 << width) - 1)), assign=partial(assign, lowest, width))


def cpu_register(amiga: Amiga, name: str) -> ScopeEntry:
    """Or a part of one, such as "d0.w"."""
    value, assign = amiga.evaluate(name), partial(amiga.set_register, name)
    if name == "sr":
        flags = "".join(flag if (value >> bit) & 1 else "-" for flag, bit, width in _SR_FIELDS if width == 1)
        return ScopeEntry(
            name,
            f"${value:04X} ; {flags}, mask {(value >> 8) & 7}",
            name,
            assign=assign,
            members=lambda: _bit_fields(_SR_FIELDS, amiga.cpu.sr, amiga, assign),
        )
    size = SIZES.get(name[-2:], 4)
    entry = ScopeEntry(name, number_text(amiga, value, size, name[0] != "d" and size == 4), name, assign=assign)
    if name[1].isdigit():
        entry = replace(entry, watched=(name, None))
    if name[0] == "d" and size == 4:
        entry = replace(entry, members=lambda: [cpu_register(amiga, name + suffix) for suffix in (".w", ".b")])
    return replace(entry, address=value % len(amiga.memory)) if size == 4 else entry


def cpu_registers(amiga: Amiga) -> list[ScopeEntry]:
    return [cpu_register(amiga, name) for name in _CPU_REGISTERS]


def beam(amiga: Amiga) -> list[ScopeEntry]:
    frame, vpos, hpos = amiga.position
    values = {"frame": str(frame), "vpos": f"{vpos} ; ${vpos:02X}", "hpos": f"${hpos:02X} ; {hpos}"}
    return [ScopeEntry(name, value, name) for name, value in values.items()]


def custom_register(amiga: Amiga, name: str) -> ScopeEntry:
    def write(value: int) -> None:
        """The editor shows which bits are set, so that is what its user types too, unless bit 15 says otherwise."""
        if name in _SET_CLEAR and not (value & _SET):
            amiga.set_register(name, ~value & (_SET - 1))
            value |= _SET
        amiga.set_register(name, value)

    def fields() -> Iterator[ScopeEntry]:
        layout = [field for field in register_fields(name, amiga.custom[name]) if field[0] != "SET"]
        return _bit_fields(layout, amiga.custom[name], amiga, write)

    value = amiga.custom[name]
    entry = ScopeEntry(name, expression=name, assign=lambda text: write(amiga.evaluate(text)))
    if name in REGISTER_PAIRS:
        text = " ; ".join(filter(None, (f"${value:06X}", amiga.names.near(value))))
        return replace(entry, value=text, address=value, watched=(name, 4))
    text = " ; ".join(filter(None, (f"${value:04X}", register_bits(name, value))))
    return replace(entry, value=text, watched=(name, 2), members=fields if register_fields(name, value) else None)


def custom_registers(amiga: Amiga, *prefixes: str) -> list[ScopeEntry]:
    """Those that begin with one of the prefixes. Without any, all: the long rows of alike ones are in folders."""
    paired = dict.fromkeys(name[:-1] if name[:-1] in REGISTER_PAIRS else name for name in CUSTOM_REGISTERS)
    names = [name for name in paired if not name.startswith(_STROBES)]
    if prefixes:
        return [custom_register(amiga, name) for name in names if name.startswith(prefixes)]
    loose = [custom_register(amiga, name) for name in names if not name.startswith(tuple(_FOLDERS))]
    return loose + [
        ScopeEntry(title, members=partial(custom_registers, amiga, start)) for start, title in _FOLDERS.items()
    ]


def blitter(amiga: Amiga) -> list[ScopeEntry]:
    """What its channels hold, and then its registers."""
    channels = [line.strip().split(" holds ") for line in amiga.view.blitter().split("\n")[1:]]
    return [ScopeEntry(name, text.replace(",", " ;", 1)) for name, text in channels] + custom_registers(amiga, "BLT")
