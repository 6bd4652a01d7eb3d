; Masked bobs on five planes, as many as fit in a frame, and eight tall sprites.
MODE	equ	$5200
ROW	equ	40
BOBS	equ	18
SPRITE	equ	$400
	include	frame.i

Start	move.l	#NOISE+$8000,d1
	move.w	#sprpt,d2
	moveq	#8-1,d0
.sprite	bsr	CopperPointer
	move.l	d1,a1
	move.l	#$3050f800,(a1)
	clr.l	4+4*200(a1)
	add.l	#SPRITE,d1
	dbf	d0,.sprite
	move.w	#DMAF_SETCLR|DMAF_SPRITE,dmacon(a6)
	rts

Frame	lea	NOISE+$8001,a1
	move.w	count(pc),d1
	and.w	#$1f,d1
	add.w	#$48,d1
	moveq	#8-1,d0
.sprite	move.b	d1,(a1)
	add.w	#$0e,d1
	lea	SPRITE(a1),a1
	dbf	d0,.sprite

	moveq	#BOBS-1,d7
.bob	mulu	#25173,d6
	add.w	#13849,d6
	move.w	d6,d0
	lsr.w	#8,d0
	mulu	#LINE*7/8,d0
	divu	#LINE,d0
	mulu	#LINE,d0
	moveq	#$1e,d1
	and.w	d6,d1
	add.l	d1,d0
	add.l	#SCREEN,d0
	move.w	d6,d1
	lsl.w	#7,d1
	and.w	#$f000,d1
	WAITBLIT
	move.w	d1,bltcon1(a6)
	or.w	#SRCA|SRCB|SRCC|DEST|$ca,d1
	move.w	d1,bltcon0(a6)
	move.l	#$ffff0000,bltafwm(a6)
	move.l	#(ROW-6)<<16|$fffe,bltcmod(a6)
	move.l	#$fffe<<16|(ROW-6),bltamod(a6)
	move.l	#NOISE,bltapt(a6)
	move.l	#NOISE+$1000,bltbpt(a6)
	move.l	d0,bltcpt(a6)
	move.l	d0,bltdpt(a6)
	move.w	#(32*PLANES)<<6|3,bltsize(a6)
	dbf	d7,.bob
	rts
	FINISH
