"""The editor's breakpoints. They outlive a machine, so they can be set before the launch and stay through a restart."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from amiga import Amiga, Stop
from amiga.adapters.dap.entries.expressions import logged_value
from amiga.adapters.dap.hits import HitCounter, interpolated
from amiga.adapters.dap.places import Places
from amiga.adapters.dap.protocol import Body, Client, RequestError, RequestPart, address_of, present, reference, request
from amiga.debugger import NotLoadedError, Point, library_functions

_EVENTS: dict[str, tuple[str, Callable[[Amiga, str | None], Point]]] = {
    "exception": ("CPU exceptions", lambda amiga, condition: amiga.breakpoints.exception(None, condition)),
    "interrupt": ("Interrupts", lambda amiga, condition: amiga.breakpoints.interrupt(None, condition)),
    "blit-start": ("Start of a blit", lambda amiga, condition: amiga.breakpoints.blit("start", condition)),
    "blit-end": ("End of a blit", lambda amiga, condition: amiga.breakpoints.blit("end", condition)),
}
EXCEPTION_FILTERS = [present(filter=name, label=label, supports_condition=True) for name, (label, _) in _EVENTS.items()]


class SourceFile(RequestPart, frozen=True):
    path: str


class Wish(RequestPart, frozen=True):
    """What the editor says of one breakpoint."""

    condition: str | None = None
    hit_condition: str | None = None
    log_message: str | None = None


class LineWish(Wish, frozen=True, kw_only=True):
    line: int


class FunctionWish(Wish, frozen=True, kw_only=True):
    name: str


class InstructionWish(Wish, frozen=True, kw_only=True):
    instruction_reference: str
    offset: int = 0


class DataWish(Wish, frozen=True, kw_only=True):
    data_id: str
    access_type: Literal["read", "write", "readWrite"] = "write"


class ExceptionWish(Wish, frozen=True, kw_only=True):
    filter_id: str


_REASONS = {
    LineWish: "breakpoint",
    FunctionWish: "function breakpoint",
    InstructionWish: "instruction breakpoint",
    DataWish: "data breakpoint",
    ExceptionWish: "exception",
}


def data_id(where: str, size: int | None) -> str:
    """Without a size, `where` is a register."""
    return f"{size or ''}:{where}"


@dataclass
class EditorBreakpoint:
    id: int
    wish: Wish
    path: str
    """Of its source, if it is on a line."""
    points: list[Point] = field(default_factory=list)
    status: Body = field(default_factory=dict)

    def remove(self) -> None:
        while self.points:
            self.points.pop().remove()


def _arrivals(amiga: Amiga, where: int | str, address: int | None, condition: str | None) -> Iterator[Point]:
    """Only the run shows who executes a place, so in chip RAM, and where it is not known yet, both are waited for."""
    yield amiga.break_at(where, condition)
    if address is None or (address < (amiga.configuration.chip_kb << 10) and not amiga.names.table.scopes_at(address)):
        yield amiga.breakpoints.copper(where, condition)


def _is_library_call(amiga: Amiga, name: str) -> bool:
    spellings = {part.lower() for known in library_functions() for part in (known, known.partition(".")[2])}
    return not amiga.names.knows(name) and name.lower() in spellings


class EditorBreakpoints:
    def __init__(self, client: Client, places: Places) -> None:
        self._client, self._places = client, places
        self._amiga: Amiga | None = None
        self._table: object = None
        self._groups: dict[tuple[type[Wish], str], list[EditorBreakpoint]] = {}
        """Each request replaces one group."""
        self._ids = itertools.count(1)

    def __iter__(self) -> Iterator[EditorBreakpoint]:
        return itertools.chain(*self._groups.values())

    def move_to(self, amiga: Amiga | None) -> None:
        self._amiga = amiga
        self._set_again(self if amiga else ())

    def follow_loading(self) -> None:
        """Tell the editor of those that have found their place."""
        if self._amiga and self._amiga.names.table is not self._table:
            self._set_again(one for one in self if one.status.get("reason") == "pending")

    def _set_again(self, breakpoints: Iterable[EditorBreakpoint]) -> None:
        self._table = self._amiga and self._amiga.names.table
        for one in breakpoints:
            before = one.status
            self._set(one)
            if one.status != before:
                self._client.event("breakpoint", reason="changed", breakpoint=one.status)

    def hit_by(self, stop: Stop) -> tuple[str | None, list[int]]:
        """The reason for a `stopped` event, and the ids."""
        hit = [one for one in self if any(point.number in stop.breakpoints for point in one.points)]
        return _REASONS[type(hit[0].wish)] if hit else None, [one.id for one in hit]

    @request
    def set_breakpoints(
        self, source: SourceFile, breakpoints: Sequence[LineWish] = (), lines: Sequence[int] = ()
    ) -> Body:
        return self._replace(LineWish, breakpoints or [LineWish(line=line) for line in lines], source.path)

    @request
    def set_function_breakpoints(self, breakpoints: list[FunctionWish]) -> Body:
        return self._replace(FunctionWish, breakpoints)

    @request
    def set_instruction_breakpoints(self, breakpoints: list[InstructionWish]) -> Body:
        return self._replace(InstructionWish, breakpoints)

    @request
    def set_data_breakpoints(self, breakpoints: list[DataWish]) -> Body:
        return self._replace(DataWish, breakpoints)

    @request
    def set_exception_breakpoints(self, filters: list[str], filter_options: Sequence[ExceptionWish] = ()) -> Body:
        return self._replace(ExceptionWish, [*(ExceptionWish(filter_id=name) for name in filters), *filter_options])

    def _replace(self, kind: type[Wish], wishes: Sequence[Wish], path: str = "") -> Body:
        """Those that have not changed keep their ids and their counts."""
        old, new = self._groups.get((kind, path), []), []
        kept = {one.wish: one for one in old if one.points and one.wish in wishes}
        for one in old:
            if kept.get(one.wish) is not one:
                one.remove()
        for wish in wishes:
            new.append(one := kept.pop(wish) if wish in kept else EditorBreakpoint(next(self._ids), wish, path))
            if not one.points:
                self._set(one)
        self._groups[kind, path] = new
        return {"breakpoints": [one.status for one in new]}

    def _set(self, one: EditorBreakpoint) -> None:
        one.remove()
        one.status = present(id=one.id, verified=False, reason="pending", message="the program has not been loaded yet")
        if not (amiga := self._amiga):
            return
        try:
            counter = self._counter(amiga, one)
            for point in self._points(amiga, one):
                one.points.append(point)
                if counter:
                    point.narrow(counter)
        except ValueError as error:
            one.remove()
            one.status = present(id=one.id, verified=False, reason="failed", message=str(error))

    def _counter(self, amiga: Amiga, one: EditorBreakpoint) -> HitCounter | None:
        message, hit_condition = one.wish.log_message or "", (one.wish.hit_condition or "").strip()

        def log() -> None:
            text = interpolated(message, lambda expression: logged_value(amiga, expression))
            place = {name: one.status.get(name) for name in ("source", "line")}
            self._client.event("output", category="console", output=f"{text}\n", **place)

        return HitCounter(amiga, hit_condition, log if message else None) if message or hit_condition else None

    def _points(self, amiga: Amiga, one: EditorBreakpoint) -> Iterator[Point]:
        """Puts them in force, and marks the breakpoint as verified if its place is known."""
        wish, condition = one.wish, (one.wish.condition or "").strip() or None
        verified = present(id=one.id, verified=True)
        match wish:
            case ExceptionWish(filter_id=name):
                if name not in _EVENTS:
                    raise RequestError(f"the filters are: {', '.join(_EVENTS)}")
                yield _EVENTS[name][1](amiga, condition)
                one.status = verified
            case DataWish(data_id=text, access_type=access):
                size, _, where = text.partition(":")
                if size:
                    on = "access" if access == "readWrite" else access
                    yield amiga.watch(where, int(size), on=on, condition=condition)
                else:
                    yield amiga.breakpoints.register(where, condition)
                one.status = verified
            case FunctionWish(name=name) if _is_library_call(amiga, name.strip()):
                yield amiga.breakpoints.library_call(name.strip(), condition)
                one.status = verified
            case _:
                place, address = self._place(amiga, one), None
                with suppress(NotLoadedError):
                    address = place if isinstance(place, int) else amiga.address_of(place)
                    verified |= present(instruction_reference=reference(address), **self._source(amiga, place, address))
                yield from _arrivals(amiga, place, address, condition)
                one.status = one.status if address is None else verified

    def _place(self, amiga: Amiga, one: EditorBreakpoint) -> int | str:
        if isinstance(wish := one.wish, InstructionWish):
            return address_of(wish.instruction_reference, wish.offset)
        if isinstance(wish, FunctionWish):
            return wish.name.strip()
        assert isinstance(wish, LineWish)
        path = self._places.path_from_editor(one.path)
        file = self._places.file_of(amiga, path)
        if file and amiga.names.has_changed(file):
            raise RequestError(f"{path.name} has changed since the program was built")
        if not file and any(map(amiga.names.path, self._places.namesakes(amiga, path))):
            raise RequestError(f"the program was built from another {path.name}")
        return f"{file or path.name}:{self._places.line_from_editor(wish.line)}"

    def _source(self, amiga: Amiga, place: int | str, address: int) -> Body:
        """A line in a macro stays there, although its code counts as that of the line that uses the macro."""
        file, _, number = str(place).rpartition(":")
        if not (file and number.isdigit()):
            return self._places.of_address(amiga, address)
        line = amiga.names.code_of(file, int(number))[0]
        return self._places.of_line(amiga, line.file, line.line)
