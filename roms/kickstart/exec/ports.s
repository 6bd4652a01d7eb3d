; Message ports.

; Make a0 a port that signals the running task with bit d0, whatever a6 holds. Keeps a0.
InitPort:
	move.l	a0,a1
	move.b	#NT_MSGPORT,LN_TYPE(a1)
	move.b	#PA_SIGNAL,MP_FLAGS(a1)
	move.b	d0,MP_SIGBIT(a1)
	bsr	CurrentTask
	move.l	a0,MP_SIGTASK(a1)
	lea	MP_MSGLIST(a1),a0
	bsr	InitList
	move.l	a1,a0
	rts

CreateMsgPort:
	moveq	#MP_SIZE,d0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	jsr	_LVOAllocMem(a6)
	move.l	d0,-(sp)
	beq.s	.done
	moveq	#-1,d0
	bsr	AllocSignal
	move.l	(sp),a0
	bsr.s	InitPort
	tst.b	MP_SIGBIT(a0)
	bpl.s	.done
	bsr.s	DeleteMsgPort
	clr.l	(sp)
.done	move.l	(sp)+,d0
	rts

DeleteMsgPort:
	move.l	a0,d0
	beq	Return
	move.b	MP_SIGBIT(a0),d0
	bsr	FreeSignal
	move.l	a0,a1
	moveq	#MP_SIZE,d0
	jmp	_LVOFreeMem(a6)

AddPort:
	lea	MP_MSGLIST(a1),a0
	bsr	InitList
	lea	PortList(a6),a0
	bra	EnqueueShared

FindPort:
	lea	PortList(a6),a0
	bra	FindShared

ReplyMsg:
	moveq	#NT_REPLYMSG,d1
	move.l	MN_REPLYPORT(a1),a0
	move.l	a0,d0
	bne.s	Deliver
	move.b	#NT_FREEMSG,LN_TYPE(a1)
	rts

PutMsg:	moveq	#NT_MESSAGE,d1
Deliver:
	bsr	Disable
	move.b	d1,LN_TYPE(a1)
	move.l	a0,d1
	lea	MP_MSGLIST(a0),a0
	bsr	AddTail
	move.l	d1,a0
	move.l	MP_SIGTASK(a0),d0
	beq	Enable
	move.l	d0,a1
	pea	Enable(pc)
	moveq	#PF_ACTION,d0
	and.b	MP_FLAGS(a0),d0
	beq.s	.signal
	subq.b	#PA_IGNORE,d0
	bmi	Cause
	beq	Return
	jmp	(a1)			; the fourth action calls a routine
.signal	move.b	MP_SIGBIT(a0),d1
	bset	d1,d0
	bra	Signal

GetMsg:	lea	MP_MSGLIST(a0),a0
	bsr	Disable
	bsr	RemHead
	bra	EnableAndTest

WaitPort:
	move.l	MP_MSGLIST(a0),a1
	tst.l	(a1)
	bne.s	.done
	bsr.s	WaitForPort
	bra.s	WaitPort
.done	move.l	a1,d0
	rts

; Wait for the signal of port a0. Keeps a0 and a1.
WaitForPort:
	PUSH	a0-a1
	move.b	MP_SIGBIT(a0),d1
	moveq	#0,d0
	bset	d1,d0
	bsr	Wait
	POP	a0-a1
	rts

; Wait for a message at port a0 and take it, whatever a6 holds. Out: d0 = a1 = the message.
TakeMessage:
	PUSH	a6
	move.l	4.w,a6
	bsr.s	WaitPort
	bsr.s	GetMsg
	move.l	d0,a1
	POP	a6
	rts
