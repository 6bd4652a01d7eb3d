; Four channels of noise at musical periods, with new periods and volumes in every frame.
MODE	equ	$3200
ROW	equ	40
SLEEP	equ	1
	include	frame.i

Start	lea	aud0(a6),a1
	move.l	#NOISE,d1
	moveq	#4-1,d0
.voice	move.l	d1,ac_ptr(a1)
	move.l	#$400<<16|300,ac_len(a1)
	add.l	#$1000,d1
	lea	ac_SIZEOF(a1),a1
	dbf	d0,.voice
	move.w	#DMAF_SETCLR|DMAF_AUDIO,dmacon(a6)
	rts

Frame	lea	aud0(a6),a1
	moveq	#$3f,d1
	and.w	count(pc),d1
	move.w	#160,d2
	add.w	d1,d2
	moveq	#4-1,d0
.voice	move.w	d2,ac_per(a1)
	move.w	d1,ac_vol(a1)
	add.w	#70,d2
	lea	ac_SIZEOF(a1),a1
	dbf	d0,.voice
	rts
	FINISH
