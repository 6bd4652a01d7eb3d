; A trackloader: read a track, decode it, step, for ever. It needs a disk in DF0.
MODE	equ	$3200
ROW	equ	40
WORDS	equ	$1900
	include	frame.i

Start	move.b	#$ff,CIAB+ciaprb
	move.b	#$ff,CIAB+ciaddrb
	bclr	#CIAB_DSKMOTOR,CIAB+ciaprb
	bclr	#CIAB_DSKSEL0,CIAB+ciaprb
	move.w	#$9500,adkcon(a6)	; MFM, fast, and wait for the sync word
	move.w	#$4489,dsksync(a6)
	move.w	#DMAF_SETCLR|DMAF_DISK,dmacon(a6)
	rts

Frame	btst	#CIAB_DSKRDY,CIAA+ciapra
	bne.s	Frame
	move.w	#INTF_DSKBLK,intreq(a6)
	move.l	#NOISE,dskpt(a6)
	move.w	#$8000|WORDS,dsklen(a6)
	move.w	#$8000|WORDS,dsklen(a6)
.read	btst	#INTB_DSKBLK,intreqr+1(a6)
	beq.s	.read
	clr.w	dsklen(a6)
	bchg	#CIAB_DSKDIREC,CIAB+ciaprb
	bclr	#CIAB_DSKSTEP,CIAB+ciaprb
	bset	#CIAB_DSKSTEP,CIAB+ciaprb

	lea	NOISE,a0
	lea	NOISE+$4000,a1
	move.l	#$55555555,d2
	move.w	#WORDS/4-1,d7
.decode	move.l	(a0)+,d0
	move.l	(a0)+,d1
	and.l	d2,d0
	and.l	d2,d1
	add.l	d0,d0
	or.l	d1,d0
	move.l	d0,(a1)+
	dbf	d7,.decode
	bra.s	Frame
	FINISH
