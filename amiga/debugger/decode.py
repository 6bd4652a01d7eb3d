"""The words of the custom chips in plain terms: register bits, copper instructions, minterms and blits."""

from functools import cache
from itertools import combinations, product
from typing import Any

from amiga.core import registers as r
from amiga.debugger.names import CUSTOM_REGISTERS, register_name
from amiga.debugger.vectors import INTERRUPT_SOURCES

COPPER_END = (0xFFFF, 0xFFFE)

# From bit 15 down. A name with a width is a field; a dash is a bit without a name.
_DMACON = "SET BBUSY BZERO - - BLTPRI DMAEN BPLEN COPEN BLTEN SPREN DSKEN AUD3EN AUD2EN AUD1EN AUD0EN"
_INTERRUPTS = " ".join(["SET", "INTEN", *reversed(INTERRUPT_SOURCES)])
_ADKCON = "SET PRECOMP:2 MFMPREC UARTBRK WORDSYNC MSBSYNC FAST USE3PN USE2P3 USE1P2 USE0P1 USE3VN USE2V3 USE1V2 USE0V1"
_LINE_BLTCON1 = "BSH:4 - - - - - SIGN - SUD SUL AUL SING LINE"
_LAYOUTS = {
    **dict.fromkeys((r.DMACON, r.DMACONR), _DMACON),
    **dict.fromkeys((r.INTENA, r.INTENAR, r.INTREQ, r.INTREQR), _INTERRUPTS),
    **dict.fromkeys((r.ADKCON, r.ADKCONR), _ADKCON),
    **dict.fromkeys((r.DIWSTRT, r.DIWSTOP, r.VHPOSR), "V:8 H:8"),
    r.BPLCON0: "HIRES BPU:3 HOMOD DBLPF COLOR GAUD - - - - LPEN LACE ERSY",
    r.BPLCON1: "- - - - - - - - PF2H:4 PF1H:4",
    r.BPLCON2: "- - - - - - - - - PF2PRI PF2P:3 PF1P:3",
    r.BLTCON0: "ASH:4 USEA USEB USEC USED LF:8",
    r.BLTCON1: "BSH:4 - - - - - - - EFE IFE FCI DESC LINE",
    r.BLTSIZE: "H:10 W:6",
    r.CLXCON: "ENSP7 ENSP5 ENSP3 ENSP1 ENBP:6 MVBP:6",
    r.DSKLEN: "DMAEN WRITE LENGTH:14",
    r.COPCON: "- - - - - - - - - - - - - - CDANG",
    r.VPOSR: "LOF - - - - - - - - - - - - - - V8",
}
_MODULOS = (r.BPL1MOD, r.BPL2MOD, r.BLTAMOD, r.BLTBMOD, r.BLTCMOD, r.BLTDMOD)
_OCTANTS = (6, 1, 5, 2, 7, 4, 0, 3)
"""By SUD, SUL and AUL."""


def _fields(register: int, value: int) -> list[tuple[str, int, int]]:
    layout = _LINE_BLTCON1 if register == r.BLTCON1 and value & r.LINE else _LAYOUTS.get(register, "")
    fields, position = [], 16
    for name, _, digits in (part.partition(":") for part in layout.split()):
        position -= (width := int(digits or 1))
        if name != "-":
            fields.append((name, position, width))
    return fields


def bits(register: int, value: int) -> str:
    """Such as "BPU=5 COLOR", or nothing for a register that is just a number."""
    if register in _MODULOS:
        return str((value ^ 0x8000) - 0x8000)
    parts = []
    for name, position, width in _fields(register, value):
        field = (value >> position) & ((1 << width) - 1)
        if width > 1:
            parts.append(f"{name}=${field:02X}" if width in (6, 8) and register != r.BLTSIZE else f"{name}={field}")
        elif field:
            parts.append(name)
    return " ".join(parts)


def register_bits(name: str, value: int) -> str:
    """`bits`, by the register's name."""
    return bits(CUSTOM_REGISTERS.get(name.upper(), 0) - r.CUSTOM_BASE, value)


def register_fields(name: str, value: int) -> list[tuple[str, int, int]]:
    """The name, lowest bit and width of each field. Those of BLTCON1 depend on its value."""
    return _fields(CUSTOM_REGISTERS.get(name.upper(), 0) - r.CUSTOM_BASE, value)


def register_write(register: int, value: int) -> str:
    meaning = bits(register, value)
    if _LAYOUTS.get(register, "").startswith("SET") and not (value & r.SETCLR):
        meaning = f"CLR {meaning}"
    return f"{register_name(register)} = ${value:04X}  {meaning}".rstrip()


def copper_instruction(ir1: int, ir2: int) -> str:
    if not (ir1 & 1):
        return f"MOVE {register_write(ir1 & r.REGISTER_MASK, ir2)}"
    if (ir1, ir2) == COPPER_END:
        return "END"
    text = f"{'SKIP' if ir2 & 1 else 'WAIT'} line {ir1 >> 8}, slot ${ir1 & 0xFE:02X}"
    if (ir2 & 0x7FFE) != 0x7FFE:
        text += f", under the mask ${ir2 & 0x7FFE:04X}"
    return text if ir2 & 0x8000 else f"{text}, and the blitter"


@cache
def minterm(terms: int) -> str:
    """The shortest sum of products, such as "AB + ~AC"."""
    names = {0x00: "0", 0xFF: "1", 0x3C: "A ^ B", 0x5A: "A ^ C", 0x66: "B ^ C", 0x96: "A ^ B ^ C"}
    if terms in names:
        return names[terms]
    products = {}
    for choice in product(
        *(((c, mask), (f"~{c}", ~mask), ("", -1)) for c, mask in zip("ABC", (0xF0, 0xCC, 0xAA), strict=True))
    ):
        texts, (a, b, c) = zip(*choice, strict=True)
        if not (a & b & c & ~terms & 0xFF):
            products["".join(texts)] = {bit for bit in range(8) if ((a & b & c) >> bit) & 1}
    sums = (chosen for count in range(1, 5) for chosen in combinations(products, count))
    covering = (chosen for chosen in sums if len(set().union(*map(products.__getitem__, chosen))) == terms.bit_count())
    return " + ".join(min(covering, key=lambda chosen: len("+".join(chosen).replace("~", ""))))


def channels_used(bltcon0: int) -> str:
    return "".join(name for name, bit in zip("ABCD", (r.USEA, r.USEB, r.USEC, r.USED), strict=True) if bltcon0 & bit)


def blit_summary(blit: Any) -> str:
    """One line for a row of `Trace.blits`."""
    bltcon0, bltcon1 = int(blit["bltcon0"]), int(blit["bltcon1"])
    formula = f"D = {minterm(bltcon0 & 0xFF)}"
    if bltcon1 & r.LINE:
        return f"line of {blit['height']} pixels in octant {_OCTANTS[(bltcon1 >> 2) & 7]}, {formula}"
    modes = (("descending", r.DESC), ("inclusive fill", r.IFE), ("exclusive fill", r.EFE))
    shape = f"{blit['width']} words by {blit['height']} rows"
    return ", ".join(
        [shape, channels_used(bltcon0) or "no channel", formula, *(n for n, bit in modes if bltcon1 & bit)]
    )


def blit_time(blit: Any) -> str:
    if blit["end_slot"] < 0:
        return "not finished"
    return f"{blit['cycles']} cycles taken and {blit['lost']} lost"
