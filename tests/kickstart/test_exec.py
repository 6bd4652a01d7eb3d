import random
from itertools import pairwise

import pytest

from tests.kickstart.guest import SCRATCH, finish

AVAILABLE = " move.l #MEMF_CHIP!MEMF_LARGEST,d1\n CALL AvailMem\n REPORT d0\n"

# Starts a2 as a task of priority d2, with the caller in Parent.
SPAWN = """
Spawn: move.l ThisTask(a6),Parent
 lea Task,a1
 move.b d2,LN_PRI(a1)
 move.l #Task+1000,TC_SPREG(a1)
 sub.l a3,a3
 jmp _LVOAddTask(a6)
Parent: dc.l 0
Task: ds.b 1000
"""


def test_random_allocations_never_overlap_and_all_come_back(guest):
    rng = random.Random(1)
    sizes = [rng.randrange(1, 900) for _ in range(24)]
    flags = [rng.choice(["MEMF_CHIP", "MEMF_CHIP!MEMF_REVERSE"]) for _ in sizes]

    def allocate(n):
        return f" move.l #{sizes[n]},d0\n move.l #{flags[n]},d1\n CALL AllocMem\n move.l d0,Blocks+{n * 4}\n"

    def free(n):
        return f" move.l #{sizes[n]},d0\n move.l Blocks+{n * 4},a1\n CALL FreeMem\n"

    every, some = range(len(sizes)), rng.sample(range(len(sizes)), 12)
    steps = [*map(allocate, every), *map(free, some), *map(allocate, sorted(some))]
    steps += [f" REPORT Blocks+{n * 4}\n" for n in every] + [free(n) for n in rng.sample(every, len(sizes))]
    before, *addresses, after = guest.run(AVAILABLE + "".join(steps) + AVAILABLE, "Blocks: ds.l 24")
    blocks = sorted(zip(addresses, sizes, strict=True))
    assert all(start + size <= following for (start, size), (following, _) in pairwise(blocks))
    assert all(address % 8 == 0 for address in addresses) and after == before


def test_alloc_abs_takes_a_place_once(guest):
    take = " lea SCRATCH+3,a1\n moveq #100,d0\n CALL AllocAbs\n REPORT d0\n"
    free = " lea SCRATCH+3,a1\n moveq #100,d0\n CALL FreeMem\n"
    before, first, second, after = guest.run(AVAILABLE + take + take + free + AVAILABLE)
    assert (first, second, after) == (SCRATCH, 0, before)


def test_memf_clear_clears_exactly_the_block(guest):
    code = " move.l #1000,d0\n move.l #MEMF_CHIP!MEMF_CLEAR,d1\n CALL AllocMem\n move.l d0,d7\n illegal"
    amiga = guest.start(code, ram_seed=3)
    amiga.run(frames=10)
    start = amiga.cpu.d[7]
    assert amiga.memory[start : start + 1000] == bytes(1000)
    assert any(amiga.memory[start + 1008 : start + 1040])


def test_freeing_twice_is_an_alert(guest):
    free = " move.l d2,a1\n moveq #16,d0\n CALL FreeMem\n"
    stop = guest.start(" moveq #16,d0\n moveq #0,d1\n CALL AllocMem\n move.l d0,d2\n" + free * 2).run(frames=10)
    assert stop.reason == "crash" and "81000009" in stop.message


def test_vectors_entries_and_pools_give_everything_back(guest):
    code = """
 moveq #50,d0
 moveq #MEMF_CHIP,d1
 CALL AllocVec
 move.l d0,a1
 CALL FreeVec
 lea Entries,a0
 CALL AllocEntry
 move.l d0,a0
 CALL FreeEntry
 move.l #1<<24,Entries+ML_ME+ME_SIZE+ME_LENGTH
 lea Entries,a0
 CALL AllocEntry
 REPORT d0
 moveq #MEMF_CHIP,d0
 CALL CreatePool
 move.l d0,a2
 move.l a2,a0
 moveq #40,d0
 CALL AllocPooled
 move.l a2,a0
 CALL DeletePool
"""
    amiga = guest.start(code, "Entries: ds.b LN_SIZE\n dc.w 2\n dc.l MEMF_CHIP,100,MEMF_CHIP,200")
    assert finish(amiga) == [2 - 2**31]
    assert amiga.leaks == []


def test_enqueue_orders_by_priority_then_by_arrival(guest):
    code = " lea List,a0\n NEWLIST a0\n"
    code += "".join(f" lea List,a0\n lea Nodes+{n}*LN_SIZE,a1\n CALL Enqueue\n" for n in range(4))
    code += " lea List,a0\n CALL RemTail\n move.l d0,a0\n REPORT LN_NAME(a0)\n"
    code += " lea List,a0\n CALL RemHead\n move.l d0,a0\n REPORT LN_NAME(a0)\n" * 3
    code += " lea List,a0\n CALL RemHead\n REPORT d0\n lea List,a0\n CALL RemTail\n REPORT d0\n"
    nodes = "".join(f" dc.l 0,0\n dc.b 0,{priority}\n dc.l {n}\n" for n, priority in enumerate([0, -5, 9, 0], 1))
    assert guest.run(code, f"List: ds.b LH_SIZE\nNodes:\n{nodes}") == [2, 3, 1, 4, 0, 0]


def test_tasks_and_residents_are_found_by_name(guest):
    def find(function, name):
        return f' NAME a1,"{name}"\n CALL {function}\n REPORT d0\n'

    code = ' NAME a1,"me"\n move.l ThisTask(a6),a0\n move.l a1,LN_NAME(a0)\n REPORT a0\n' + find("FindTask", "me")
    code += find("FindTask", "input.device") + find("FindResident", "dos.library")
    code += find("FindTask", "m") + find("FindResident", "dos")
    me, found, *others = guest.run(code)
    assert found == me and [*map(bool, others)] == [True, True, False, False]


def test_a_signal_switches_to_a_higher_task_unless_forbidden(guest):
    signal = " lea Task,a1\n move.l #1<<16,d0\n CALL Signal\n"
    code = f"""
 lea Child,a2
 moveq #1,d2
 bsr Spawn
{signal} REPORT #1
 CALL Forbid
{signal} REPORT #2
 CALL Permit
 REPORT #3
"""
    child = "Child: move.l 4.w,a6\n" + " move.l #1<<16,d0\n CALL Wait\n REPORT #9\n" * 2 + " rts\n"
    assert guest.run(code, child + SPAWN) == [9, 1, 2, 9, 3]


def test_tasks_of_equal_priority_share_the_processor(guest):
    code = " lea Child,a2\n moveq #0,d2\n bsr Spawn\nSpin: tst.w Flag\n beq.s Spin\n lea Task,a1\n CALL RemTask\n"
    assert guest.run(code + " REPORT #1", "Child: st Flag\n bra.s Child\nFlag: dc.w 0\n" + SPAWN) == [1]


@pytest.mark.parametrize("blunder", ["", " CALL Permit"], ids=["plainly", "after one Permit too many"])
def test_a_semaphore_passes_to_the_waiter_after_the_last_release(guest, blunder):
    code = f"""
 lea Semaphore,a0
 CALL InitSemaphore
 lea Semaphore,a0
 CALL ObtainSemaphore
 CALL ObtainSemaphore
 lea Child,a2
 moveq #1,d2
 bsr Spawn
 lea Semaphore,a0
 CALL ReleaseSemaphore
 REPORT #1
{blunder}
 CALL ReleaseSemaphore
 CALL AttemptSemaphore
 REPORT d0
"""
    child = """
Child: lea Semaphore,a0
 CALLEXEC AttemptSemaphore
 REPORT d0
 CALL ObtainSemaphore
 REPORT #9
 jmp _LVOReleaseSemaphore(a6)
Semaphore: ds.b SS_SIZE
"""
    assert guest.run(code, child + SPAWN) == [0, 1, 9, 1]


def test_a_vertical_blank_server_runs_once_a_frame_until_removed(guest):
    wait = " move.l a5,a6\n" + " CALL WaitTOF\n" * 5 + " REPORT Count\n"
    code = f"""
 OPENLIB "graphics.library"
 move.l a6,a5
 CALL WaitTOF
 moveq #INTB_VERTB,d0
 lea Server,a1
 CALLEXEC AddIntServer
{wait} moveq #INTB_VERTB,d0
 lea Server,a1
 CALLEXEC RemIntServer
{wait}"""
    data = "Server: ds.b LN_SIZE\n dc.l Count,Code\nCode: addq.l #1,(a1)\n moveq #0,d0\n rts\nCount: dc.l 0"
    assert guest.run(code, data, "graphics/graphics_lib") == [5, 5]


def test_software_interrupts_run_once_each_by_priority(guest):
    causes = "".join(f" lea {name},a1\n CALL Cause\n" for name in ("Low", "High", "Low"))
    data = """
Low: dc.l 0,0
 dc.b NT_INTERRUPT,-16
 dc.l 0,1,Code
High: dc.l 0,0
 dc.b NT_INTERRUPT,32
 dc.l 0,2,Code
Code: REPORT a1
 rts
"""
    assert guest.run(f" CALL Disable\n{causes} REPORT #0\n CALL Enable\n REPORT #3", data) == [0, 2, 1, 3]


def test_supervisor_super_state_and_trap_code(guest):
    code = """
 lea Privileged,a5
 CALL Supervisor
 CALL SuperState
 REPORTW sr
 CALL UserState
 REPORTW sr
 move.l ThisTask(a6),a0
 move.l #Trap,TC_TRAPCODE(a0)
 trap #3
"""
    data = "Privileged: REPORTW sr\n rte\nTrap: REPORT (sp)\n addq.l #4,sp\n rte"
    *states, vector = guest.run(code, data)
    assert [state >> 8 for state in states] == [0x20, 0x20, 0]
    assert vector == 35


def test_a_library_can_be_made_opened_and_patched(guest):
    code = """
 lea Tag,a1
 moveq #0,d1
 CALL InitResident
 OPENLIB "own.library"
 jsr -30(a6)
 REPORT LIB_SIZE(a6)
 REPORT LIB_SIZE+4(a6)
 REPORT LIB_SIZE+8(a6)
 move.l a6,a5
 move.l a6,a1
 move.w #-30,a0
 move.l #Second,d0
 CALLEXEC SetFunction
 jsr -30(a5)
 move.l d0,a0
 jsr (a0)
"""
    data = """
Tag: dc.w RTC_MATCHWORD
 dc.l Tag,Tag
 dc.b RTF_AUTOINIT,1,NT_LIBRARY,0
 dc.l Name,Name,Auto
Auto: dc.l LIB_SIZE+12,Vectors,Fields,0
Vectors: dc.w -1,Open-Vectors,0,0,0,First-Vectors,-1
Fields: INITLONG LIB_SIZE,$12345678
 INITWORD LIB_SIZE+4,$0102
 INITBYTE LIB_SIZE+7,4
 dc.b $63,7 ; the next four bytes, all 7
 dc.w 0
Open: move.l a6,d0
 rts
First: REPORT #1
 rts
Second: REPORT #2
 rts
Name: dc.b "own.library",0
"""
    assert guest.run(code, data) == [1, 0x12345678, 0x01020004, 0x07070707, 2, 1]


def test_raw_do_fmt_formats_each_kind_of_field(guest):
    code = " lea Format,a0\n lea Arguments,a1\n lea Put,a2\n lea SCRATCH,a3\n CALL RawDoFmt"
    data = """
Put: move.b d0,(a3)+
 rts
Arguments: dc.w -5
 dc.l -2147483648,-1
 dc.w $be,-7,12,'!'
 dc.l Word,Word
Format: dc.b "%d %ld %lu %04x %05d|%-4d|%c %.3s %7s 100%%",0
Word: dc.b "amiga",0
"""
    amiga = guest.start(code, data)
    finish(amiga)
    text = amiga.memory[SCRATCH : SCRATCH + 99].partition(b"\0")[0]
    assert text == b"-5 -2147483648 4294967295 00BE -0007|12  |! ami   amiga 100%"


def _signed(value):
    return (value + 2**31) % 2**32 - 2**31


def _truncating(a, b):
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient, a - quotient * b


@pytest.mark.parametrize(
    "function, model",
    [
        ("UMult64", lambda a, b: divmod((a % 2**32) * (b % 2**32), 2**32)[::-1]),
        ("SMult64", lambda a, b: divmod(a * b, 2**32)[::-1]),
        ("UDivMod32", lambda a, b: divmod(a % 2**32, b % 2**32)),
        ("SDivMod32", _truncating),
    ],
)
def test_utility_arithmetic_agrees_with_python(guest, function, model):
    rng = random.Random(2)
    values = [1, -1, 65535, 65536, 2**31 - 1, 1 - 2**31, *(rng.randrange(-(2**bits), 2**bits) for bits in (9, 20, 31))]
    pairs = [(a, b) for a in values for b in values]
    code = "".join(f" move.l #{a},d0\n move.l #{b},d1\n CALL {function}\n REPORT d0\n REPORT d1\n" for a, b in pairs)
    results = guest.run(' OPENLIB "utility.library"\n' + code, includes="utility/utility_lib")
    assert results == [_signed(value) for pair in pairs for value in model(*pair)]


def test_tag_lists_follow_skips_and_links(guest):
    code = "".join(
        f" move.l #TAG_USER+{n},d0\n moveq #-1,d1\n lea Tags,a0\n CALL GetTagData\n REPORT d0\n" for n in range(3)
    )
    data = "Tags: dc.l TAG_IGNORE,0,TAG_USER,10,TAG_SKIP,1,TAG_USER+1,11,TAG_MORE,More\nMore: dc.l TAG_USER+2,12,0"
    assert guest.run(' OPENLIB "utility.library"\n' + code, data, "utility/utility_lib utility/tagitem") == [10, -1, 12]
