"""The values that a loaded state may have.

The core checks no index, so whatever it uses as one, or to count or to loop, is held here to what a real run can
reach. A field that is not listed may have any value.
"""

import ctypes
from collections.abc import Container, Iterator
from typing import Any

from amiga.core import events
from amiga.core.agnus.bitplanes import SHORT_LINE
from amiga.core.agnus.sprites import SLOTS_END
from amiga.core.cia.state import E_TICK
from amiga.core.denise.state import PAST_THE_LINE
from amiga.core.paula import disk
from amiga.core.paula.state import MIXER_BLOCK
from amiga.core.peripherals_state import DRIVE_COUNT, PAL_SLOT_RATE
from amiga.core.ports.floppy_format import SHORTEST_TRACK_BITS, TRACK_BYTES, TRACKS
from amiga.core.state import NEVER, Board
from amiga.errors import UnusableFileError
from amiga.states.fields import saved_fields
from m68k.jit import Record

_LATEST = 1 << 52
"""Slots: forty years."""
_LINE = SHORT_LINE + 1
_LONGEST_INSTRUCTION = 1024
"""Clocks that the CPU can be ahead of the chips, with room to spare."""
_WRITES_IN_FLIGHT = 11
"""A write to DMACON in every slot keeps this many on their way."""
_LONGEST_DELAY = 8


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


def _bits(count: int) -> range:
    return range(1 << count)


def ranges(m: Board) -> dict[str, Container[int]]:
    """By "Class.field". The range of an array holds for each element."""
    now, line_start, ever, counted = m.now, m.bus.line_start, _span(0, NEVER), _span(0, _LATEST)
    blitter, mixer, controller = m.agnus.blitter, m.peripherals.mixer, m.peripherals.disk
    slot, pixel = _span(0, _LINE), _span(0, 2 * (_LINE + 4))
    groups: dict[str, Container[int]] = {
        "Board.now Board.frame Peripherals.lines Mixer.produced Uart.sent Queue.taken Queue.given": counted,
        "Beam.frame_start": _span(0, now),
        "Board.due Copper.due Blitter.due Interrupts.delayed Bitplanes.first_fetch": ever,
        # The CPU
        "Cpu.clock Replay.clocks": _span(0, 2 * now + _LONGEST_INSTRUCTION),
        "Cpu.ir Cpu.irc Cpu.ird Cpu.system Replay.values": _bits(16),
        "Cpu.ipl Interrupts.sampled Interrupts.level Interrupts.change_levels": _bits(3),
        "Interrupts.changes": _span(0, len(m.interrupts.change_clocks)),
        "Replay.count": _span(0, len(m.replay.values)),
        "MemoryMap.fast_base": range(0, 1 << 24, 1 << 16),
        "MemoryMap.fast_base_low": _bits(4),
        "DelayedWrites.count": _span(0, len(m.delayed.slots) - _WRITES_IN_FLIGHT),
        "DelayedWrites.slots": _span(0, now + _LONGEST_DELAY),
        # Agnus
        "Beam.line_length": (SHORT_LINE, _LINE),
        "Beam.vpos Denise.vpos": _bits(9),
        "Bus.line_start": _span(now - m.agnus.beam.line_length, now),
        "Sequencer.h Bitplanes.fetch_end": slot,
        "Agnus.fetched": _span(0, now - line_start),
        "Sequencer.offset": _bits(3),
        "Bitplanes.ddfstrt Bitplanes.ddfstop": _bits(8),
        "Bitplanes.bplcon0 Copper.ir1 Copper.ir2": _bits(16),
        "Blitter.cycles Blitter.word_cycles": _bits(32),
        "Blitter.width": _span(blitter.busy, 64),
        "Blitter.height": _span(0, 1024),
        "Blitter.column": range(max(blitter.width, 1)),
        "Blitter.row": _span(0, blitter.height - blitter.busy),
        "Agnus.sprite_end": _span(0, SLOTS_END),
        # Denise
        "Denise.origin": _span(line_start - _LINE, line_start),
        "Denise.line_end": (NEVER if m.denise.origin == line_start else line_start + 1,),
        "Denise.drawing": _bits(1),
        "Line.change_count": _span(
            0, now - m.denise.origin + _LONGEST_DELAY if m.denise.origin == line_start else _LINE
        ),
        "Line.changes": range(pixel.stop << 17),
        "Line.resolved Line.painted Sprite.compared": pixel,
        "Line.shifted": _span(0, min(2 * (line_start + m.agnus.fetched + 2 - m.denise.origin), pixel.stop)),
        "Line.planes_from Line.sprites_from Line.sprites_to": _span(0, PAST_THE_LINE),
        "Denise.planes": _bits(3),
        "Shifters.loaded_at": range(-16, pixel.stop),
        "Sprite.hstart": _bits(9),
        # Paula, the CIAs and the drives
        "Audio.active Audio.enabled Audio.wanting Audio.granted Audio.raised": _bits(4),
        "Channel.period": _span(1, 1 << 16),
        "Channel.expires": _span(mixer.block_start, NEVER),
        "Mixer.block_start": _span(now - PAL_SLOT_RATE, now),
        "Mixer.block_phase": _bits(40),
        "Side.reach": _span(0, MIXER_BLOCK),
        "DiskController.state": _span(disk.OFF, disk.WRITING),
        "DiskController.source": [-1, *(unit for unit in range(DRIVE_COUNT) if m.attachments.disks[unit].mfm)],
        "DiskController.track": range(TRACKS),
        "DiskController.track_cells": _span(SHORTEST_TRACK_BITS, 8 * TRACK_BYTES),
        "DiskController.cell": _span(0, (now + 1) * controller.track_cells // disk.REVOLUTION),
        "DiskController.stop_cell": (NEVER,) if controller.stop_cell > _LATEST else _span(controller.cell, _LATEST),
        "DiskController.gathered": _bits(4),
        "DiskController.words_left": _span(0, disk.LENGTH),
        "DiskController.fifo_count": _span(0, len(controller.fifo)),
        "DiskController.granted": _span(0, controller.fifo_count if controller.state == disk.READING else 3),
        "DriveMechanism.cylinder": range(TRACKS // 2),
        "Cia.tick": _span(0, now // E_TICK),
        "Timer.counter Timer.latch": _bits(16),
    }
    return {name: allowed for names, allowed in groups.items() for name in names.split()}


def _relations(m: Board) -> dict[str, bool]:
    cpu, line_end = m.bus.cpu, m.bus.line_start + m.agnus.beam.line_length
    return {
        "the end of the line": m.due[events.NEW_LINE] == line_end,
        "the CPU's clock": cpu.clock == m.replay.start.clock if m.replay.pending else cpu.clock >= 2 * m.now,
        "a CIA's serial port": all(cia.sent_due > cia.tick for cia in (m.peripherals.cias[0], m.peripherals.cias[1])),
    }


def check(m: Board) -> None:
    for path, value in _misfits(m, ranges(m), ""):
        raise UnusableFileError(f"is damaged: {path} cannot be {value}")
    for what, holds in _relations(m).items():
        if not holds:
            raise UnusableFileError(f"is damaged: {what} does not agree with the time")


def _misfits(record: Record, allowed: dict[str, Container[int]], path: str) -> Iterator[tuple[str, int]]:
    for name, full_name in saved_fields(record):
        value: Any = getattr(record, name)
        for item in value if isinstance(value, ctypes.Array) else [value]:
            if isinstance(item, Record):
                yield from _misfits(item, allowed, f"{path}{name}.")
            elif full_name not in allowed:
                break
            elif item not in allowed[full_name]:
                yield path + name, item
