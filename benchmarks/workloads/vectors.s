; Clear, draw lines, fill: a frame of filled vectors.
MODE	equ	$2200
ROW	equ	40
LINES	equ	24
HEIGHT	equ	160
	include	frame.i
Start	rts

Frame	WAITBLIT
	move.l	#DEST<<16,bltcon0(a6)
	clr.w	bltdmod(a6)
	move.l	#SCREEN,bltdpt(a6)
	move.w	#(HEIGHT*PLANES)<<6|ROW/2,bltsize(a6)

	moveq	#LINES-1,d7
.line	mulu	#25173,d6
	add.w	#13849,d6
	move.w	d6,d0			; the lesser extent, times four
	lsr.w	#7,d0
	and.w	#$1fc,d0
	moveq	#$3e,d1
	and.w	d6,d1
	add.l	#SCREEN,d1
	move.w	d0,d2
	sub.w	#2*HEIGHT,d2
	smi	d3
	and.w	#SIGNFLAG,d3
	or.w	#ONEDOT|LINEMODE,d3
	WAITBLIT
	move.w	#SRCA|SRCC|DEST|$4a,bltcon0(a6)
	move.w	d3,bltcon1(a6)
	move.l	#-1,bltafwm(a6)
	move.l	#$ffff8000,bltbdat(a6)
	move.w	#LINE,bltcmod(a6)
	move.w	d0,bltbmod(a6)
	sub.w	#4*HEIGHT,d0
	move.w	d0,bltamod(a6)
	move.w	d2,bltapt+2(a6)
	move.l	d1,bltcpt(a6)
	move.l	d1,bltdpt(a6)
	move.w	#HEIGHT<<6|2,bltsize(a6)
	dbf	d7,.line

	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D)<<16|FILL_XOR|BLITREVERSE,bltcon0(a6)
	clr.l	bltamod(a6)
	move.l	#SCREEN+HEIGHT*LINE-2,bltapt(a6)
	move.l	#SCREEN+HEIGHT*LINE-2,bltdpt(a6)
	move.w	#(HEIGHT*PLANES)<<6|ROW/2,bltsize(a6)
	rts
	FINISH
