; Prints a line and sends a byte through the serial port, four times a frame, for ever. With an argument it never waits.
	include	exec/exec_lib.i
	include	dos/dos_lib.i

	move.l	d0,d6
	lea	.dos(pc),a1
	move.l	4.w,a6
	jsr	_LVOOldOpenLibrary(a6)
	move.l	d0,a6
	move.w	#30,$dff032
	jsr	_LVOOutput(a6)
	move.l	d0,d5
.frame	moveq	#4-1,d7
.line	move.l	d5,d1
	move.l	#.text,d2
	moveq	#.dos-.text,d3
	jsr	_LVOWrite(a6)
	move.w	#$100+'x',$dff030
	dbf	d7,.line
	subq.l	#1,d6
	bne.s	.hurry
	moveq	#1,d1
	jsr	_LVODelay(a6)
	bra.s	.again
.hurry	moveq	#1,d6
.again	addq.l	#1,d6
	bra.s	.frame

.text	dc.b	"The quick brown fox jumps over the lazy dog.",10
.dos	dc.b	"dos.library",0
