; The task behind the ports of the file system and the console. DOS itself sends no packets, but programs do.

DOS_HANDLER_PRIORITY equ 10

DosHandlerName:
	dc.b	"File System",0
	even

; a5 = DOSBase. The new task has set up its ports by the time that this returns, as its priority is higher.
DosStartHandler:
	PUSH	a2/a3
	lea	dpv_Handler(a5),a1
	move.b	#NT_TASK,LN_TYPE(a1)
	move.b	#DOS_HANDLER_PRIORITY,LN_PRI(a1)
	move.l	#DosHandlerName,LN_NAME(a1)
	lea	TC_MEMENTRY(a1),a0
	NEWLIST	a0
	lea	dpv_HandlerStack(a5),a0
	move.l	a0,TC_SPLOWER(a1)
	lea	dpv_SIZEOF(a5),a0
	move.l	a0,TC_SPUPPER(a1)
	move.l	a0,TC_SPREG(a1)
	lea	DosHandler(pc),a2
	sub.l	a3,a3
	EXEC	AddTask
	POP	a2/a3
	rts

DosHandler:
	move.l	4.w,a6
	move.l	ThisTask(a6),a5
	lea	-dpv_Handler(a5),a5
	lea	dpv_FilePort(a5),a0
	moveq	#SIGB_DOS,d0
	jsr	InitPort
	lea	dpv_ConsolePort(a5),a0
	moveq	#SIGB_DOS,d0
	jsr	InitPort
.wait	move.l	#SIGF_DOS,d0
	jsr	_LVOWait(a6)
	lea	dpv_FilePort(a5),a2
	bsr.s	.serve
	lea	dpv_ConsolePort(a5),a2
	bsr.s	.serve
	bra.s	.wait

; Answer all the packets at port a2. A packet goes back to the port that it names, and then names ours.
.serve	move.l	a2,a0
	jsr	_LVOGetMsg(a6)
	tst.l	d0
	beq.s	.done
	move.l	d0,a1
	move.l	LN_NAME(a1),a3
	move.l	a2,d1
	move.l	a3,d2
	DOSCALL	ServePacket
	move.l	dp_Port(a3),a0
	move.l	a2,dp_Port(a3)
	jsr	_LVOPutMsg(a6)
	bra.s	.serve
.done	rts
