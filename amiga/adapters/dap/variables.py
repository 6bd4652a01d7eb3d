"""The requests for scopes and variables. The editor knows each entry that it can open by a number."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from amiga import Amiga
from amiga.adapters.dap.breakpoints import data_id
from amiga.adapters.dap.entries import registers
from amiga.adapters.dap.entries.c_variables import c_globals, c_locals
from amiga.adapters.dap.entries.entry import ScopeEntry
from amiga.adapters.dap.entries.expressions import evaluated
from amiga.adapters.dap.entries.symbols import symbols
from amiga.adapters.dap.protocol import Body, RequestError, address_of, present, reference, request
from amiga.adapters.dap.threads import frame_of

_MOST_LISTED = 10_000
"""For an editor that asks for a whole array at once."""


class Variables:
    def __init__(self, amiga: Amiga) -> None:
        self._amiga = amiga
        self._opened: dict[int, ScopeEntry] = {}
        self._count = 0

    def forget(self) -> None:
        """When the machine moves on. No number is used again."""
        self._opened.clear()

    def _reference(self, entry: ScopeEntry) -> int:
        if not (entry.members or entry.element):
            return 0
        self._count += 1
        self._opened[self._count] = entry
        return self._count

    def _parent(self, number: int) -> ScopeEntry:
        if number not in self._opened:
            raise RequestError("those variables are of an earlier stop")
        return self._opened[number]

    def _child(self, number: int, name: str) -> ScopeEntry:
        parent = self._parent(number)
        if parent.element and (index := re.fullmatch(r"\[(\d{1,9})\]", name)) and int(index[1]) < parent.length:
            return parent.element(int(index[1]))
        if not (found := next((one for one in (parent.members or list)() if one.name == name), None)):
            raise RequestError(f"there is no variable {name}")
        return found

    def _described(self, entry: ScopeEntry) -> Body:
        """The fields that variables and the results of expressions have in common."""
        return present(
            type=entry.type,
            variables_reference=self._reference(entry),
            indexed_variables=entry.length or None,
            memory_reference=None if entry.address is None else reference(entry.address),
        )

    def _variable(self, entry: ScopeEntry) -> Body:
        hint = None if entry.assign else {"attributes": ["readOnly"]}
        own = present(name=entry.name, value=entry.value, evaluate_name=entry.expression, presentation_hint=hint)
        return own | self._described(entry)

    def _scope(self, name: str, members: Callable[[], Iterable[ScopeEntry]], hint: str | None = None) -> Body:
        number = self._reference(ScopeEntry(name, members=members))
        return present(
            name=name, variables_reference=number, expensive=name in ("Globals", "Symbols"), presentation_hint=hint
        )

    @request
    def scopes(self, frame_id: int) -> Body:
        amiga, (thread, depth) = self._amiga, frame_of(frame_id)
        own = {
            "cpu": ("Registers", partial(registers.cpu_registers, amiga)),
            "copper": ("Copper", partial(registers.custom_registers, amiga, "COP")),
            "blitter": ("Blitter", partial(registers.blitter, amiga)),
        }
        listed = [
            self._scope(*own[thread], "registers"),
            self._scope("Beam", partial(registers.beam, amiga)),
            self._scope("Custom registers", partial(registers.custom_registers, amiga)),
            self._scope("Symbols", partial(symbols, amiga)),
        ]
        if amiga.names.debug_infos:
            listed.insert(0, self._scope("Globals", partial(c_globals, amiga)))
            if thread == "cpu":
                listed.insert(0, self._scope("Locals", partial(c_locals, amiga, depth), "locals"))
        return {"scopes": listed}

    @request
    def variables(self, variables_reference: int, filter: str = "", start: int = 0, count: int = 0) -> Body:
        parent, entries = self._parent(variables_reference), list[ScopeEntry]()
        if min(start, count) < 0:
            raise RequestError("a start or a count cannot be negative")
        if parent.element and filter != "named":
            entries += map(parent.element, range(parent.length)[start:][: min(count or _MOST_LISTED, _MOST_LISTED)])
        elif parent.members and filter != "indexed":
            entries += islice(parent.members(), start, start + count if count else None)
        return {"variables": [self._variable(entry) for entry in entries]}

    def _assign(self, find: Callable[[], ScopeEntry], text: str) -> Body:
        if not (assign := (entry := find()).assign):
            raise RequestError(f"{entry.name} cannot be changed")
        assign(text.partition(" ;")[0])
        entry = find()
        return present(value=entry.value) | self._described(entry)

    @request
    def set_variable(self, variables_reference: int, name: str, value: str) -> Body:
        return self._assign(partial(self._child, variables_reference, name), value)

    @request
    def set_expression(self, expression: str, value: str, frame_id: int | None = None) -> Body:
        return self._assign(partial(self._evaluated, expression, frame_id), value)

    def _evaluated(self, expression: str, frame_id: int | None) -> ScopeEntry:
        return evaluated(self._amiga, expression, frame_of(frame_id)[1] if frame_id else 0)

    def result(self, expression: str, frame_id: int | None) -> Body:
        """The answer to `evaluate`."""
        entry = self._evaluated(expression, frame_id)
        return present(result=entry.value) | self._described(entry)

    @request
    def data_breakpoint_info(
        self,
        name: str,
        variables_reference: int = 0,
        frame_id: int | None = None,
        bytes: int | None = None,
        as_address: bool = False,
    ) -> Body:
        try:
            if as_address:
                name = f"${address_of(name):06X}"
            entry = self._child(variables_reference, name) if variables_reference else self._evaluated(name, frame_id)
        except ValueError as error:
            return {"dataId": None, "description": str(error)}
        if not entry.watched:
            return {"dataId": None, "description": f"{name} cannot be watched"}
        where, size = entry.watched
        return present(
            data_id=data_id(where, size and (bytes or size)),
            description=f"{entry.expression or where}, {bytes or size} bytes" if size else where,
            access_types=["write", "read", "readWrite"] if size else ["write"],
            can_persist=not size or where in self._amiga.symbols,
        )
