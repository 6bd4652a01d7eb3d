"""The host's view of the custom registers."""

import ctypes
from collections.abc import Callable, Iterator

from amiga.core import dma
from amiga.core import registers as r
from amiga.core.agnus.blitter_logic import A, B, C, D
from amiga.core.state import Board
from amiga.runtime.arena import Arena

_OFFSETS = {name: offset for offset, name in r.NAMES.items()}
_PAIRS = {name[:-1]: offset for name, offset in _OFFSETS.items() if name.endswith(("PTH", "LCH"))}
_READ_AS = {r.DMACON: r.DMACONR, r.INTENA: r.INTENAR, r.INTREQ: r.INTREQR, r.ADKCON: r.ADKCONR}
_READABLE = {*range(r.DMACONR, r.DSKPTH, 2)} - {r.DSKDATR}


def _moving_pointers(m: Board) -> Iterator[tuple[int, int]]:
    yield from ((r.BPL1PTH + r.POINTER_STRIDE * n, m.agnus.bitplanes.pointers[n]) for n in range(6))
    yield from ((r.SPR0PTH + r.POINTER_STRIDE * n, m.agnus.sprites[n].pointer) for n in range(8))
    for channel in (A, B, C, D):
        yield r.BLTCPTH + r.POINTER_STRIDE * channel, dma.chip_address(m, m.agnus.blitter.pointers[channel])


class CustomRegisters:
    """Registers by name: `custom.BPLCON0`, `custom["COLOR00"]`, and pairs such as `custom.COP1LC`.

    Looking has no side effects. A write-only register gives what was last written, a set/clear register its bits,
    and a bitplane, sprite or blitter pointer where it now points. Assigning writes the register as the CPU would.
    """

    _arena: Arena
    _write: Callable[[int, int], None]

    def __init__(self, arena: Arena, write: Callable[[int, int], None]) -> None:
        vars(self).update(_arena=arena, _write=write)

    def _word(self, offset: int) -> int:
        state, core = self._arena.state, self._arena.core
        offset = _READ_AS.get(offset, offset)
        if offset in _READABLE:
            saved = bytes(state)
            value = core.peek(state, offset)
            ctypes.memmove(ctypes.addressof(state), saved, len(saved))
            return value
        if r.NAMES[offset].endswith(("PTH", "PTL")):
            core.draw_to_now(state)
            if (pointer := dict(_moving_pointers(state)).get(offset & ~2)) is not None:
                return pointer & 0xFFFF if offset & 2 else pointer >> 16
        return state.written[offset >> 1]

    def __getitem__(self, name: str) -> int:
        if (offset := _PAIRS.get(name.upper())) is not None:
            return (self._word(offset) << 16) | self._word(offset + 2)
        return self._word(_OFFSETS[name.upper()])

    def __setitem__(self, name: str, value: int) -> None:
        if (offset := _PAIRS.get(name.upper())) is not None:
            self._write(offset, (value >> 16) & 0xFFFF)
            self._write(offset + 2, value & 0xFFFF)
        else:
            self._write(_OFFSETS[name.upper()], value & 0xFFFF)

    def __getattr__(self, name: str) -> int:
        return self[_known(name)]

    def __setattr__(self, name: str, value: int) -> None:
        self[_known(name)] = value

    def __dir__(self) -> list[str]:
        return [*_OFFSETS, *_PAIRS]


def _known(name: str) -> str:
    if name.upper() not in _OFFSETS and name.upper() not in _PAIRS:
        raise AttributeError(f"OCS has no register {name}")
    return name
