"""The CPU, the copper and the blitter as three threads: where each stands, and how it steps."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from amiga import Amiga, Stop
from amiga.adapters.dap.places import Places
from amiga.adapters.dap.protocol import Body, RequestError, present, reference, request
from amiga.debugger import StackFrame, copper_instruction, vector_name

Thread = Literal["cpu", "copper", "blitter"]
Step = Literal["in", "over", "out"]

THREADS: dict[int, Thread] = {1: "cpu", 2: "copper", 3: "blitter"}
THREAD_LIST = [{"id": 1, "name": "CPU"}, {"id": 2, "name": "Copper"}, {"id": 3, "name": "Blitter"}]

_FRAME_IDS = 4
"""A frame's id is its thread's, plus this many times its depth."""
_REPLAYED_FRAMES = 10
"""To find the calls after a long run. Older ones are guessed from the stack."""
_BLITTER_UNITS: dict[Step, Literal["cycle", "word", "blit"]] = {"in": "cycle", "over": "word", "out": "blit"}


def thread_of(thread_id: int) -> Thread:
    if thread_id not in THREADS:
        raise RequestError(f"there is no thread {thread_id}")
    return THREADS[thread_id]


def id_of(chip: str | None) -> int:
    """What is neither the copper's doing nor the blitter's is shown on the CPU."""
    return next((number for number, thread in THREADS.items() if thread == chip), 1)


def frame_of(frame_id: int) -> tuple[Thread, int]:
    """Its thread and its depth."""
    depth, thread_id = divmod(frame_id, _FRAME_IDS)
    if depth < 0 or thread_id not in THREADS:
        raise RequestError(f"there is no frame {frame_id}")
    return THREADS[thread_id], depth


class Threads:
    def __init__(self, amiga: Amiga, places: Places) -> None:
        self._amiga, self._places = amiga, places
        self._steps: list[tuple[Thread, object]] = []
        """Who made each of the latest steps, and where it ended."""
        self.copper_addresses: set[int] = set()
        """Those that the editor has been given, and may want disassembled."""

    @request
    def stack_trace(self, thread_id: int, start_frame: int = 0, levels: int = 0) -> Body:
        thread = thread_of(thread_id)
        if thread == "cpu":
            frames = self._amiga.call_stack(_REPLAYED_FRAMES)
            depths = range(len(frames))[max(start_frame, 0) :][: levels or None]
            listed = [self._cpu_frame(frames[depth]) | {"id": thread_id + _FRAME_IDS * depth} for depth in depths]
            return present(stack_frames=listed, total_frames=len(frames))
        frame = self._copper_frame() if thread == "copper" else self._blitter_frame()
        return present(stack_frames=[frame | {"id": thread_id}][start_frame:], total_frames=1)

    def _frame(self, name: str, address: int | None) -> Body:
        if address is None:
            return present(name=name, line=0, column=0)
        place = self._places.of_address(self._amiga, address) or present(line=0, column=0, presentation_hint="subtle")
        return present(name=name, instruction_pointer_reference=reference(address)) | place

    def _cpu_frame(self, frame: StackFrame) -> Body:
        names = self._amiga.names
        name = (names.routine if names.table.line_at(frame.pc) else names.near)(frame.pc) or f"${frame.pc:06X}"
        return self._frame(f"{name} [{vector_name(frame.vector)}]" if frame.vector else name, frame.pc)

    def _copper_frame(self) -> Body:
        address, memory = self._amiga.view.copper_pc, self._amiga.memory
        self.copper_addresses.add(address)
        return self._frame(copper_instruction(memory.read_word(address), memory.read_word(address + 2)), address)

    def _blitter_frame(self) -> Body:
        """It has no code of its own, so it is shown at the instruction that started the blit."""
        blit, progress = self._amiga.view.blit_under_way(), self._amiga.view.blitter().partition("\n")[0]
        if blit is not None and blit["by"] == "copper":
            self.copper_addresses.add(int(blit["pc"]))
        return self._frame(progress.removeprefix("blitter: "), None if blit is None else int(blit["pc"]))

    def step(self, thread: Thread, how: Step, granularity: str) -> Stop:
        start, stop = self._amiga.position, self._stepper(thread, how, granularity)()
        if self._amiga.position != start:
            self._steps.append((thread, self._amiga.position))
        return stop

    def _stepper(self, thread: Thread, how: Step, granularity: str) -> Callable[[], Stop]:
        amiga = self._amiga
        if thread == "copper":
            return self._through_wait if how == "out" else amiga.step_copper
        if thread == "blitter":
            by_granularity = {"instruction": "cycle", "line": "row"}.get(granularity) if how != "out" else None
            return partial(amiga.step_blitter, by_granularity or _BLITTER_UNITS[how])  # type: ignore[arg-type]
        if how == "out":
            return amiga.step_out
        return amiga.step_over if how == "over" else partial(amiga.step_cpu, interrupts=False)

    def _through_wait(self) -> Stop:
        """Until the next WAIT has been met, or the list starts again."""
        amiga = self._amiga
        while True:
            is_wait = amiga.memory.read_long(amiga.view.copper_pc) & 0x10001 == 0x10000
            frame, stop = amiga.frame, amiga.step_copper()
            if is_wait or stop.reason != "step" or stop.frame != frame:
                return stop

    def back(self, thread: Thread) -> Stop:
        """Undo the thread's own last step if that led here, or else go back by one of its instructions or cycles."""
        if self._steps and self._steps.pop() == (thread, self._amiga.position):
            return self._amiga.step_back()
        self._steps.clear()
        return self._amiga.step_back(thread, interrupts=False)
