"""The data separator: from the cells under the head to the bits in the disk controller's shift register.

As a rule each cell is a bit, however long the track's cells are. With ADKCON's FAST clear, two cells of an
ordinary track make one bit. With MSBSYNC, a byte does not begin until a 1 comes. Writing heeds neither.
"""

from amiga.core.paula import cells
from amiga.core.paula.state import NO_DRIVE, WRITING
from amiga.core.ports import drive
from amiga.core.ports.floppy_format import REVOLUTION_BITS
from amiga.core.state import Board
from m68k.jit import compiled, inline

# ADKCON
MSBSYNC, FAST = 0x0200, 0x0100

_MOST_SLOW_CELLS = 2 * REVOLUTION_BITS // 3
"""A track with no more cells than this was recorded at the slow rate."""
_LOOK_AHEAD = 16384
NO_BIT = -1


@inline
def _is_halved(m: Board) -> bool:
    return not (m.peripherals.adkcon & FAST) and m.peripherals.disk.track_cells > _MOST_SLOW_CELLS


@inline
def is_plain(m: Board) -> bool:
    """Whether each cell is a bit."""
    disk = m.peripherals.disk
    return disk.source == NO_DRIVE or disk.state == WRITING or not (m.peripherals.adkcon & MSBSYNC or _is_halved(m))


@compiled
def cells_before(m: Board, cell: int) -> int:
    """Sixteen of them."""
    disk = m.peripherals.disk
    if disk.source == NO_DRIVE:
        return 0
    if disk.unformatted:
        return cells.word_before(cells.NOISE, cells.NOISE_CELLS, cell)
    return cells.word_before(drive.cells_of(m, disk.source, disk.track), disk.track_cells, cell)


@inline
def bit_before(m: Board, cell: int, gathered: int) -> int:
    """What enters the shift register, if anything, when the cells before this one have passed."""
    if _is_halved(m) and cell & 1:
        return NO_BIT
    bit = min(cells_before(m, cell) & (3 if _is_halved(m) else 1), 1)
    return NO_BIT if bit == 0 and m.peripherals.adkcon & MSBSYNC and (gathered & 7) == 0 else bit


@inline
def _find_bit_by_bit(m: Board, limit: int) -> int:
    disk = m.peripherals.disk
    word, gathered = disk.shifter if not is_plain(m) else cells_before(m, disk.cell), disk.gathered
    for cell in range(disk.cell + 1, limit + 1):
        bit = bit_before(m, cell, gathered)
        if bit != NO_BIT:
            before, word, gathered = word, ((word << 1) | bit) & 0xFFFF, gathered + 1
            if word == disk.sync != before:
                return cell
    return limit + 1


@compiled
def find_sync(m: Board) -> None:
    """Look ahead, for a while, for the cell with which the shift register starts to hold the sync word."""
    disk = m.peripherals.disk
    limit = disk.cell + (1 if m.control.slot_by_slot else _LOOK_AHEAD)
    if m.control.slot_by_slot or not is_plain(m):
        found = _find_bit_by_bit(m, limit)
    elif disk.unformatted:
        found = cells.find(cells.NOISE, cells.NOISE_CELLS, disk.cell, limit, disk.sync)
    else:
        found = cells.find(drive.cells_of(m, disk.source, disk.track), disk.track_cells, disk.cell, limit, disk.sync)
    disk.stop_cell, disk.sync_at_stop = min(found, limit), found <= limit
