"""Moves the chips through time. In each slot come events first, then fixed DMA, the copper, the blitter and the CPU.

The chips lag behind the CPU and skip the slots in which none of them acts. `set_limits` tells the CPU how far it can
run before they matter again.
"""

from amiga.core import custom, dma, events, peripherals
from amiga.core.agnus import beam, bitplanes, blitter, copper, copper_steps, fetch, sprites
from amiga.core.bus.fast_path import CHECK_MARKS, PRIVATE, SHARED
from amiga.core.denise import line
from amiga.core.paula import interrupts
from amiga.core.registers import VERTB
from amiga.core.state import FRAMES_DONE, NEVER, WATCH, Board
from amiga.core.watch import chip_events, rules
from amiga.core.watch.state import ARRIVAL, EXCEPTION
from m68k.jit import Switch, compiled, inline, outlined
from m68k.jit.primitives import fill, unlikely


@compiled
def start_line(m: Board) -> None:
    agnus = m.agnus
    m.bus.line_start, agnus.fetched = m.now, 0
    events.schedule(m, events.NEW_LINE, m.now + agnus.beam.line_length)
    if agnus.beam.halted:
        fill(m.bus.slots, 0, len(m.bus.slots), dma.FREE)
        return
    bitplanes.start_line(m, beam.in_last_line(m))
    sprites.start_line(m)
    fetch.watch(m)
    copper.start_line(m)
    if agnus.beam.vpos == 0:
        interrupts.request(m, VERTB, 0)
    peripherals.start_line(m)


@compiled
def _new_line(m: Board) -> None:
    state = m.agnus.beam
    fetch.catch_up(m)
    line.x_at(m, m.now)
    m.denise.line_end = m.now + 1
    was_halted = state.halted
    beam.wrap(m)
    start_line(m)
    if was_halted:
        copper.wake(m, m.now)
    # Frames keep coming when the beam is halted, or when writes to its counters keep the field from ending.
    longest = (beam.short_field_lines(m) + 1) * bitplanes.SHORT_LINE * (1 if state.halted else 3)
    if (state.vpos == 0 and not state.halted) or m.now - state.frame_start >= longest:
        state.frame_start = m.now
        events.schedule(m, events.FIELD_SHOWN, m.now + 1)


@compiled
def _field_shown(m: Board) -> None:
    line.x_at(m, m.now)
    m.denise.drawing ^= 1
    m.frame += 1
    if m.frame >= m.control.last_frame:
        m.requests |= FRAMES_DONE


@compiled
def _pause(m: Board) -> None:
    m.requests |= WATCH


_HANDLE = Switch(
    lambda: {
        events.FIELD_SHOWN: (_field_shown,),
        events.DELAYED_WRITE: (custom.deliver_delayed,),
        events.DELAYED_INTERRUPT: (interrupts.deliver_delayed,),
        events.PAUSE: (_pause,),
        **peripherals.EVENTS,
    },
    (_new_line,),
)


@outlined
def _fire_events(m: Board) -> None:
    while True:
        event = events.take_due(m)
        if event < 0:
            return
        _HANDLE(event, m)


@inline
def begin_slot(m: Board) -> None:
    if unlikely(m.next_event <= m.now):
        _fire_events(m)


@inline
def horizon(m: Board) -> int:
    """The first slot in which something happens that the line's slot map does not show."""
    return min(m.next_event, m.agnus.copper.due, m.agnus.blitter.due)


@inline
def quiet_until(m: Board) -> int:
    """No new change can reach the CPU's interrupt pins before this slot, nor a request the host."""
    acts = min(m.agnus.copper.due, max(m.agnus.blitter.due, m.now + blitter.least_slots_left(m)))
    return min(m.next_event, max(acts, m.now) + interrupts.PIN_DELAY)


@compiled
def draw_to_now(m: Board) -> None:
    """Make up for all laziness, as far as the current slot."""
    fetch.catch_up(m)
    line.draw(m, line.x_at(m, m.now))


@inline
def is_observed(m: Board) -> bool:
    """Whether the host may stop the machine in any slot, or wants to hear of what happens there."""
    return unlikely(rules.stops_anywhere(m) | rules.wants(m, ~(ARRIVAL | EXCEPTION)))


@inline
def _run(m: Board, until: int, waiting: bool, observed: bool) -> bool:
    """Run the slots before `until`, and if the CPU is `waiting`, on from there until it can have one.

    That slot is left current. False means that the host's stop came first.
    """
    agnus = m.agnus
    while True:
        if observed and m.control.slot_by_slot:
            draw_to_now(m)
        elif agnus.blitter.due > m.now and agnus.copper.due > m.now + 1:
            m.now = max(m.now, min(horizon(m), min(until, m.control.stop_at) if observed else until))
        if not waiting and m.now >= until:
            return True
        if observed and m.now >= m.control.stop_at:
            return False
        begin_slot(m)
        if observed:
            chip_events.before_slot(m)
        if agnus.copper.due <= m.now:
            copper_steps.step(m)
        if agnus.blitter.due <= m.now:
            singly = observed and (rules.stops_anywhere(m) or rules.wants(m, rules.SLOT_KINDS))
            stop = 0 if singly else min(m.next_event, agnus.copper.due, NEVER if waiting else until)
            won = blitter.run(m, stop, until if waiting else NEVER)
        else:
            won = waiting and m.now >= until and m.bus.slots[dma.hpos(m)] == dma.FREE
        if observed:
            chip_events.after_slot(m, waiting and m.now >= until)
        if won:
            return True
        m.now += 1


@outlined
def _run_observed(m: Board, until: int, waiting: bool) -> bool:
    return _run(m, until, waiting, True)


@outlined
def _run_until(m: Board, slot: int) -> None:
    _run(m, slot, False, False)


@inline
def catch_up(m: Board, slot: int) -> bool:
    """Run the slots before this one."""
    if is_observed(m):
        return _run_observed(m, slot, False)
    _run_until(m, slot)
    return True


@inline
def win_slot(m: Board, request: int, observed: bool) -> bool:
    """Run up to the first slot from `request` on that the CPU can have."""
    if observed:
        return _run_observed(m, request, True)
    return _run(m, request, True, False)


@inline
def _shared_limit(m: Board) -> int:
    """A bus cycle that starts at this clock would have its data slot on the horizon."""
    return 2 * horizon(m) - 2


@inline
def set_limits(m: Board) -> None:
    bus = m.bus
    if unlikely(rules.stops_anywhere(m)):
        bus.limits[PRIVATE] = bus.limits[SHARED] = bus.cpu.deadline = 0
        return
    bus.limits[PRIVATE], bus.limits[SHARED] = NEVER, _shared_limit(m)
    deadline = 2 * quiet_until(m)
    if m.interrupts.changes:
        deadline = min(deadline, m.interrupts.change_clocks[0])
    if m.requests:
        deadline = 0
    if bus.cpu.deadline:  # zero is the CPU's own call for attention
        bus.cpu.deadline = deadline
        if rules.wants(m, ARRIVAL):
            bus.deadline, bus.cpu.deadline = deadline, min(deadline, CHECK_MARKS)


@inline
def move_limits_on(m: Board) -> None:
    """`set_limits` for when the CPU has changed nothing, so that a deadline which has yet to come still holds."""
    if m.bus.cpu.clock < m.bus.cpu.deadline:
        m.bus.limits[SHARED] = _shared_limit(m)
    else:
        set_limits(m)
