; The CPU, never waiting, scrambles a four-plane screen.
MODE	equ	$4200
ROW	equ	40
	include	frame.i
Start	rts

Frame	lea	SCREEN,a0
	lea	NOISE,a1
	move.w	#256*LINE/4-1,d7
.word	move.l	(a1)+,d0
	add.l	d0,d1
	move.w	d1,d2
	and.w	#$3e,d2
	move.w	-64(a1,d2.w),d3
	lsr.w	#3,d3
	bcc.s	.even
	bsr.s	Mix
.even	eor.w	d3,d1
	swap	d1
	cmp.b	d0,d1
	bhi.s	.keep
	not.l	d1
.keep	move.l	d1,(a0)+
	dbf	d7,.word
	bra.s	Frame

Mix	movem.l	d0/d2,-(sp)
	moveq	#7,d0
	sub.w	d0,d3
	ext.l	d3
	movem.l	(sp)+,d0/d2
	rts
	FINISH
