"""exec when things go wrong: alerts, a shortage of memory, and a reset."""

import pytest

from amiga import Amiga
from amiga.media.hunks.executables import write_executable
from amiga.media.source import Builder
from tests.kickstart.guest import REPORTS, reports

TOO_MUCH = " move.l #$300000,d0\n move.l #{},d1\n CALL AllocMem\n"

LIBRARY = """
 include "exec/exec.i"
 include "exec/exec_lib.i"
 moveq #-1,d0
 rts
Tag: dc.w RTC_MATCHWORD
 dc.l Tag,End
 dc.b RTF_AUTOINIT,99,NT_LIBRARY,0
 dc.l Name,Name,Init
Name: dc.b "{name}",0
 even
Init: dc.l LIB_SIZE+4,Vectors,0,Start
Vectors: dc.l Open,Close,Expunge,0,-1
Start: move.l d0,a1
 move.l a0,LIB_SIZE(a1)
 rts
Open: addq.w #1,LIB_OPENCNT(a6)
 move.l a6,d0
 rts
Close: subq.w #1,LIB_OPENCNT(a6)
 moveq #0,d0
 rts
Expunge: move.l LIB_SIZE(a6),-(sp)
 move.l a6,a1
 REMOVE
 move.l a6,a1
 moveq #0,d0
 move.w LIB_NEGSIZE(a6),d0
 sub.l d0,a1
 add.w LIB_POSSIZE(a6),d0
 LINKLIB _LVOFreeMem,4.w
 move.l (sp)+,d0
 rts
End:
"""


def install(folder, name):
    (folder / "libs").mkdir()
    (folder / "library.s").write_text(LIBRARY.format(name=name))
    (folder / "libs" / name).write_bytes(write_executable(Builder().executable([folder / "library.s"])))


def test_a_recoverable_alert_returns_and_is_named(guest):
    amiga = guest.start(" move.l #AG_NoMemory!AO_GraphicsLib,d7\n CALL Alert\n REPORT #1")
    stop = amiga.run(frames=10)
    assert (stop.reason, reports(amiga)) == ("exit", [1])
    assert "00018002" in stop.message


def test_a_library_that_changed_behind_its_checksum_is_a_dead_end(guest):
    code = """
 OPENLIB "mathffp.library"
 move.l a6,a2
 move.l 4.w,a6
 bset #LIBB_SUMUSED,LIB_FLAGS(a2)
 move.l a2,a1
 move.w #-30,a0
 move.l #Start,d0
 CALL SetFunction
 move.l a2,a1
 CALL SumLibrary
 REPORT #1
 addq.l #2,-28(a2)
 move.l a2,a1
 CALL SumLibrary
 REPORT #2"""
    amiga = guest.start(code)
    assert ("81000003" in amiga.run(frames=10).message, reports(amiga)) == (True, [1])


def test_a_shortage_expunges_a_library_only_when_nobody_has_it_open(guest, tmp_path):
    install(tmp_path, "own.library")
    free = " moveq #0,d1\n CALLEXEC AvailMem\n REPORT d0\n"
    code = f'{free} OPENLIB "own.library"\n move.l a6,a2\n move.l 4.w,a6\n{TOO_MUCH.format(0)}{free}'
    code += f" move.l a2,a1\n CALL CloseLibrary\n{TOO_MUCH.format('MEMF_NO_EXPUNGE')}{free}{TOO_MUCH.format(0)}{free}"
    before, opened, spared, expunged = guest.run(code)
    assert before == expunged > opened == spared


def test_memory_handlers_are_called_by_priority_until_there_is_room(guest):
    code = """
 move.l #MEMF_CHIP!MEMF_LARGEST,d1
 CALL AvailMem
 sub.l #$30000,d0
 move.l d0,d5
 moveq #MEMF_CHIP,d1
 CALL AllocMem
 move.l d0,Hoard
 move.l d5,Hoard+4
 lea Never,a1
 CALL AddMemHandler
 lea Late,a1
 CALL AddMemHandler
 lea Early,a1
 CALL AddMemHandler
 move.l #$40000,d0
 moveq #MEMF_CHIP,d1
 CALL AllocMem
 sub.l Hoard,d0
 REPORT d0"""
    data = """
HANDLER macro
\\1: dc.l 0,0
 dc.b NT_INTERRUPT,\\2
 dc.l 0,\\2,\\3
 endm
 HANDLER Early,10,Twice
 HANDLER Late,-10,Release
 HANDLER Never,-20,Twice
Twice: REPORT a1
 moveq #MEMHF_RECYCLE,d0
 and.l memh_Flags(a0),d0
 eor.l #MEM_TRY_AGAIN,d0
 rts
Release: REPORT memh_RequestSize(a0)
 move.l Hoard,a1
 move.l Hoard+4,d0
 CALL FreeMem
 moveq #MEM_ALL_DONE,d0
 rts
Hoard: dc.l 0,0"""
    assert guest.run(code, data) == [10, 10, 0x40000, 0]


@pytest.mark.parametrize("damage, expected", [(0, [7, 0, 1]), (1, [0x70000, 0])])
def test_a_resident_in_ram_survives_a_reset_if_its_sum_is_right(guest, damage, expected):
    code = f"""
HOME equ $70000
 tst.l SCRATCH
 bne Again
 st SCRATCH
 lea Kept(pc),a0
 lea HOME,a1
 move.l #KeptEnd-Kept,d0
 CALL CopyMem
 move.l #HOME,KickMemPtr(a6)
 move.l #HOME+Table-Kept,KickTagPtr(a6)
 CALL SumKickData
 add.l #{damage},d0
 move.l d0,KickCheckSum(a6)
 CALL ColdReboot
Again: lea HOME,a1
 moveq #8,d0
 CALL AllocAbs
 REPORT d0
 lea Name(pc),a1
 CALL FindResident
 tst.l d0
 sne d0
 and.l #1,d0
 REPORT d0"""
    data = f"""
Kept: dcb.b LN_SIZE,0
 dc.w 1
 dc.l HOME,256
Table: dc.l HOME+Tag-Kept,0
Tag: dc.w RTC_MATCHWORD
 dc.l HOME+Tag-Kept,0
 dc.b RTF_COLDSTART,1,NT_UNKNOWN,5
 dc.l HOME+Name-Kept,0,HOME+Started-Kept
Name: dc.b "kept",0
 even
Started: move.l #4,{REPORTS}
 move.l #7,{REPORTS + 4}
 rts
KeptEnd:"""
    amiga = Amiga(guest.disk(code, data=data))
    amiga.run(frames=150)
    assert reports(amiga) == expected


def test_a_library_of_the_rom_costs_nothing_until_it_is_opened_and_yields_to_the_disks(guest, tmp_path):
    install(tmp_path, "icon.library")
    listed = ' move.l 4.w,a6\n lea LibList(a6),a0\n NAME a1,"mathtrans.library"\n CALL FindName\n REPORT d0\n'
    code = f' OPENDEV "mathtrans.library",0\n REPORT d0\n{listed}'
    code += "".join(f' OPENLIB "{name}.library"\n REPORTW LIB_VERSION(a6)\n' for name in ("mathtrans", "icon"))
    assert guest.run(code) == [-1, 0, 37, 99]
