"""Small programs to debug."""

from pathlib import Path

from amiga import Amiga

RING = Path(__file__).parents[3] / "docs" / "tutorial" / "ring.s"

# The CPU spends most of its time inside DIVS and MOVEM, while the copper and the blitter work.
BUSY = """
        section code,code
start:  lea     $dff000,a5
        move.w  #$7fff,$9a(a5)
        move.w  #$7fff,$96(a5)
        move.l  #screen,d0
        move.w  d0,plane+6
        swap    d0
        move.w  d0,plane+2
        move.l  #sprite,d0
        move.w  d0,spr+6
        swap    d0
        move.w  d0,spr+2
        move.l  #list,$80(a5)
        move.l  #vblank,$6c.w
        move.w  #$20,$9c(a5)
sync:   btst    #5,$1f(a5)
        beq     sync
        move.w  #$83e0,$96(a5)
        move.w  #$c020,$9a(a5)
loop:   move.w  frames,d7
        bsr     copy
        addq.w  #1,count
work:   move.l  #1000000,d0
divide: divs    #77,d0
        movem.l d0-d7/a0-a4,-(sp)
        movem.l (sp)+,d0-d7/a0-a4
        cmp.w   frames,d7
        beq     work
        bra     loop

copy:   bsr     wait
        move.l  #$09f00000,$40(a5)
        move.l  #-1,$44(a5)
        move.l  #$00000024,$64(a5)
        move.l  #source,$50(a5)
        move.l  #screen,$54(a5)
go:     move.w  #3<<6+2,$58(a5)
wait:   btst    #6,2(a5)
        bne     wait
        rts

vblank: addq.w  #1,frames
        move.w  $dff00c,stick
        move.w  #$20,$dff09c
        rte

multiply:
        mulu    d1,d0
        rts
forever:
        bra     forever
broken: illegal

frames: dc.w    0
count:  dc.w    0
stick:  dc.w    0

        section chip,data_c
list:   dc.w    $0207,$fffe             ; past the instruction in which a frame ends
        dc.w    $8e,$2c81,$90,$2cc1,$92,$38,$94,$d0,$100,$1200,$102,$0033,$104,$24,$108,0
plane:  dc.w    $e0,0,$e2,0
spr:    dc.w    $120,0,$122,0
        dc.w    $180,0,$182,$fff,$1a2,$f00
bars:   dc.w    $6407,$fffe
        dc.w    $180,1,$180,2,$180,3,$180,4,$180,5,$180,6,$180,7,$180,8
        dc.w    $ffff,$fffe
source: dc.w    $8001,$1111,$2222,$3333,$4444,$5555
sprite: dc.w    $5080,$5200,$ffff,0,$ffff,0,0,0
        section picture,bss_c
screen: ds.b    40*256
"""

PRINTER = """
start:  move.l  4.w,a6
        lea     name(pc),a1
open:   jsr     -408(a6)
        move.l  d0,a6
        moveq   #2,d7
again:  jsr     -60(a6)
        move.l  d0,d1
        move.l  #name,d2
        moveq   #3,d3
        jsr     -48(a6)
next:   dbf     d7,again
        moveq   #5,d0
        rts
name:   dc.b    "dos.library",0
"""


def written(folder, source, name="program.s"):
    (folder / name).write_text(source)
    return folder / name


def machine(folder, source, **keywords):
    return Amiga(written(folder, source), **keywords)


def line_of(source, text):
    return next(number for number, line in enumerate(source.split("\n"), 1) if text in line)
