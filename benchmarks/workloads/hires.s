; Four hires planes, which leave few slots, and a blit that scrolls a part of them.
MODE	equ	$c200
ROW	equ	80
	include	frame.i
Start	rts

Frame	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D|$1000)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	clr.l	bltamod(a6)
	move.l	#SCREEN+LINE,bltapt(a6)
	move.l	#SCREEN,bltdpt(a6)
	move.w	#(48*PLANES)<<6|ROW/2,bltsize(a6)
	WAITBLIT
	rts
	FINISH
