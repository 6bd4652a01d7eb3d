"""The 8520's 24-bit time-of-day counter. Functions that can set the alarm off return whether they did."""

from amiga.core.cia.state import Tod
from amiga.core.clock import NEVER
from m68k.jit import compiled, inline

_LOW, _HIGH = 0, 2
_FIRST_STAGE = 0xFFF
"""These bits carry into the rest a moment after they have cleared."""


@compiled
def reset(tod: Tod) -> None:
    tod.count = tod.alarm = tod.latch = 0
    tod.running = tod.latched = False
    tod.matching = True
    tod.pulse_due = NEVER


@inline
def _compare(tod: Tod, count: int) -> bool:
    was_matching, tod.matching = tod.matching, count == tod.alarm
    return tod.matching and not was_matching


@inline
def alarm_is_near(tod: Tod) -> bool:
    """Whether the next pulse could set the alarm off."""
    return (((tod.count + 1) ^ tod.alarm) & _FIRST_STAGE) == 0


@inline
def take_pulse(tod: Tod) -> bool:
    tod.pulse_due = NEVER
    if not tod.running:
        return False
    passing = (tod.count & _FIRST_STAGE) == _FIRST_STAGE and _compare(tod, tod.count & ~_FIRST_STAGE)
    tod.count = (tod.count + 1) & 0xFFFFFF
    return _compare(tod, tod.count) or passing


@compiled
def read(tod: Tod, byte: int, setting_alarm: bool) -> int:
    value = tod.latch if tod.latched else tod.count
    if byte == _HIGH and not setting_alarm:
        tod.latch, tod.latched = value, True
    elif byte == _LOW:
        tod.latched = False
    return (value >> (8 * byte)) & 0xFF


@compiled
def write(tod: Tod, byte: int, value: int, setting_alarm: bool) -> bool:
    others, placed = ~(0xFF << (8 * byte)), value << (8 * byte)
    if setting_alarm:
        tod.alarm = (tod.alarm & others) | placed
    else:
        tod.count = (tod.count & others) | placed
        tod.running = byte == _LOW or (tod.running and byte != _HIGH)
    return _compare(tod, tod.count)
