"""A bare machine that runs a few lines of assembly, with its devices plugged in."""

from pathlib import Path

from amiga.core.clock import NEVER
from amiga.core.state import FRAMES_DONE, SLOT_REACHED
from amiga.emulation import Emulation
from amiga.runtime.arena import Configuration
from m68k.asm import SourceFiles, assemble_binary

LOG, BUFFER = 0x1000, 0x20000
FIELD = 313 * 227
ROM_BYTES = 0x40000
INCLUDE = Path(__file__).parents[3] / "roms" / "include"

# a3 is CIA-A, a4 CIA-B, a5 the log and a6 the custom chips.
PROGRAM = """
	include	hardware/custom.i
	include	hardware/cia.i
BUFFER	equ	{buffer}

poke	macro	; value, custom register
	move.w	#\\1,\\2(a6)
	endm
log	macro	; a word
	move.w	\\1,(a5)+
	endm
logb	macro	; a byte, as a word
	moveq	#0,d7
	move.b	\\1,d7
	move.w	d7,(a5)+
	endm
await	macro	; bits of INTREQ, which are then cleared
.\\@	move.w	intreqr(a6),d7
	and.w	#\\1,d7
	beq.s	.\\@
	move.w	d7,intreq(a6)
	endm
lines	macro	; how many to wait
	move.w	#\\1-1,d6
.a\\@	move.b	vhposr(a6),d7
.b\\@	cmp.b	vhposr(a6),d7
	beq.s	.b\\@
	dbf	d6,.a\\@
	endm

	dc.w	$1111,$4ef9
	dc.l	start
start	lea	$80000,sp
	lea	$bfe001,a3
	lea	$bfd000,a4
	lea	{log},a5
	lea	$dff000,a6
	move.b	#2,(a3)
	move.b	#3,ciaddra(a3)
{code}
halt	stop	#$2700
	bra.s	halt
"""


def rom_of(code):
    image = assemble_binary(PROGRAM.format(code=code, log=LOG, buffer=BUFFER), 0xFC0000, SourceFiles([INCLUDE])).data
    return image.ljust(ROM_BYTES - 16, b"\0") + b"".join(bytes([0, 24 + level]) for level in range(8))


class Rig(Emulation):
    """Its devices are its own attributes."""

    def __init__(self, code="", video="pal", rom=None):
        super().__init__(Configuration(video=video), rom or rom_of(code))
        self.chip = self.arena.region("chip")

    def __getattr__(self, name):
        return getattr(self.devices, name)

    def run(self, frames=1):
        self.state.control.last_frame = self.frame + frames
        while not (self.advance() & FRAMES_DONE):
            pass
        return self

    def run_to(self, slot):
        control = self.state.control
        control.last_frame, control.stop_at, control.interruptible = NEVER, slot, True
        while not (self.advance() & SLOT_REACHED):
            pass
        control.stop_at, control.interruptible = NEVER, False
        return self

    @property
    def log(self):
        return self.chip[LOG : self.cpu.a[5]].view(">u2").tolist()

    def fork(self):
        """Another machine in the same state."""
        other = Rig(rom=self.rom)
        other.restore(self.snapshot())
        return other
