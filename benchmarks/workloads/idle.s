; A Workbench-like screen, with the CPU asleep.
MODE	equ	$a200
ROW	equ	80
SLEEP	equ	1
	include	frame.i
Start
Frame	rts
	FINISH
