; A scrolling HAM picture, with the CPU polling the beam.
MODE	equ	$6a00
ROW	equ	40
	include	frame.i
Start	rts

Frame	moveq	#15,d0
	and.w	count(pc),d0
	mulu	#$11,d0
	move.w	d0,bplcon1(a6)
	rts
	FINISH
