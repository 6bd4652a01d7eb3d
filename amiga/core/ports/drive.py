"""Up to four double-density floppy drives: motor, head and status lines.

A disk's angle is a function of time alone, so nothing runs while it turns. The head needs no time to settle.
"""

from amiga.core.clock import MILLISECOND
from amiga.core.ports.floppy_format import TRACK_BYTES, TRACKS
from amiga.core.ports.state import DRIVE_COUNT, DriveMechanism
from amiga.core.state import Board
from m68k.jit import Bytes, Ints, compiled, inline
from m68k.jit.primitives import array_at

# CIA-B's port B; all but DIR are active low.
STEP, DIR, SIDE, SEL0, MTR = 0x01, 0x02, 0x04, 0x08, 0x80
# CIA-A's port A, active low.
CHNG, WPRO, TK0, RDY = 0x04, 0x08, 0x10, 0x20

SPIN_UP = 380 * MILLISECOND
SWAP_TIME = 2000 * MILLISECOND
"""How long a drive stays empty between two disks. Kickstart looks about twice a second."""
_STEP_TIME = 40 * MILLISECOND // 1000
_LAST_CYLINDER = TRACKS // 2 - 1


@compiled
def power_on(m: Board) -> None:
    m.peripherals.drive_lines, m.peripherals.drives[0].connected = 0xFF, True
    for unit in range(DRIVE_COUNT):
        m.peripherals.drives[unit].changed = True


@compiled
def reset(m: Board) -> None:
    for unit in range(DRIVE_COUNT):
        m.peripherals.drives[unit].motor = False


@inline
def _selected(m: Board, unit: int) -> bool:
    return m.peripherals.drives[unit].connected and not (m.peripherals.drive_lines & (SEL0 << unit))


@inline
def _has_disk(m: Board, drive: DriveMechanism) -> bool:
    return drive.loaded and m.now >= drive.seated_at


@compiled
def is_turning(m: Board, unit: int) -> bool:
    """Whether the drive is selected and has a disk passing under its head."""
    drive = m.peripherals.drives[unit]
    return _selected(m, unit) and drive.motor and _has_disk(m, drive) and m.attachments.disks[unit].mfm != 0


@inline
def track_under_head(m: Board, unit: int) -> int:
    return 2 * m.peripherals.drives[unit].cylinder + (0 if m.peripherals.drive_lines & SIDE else 1)


@inline
def cells_of(m: Board, unit: int, track: int) -> Bytes:
    return array_at(Bytes, m.attachments.disks[unit].mfm + track * TRACK_BYTES, TRACK_BYTES)


@inline
def track_lengths(m: Board, unit: int) -> Ints:
    return array_at(Ints, m.attachments.disks[unit].bits, TRACKS)


@inline
def _step(m: Board, drive: DriveMechanism, outward: bool) -> None:
    if _has_disk(m, drive):
        drive.changed = False
    if m.now >= drive.next_step_at:
        drive.cylinder = max(drive.cylinder - 1, 0) if outward else min(drive.cylinder + 1, _LAST_CYLINDER)
        drive.next_step_at = m.now + _STEP_TIME


@compiled
def set_lines(m: Board, lines: int) -> None:
    before = m.peripherals.drive_lines
    for unit in range(DRIVE_COUNT):
        drive = m.peripherals.drives[unit]
        if _selected(m, unit) and lines & ~before & STEP:
            _step(m, drive, (lines & DIR) != 0)
        if before & ~lines & (SEL0 << unit):
            if not drive.motor:
                drive.up_to_speed_at = m.now + SPIN_UP
            drive.motor = not (before & lines & MTR)  # a change of MTR together with the select counts as "on"
    m.peripherals.drive_lines = lines


@inline
def _asserted(m: Board, unit: int) -> int:
    drive = m.peripherals.drives[unit]
    has_disk = _has_disk(m, drive)
    # With the motor off, /RDY gives the drive's identity: 32 ones from an external drive, zeros from the internal one.
    ready = has_disk and m.now >= drive.up_to_speed_at if drive.motor else unit != 0
    lines = (RDY if ready else 0) | (TK0 if drive.cylinder == 0 else 0) | (CHNG if drive.changed else 0)
    return lines | (WPRO if drive.write_protected or not has_disk else 0)


@inline
def status_lines(m: Board) -> int:
    """The levels at CIA-A's port A."""
    lines = 0xFF
    for unit in range(DRIVE_COUNT):
        if _selected(m, unit):
            lines &= ~_asserted(m, unit)
    return lines


@compiled
def change_disk(m: Board, unit: int, loaded: bool, write_protected: bool) -> None:
    drive = m.peripherals.drives[unit]
    if _has_disk(m, drive) and m.now > 0:
        drive.seated_at = m.now + SWAP_TIME
    drive.connected |= loaded
    drive.tracks_read = 0
    drive.loaded, drive.write_protected, drive.changed = loaded, write_protected, True
