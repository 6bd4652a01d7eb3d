; The state in which every probe starts, whatever ran before it.

; Interrupts, copper, sprites, audio and disk off; drives deselected; timers stopped; long fields; the
; default display, which has no planes; a blitter that would copy nothing; planes and work area zero.
Reset:	move.w	#$2700,sr
	lea	CIAA,a3
	lea	CIAB,a4
	lea	CUSTOM,a6
	POKE	intena,ALL,dsklen,0,dmacon,ON|DMAF_MASTER|DMAF_BLITTER,bplcon0,PLANES0
	POKE	dmacon,DMAF_COPPER|DMAF_SPRITE|DMAF_DISK|DMAF_AUDIO|DMAF_BLITHOG
	bsr.w	WaitBlitter
	POKE	dmacon,ON|DMAF_RASTER,adkcon,ALL,copcon,0,clxcon,0
	POKE	potgo,$ff00,serper,BAUD_9600
	bsr.w	MotorsOff
	move.l	a3,a0
	bsr.w	.cia
	move.l	a4,a0
	bsr.w	.cia

	lea	Defaults(pc),a0
	moveq	#(ProbeList-Defaults)/4-1,d1
.write:	move.w	(a0)+,d0
	move.w	(a0)+,(a6,d0.w)
	dbf	d1,.write
	clr.l	FirstSprite

	POKE	bltcon0,DEST,bltcon1,0,bltafwm,$ffff,bltalwm,$ffff
	POKE	bltamod,0,bltbmod,0,bltcmod,0,bltdmod,0
	POKE	bltadat,0,bltbdat,0,bltcdat,0
	bsr.s	.clear

	lea	FIRST_VECTOR.w,a0
.vector:
	move.l	#Crashed,(a0)+
	cmp.w	#MOVER,a0
	bne.s	.vector

	TO_LINE	200			; VPOSW also writes bit 8 of the line
	POKE	vposw,VPOSRLOF,intreq,ALL
	rts

.cia:	move.b	#$7f,ciaicr(a0)
	move.b	#0,ciacra(a0)
	move.b	#0,ciacrb(a0)
	tst.b	ciaicr(a0)
	rts

.clear:	lea	PLANE1,a0
	move.w	#(CLEARED_END-PLANE1)/16-1,d1
	moveq	#0,d0
.zero:	rept	4
	move.l	d0,(a0)+
	endr
	dbf	d1,.zero
	rts

MotorsOff:
	move.b	#$ff,ciaprb(a4)
	move.b	#$ff,ciaddrb(a4)
	move.b	#$ff-CIAF_DSKSEL0-CIAF_DSKSEL1-CIAF_DSKSEL2-CIAF_DSKSEL3,ciaprb(a4)
	move.b	#$ff,ciaprb(a4)
	rts

; Wait for the last write of a blit, but not for ever.
WaitBlitter:
	moveq	#-1,d6
.busy:	btst	#DMAB_BLTDONE-8,dmaconr(a6)
	dbeq	d6,.busy
	rts

Defaults:
	CMOVE	bplcon0,PLANES0,bplcon1,0,bplcon2,$24,bpl1mod,0
	CMOVE	bpl2mod,0,ddfstrt,$38,ddfstop,$d0
	CMOVE	diwstrt,WINDOW_TOP|$81,diwstop,WINDOW_BOTTOM|$c1
	CPOINTER sprpt,FirstSprite
	CMOVE	spr+sd_pos,0,spr+sd_ctl,0
n	set	1
	rept	7
	CPOINTER sprpt+4*n,NoSprite
	CMOVE	spr+n*sd_SIZEOF+sd_pos,0,spr+n*sd_SIZEOF+sd_ctl,0
n	set	n+1
	endr
n	set	0
	rept	6			; after the sprites, which a write to BPL1DAT would reveal
	CPOINTER bplpt+4*n,PLANE1+n*PLANE_BYTES
	CMOVE	bpldat+2*n,0
n	set	n+1
	endr

n	set	0
INKS	macro
	CMOVE	color+2*n,\1
n	set	n+1
	ifnc	"\2",""
	INKS	\2,\3,\4,\5,\6,\7,\8
	endc
	endm

Palette:
	INKS	INK0,INK1,INK2,INK3,$46e,$ec2,$c4c,$4cc
	INKS	$888,$a62,$6a2,$26a,$a26,$62a,$2a6,$444
	INKS	$ca8,$f80,$8f0,$08f,$f08,$80f,$0f8,$fa6
	INKS	$af6,$6af,$f6a,$a6f,$6fa,$c60,$6c0,$06c
ProbeList:
	CPOINTER cop2lc,0
	CMOVE	copjmp2,0
EmptyList:
	CEND

FirstSprite:				; SCAN's
	dc.w	0,0,0,0
NoSprite:				; enough for a few fields in which nobody sets the pointers
	dcb.w	16,0
