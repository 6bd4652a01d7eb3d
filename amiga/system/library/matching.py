"""Functions on wildcards. A parsed pattern is simply a copy of its source."""

from collections.abc import Iterator
from dataclasses import replace

from amiga.system.codes import DosError, Error
from amiga.system.dos import DosCall, disk_key
from amiga.system.files.sources import fold
from amiga.system.gate import function
from amiga.system.library.locks import NAME_ROOM, describe
from amiga.system.library.text import file_part, join
from amiga.system.patterns import is_wild, matches
from amiga.system.state import Match, Search
from amiga.system.structures import AChain, AnchorPath, FileLock

APF_ITSWILD = 1 << 1
APF_DODIR = 1 << 2
APF_DIDDIR = 1 << 3
EVERYTHING = ("#?",)
MAX_STEPS = 1 << 17


@function(failure=-1)
def ParsePattern(dos: DosCall, source: int, buffer: int, room: int) -> int:
    pattern = dos.text(source)
    matches(pattern, "")
    if not dos.put_text(buffer, pattern, room):
        raise DosError(Error.LINE_TOO_LONG)
    return int(is_wild(pattern))


@function(failure=-1)
def ParsePatternNoCase(dos: DosCall, source: int, buffer: int, room: int) -> int:
    return ParsePattern(dos, source, buffer, room)


@function()
def MatchPattern(dos: DosCall, pattern: int, text: int) -> bool:
    return matches(dos.text(pattern), dos.text(text))


@function()
def MatchPatternNoCase(dos: DosCall, pattern: int, text: int) -> bool:
    return matches(fold(dos.text(pattern)), fold(dos.text(text)))


def _first_step(dos: DosCall, pattern: str) -> Match:
    """Look in the directory before the first wildcard, or report the one entry if there is none."""
    wild = next((index for index, character in enumerate(pattern) if is_wild(character)), None)
    start = len(pattern) if wild is None else file_part(pattern[:wild])
    place = dos.place(pattern[:start])
    dos.files.info(place)
    return Match(place, pattern[:start], () if wild is None else tuple(fold(pattern[start:]).split("/")))


def _advance(dos: DosCall, steps: list[Match]) -> Match | None:
    """Take steps up to the next that has something to report. The next step is the last of the list."""
    for _ in range(MAX_STEPS):
        if not steps:
            return None
        step = steps.pop()
        if dos.files.exists(step.place) and not step.patterns:
            return step
        if dos.files.exists(step.place) and dos.files.info(step.place).is_dir:
            listing = step.listing or tuple(
                child.path[-1]
                for child in dos.files.children(step.place)
                if matches(step.patterns[0], fold(dos.files.name(child)))
            )
            if 0 <= step.taken < len(listing):
                child = step.place.child(listing[step.taken])
                steps.append(replace(step, listing=listing, taken=step.taken + 1))
                steps.append(Match(child, join(step.shown, dos.files.name(child)), step.patterns[1:]))
    raise DosError(Error.TOO_MANY_LEVELS)


def expand(dos: DosCall, pattern: str) -> Iterator[Match]:
    """The entries that a path with wildcards stands for."""
    steps = [_first_step(dos, pattern)]
    for _ in range(MAX_STEPS):
        if not (step := _advance(dos, steps)):
            return
        yield step
    raise DosError(Error.TOO_MANY_LEVELS)


def _report_next(dos: DosCall, anchor: AnchorPath, search: Search) -> None:
    step = search.current = _advance(dos, search.steps)
    if not step:
        raise DosError(Error.NO_MORE_ENTRIES)
    anchor.ap_Flags = anchor.ap_Flags & ~APF_DIDDIR | APF_DIDDIR * step.leaving
    block = describe(dos, step.place, anchor.ap_Info)
    if step.shown.endswith(":"):  # callers open the entry by this name, which a volume's would not allow
        dos.put_text(block.fib_FileName, step.shown, NAME_ROOM)
    if lock := dos.session.locks.get(search.lock):
        lock.place = step.place.parent or step.place
        FileLock(dos.memory, search.lock).fl_Key = disk_key(lock.place)
    if anchor.ap_Strlen and not dos.put_text(anchor.ap_Buf, step.shown, anchor.ap_Strlen):
        raise DosError(Error.BUFFER_OVERFLOW)


def _outcome(dos: DosCall, error: DosError) -> int:
    dos.set_error(error.code)
    return error.code


@function(failure=Error.NO_FREE_STORE)
def MatchFirst(dos: DosCall, pattern: int, address: int) -> int:
    anchor = AnchorPath(dos.memory, address)
    anchor.ap_Base = anchor.ap_Last = 0
    try:
        step = _first_step(dos, dos.text(pattern))
    except DosError as error:
        return _outcome(dos, error)
    link = AChain(dos.memory, dos.allocate_vector(AChain.SIZE))
    link.an_Lock = dos.new_lock(step.place)
    anchor.ap_Base = anchor.ap_Last = link.address
    anchor.ap_Flags = anchor.ap_Flags & ~APF_ITSWILD | APF_ITSWILD * bool(step.patterns)
    dos.session.searches[link.address] = Search(link.an_Lock, [step])
    return MatchNext(dos, address)


@function()
def MatchNext(dos: DosCall, address: int) -> int:
    anchor = AnchorPath(dos.memory, address)
    try:
        if not (search := dos.session.searches.get(anchor.ap_Base)):
            raise DosError(Error.NO_MORE_ENTRIES)
        if (last := search.current) and anchor.ap_Flags & APF_DODIR:
            anchor.ap_Flags &= ~APF_DODIR
            if not last.leaving and dos.files.info(last.place).is_dir:
                search.steps += [Match(last.place, last.shown, leaving=True), Match(last.place, last.shown, EVERYTHING)]
        _report_next(dos, anchor, search)
    except DosError as error:
        return _outcome(dos, error)
    return 0


@function()
def MatchEnd(dos: DosCall, address: int) -> None:
    anchor = AnchorPath(dos.memory, address)
    if search := dos.session.searches.pop(anchor.ap_Base, None):
        dos.free_vector(search.lock)
        dos.free_vector(anchor.ap_Base)
    anchor.ap_Base = anchor.ap_Last = 0
