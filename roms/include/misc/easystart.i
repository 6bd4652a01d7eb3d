; Start-up code for a program that may be run from Workbench. The program follows the line that includes this.

	include	"exec/exec_lib.i"
	include	"dos/dosextens.i"

	movem.l	d0/a0,-(sp)
	sub.l	a1,a1
	CALLEXEC FindTask
	move.l	d0,a4
	tst.l	pr_CLI(a4)
	bne.s	_easystart_run
	lea	pr_MsgPort(a4),a0
	CALLEXEC WaitPort
	lea	pr_MsgPort(a4),a0
	CALLEXEC GetMsg
	move.l	d0,returnMsg
_easystart_run
	movem.l	(sp)+,d0/a0
	bsr.s	_main
	move.l	d0,-(sp)
	move.l	returnMsg(pc),d2
	beq.s	_easystart_exit
	CALLEXEC Forbid			; or Workbench could unload this before it ends
	move.l	d2,a1
	CALLEXEC ReplyMsg
_easystart_exit
	move.l	(sp)+,d0
	rts

returnMsg	dc.l	0		; Workbench's start-up message, or zero
_main
