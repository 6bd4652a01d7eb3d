import json
import tracemalloc

import numpy as np
import pytest
from vcd.reader import TokenKind, tokenize

from amiga.runtime.arena import SLOTS_PER_SECOND
from tests.amiga.debugger.programs import BUSY, line_of, machine


def test_a_trace_has_every_kind_of_event_in_order(amiga):
    symbols, trace = amiga.symbols, amiga.trace(1)
    assert trace.stop.reason == "frames"
    assert all((np.diff(rows["slot"]) >= 0).all() for rows in (trace.cpu, trace.copper, trace.writes))
    assert (trace.cpu["pc"] == symbols["vblank"]).sum() == 1
    assert set(trace.cpu["opcode"][trace.cpu["pc"] == symbols["divide"]]) == {0x81FC}
    bars = trace.copper[trace.copper["vpos"] == 100]
    assert bars["ir2"].tolist() == [*range(1, 9), 0xFFFE]
    assert trace.writes["hpos"][trace.writes["vpos"] == 100].tolist() == bars["hpos"][:-1].tolist()
    (blit,) = trace.blits
    assert (blit["by"], blit["pc"], blit["apt"], blit["dmod"]) == ("cpu", symbols["go"], symbols["source"], 36)
    assert (blit["width"], blit["height"], blit["cycles"]) == (2, 3, 2 + 2 * 6 + 1)


def test_the_bus_trace_has_each_taken_slot_once(amiga):
    symbols, bus = amiga.symbols, amiga.trace(1, "bus").bus
    assert (np.diff(bus["slot"]) > 0).all()
    assert (bus["owner"][bus["vpos"] == 50] == "refresh").sum() == 4
    plane = bus[bus["owner"] == "bpl1"]
    assert plane["address"].tolist() == list(range(symbols["screen"], symbols["screen"] + 40 * 256, 2))
    assert plane["value"][:2].tolist() == [0x8001, 0x1111]
    blitter = bus[bus["owner"] == "blitter"]
    assert blitter["value"][blitter["write"]].tolist() == blitter["value"][~blitter["write"]].tolist()
    assert bus["value"][bus["owner"] == "spr0"][:4].tolist() == [0x5080, 0x5200, 0xFFFF, 0]


def test_two_traces_join_up_as_one(amiga):
    whole, parts = amiga.clone().trace(2), [amiga.trace(1), amiga.trace(1)]
    for kind in ("cpu", "copper", "blits", "writes", "bus"):
        assert np.array_equal(getattr(whole, kind), np.concatenate([getattr(part, kind) for part in parts]))


def test_a_trace_at_full_speed_agrees_with_one_slot_by_slot(amiga):
    whole, part = amiga.clone().trace(2), amiga.trace(2, ["copper", "writes", "blits"])
    assert all(np.array_equal(getattr(whole, kind), getattr(part, kind)) for kind in ("copper", "writes", "blits"))
    assert len(part.cpu) == 0


def test_the_last_frame_is_what_a_trace_of_it_gave(amiga):
    amiga.step_frame()
    copper = amiga.trace(1).copper
    last = amiga.view.last_frame().copper
    assert np.array_equal(last[last["vpos"] > 0], copper[copper["vpos"] > 0])


def test_json_lines_hold_the_same_events(amiga, tmp_path):
    trace = amiga.clone().trace(1)
    with amiga.trace_to(tmp_path / "t.jsonl"):
        amiga.run(1)
    events = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    for kind in ("cpu", "copper", "blits", "writes", "bus"):
        assert [event["slot"] for event in events if event["kind"] == kind] == getattr(trace, kind)["slot"].tolist()
    assert any(event.get("text") == "divs.w  #$4d,d0" for event in events)


def test_a_waveform_reads_back(amiga, tmp_path):
    with amiga.trace_to(tmp_path / "t.vcd", "writes,blits,copper"):
        amiga.run(1)
    with (tmp_path / "t.vcd").open("rb") as file:
        tokens = list(tokenize(file))
    times = [token.data for token in tokens if token.kind is TokenKind.CHANGE_TIME]
    assert times == sorted(times) and 6e6 < times[-1] - times[1] < 21e6
    assert "BLTSIZE" in {token.data.value for token in tokens if token.kind is TokenKind.CHANGE_STRING}


def test_streaming_takes_no_more_memory_for_a_longer_run(amiga, tmp_path):
    peaks = []
    with amiga.trace_to(tmp_path / "t.txt", "copper,writes"):
        for frames in (30, 300):
            tracemalloc.start()
            amiga.run(frames)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]
    assert "MOVE COLOR00 = $0008" in (tmp_path / "t.txt").read_text()


def test_a_profile_accounts_for_the_whole_frame(tmp_path):
    amiga = machine(tmp_path, BUSY.replace("#3<<6+2", "#200<<6+20").replace("$00000024", "0"))
    amiga.run(until="loop")
    amiga.run(1)
    profile = amiga.profile(2)
    assert sum(routine.total for routine in profile.routines) == pytest.approx(2 * 313 * 227, abs=200)
    assert profile["wait"].blitter > 2 * 2 * 200 * 20 > 50 * profile["wait"].running
    assert profile["divide"].running > profile["divide"].bus > profile["divide"].blitter == 0
    assert "divide" in str(profile)


@pytest.mark.parametrize(
    ("old", "new", "kind", "line"),
    [
        ("wait:   btst", "        move.w #0,$64(a5) ; early\nwait:   btst", "blitter-busy", "; early"),
        ("move.l  #source,$50", "move.l  #start,$50", "not-chip-ram", "#start,$50"),
        ("dc.w    $ffff,$fffe", "dc.w    0,0", "copper-end", "list:"),
        ("$6407,$fffe", "$040,0", "protected-register", "bars:"),
        ("addq.w  #1,count", "move.w  d0,$1e(a5)", "protected-register", "d0,$1e"),
    ],
)
def test_each_classic_mistake_is_reported_once_with_its_line(tmp_path, old, new, kind, line):
    source = BUSY.replace(old, new)
    amiga = machine(tmp_path, source)
    with amiga.checking() as mistakes:
        amiga.run(8)
    assert [(mistake.kind, mistake.place) for mistake in mistakes] == [(kind, f"program.s:{line_of(source, line)}")]


def test_a_sound_program_gets_no_warning(tmp_path):
    amiga = machine(tmp_path, BUSY)
    with amiga.checking() as mistakes:
        amiga.run(8)
    assert mistakes == []


def test_a_waveform_shows_the_owner_of_every_slot(amiga, tmp_path):
    bus = amiga.clone().trace(1, "bus").bus
    with amiga.trace_to(tmp_path / "t.vcd", "bus"):
        amiga.run(1)
    shown, slot = {}, 0
    with (tmp_path / "t.vcd").open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.CHANGE_TIME:
                slot = round(token.data * SLOTS_PER_SECOND["pal"] / 1e9)
            elif token.kind is TokenKind.CHANGE_STRING and slot:
                shown[slot] = token.data.value
    owners, owner = dict(bus[["slot", "owner"]].tolist()), None
    for slot in range(min(owners), max(owners) + 1):
        owner = shown.get(slot, owner)
        assert owner == owners.get(slot, "free")
