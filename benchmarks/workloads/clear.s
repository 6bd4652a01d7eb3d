; The blitter clears memory without pause on a nearly empty bus, with the CPU polling it: a step in every slot.
MODE	equ	$1200
ROW	equ	40
	include	frame.i
Start	rts

Frame	WAITBLIT
	move.l	#DEST<<16,bltcon0(a6)
	move.l	#NOISE,bltdpt(a6)
	move.w	#1023<<6|20,bltsize(a6)
	bra.s	Frame
	FINISH
