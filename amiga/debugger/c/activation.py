"""One frame of the call stack, with the variables that are in scope there.

An outer frame has the registers that it had at its call, which history knows. So they are right across assembly code,
the ROM and interrupts, none of which say where they have saved any.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from amiga.core.bus.fast_path import ADDRESS_MASK
from amiga.core.registers import CUSTOM_BASE, NAMES, REGISTER_MASK
from amiga.debugger.c.locations import OptimisedOutError, Storage, compute, locate
from amiga.debugger.c.variable import Variable
from amiga.debugger.errors import DebuggerError
from amiga.debugger.names import Names, NotLoadedError
from amiga.emulation import Emulation
from amiga.media.debug_info.model import EVERYWHERE, CodeScope, Declaration, Locations, Recipe
from amiga.runtime.edits import Edit
from amiga.system.symbols import Placed
from m68k.cpu.state import SP
from m68k.disassembler import LONGEST_INSTRUCTION, disassemble

_RTS, _UNLK = 0x4E75, range(0x4E58, 0x4E60)
_CALL_LENGTHS = (6, 4, 2)
_REGISTER = re.compile("[da][0-7]|pc|sr|[us]?sp")
_CIAS = range(0xA00000, 0xC00000)


class FrameRegisters(NamedTuple):
    pc: int
    values: Sequence[int | None]
    """D0 to A7. Of a call that is older than history, only A7 is known."""
    entry: int | None = None
    """Where the frame was entered."""


class _FrameReader:
    """What `locate` asks of a frame."""

    def __init__(self, frame: "Activation", program: Placed) -> None:
        self._frame, self._program = frame, program
        self.pc = program.linked(frame.registers.pc)

    def recipe(self, locations: Locations) -> Recipe:
        holding = (
            r for stretch, r in locations if stretch is EVERYWHERE or (self.pc is not None and self.pc in stretch)
        )
        return next(holding, ())

    def register(self, number: int) -> int:
        return _known(self._frame.registers.values[number])

    def register_on_entry(self, number: int) -> int:
        """Not after a tail jump, which may have changed it."""
        frame = self._frame
        if number == SP:
            return self.caller_sp() - 4
        if not frame.scopes or frame.outer(frame.depth).entry != self.loaded(frame.scopes[0].entry):
            raise OptimisedOutError
        return _known(frame.outer(frame.depth + 1).values[number])

    def read(self, address: int, size: int) -> bytes:
        return self._frame.read(address, size) or bytes(size)

    def loaded(self, link_address: int) -> int:
        return _known(self._program.loaded(link_address))

    def frame_base(self) -> int:
        recipe = self.recipe(self._frame.scopes[0].frame_base)
        return self.register(recipe[0][1][0]) if recipe[0][0] == "reg" else compute(recipe, self)

    def caller_sp(self) -> int:
        """gcc describes no epilogue, so its rule counts only where it leads to a return address."""
        frame, debug = self._frame, self._program.debug
        memory, (pc, values, _) = frame.emulation.memory, frame.registers
        if memory.read_word(pc) == _RTS:
            return self.register(SP) + 4
        rule = debug.frame_rule(self.pc) if debug and self.pc is not None else None
        if rule and (base := values[rule[0]]) is not None and memory.read_word(pc - 2) not in _UNLK:
            after = memory.read_long(base + rule[1] - 4)
            before = ((disassemble(memory.read(after - n, LONGEST_INSTRUCTION), 0), n) for n in _CALL_LENGTHS)
            if any(call.length == n and call.mnemonic.startswith(("jsr", "bsr")) for call, n in before):
                return base + rule[1]
        return _known(frame.outer(frame.depth + 1).values[SP])


def _known(number: int | None) -> int:
    if number is None:
        raise OptimisedOutError
    return number


class Activation:
    def __init__(
        self,
        names: Names,
        emulation: Emulation,
        depth: int,
        outer: Callable[[int], FrameRegisters],
        number: Callable[[str], int | float],
    ) -> None:
        """`outer` gives any frame by its depth, at the cost of a replay. `number` works out an expression here."""
        self.names, self.emulation, self.depth, self.outer, self.number = names, emulation, depth, outer, number
        self.name_of = names.near

    @cached_property
    def registers(self) -> FrameRegisters:
        cpu = self.emulation.cpu
        return self.outer(self.depth) if self.depth else FrameRegisters(cpu.pc & ADDRESS_MASK, [*cpu.d, *cpu.a])

    @cached_property
    def _program(self) -> Placed | None:
        return self.names.table.compiled_at(self.registers.pc)

    @cached_property
    def scopes(self) -> list[CodeScope]:
        """From the function inwards."""
        return self._program.scopes_at(self.registers.pc) if self._program else []

    def _variable(self, declared: Declaration, program: Placed) -> Variable:
        reader = _FrameReader(self, program)
        storage = locate(reader.recipe(declared.locations), declared.type.size, reader)
        storage = storage._replace(register=None) if self.depth else storage
        expression = f"@{declared.name}" if _REGISTER.fullmatch(declared.name) else declared.name
        is_parameter = declared.is_parameter and any(declared in scope.variables for scope in self.scopes[:1])
        return Variable(declared.name, expression, declared.type, storage, self, is_parameter=is_parameter)

    def _visible(self) -> Iterator[Declaration]:
        """The innermost first. Inlined code sees its callers' variables too, but only after its file's."""
        scopes = self.scopes[::-1]
        own = next((n for n, scope in enumerate(scopes, 1) if scope.name), 0)
        file = [scopes[-1].parent] if scopes and scopes[-1].parent else []
        return (one for scope in (*scopes[:own], *file, *scopes[own:]) for one in scope.variables)

    def locals(self) -> list[Variable]:
        """Parameters first, and none that another hides."""
        nearest = {declared.name: declared for declared in reversed(list(self._visible()))}
        own = (declared for scope in self.scopes for declared in scope.variables if nearest[declared.name] is declared)
        return [self._variable(declared, self._program) for declared in own if self._program]

    def globals(self) -> list[Variable]:
        programs = self.names.table.compiled
        return [self._variable(one, program) for program, debug in programs for one in debug.globals.values()]

    def find(self, name: str) -> Variable | None:
        if self._program and (declared := next((one for one in self._visible() if one.name == name), None)):
            return self._variable(declared, self._program)
        for program, debug in reversed(self.names.table.compiled):
            if name in debug.globals:
                return self._variable(debug.globals[name], program)
        if any(name in debug.globals for debug in self.names.debug_infos):
            raise NotLoadedError(f"{name} is not loaded yet")
        return None

    def read(self, address: int, size: int) -> bytes | None:
        """Custom registers hold what `amiga.custom` says. A look at a CIA would change it."""
        if (offset := (address & ADDRESS_MASK) - CUSTOM_BASE) in range(REGISTER_MASK + 2):
            names = (NAMES.get(at) for at in range(offset & ~1, offset + size, 2))
            words = b"".join((self.emulation.custom[name] if name else 0).to_bytes(2) for name in names)
            return words[offset & 1 :][:size]
        return None if (address & ADDRESS_MASK) in _CIAS else self.emulation.memory.read(address, size)

    def write(self, storage: Storage, data: bytes) -> None:
        emulation, address = self.emulation, (storage.address or 0) & ADDRESS_MASK
        if (register := storage.register) is not None:
            old = [*emulation.cpu.d, *emulation.cpu.a][register].to_bytes(4)
            emulation.apply(Edit("register", register, int.from_bytes(old[: -len(data)] + data)))
        elif address - CUSTOM_BASE in NAMES and len(data) in (2, 4):
            for at in range(0, len(data), 2):
                emulation.apply(Edit("custom", address - CUSTOM_BASE + at, int.from_bytes(data[at : at + 2])))
        else:
            emulation.memory.write(address, data)
            if emulation.memory.read(address, len(data)) != data:
                raise DebuggerError(f"${address:06X} is not RAM")
