"""Runs probes on an `Amiga`, does for them what they ask, and compares the results with what they expect."""

import struct
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from amiga.conformance.suite import Needs, Pixels, Probe, ResultKind, Suite, Value
from amiga.core.agnus.beam import COUNTER_LEAD, LINE_STEP
from amiga.core.clock import SHORT_LINE
from amiga.core.denise.state import FIRST_LINE, FIRST_X

if TYPE_CHECKING:
    from amiga.machine import Amiga
    from amiga.runtime.arena import Picture

FRAME_LIMIT = 300

_LONGEST_LOG = 256


class Difference(NamedTuple):
    place: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.place}: expected {self.expected}, got {self.actual}"


@dataclass
class Result:
    probe: Probe
    log: tuple[int, ...] = ()
    screen: "Picture | None" = None
    """The picture that the probe looked at, kept if it was wrong."""
    beam: str = ""
    """Where the beam was when the probe ended."""
    differences: list[Difference] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.differences


def beam_position(vhposr: int, line_bit_8: int = 0) -> str:
    """The line and the bus slot in which VHPOSR reads so."""
    line, position = divmod(vhposr, 0x100)
    line = ((line_bit_8 << 8) | line) - (LINE_STEP <= position < COUNTER_LEAD)
    return f"{f'line {line}' if line >= 0 else 'last line'}, H=${(position - COUNTER_LEAD) % SHORT_LINE:02X}"


def _shown(kind: ResultKind, word: int) -> str:
    if kind is ResultKind.BEAM:
        return f"${word:04X} ({beam_position(word)})"
    return {ResultKind.NUMBER: f"{word}", ResultKind.BITS: f"%{word:016b}"}.get(kind, f"${word:04X}")


def _log_differences(values: tuple[Value, ...], log: tuple[int, ...]) -> list[Difference]:
    found = []
    for number, (value, word) in enumerate(zip(values, log, strict=False), start=1):
        if not value.lowest <= word <= value.highest:
            bounds = " to ".join(_shown(value.kind, bound) for bound in sorted({value.lowest, value.highest}))
            found.append(Difference(f"word {number}", bounds, _shown(value.kind, word)))
    if len(log) != len(values):
        found.append(Difference("the log's length", str(len(values)), str(len(log))))
    return found


def colours_at(screen: "Picture", pixels: Pixels) -> tuple[int, ...]:
    """The 12-bit colours that the screen has in the place of `pixels`."""
    left = 2 * (pixels.x - FIRST_X)
    row = (screen[pixels.line - FIRST_LINE, left : left + len(pixels.colours)] >> 4).tolist()
    return tuple((red << 8) | (green << 4) | blue for red, green, blue in row)


def _picture_differences(rows: tuple[Pixels, ...], screen: "Picture") -> list[Difference]:
    found = []
    for pixels in rows:
        pairs = enumerate(zip(pixels.colours, colours_at(screen, pixels), strict=True))
        if wrong := [(column, pair) for column, pair in pairs if pair[0] != pair[1]]:
            column, (expected, actual) = wrong[0]
            place = f"line {pixels.line}, X=${pixels.x + column // 2:X} (first of {len(wrong)} hires pixels)"
            found.append(Difference(place, f"${expected:03X}", f"${actual:03X}"))
    return found


class Runner:
    """Runs probes one after another on one machine, and takes a new one when a probe needs that or hangs.

    `machine` makes them. It is called like `Amiga`, whose public interface is all that the runner uses.
    """

    def __init__(self, suite: Suite, machine: Callable[..., "Amiga"]) -> None:
        self._suite, self._make = suite, machine
        self._machines: dict[str, Amiga] = {}

    def run(self, probe: Probe) -> Result:
        video = "ntsc" if Needs.NTSC in probe.needs else "pal"
        if video not in self._machines or Needs.POWER_UP in probe.needs:
            self._machines[video] = self._switch_on(video)
        amiga, result = self._machines[video], Result(probe)
        self._write(amiga, "Command", probe.address)
        if not self._finish(amiga, result):
            del self._machines[video]
            result.screen = None
            result.differences.append(Difference("the probe", f"to end within {FRAME_LIMIT} frames", "a hang"))
            return result
        start, beam = self._suite.symbols["LOG_START"], self._read(amiga, "EndBeam")
        words = min(max(self._read(amiga, "LogEnd") - start, 0) // 2, _LONGEST_LOG)
        result.log = struct.unpack(f">{words}H", amiga.memory[start : start + 2 * words])
        result.beam = beam_position(beam & 0xFFFF, (beam >> 16) & 1)
        result.differences += _log_differences(probe.values, result.log)
        if probe.pixels and result.screen is None:
            result.differences.append(Difference("the probe", "to show its picture", "none"))
        elif result.screen is not None and (wrong := _picture_differences(probe.pixels, result.screen)):
            result.differences += wrong
        else:
            result.screen = None
        return result

    def _switch_on(self, video: str) -> "Amiga":
        with tempfile.TemporaryDirectory() as folder:
            disk, rom = Path(folder, "suite.adf"), Path(folder, "suite.rom")
            disk.write_bytes(self._suite.disk())
            rom.write_bytes(self._suite.rom())
            amiga = self._make(disk, rom=rom, video=video)
        for _ in range(FRAME_LIMIT):
            amiga.run(frames=1)
            if self._read(amiga, "Serving"):
                break
        return amiga

    def _finish(self, amiga: "Amiga", result: Result) -> bool:
        """Runs until the probe has ended, and says whether it has."""
        for _ in range(FRAME_LIMIT):
            amiga.run(frames=1)
            if not self._read(amiga, "Command"):
                return True
            if request := self._read(amiga, "Request"):
                self._serve(amiga, self._suite.string(request).split(), result)
                self._write(amiga, "Request", 0)
        return False

    @staticmethod
    def _serve(amiga: "Amiga", request: list[str], result: Result) -> None:
        match request:
            case ["look"]:
                result.screen = amiga.screen
            case ["mouse", "move", right, down]:
                amiga.mouse.move(int(right), int(down))
            case ["serial", "send", text]:
                amiga.serial.send(text.encode(), wait=False)
            case ["keyboard" | "joystick" | "mouse" as device, "press" | "release" as action, name]:
                getattr(getattr(amiga, device), action)(name)
            case _:
                raise ValueError(f"{result.probe.name} asks for {' '.join(request)!r}, which the runner cannot do")

    def _read(self, amiga: "Amiga", symbol: str) -> int:
        address = self._suite.symbols[symbol]
        return int.from_bytes(amiga.memory[address : address + 4], "big")

    def _write(self, amiga: "Amiga", symbol: str, value: int) -> None:
        address = self._suite.symbols[symbol]
        amiga.memory[address : address + 4] = value.to_bytes(4, "big")
