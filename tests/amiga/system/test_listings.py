"""ExAll."""

import struct

import pytest

from amiga.system.codes import SHARED_LOCK, Error
from amiga.system.structures import ExAllControl, chain
from tests.amiga.system.rig import Rig
from tests.kickstart.guest import Guest

ED_SIZE = 3


@pytest.mark.parametrize("room", [24, 60, 1000])
def test_a_directory_comes_whole_through_a_buffer_of_any_size(room):
    rig = Rig({"a.x": b"1", "b.y": b"22", "c.X": b"333", "d.x/e": b""})
    lock, buffer = rig.Lock("", SHARED_LOCK), rig.place(bytes(room) + b"end\0")
    control, found, more = ExAllControl(rig.memory, rig.AllocDosObject(1)), [], True
    control.eac_MatchString = rig.place("#?.x")
    while more:
        more = rig.ExAll(lock, buffer, room, ED_SIZE, control.address)
        entries = [struct.unpack(">3l", rig.memory[at + 4 : at + 16]) for at in chain(rig.memory, buffer)]
        assert len(entries) == control.eac_Entries
        found += [(rig.text(name), kind > 0, size) for name, kind, size in entries]
    assert sorted(found) == [("a.x", False, 1), ("c.X", False, 3), ("d.x", True, 0)]
    assert (rig.error, rig.text(buffer + room)) == (Error.NO_MORE_ENTRIES, "end")


def test_a_hook_chooses_the_entries(tmp_path):
    for name in ("ant", "bee", "asp"):
        (tmp_path / name).touch()
    code = """
 OPENLIB "dos.library"
 NAME a0,""
 move.l a0,d1
 moveq #SHARED_LOCK,d2
 CALL Lock
 move.l d0,d7
Next: move.l d7,d1
 move.l #SCRATCH,d2
 move.l #1000,d3
 moveq #ED_NAME,d4
 move.l #Control,d5
 CALL ExAll
 tst.l Control+eac_Entries
 beq.s None
 move.l SCRATCH+ed_Name,a0
 REPORT (a0)
None: tst.l d0
 bne.s Next"""
    data = """
Control: dc.l 0,0,0,Chooser
Chooser: dc.l 0,0,Choose
Choose: move.l ed_Name(a1),a0
 moveq #0,d0
 cmp.b #"a",(a0)
 seq d0
 rts"""
    found = Guest(tmp_path).run(code, data, "dos/dos dos/dos_lib dos/exall")
    assert sorted(name.to_bytes(4) for name in found) == [b"ant\0", b"asp\0"]
