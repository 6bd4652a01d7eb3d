"""Agnus's state."""

from typing import Annotated

from m68k.jit import Array, Bytes, Ints, Record, record


@record
class Beam(Record):
    vpos: int
    line_length: int
    """Slots in the current line."""
    long_field: bool
    ntsc: bool
    halted: bool
    """Waiting for an external sync that never comes."""
    frame_start: int
    """The slot at which the current frame began."""


@record
class Sequencer(Record):
    """The data-fetch logic as it stands at the start of slot `h`."""

    h: int
    permitted: bool
    running: bool
    stopping: bool
    """DDFSTOP or the hard limit has asked for a stop."""
    last_group: bool
    offset: int
    """Into the eight-slot fetch group."""


@record
class Bitplanes(Record):
    ddfstrt: int
    ddfstop: int
    vstart: int
    vstop: int
    window_open: bool
    """The vertical flip-flop."""
    dmacon: int
    """DMACON as the fetch logic sees it, which is later than the rest of Agnus."""
    bplcon0: int
    pointers: Annotated[Ints, 6]
    modulos: Annotated[Ints, 2]
    settled: Sequencer
    """At the line's start, or at the last change to its inputs."""
    line_end: Sequencer
    """Where it gets to if nothing changes."""
    plan: Annotated[Bytes, 256]
    """The refresh and bitplane slots of the current line."""
    plan_key: int
    """Everything that `plan` was made from, if it held for the whole line."""
    first_run: int
    """The slot at which the line's first run starts."""
    first_fetch: int
    fetch_end: int
    """All of the plan's fetches lie from `first_fetch` up to this slot."""


@record
class SpriteChannel(Record):
    pointer: int
    vstart: int
    vstop: int
    active: bool


@record
class Copper(Record):
    due: int
    """The slot of its next step."""
    step: int
    pc: int
    instruction: int
    """The address of the instruction under way."""
    ir1: int
    ir2: int
    skipping: bool
    """A SKIP has just run. Its condition is tested as the next instruction is fetched."""
    skipped: bool
    jumps: int
    """The pending jumps: bit 0 for COP1LC, bit 1 for COP2LC."""
    lists: Annotated[Ints, 2]
    cdang: bool


@record
class Blitter(Record):
    due: int
    """The first slot in which it may run another cycle."""
    phase: int
    cycles: int
    """What is left of the current word, a cycle to a nibble."""
    bltcon0: int
    bltcon1: int
    word_cycles: int
    terms: Annotated[Ints, 8]
    """What BLTCON0 and BLTCON1 come to: the cycles of a word, and the minterms as an exclusive sum of products."""
    first_mask: int
    last_mask: int
    pointers: Annotated[Ints, 4]
    modulos: Annotated[Ints, 4]
    a: int
    b: int
    c: int
    previous_a: int
    previous_b: int
    shifted_b: int
    result: int
    result_waiting: bool
    """`result` has yet to be written."""
    result_ends_row: bool
    width: int
    height: int
    column: int
    row: int
    fill_carry: int
    dot_drawn: bool
    """Line mode has drawn on the current row."""
    busy: bool
    finished_at: int
    """The slot from which the copper sees the blit as finished."""
    zero: bool


@record
class Agnus(Record):
    beam: Beam
    bitplanes: Bitplanes
    sprites: Annotated[Array[SpriteChannel], 8]
    sprite_dmacon: int
    sprite_end: int
    """The current line's sprite fetches lie before this slot."""
    fetched: int
    """Bitplane and sprite words have been fetched up to this slot of the line."""
    copper: Copper
    blitter: Blitter
