"""Events as a waveform, in the Value Change Dump format of IEEE 1364. Like `lines`, it spells whole columns at once."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.core.registers import REGISTER_MASK
from amiga.core.watch import state as p
from amiga.debugger.events import AGENTS, Rows
from amiga.debugger.lines import Column, decimal, interleaved, joined
from amiga.debugger.names import register_name
from amiga.debugger.trace import EVENTS

Numbers = NDArray[np.int64]

_NANOSECONDS = 1_000_000_000
_FREE = p.CPU_ALONE + 1
_WIDTHS = {
    "beam.frame": 32, "beam.vpos": 9, "beam.hpos": 8, "cpu.pc": 24, "cpu.opcode": 16, "copper.address": 24,
    "copper.words": 32, "blitter.busy": 1, "write.register": 0, "write.value": 16, "bus.owner": 0,
    "bus.address": 24, "bus.data": 16, "bus.write": 1,
}  # fmt: skip
"""In bits. A signal without any shows a word from `_WORDS`."""
_WORDS = {
    "write.register": np.array([register_name(offset) for offset in range(0, REGISTER_MASK + 2, 2)], "S"),
    "bus.owner": np.array([*(AGENTS.get(agent, "") for agent in range(_FREE)), "free"], "S"),
}
_CODES = {name: chr(ord("A") + number) for number, name in enumerate(_WIDTHS)}


class _Samples(NamedTuple):
    signal: str
    slots: Numbers
    values: NDArray[Any]


def _spell(signal: str, values: NDArray[Any]) -> Column:
    width, code = _WIDTHS[signal], _CODES[signal].encode()
    if not width:
        return joined(len(values), [b"s", _WORDS[signal].take(values), b" %s\n" % code])
    bits = np.unpackbits(values.astype(">u4").view(np.uint8)).reshape(-1, 32)[:, -width:]
    digits = (bits + ord("0")).view(f"S{width}").ravel()
    return joined(len(values), [digits, b"%s\n" % code] if width == 1 else [b"b", digits, b" %s\n" % code])


class Waveform:
    def __init__(self, slot_rate: int) -> None:
        self._slot_rate, self._latest = slot_rate, 0
        self._values = dict.fromkeys(_WIDTHS, -1)
        self._free_from: Numbers = np.empty(0, np.int64)
        """The slot after the last bus cycle, while it is not known whether that has one too."""

    def header(self) -> bytes:
        lines, unknown = ["$timescale 1 ns $end", "$version amiga-ocs $end", "$scope module amiga $end"], []
        for scope, signals in groupby(_WIDTHS, lambda signal: signal.partition(".")[0]):
            lines.append(f"$scope module {scope} $end")
            for signal in signals:
                width, code, name = _WIDTHS[signal], _CODES[signal], signal.partition(".")[2]
                lines.append(f"$var {'wire' if width else 'string'} {width or 1} {code} {name} $end")
                unknown.append({0: "s ", 1: "x"}.get(width, "bx ") + code)
            lines.append("$upscope $end")
        lines += ["$upscope $end", "$enddefinitions $end", "#0", "$dumpvars", *unknown, "$end", ""]
        return "\n".join(lines).encode()

    def changes(self, events: Rows) -> bytes | bytearray:
        order = np.argsort(events["slot"], kind="stable")
        order = order[events["slot"][order] >= self._latest]  # a waveform cannot follow a machine that has gone back
        if not len(order):
            return b""
        columns, times = [], []
        for signal, slots, values in self._samples({name: events[name][order] for name in p.COLUMNS}):
            last_of_slot = np.diff(slots, append=-1) != 0
            slots, values = slots[last_of_slot], values[last_of_slot].astype(np.int64)
            if (changed := np.diff(values, prepend=self._values[signal]) != 0).any():
                columns.append(_spell(signal, values[changed]))
                times.append(slots[changed])
                self._values[signal] = values[-1]
        if not columns:
            return b""
        slots = np.sort(np.concatenate(times), kind="stable")
        slots = slots[np.diff(slots, prepend=self._latest) != 0]
        self._latest = int(slots.max(initial=self._latest))
        seconds, rest = np.divmod(slots, self._slot_rate)
        stamps = decimal(seconds * _NANOSECONDS + rest * _NANOSECONDS // self._slot_rate)
        return interleaved([joined(len(slots), [b"#", *stamps, b"\n"]), *columns], [slots, *times])

    def _samples(self, events: dict[str, Numbers]) -> Iterator[_Samples]:
        """What each signal is at the events that bear on it."""
        slot, kind, address, value = (events[name] for name in ("slot", "kind", "address", "value"))
        bus = ((kind & EVENTS["bus"]) != 0) & (events["agent"] != p.CPU_ALONE)
        groups: list[tuple[Any, dict[str, NDArray[Any]]]] = [
            (slice(None), {f"beam.{name}": events[name] for name in ("frame", "vpos", "hpos")}),
            (kind == p.INSTRUCTION, {"cpu.pc": events["pc"], "cpu.opcode": (value >> 16) & 0xFFFF}),
            (kind == p.COPPER_FETCHED, {"copper.address": address, "copper.words": value}),
            ((kind & (p.BLIT_START | p.BLIT_END)) != 0, {"blitter.busy": kind == p.BLIT_START}),
            (kind == p.REGISTER, {"write.register": address // 2, "write.value": value}),
            (bus, {"bus.address": address, "bus.data": value, "bus.write": kind == p.WRITE}),
        ]
        for chosen, signals in groups:
            yield from (_Samples(signal, slot[chosen], values[chosen]) for signal, values in signals.items())

        # The bus is free after each cycle, unless the next slot has one too.
        after = np.concatenate([self._free_from, slot[bus] + 1])
        free, self._free_from = after[after <= slot[-1]], after[after > slot[-1]]
        slots = np.concatenate([free, slot[bus]])
        order = np.argsort(slots, kind="stable")
        yield _Samples("bus.owner", slots[order], np.append(np.full(len(free), _FREE), events["agent"][bus])[order])
