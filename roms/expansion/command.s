; The command that the startup-sequence runs before and after the program. Its work is done in the board's ROM.

	include	"exec/exec_lib.i"
	include	"libraries/configvars.i"
	include	"libraries/expansion_lib.i"
	include	"dos/dos.i"
	include	"board.i"

	move.l	4.w,a6
	lea	.name(pc),a1
	jsr	_LVOOldOpenLibrary(a6)
	move.l	d0,a6
	sub.l	a0,a0
	move.l	#BOARD_MAKER,d0
	moveq	#BOARD_PRODUCT,d1
	jsr	_LVOFindConfigDev(a6)
	tst.l	d0
	beq.s	.absent
	move.l	d0,a2
	move.l	cd_BoardAddr(a2),a0
	jmp	BOARD_COMMAND(a0)

.absent	moveq	#RETURN_FAIL,d0
	rts

.name	EXPANSIONNAME
