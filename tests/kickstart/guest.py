"""Runs small assembly programs on the built-in ROM and collects the values that they report."""

import struct

from amiga import Amiga
from amiga.media.disk import Disk
from amiga.media.filesystem import make_raw_disk
from amiga.media.source import Builder

REPORTS = 0x60000  # a count of bytes, then the longs; nothing else reaches this far into chip RAM
SCRATCH = 0x61000

_PRELUDE = f"""
 include "exec/exec.i"
 include "exec/exec_lib.i"
 include "hardware/custom.i"
 include "hardware/intbits.i"
CUSTOM equ $dff000
SCRATCH equ {SCRATCH}

REPORT macro
 move.l \\1,-(sp)
 bsr Report
 addq.l #4,sp
 endm

REPORTW macro
 move.w \\1,-(sp)
 clr.w -(sp)
 bsr Report
 addq.l #4,sp
 endm

CALL macro
 jsr _LVO\\1(a6)
 endm

NAME macro
 lea .name\\@(pc),\\1
 bra.s .past\\@
.name\\@ dc.b \\2,0
 even
.past\\@
 endm

OPENLIB macro
 NAME a1,\\1
 CALLEXEC OldOpenLibrary
 move.l d0,a6
 endm

OPENDEV macro ; name,unit; the request is left in a2, the error in d0
 CALLEXEC CreateMsgPort
 move.l d0,a0
 moveq #100,d0
 CALL CreateIORequest
 move.l d0,a2
 move.l d0,a1
 NAME a0,\\1
 moveq #\\2,d0
 moveq #0,d1
 CALL OpenDevice
 endm

COMMAND macro ; command[,data,length[,offset]] on the request in a2
 move.w #\\1,IO_COMMAND(a2)
 ifgt narg-1
 move.l \\2,IO_DATA(a2)
 move.l #\\3,IO_LENGTH(a2)
 endc
 ifgt narg-3
 move.l #\\4,IO_OFFSET(a2)
 endc
 move.l a2,a1
 CALLEXEC DoIO
 endm
"""

_SUBROUTINES = f"""
Report:
 move.l a0,-(sp)
 move.l {REPORTS},a0
 addq.l #4,{REPORTS}
 add.l #{REPORTS + 4},a0
 move.l 8(sp),(a0)
 move.l (sp)+,a0
 rts
"""


class Guest:
    """Writes programs into a folder. Each starts with a6 = ExecBase, and returns 0 when it runs off its end."""

    def __init__(self, folder):
        self._path = folder / "guest.s"

    def _write(self, code, data, includes, start, end):
        names = "".join(f' include "{name}.i"\n' for name in includes.split())
        self._path.write_text(f"{_PRELUDE}{names}Start:\n{start}\n{code}\n{end}\n{_SUBROUTINES}{data}\n")
        return self._path

    def start(self, code, data="", includes="", **options):
        return Amiga(self._write(code, data, includes, " move.l 4.w,a6", " moveq #0,d0\n rts"), **options)

    def run(self, code, data="", includes="", **options):
        amiga = self.start(code, data, includes, **options)
        return finish(amiga)

    def disk(self, code, payload=b"", data="", includes=""):
        """A disk whose bootblock runs the code and then spins."""
        binary = Builder().binary(self._write(code, data, includes, "", " bra.s *"))
        return Disk.from_adf(make_raw_disk(binary.data, payload))


def finish(amiga, frames=400):
    stop = amiga.run(frames=frames)
    assert stop.reason == "exit", f"{stop}\n{stop.details}"
    return reports(amiga)


def reports(amiga):
    """The signed longs that REPORT has stored so far."""
    size = int.from_bytes(amiga.memory[REPORTS : REPORTS + 4])
    return list(struct.unpack(f">{size // 4}i", amiga.memory[REPORTS + 4 : REPORTS + 4 + size]))
