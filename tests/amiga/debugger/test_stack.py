"""The call stack comes from what happened, whatever lies on the stack."""

import pytest

from tests.amiga.debugger.programs import PRINTER, line_of, machine

INTERRUPTED = """
start:  move.w  #$7fff,$dff09a
        move.l  #vbl,$6c.w
        move.w  #$20,$dff09c
        move.w  #$c020,$dff09a
        bsr     outer
outer:  bsr     inner
inner:  bra.s   inner
vbl:    bsr     music
        move.w  #$20,$dff09c
        rte
music:  nop
        rts
"""

COROUTINES = """
start:  bsr     producer
producer:
        pea     producer_on(pc)
        addq.l  #4,sp
        bsr     launch
producer_on:
        bsr     produce
        bra     producer_on
produce:
        bsr     switch
in_producer:
        rts
launch: move.l  sp,other
        lea     stack_end,sp
        bsr     consumer
consumer:
        bsr     consume
        bra     consumer
consume:
        bsr     switch
in_consumer:
        rts
switch: move.l  other,a0
        move.l  sp,other
        move.l  a0,sp
        rts
other:  dc.l    0
        ds.b    400
stack_end:
"""


def routines(amiga):
    """Those of the program, the innermost first."""
    names = amiga.names
    return [names.routine(frame.pc) for frame in amiga.call_stack() if names.table.segment_at(frame.pc)]


def test_an_interrupt_is_marked_and_what_it_interrupted_follows(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED, history=True)
    amiga.run(until="music")
    frames = amiga.call_stack()
    assert routines(amiga) == ["music", "vbl", "inner", "outer", "start"]
    assert [frame.vector for frame in frames[:3]] == [None, 27, None]
    assert frames[2].sp == amiga.cpu.usp and not any(frame.is_guess for frame in frames)
    assert amiga.view.call_stack().split("\n")[2] == "   -- level 3 interrupt --"


def test_the_stack_follows_each_step_forwards_and_back(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED, history=True)
    amiga.run(until="vbl")
    seen = []
    for _ in range(5):
        seen.append(routines(amiga))
        amiga.step_cpu()
    assert [stack[0] for stack in seen] == ["vbl", "music", "music", "vbl", "vbl"]
    assert routines(amiga) == ["inner", "outer", "start"]
    while seen:
        amiga.step_back()
        assert routines(amiga) == seen.pop()


def test_a_plain_run_has_a_true_stack_too(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED)
    amiga.run(20)
    assert routines(amiga)[-3:] == ["inner", "outer", "start"]
    assert not any(frame.is_guess for frame in amiga.call_stack())


def test_calls_from_before_history_are_guessed_and_say_so(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED)
    amiga.run(20)
    amiga = amiga.clone()
    amiga.run(until="inner")
    amiga.run(until="music")
    assert routines(amiga) == ["music", "vbl", "inner", "outer", "start"]
    assert [frame.is_guess for frame in amiga.call_stack()[:5]] == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("bsr one\none: bra here", ["here", "start"]),  # a tail jump
        ("bsr one\none: pea here(pc)\n rts", ["here", "start"]),  # a return that is a jump
        ("bsr one\n subq.l #4,sp\n bsr here\none: rts", ["here", "start"]),  # a stale return address
        ("bsr one\none: bsr two\ntwo: addq.l #4,sp\n bra here", ["here", "start"]),  # a dropped one
        ("move.l sp,a2\n bsr one\none: bsr two\ntwo: move.l a2,sp\nagain: bsr here", ["here", "again"]),  # a long jump
        ("bsr one\none: lea $7f000,sp\n bsr here", ["here", "one", "start"]),  # a stack of its own
        ("moveq #2,d0\n bsr one\none: subq.w #1,d0\n bmi here\n bsr one", ["here", "one", "one", "start"]),
    ],
)
def test_odd_ways_of_getting_somewhere(tmp_path, body, expected):
    amiga = machine(tmp_path, f"start: {body}\nhere: bra here\n", history=True)
    amiga.run(until="here")
    assert routines(amiga) == expected


def test_a_librarys_function_is_named_by_the_vector_that_was_called(tmp_path):
    amiga = machine(tmp_path, PRINTER)
    amiga.breakpoints.library_call("Write")
    amiga.run()
    amiga.step_cpu()
    assert amiga.view.call_stack().split("\n")[0].endswith("entered at dos.Write")


def test_each_coroutine_has_its_own_calls(tmp_path):
    amiga = machine(tmp_path, COROUTINES, history=True)
    for _ in range(3):
        amiga.run(until="in_consumer")
        assert routines(amiga) == ["in_consumer", "consumer", "launch", "producer", "start"]
        amiga.run(until="in_producer")
        assert routines(amiga) == ["in_producer", "producer_on", "start"]


def test_an_edit_in_the_past_replaces_the_calls_that_followed(tmp_path):
    source = "start: tst.w flag\n bne right\nleft: bsr here\nright: bsr here\nhere: bra here\nflag: dc.w 0\n"
    amiga = machine(tmp_path, source, history=True)
    amiga.run_to_entry()
    amiga.step_frame(30)
    assert routines(amiga)[-2:] == ["here", "left"]
    amiga.step_back()
    amiga.memory.write_word("flag", 1)
    amiga.step_frame(31)
    assert routines(amiga)[-2:] == ["here", "right"]


@pytest.mark.parametrize("history", [False, True])
@pytest.mark.parametrize("jump", ["jsr (a0)", "jmp (a0)", "move.l a0,-(sp)\n rts"])
def test_a_crash_names_the_jump_that_went_wild_and_the_calls(tmp_path, jump, history):
    source = f"start: bsr update\n rts\nupdate: lea $40000,a0\n {jump} ; wild\n"
    stop, last = machine(tmp_path, source, history=history).run(), jump.split("\n ")[-1]
    wild = next(line for line in stop.details.split("\n") if line.startswith("the last jump"))
    assert f"{last} at " in wild and f"program.s:{line_of(source, '; wild')}) went to $040000" in wild
    assert "(start, program.s:1)" in stop.details and "ori.b" not in stop.details.partition("the last jump")[2]


def test_a_crash_in_the_program_has_its_calls_and_no_wild_jump(tmp_path):
    details = machine(tmp_path, "start: bsr one\none: bsr two\ntwo: illegal\n").run().details
    stack = details.partition("the call stack:\n")[2].split("\n")
    assert [line.split("(")[1].partition(",")[0] for line in stack[:3]] == ["two", "one", "start"]
    assert "jump" not in details


def test_a_crash_can_be_undone_to_its_instruction(tmp_path):
    amiga = machine(tmp_path, "start: moveq #0,d1\nbad: divu d1,d0\n", history=True)
    assert amiga.run().vector == 5
    assert (amiga.back_to_fault().pc, amiga.ended, routines(amiga)) == (amiga.symbols["bad"], False, ["bad"])
    assert (amiga.back_to_fault(), amiga.run().reason) == (None, "crash")


def test_a_short_replay_guesses_the_rest_and_does_not_spoil_a_whole_one(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED, history=True)
    amiga.run(60)
    amiga.run(until="inner")
    short, whole = amiga.call_stack(frames=5)[:3], amiga.call_stack()[:3]
    assert [frame.pc for frame in short] == [frame.pc for frame in whole]
    assert (short[1].is_guess, whole[1].is_guess) == (True, False)


def test_steps_can_pass_over_an_interrupt_both_ways(tmp_path):
    amiga = machine(tmp_path, INTERRUPTED, history=True)
    amiga.run(until="vbl")
    amiga.run(until="vbl")
    amiga.step_back("cpu")
    before = amiga.position
    assert amiga.step_cpu(interrupts=False).pc == amiga.symbols["inner"]
    assert (amiga.step_back("cpu", interrupts=False).pc, amiga.position) == (amiga.symbols["inner"], before)
