"""Passes what the core has counted to the parts of a profile."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from amiga.core.agnus.beam import short_field_lines
from amiga.core.clock import SHORT_LINE
from amiga.core.watch import tally_state as t
from amiga.debugger.parts import Debugger
from amiga.debugger.profile.calls import CallFollower
from amiga.debugger.profile.chains import Chains
from amiga.debugger.profile.frames import FrameKeeper
from amiga.debugger.profile.places import CodePlaces
from amiga.debugger.profile.results import Profile
from amiga.debugger.profile.timeline import Timeline
from amiga.debugger.tally import Batch, Listener, tallying
from amiga.host.files import PathLike
from amiga.host.outputs import Output
from amiga.runtime.arena import SLOTS_PER_SECOND


class _Recorder:
    def __init__(self, debugger: Debugger, file: Output | None) -> None:
        frame_slots, chains = (short_field_lines(debugger.state) + 1) * SHORT_LINE, Chains()
        self._calls, self._places = CallFollower(debugger, chains), CodePlaces()
        self._frames = FrameKeeper(chains, frame_slots)
        rate = SLOTS_PER_SECOND[debugger.emulation.arena.configuration.video]
        self._timeline = file and Timeline(file, rate, frame_slots)
        self.profile = Profile(chains, self._places, self._frames, frame_slots)

    def hear(self, batch: Batch) -> None:
        calls = self._calls
        before = calls.follow(batch.log, batch.names)
        self._frames.hear(batch, calls.chains_of(before), calls.chains_of(batch.log[:, t.NODE]))
        if self._timeline:
            self._timeline.add(batch, before, calls.nodes)
        self._places.add(batch.names, batch.places)
        if len(batch.places) or calls.is_full:
            self._places.add_calls(batch.names, calls.settle())

    def finish(self) -> None:
        self.profile.finish()
        if self._timeline:
            self._timeline.finish()


@contextmanager
def profiling(debugger: Debugger, timeline: PathLike | None = None) -> Iterator[Profile]:
    with ExitStack() as stack:
        recorder = _Recorder(debugger, None if timeline is None else stack.enter_context(Output(timeline)))
        stack.callback(recorder.finish)
        stack.enter_context(tallying(debugger, Listener(recorder.hear, follows_chips=timeline is not None)))
        yield recorder.profile
