import json
import random
import struct

import pytest

from amiga.errors import UnusableFileError
from amiga.media.hunks import Executable, Hunk, MemoryType, SectionKind, write_executable
from amiga.system import structures
from amiga.system.codes import MODE_NEWFILE, MODE_OLDFILE, Error
from amiga.system.gate import FUNCTIONS
from amiga.system.host import DosHost
from amiga.system.library.matching import APF_DIDDIR, APF_DODIR
from tests.amiga.media import samples
from tests.amiga.system.rig import RAM, Rig


def longs(rig, address, count):
    return struct.unpack(f">{count}l", rig.memory[address : address + 4 * count])


def test_readargs_fills_the_array_and_freeargs_gives_the_memory_back():
    rig = Rig({})
    before, array = dict(rig.allocated), rig.place(struct.pack(">4l", 0, 0, 0, 77))
    rig.BufferArguments("a b size=12 quiet\n", 18)
    handle = rig.ReadArgs("FILES/M,SIZE/K/N,QUIET/S,OTHER/K", array, 0)
    files, size, quiet, other = longs(rig, array, 4)
    first, second, end = longs(rig, files, 3)
    assert (rig.text(first), rig.text(second), end) == ("a", "b", 0)
    assert (longs(rig, size, 1), quiet, other) == ((12,), -1, 77)
    rig.FreeArgs(handle)
    assert rig.allocated == before


def test_readargs_answers_a_question_mark_with_its_template():
    rig = Rig({})
    array = rig.place(bytes(4))
    rig.dos_host.type("bob\n")
    rig.BufferArguments("?\n", 2)
    assert rig.ReadArgs("NAME/A", array, 0)
    assert (rig.dos_host.output, rig.text(*longs(rig, array, 1))) == ("NAME/A: ", "bob")


@pytest.mark.parametrize(
    ("path", "file_part", "path_part"), [("a:b/c", "c", "/c"), ("a:b", "b", "b"), ("b", "b", "b"), ("/b", "b", "b")]
)
def test_paths_are_split(path, file_part, path_part):
    rig = Rig({})
    assert (rig.text(rig.FilePart(path)), rig.text(rig.PathPart(path))) == (file_part, path_part)


@pytest.mark.parametrize(
    ("directory", "name", "joined"),
    [("a:", "b", "a:b"), ("a:b", "c", "a:b/c"), ("a:b", ":c", "a:c"), ("a", "b:", "b:")],
)
def test_paths_are_joined(directory, name, joined):
    rig = Rig({})
    buffer = rig.place(directory.encode().ljust(20, b"\0"))
    assert not rig.AddPart(buffer, name, len(joined))
    assert rig.AddPart(buffer, name, 20)
    assert rig.text(buffer) == joined


def test_the_date_follows_the_frames():
    rig = Rig({})
    rig.frame = 50 * (24 * 3600 + 125) + 7
    assert longs(rig, rig.DateStamp(bytes(12)), 3) == (1, 2, 257)


@pytest.mark.parametrize(
    ("form", "flags", "text", "days"),
    [
        *[(0, 0, "02-Feb-78", 32), (1, 0, "78-feb-02", 32), (2, 0, "02-01-78", 31), (3, 0, "02-01-00", 8036)],
        *[(0, 0, "Tomorrow", 11), (0, 0, "monday", 8), (0, 2, "Monday", 15), (0, 2, "Wednesday", 17)],
        *[(0, 0, "30-Feb-78", None), (0, 0, "1-2", None), (0, 0, "1-Jan-1977", None)],
    ],
)
def test_a_date_is_read_from_text(form, flags, text, days):
    rig = Rig({})
    rig.frame = 50 * 24 * 3600 * 10  # a Wednesday
    request = rig.place(struct.pack(">3l2B3l", 0, 0, 0, form, flags, 0, rig.place(text), rig.place("01:02:03")))
    assert bool(rig.StrToDate(request)) == (days is not None)
    assert longs(rig, request, 3) == ((days, 62, 150) if days else (0, 0, 0))


def test_a_lock_becomes_exclusive_only_while_it_is_the_only_one():
    rig = Rig({"a": b""})
    first, second = rig.Lock("a", -2), rig.Lock("a", -2)
    assert not rig.ChangeMode(0, first, -1)
    rig.UnLock(second)
    assert rig.ChangeMode(0, first, -1) and not rig.Lock("a", -2)


def test_the_prompt_is_kept():
    rig = Rig({})
    buffer = rig.place(bytes(8))
    assert rig.SetPrompt("%N> ") and rig.GetPrompt(buffer, 8) and rig.text(buffer) == "%N> "


def test_variables_are_local_or_files_in_env():
    rig = Rig({})
    buffer = rig.place(bytes(20))
    rig.SetVar("editor", "ed", -1, 0x100)
    assert (rig.read("ENV:Editor"), rig.GetVar("EDITOR", buffer, 20, 0)) == (b"ed", 2)
    rig.SetVar("editor", "memacs", -1, 0)
    assert (rig.GetVar("editor", buffer, 20, 0), rig.text(buffer)) == (6, "memacs")


def matched(rig, pattern, descend=False):
    anchor = structures.AnchorPath(rig.memory, rig.place(bytes(400)))
    anchor.ap_Strlen, before, found = 100, dict(rig.allocated), []
    error = rig.MatchFirst(pattern, anchor.address)
    while not error:
        found.append(rig.text(anchor.ap_Buf) + "!" * bool(anchor.ap_Flags & APF_DIDDIR))
        anchor.ap_Flags |= APF_DODIR * descend
        error = rig.MatchNext(anchor.address)
    rig.MatchEnd(anchor.address)
    assert (error, rig.allocated) == (Error.NO_MORE_ENTRIES, before)
    return found


def test_matchnext_walks_wildcards_and_enters_directories_when_asked():
    rig = Rig({"a/x.c": b"", "a/x.o": b"", "b/Y.C": b""})
    assert matched(rig, "sys:?/#?.c") == ["sys:a/x.c", "sys:b/Y.C"]
    assert matched(rig, "a", descend=True) == ["a", "a/x.c", "a/x.o", "a!"]


def test_loadseg_links_and_relocates_and_unloadseg_frees():
    code = Hunk(SectionKind.CODE, size=8, data=bytes(7) + b"\2", relocations={1: [4]}, symbols={"start": 0})
    rig = Rig(
        {"x": write_executable(Executable([code, Hunk(SectionKind.BSS, MemoryType.CHIP, 100, symbols={"buffer": 2})]))}
    )
    before, first = dict(rig.allocated), rig.LoadSeg("x") * 4
    following, _, pointer = longs(rig, first, 3)
    assert rig.dos_host.table.symbols == {"start": first + 4, "buffer": pointer}
    assert pointer == following * 4 + 6
    rig.UnLoadSeg(first // 4)
    assert rig.allocated == before


def test_loadseg_that_fails_keeps_no_memory():
    rig = Rig({"big": write_executable(Executable([Hunk(size=8), Hunk(size=RAM)])), "text": b"hello"})
    before = dict(rig.allocated)
    assert (rig.LoadSeg("big"), rig.error) == (0, Error.NO_FREE_STORE)
    assert (rig.LoadSeg("text"), rig.error) == (0, Error.FILE_NOT_OBJECT)
    assert rig.allocated == before


def test_the_root_of_an_overlaid_file_gets_the_open_file():
    root = samples.program(struct.pack(">5I", 0xABCD, 0, 0, 0, 0))
    rig = Rig({"x": root + struct.pack(">3I", 0x3F5, 0, 1234) + b"packed"})
    before, first = dict(rig.allocated), rig.LoadSeg("x")
    stream, table, hunks = longs(rig, first * 4 + 12, 3)
    buffer = rig.place(bytes(8))
    assert (rig.Read(stream, buffer, 8), rig.text(buffer)) == (6, "packed")
    assert (longs(rig, table, 1), longs(rig, hunks * 4, 1)) == ((1234,), (first,))
    rig.UnLoadSeg(first)
    assert rig.allocated == before


def test_a_segment_list_that_loops_is_freed_once():
    rig = Rig({"x": samples.program()})
    before, first = dict(rig.allocated), rig.LoadSeg("x")
    rig.memory.write_long(first * 4, first)
    rig.UnLoadSeg(first)
    assert rig.allocated == before


def through_json(state):
    text = json.dumps(state, default=lambda data: {"hex": data.hex()})
    return json.loads(text, object_hook=lambda value: bytes.fromhex(value["hex"]) if "hex" in value else value)


def test_a_state_carries_open_files_and_is_independent_of_its_original():
    rig = Rig({"x": samples.program()})
    file = rig.Open("ram:log", MODE_NEWFILE)
    rig.FPuts(file, "one ")
    rig.PutStr("hello")
    state = rig.dos_host.to_state()
    rig.FPuts(file, "lost")
    rig.dos_host = DosHost.from_state(through_json(state))
    assert rig.dos_host.to_state() == state
    rig.FPuts(file, "two")
    rig.Close(file)
    assert (rig.read("ram:log"), rig.dos_host.output) == (b"one two", "hello")


@pytest.mark.parametrize("state", [{"session": 3}, {"loaded": [{}]}, {"session": {"locks": {"x": {}}}}])
def test_a_damaged_state_is_refused(state):
    with pytest.raises(UnusableFileError, match="damaged"):
        DosHost.from_state(state)


@pytest.mark.parametrize("seed", range(6))
def test_any_arguments_give_a_result_and_leave_a_state_that_can_be_saved(seed, tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d" / "x").write_bytes(samples.program())
    rig, choose = Rig(tmp_path, keep_writes=seed == 0), random.Random(seed).choice
    rig.freed_wrongly = lambda: None
    texts = ["d", "d/x", "ram:a", "ram:", "*", "", "/", "#?", "A/M,B/N", "echo >t:a hi", "copy d ram: all", "..", "é"]
    numbers = [0, 1, 2, 5, -1, -2, 100, MODE_OLDFILE, MODE_NEWFILE, 2**31 - 1, 2**31, RAM - 2, 2**24 - 2, 0x50001]
    results, names, shell = [0], sorted(FUNCTIONS.keys() - {"Boot"}), rig.process.address
    for _ in range(1500):
        rig.switch_to(choose([shell, shell, shell, choose(results) % 2**24]))
        results.append(rig.call(choose(names), *(choose(choose([texts, numbers, results[-40:]])) for _ in range(5))))
        if results[-1] in (0, -1):
            results.pop()
    state = rig.dos_host.to_state()
    assert DosHost.from_state(through_json(state)).to_state() == state


def test_a_state_taken_while_the_rom_allocates_for_a_call_goes_on_the_same():
    class Restoring(Rig):
        def _allocate(self, size):
            self.dos_host = DosHost.from_state(through_json(self.dos_host.to_state()))
            return super()._allocate(size)

    rigs = [kind({"x": samples.program()}) for kind in (Rig, Restoring)]
    for rig in rigs:
        rig.run_shell("cd ram:\nsys:x >log one\nrun sys:x")
    assert rigs[0].dos_host.to_state() == rigs[1].dos_host.to_state()
    assert rigs[0].memory.ram == rigs[1].memory.ram


def test_the_lock_of_a_new_directory_is_exclusive(tmp_path):
    rig = Rig(tmp_path)
    lock = rig.CreateDir("new")
    assert (rig.Lock("new", -2), rig.error) == (0, Error.OBJECT_IN_USE)
    rig.UnLock(lock)
    assert rig.Lock("new", -2)
