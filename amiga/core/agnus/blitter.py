"""The blitter's cycles. Each needs a slot that other DMA leaves free, but an idle one leaves it to the CPU."""

from amiga.core import dma
from amiga.core.agnus import blitter_logic as logic
from amiga.core.agnus import copper, writes
from amiga.core.agnus.blitter_logic import A, B, C, D
from amiga.core.agnus.state import Blitter
from amiga.core.clock import NEVER
from amiga.core.paula import interrupts
from amiga.core.registers import BLIT, BLTEN, BLTPRI, EFE, IFE, LINE, USEC, USED
from amiga.core.state import Board
from m68k.jit import Longs, compiled, inline, table
from m68k.jit.primitives import unlikely

IDLE, STARTING, RUNNING, LAST_WRITE, FROZEN = range(5)

# The cycles of one word, by the channels in use (A = 8, B = 4, C = 2, D = 1). `L` is a pixel of a line,
# and `X` takes the bus for nothing.
_AREA_CYCLES = (
    "--",
    "-D",
    "-C",
    "-CD",
    "-B-",
    "-BD",
    "-BC",
    "-BCD",
    "A-",
    "AD",
    "AC",
    "ACD",
    "AB-",
    "ABD",
    "ABC",
    "ABCD",
)
_LINE_CYCLES = ("---L", "-C-L", "-B--XL", "-BC-XL")
"""By B = 2 and C = 1."""

KINDS = " -ABCDLX"
_PAUSE, _FETCH_A, _FETCH_B, _FETCH_C, STORE, _PLOT = range(1, 7)


def _packed(cycles: str) -> int:
    return sum(KINDS.index(cycle) << (4 * n) for n, cycle in enumerate(cycles))


def _fill_cycles(cycles: str) -> str:
    return cycles + "-" if "D" in cycles and "C" not in cycles else cycles


_AREA = table(Longs, lambda: map(_packed, (*_AREA_CYCLES, *map(_fill_cycles, _AREA_CYCLES))))
_LINE = table(Longs, lambda: map(_packed, _LINE_CYCLES))
_START_UP = _packed("--")

_PATIENCE = 3
"""After the CPU has been refused this many slots, the blitter stands aside unless BLTPRI is set."""


@compiled
def decode(blitter: Blitter) -> None:
    if blitter.bltcon1 & LINE:
        blitter.word_cycles = _LINE[(blitter.bltcon0 >> 9) & 3]
    else:
        blitter.word_cycles = _AREA[((blitter.bltcon0 >> 8) & 15) | (16 if blitter.bltcon1 & (EFE | IFE) else 0)]
    logic.decode_minterms(blitter)


@inline
def _advance(blitter: Blitter, channel: int, ends_row: bool) -> None:
    distance = 2 + blitter.modulos[channel] if ends_row else 2
    blitter.pointers[channel] += -distance if logic.descending(blitter) else distance


@inline
def _read(m: Board, channel: int) -> int:
    blitter = m.agnus.blitter
    word = dma.read(m, dma.BLITTER, blitter.pointers[channel])
    if not (blitter.bltcon1 & LINE):
        _advance(blitter, channel, blitter.column == blitter.width - 1)
    elif channel == B:
        blitter.pointers[B] += blitter.modulos[B]
    return word


@inline
def _store(m: Board) -> None:
    """Write the result of the word before."""
    blitter = m.agnus.blitter
    if blitter.result_waiting:
        blitter.result_waiting = False
        writes.by_dma(m, dma.BLITTER, blitter.pointers[D], blitter.result)
        _advance(blitter, D, blitter.result_ends_row)


@inline
def _plot(m: Board) -> None:
    blitter = m.agnus.blitter
    blitter.result = logic.line_word(blitter)
    if blitter.bltcon0 & USEC:
        m.bus.slots[dma.hpos(m)] = dma.BLITTER
        if not logic.dot_suppressed(blitter):
            writes.by_dma(m, dma.BLITTER, blitter.pointers[D], blitter.result)
    logic.line_step(blitter)


@compiled
def _last_cycle(m: Board) -> None:
    blitter = m.agnus.blitter
    if blitter.result_due:
        logic.combine(blitter)
    blitter.busy, blitter.finished_at = False, m.now + 2
    interrupts.request(m, BLIT, 3)
    if m.agnus.copper.step == copper.COMPARE and not (m.agnus.copper.ir2 & copper.BFD):
        copper.wake(m, blitter.finished_at)
    if blitter.result_waiting and blitter.bltcon0 & USED:
        blitter.phase, blitter.due = LAST_WRITE, m.now + 2
    else:
        blitter.phase, blitter.due = IDLE, NEVER


@inline
def _end_word(m: Board) -> bool:
    """True if it was the last."""
    blitter = m.agnus.blitter
    if unlikely(blitter.phase == STARTING):
        blitter.phase = RUNNING
    elif blitter.bltcon1 & LINE:
        blitter.row += 1
    else:
        if not unlikely(blitter.a_is_shifted):
            logic.shift_a(blitter)
        blitter.a_is_shifted, blitter.result_due, blitter.result_waiting = False, True, True
        blitter.column += 1
        blitter.result_ends_row = blitter.column == blitter.width
        if blitter.result_ends_row:
            blitter.column, blitter.row = 0, blitter.row + 1
    if unlikely(blitter.row == blitter.height):
        _last_cycle(m)
        return True
    blitter.cycles = blitter.word_cycles
    return False


@compiled
def _last_write(m: Board) -> None:
    blitter = m.agnus.blitter
    if blitter.bltcon0 & USED and not (blitter.bltcon1 & LINE):
        _store(m)
    blitter.phase, blitter.due = FROZEN if blitter.phase == FROZEN else IDLE, NEVER


@inline
def _transfer(m: Board) -> None:
    blitter = m.agnus.blitter
    if blitter.result_due:
        logic.combine(blitter)
    kind = blitter.cycles & 15
    if kind == _PAUSE:
        return
    if kind == STORE:
        _store(m)
    elif kind == _FETCH_A:
        blitter.a = _read(m, A)
    elif kind == _FETCH_C:
        blitter.c = _read(m, C)
    elif kind == _FETCH_B:
        logic.load_b(blitter, _read(m, B))
    elif kind == _PLOT:
        _plot(m)
    else:
        m.bus.slots[dma.hpos(m)] = dma.BLITTER


@inline
def run(m: Board, stop: int, request: int) -> bool:
    """Run cycles from the current slot on, until `stop` or the blit's last cycle, and leave the last slot current.

    True means that the CPU, which wants a slot from `request` on, has got that one.
    """
    blitter, slots, start = m.agnus.blitter, m.bus.slots, m.bus.line_start
    now, standing_aside = m.now, NEVER if m.dmacon & BLTPRI else request + _PATIENCE
    while True:
        if slots[now - start] == dma.FREE:
            m.now = now
            if now >= standing_aside:
                return True
            if unlikely(blitter.cycles == 0):
                _last_write(m)
                return now >= request and slots[now - start] == dma.FREE
            _transfer(m)
            won = now >= request and slots[now - start] == dma.FREE
            blitter.cycles >>= 4
            if (blitter.cycles == 0 and _end_word(m)) or won:
                return won
        if now + 1 >= stop:
            m.now = now
            return False
        now += 1


@inline
def least_slots_left(m: Board) -> int:
    """The blit cannot end sooner. Every word takes two cycles or more."""
    blitter = m.agnus.blitter
    return 2 * (blitter.height - blitter.row - 1) * (1 if blitter.bltcon1 & LINE else blitter.width)


@compiled
def dma_changed(m: Board) -> None:
    blitter = m.agnus.blitter
    if blitter.phase == IDLE or not (m.dma & BLTEN):
        blitter.due = NEVER
    elif blitter.due == NEVER:
        blitter.due = m.now


@compiled
def write_bltsize(m: Board, value: int) -> None:
    blitter = m.agnus.blitter
    blitter.width, blitter.height = ((value - 1) & 63) + 1, (((value >> 6) - 1) & 1023) + 1
    blitter.column = blitter.row = blitter.previous_a = blitter.previous_b = 0
    blitter.a_is_shifted = blitter.result_due = blitter.result_waiting = blitter.dot_drawn = False
    blitter.busy = blitter.zero = True
    blitter.phase, blitter.cycles, blitter.finished_at = STARTING, _START_UP, NEVER
    blitter.due = m.now + 2 if m.dma & BLTEN else NEVER
