; A plasma: forty colour changes on each of 208 lines, some of which the CPU rewrites every frame.
MODE	equ	$2200
ROW	equ	40
MOVES	equ	40
LINES	equ	208
	include	frame.i

Start	move.l	a0,a5
	move.l	#$2c3ffffe,d1
	move.w	#LINES-1,d0
.line	move.l	d1,(a0)+
	add.l	#1<<24,d1
	moveq	#MOVES-1,d2
.move	move.w	#color,(a0)+
	move.w	d3,(a0)+
	add.w	#$123,d3
	dbf	d2,.move
	dbf	d0,.line
	rts

Frame	lea	6(a5),a0
	move.w	count(pc),d1
	move.w	#LINES-1,d0
.line	moveq	#MOVES/4-1,d2
.move	add.w	d1,(a0)
	lea	16(a0),a0
	dbf	d2,.move
	addq.l	#4,a0
	dbf	d0,.line
	rts
	FINISH
