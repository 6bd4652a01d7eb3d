"""Small guests for the tests of states, scripts, captures and the commands."""

from amiga.media.filesystem import make_boot_disk
from amiga.media.hunks import write_executable
from amiga.media.source import build_sources
from m68k.asm import assemble_binary
from tests.amiga.system.test_programs import HEADER

_BARE = """
	dc.w	$1111,$4ef9
	dc.l	boot
boot	lea	$80000,sp
	move.b	#3,$bfe201
	move.b	#2,$bfe001
	lea	$dff000,a6
"""

# A square wave of 16 samples, at levels of 100 and -100, on one channel.
TONE = """
	lea	$1000,a0
	move.l	a0,$a0+16*{channel}(a6)
	move.l	#$64646464,(a0)+
	move.l	#$64646464,(a0)+
	move.l	#$9c9c9c9c,(a0)+
	move.l	#$9c9c9c9c,(a0)+
	move.w	#8,$a4+16*{channel}(a6)
	move.w	#{period},$a6+16*{channel}(a6)
	move.w	#{volume},$a8+16*{channel}(a6)
	move.w	#$8200+(1<<{channel}),$96(a6)
"""

# Each frame gets a colour of its own, which all input so far has a part in.
MIRROR = """
	moveq	#0,d7
.frame	btst	#5,$1f(a6)
	beq.s	.frame
	move.w	#$20,$9c(a6)
	add.w	$0a(a6),d7
	add.w	$0c(a6),d7
	add.b	$bfe001,d7
	add.b	$bfec01,d7
	add.w	#$123,d7
	move.w	d7,$180(a6)
	bset	#6,$bfee01
	bclr	#6,$bfee01
	bra.s	.frame
"""

# Sends "Hi", a byte above ASCII and a line end through the serial port.
SENDER = """
	move.w	#30,$32(a6)
	lea	.text(pc),a0
.next	move.w	#$100,d0
	move.b	(a0)+,d0
.done	beq.s	.done
.wait	btst	#5,$18(a6)
	beq.s	.wait
	move.w	d0,$30(a6)
	bra.s	.next
.text	dc.b	"Hi",$e9,10,0,0
"""

# Opens a file named "score", waits ten frames, writes to it and says so.
WRITER = """
	STRING	"score",d1
	move.l	#MODE_NEWFILE,d2
	DOS	Open
	move.l	d0,d6
	moveq	#10,d1
	DOS	Delay
	move.l	d6,d1
	STRING	"12345",d2
	moveq	#5,d3
	DOS	Write
	move.l	d6,d1
	DOS	Close
	STRING	<"saved",10>,d1
	DOS	PutStr
	moveq	#0,d0
	rts
"""


def rom_image(code):
    return assemble_binary(_BARE + code + "\n.idle\tbra.s\t.idle\n", 0xFC0000).data.ljust(0x40000, b"\xff")


def write_rom(folder, code, name="test.rom"):
    (folder / name).write_bytes(rom_image(code))
    return folder / name


def write_source(folder, code, name="program.s"):
    """A DOS program, with the macros DOS, STRING and SAY."""
    (folder / name).write_text(HEADER + code)
    return folder / name


def write_dos_disk(folder, code=WRITER, name="game.adf", label="Game"):
    program = write_executable(build_sources([write_source(folder, code, "on_disk.s")]))
    (folder / "on_disk.s").unlink()
    (folder / name).write_bytes(make_boot_disk({"game": program}, "game", label))
    return folder / name
