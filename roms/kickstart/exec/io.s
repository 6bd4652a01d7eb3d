; Opening devices and sending them requests. DoIO, SendIO and WaitIO keep a1, which bootblocks rely on.

; In: a0 = name, d0 = unit, a1 = request, d1 = flags.
OpenDevice:
	PUSH	a2/a6
	FORBID
	move.l	a1,a2
	PUSH	d0-d1
	move.l	a0,a1
	lea	DeviceList(a6),a0
	moveq	#1,d0
	bsr	FindOrLoad
	move.l	d0,a6
	POP	d0-d1
	move.b	#IOERR_OPENFAIL,IO_ERROR(a2)
	move.l	a6,IO_DEVICE(a2)
	beq.s	.done
	clr.b	IO_ERROR(a2)
	clr.l	IO_UNIT(a2)
	move.b	#NT_REPLYMSG,LN_TYPE(a2)	; so that waiting for an unused request does not hang
	move.l	a2,a1
	jsr	LIB_OPEN(a6)
	tst.b	IO_ERROR(a2)
	beq.s	.done
	clr.l	IO_DEVICE(a2)
.done	move.l	a2,a1
	POP	a2/a6
	bsr	Permit
	bra.s	ErrorOfRequest

CloseDevice:
	move.l	IO_DEVICE(a1),d0
	ble	Return
	move.l	a1,-(sp)
	moveq	#LIB_CLOSE,d1
	bsr	CallForbidden
	move.l	(sp)+,a1
	move.l	#-1,IO_DEVICE(a1)
	rts

SendIO:	clr.b	IO_FLAGS(a1)
StartRequest:
	PUSH	a1/a6
	move.l	IO_DEVICE(a1),a6
	jsr	DEV_BEGINIO(a6)
	POP	a1/a6
	rts

DoIO:	move.b	#IOF_QUICK,IO_FLAGS(a1)
	bsr.s	StartRequest
WaitIO:	btst	#IOB_QUICK,IO_FLAGS(a1)
	bne.s	ErrorOfRequest
	bsr	Disable
	move.l	MN_REPLYPORT(a1),a0
.check	cmp.b	#NT_REPLYMSG,LN_TYPE(a1)
	beq.s	.replied
	bsr	WaitForPort
	bra.s	.check
.replied
	lea	MP_MSGLIST(a0),a0
	bsr.s	RemoveIfListed
	bsr	Enable
ErrorOfRequest:
	move.b	IO_ERROR(a1),d0
	ext.w	d0
	ext.l	d0
	rts

; Out: Z if node a1 is not in list a0. Changes only a0.
IsListed:
	move.l	(a0),a0
	tst.l	(a0)
	beq.s	.done
	cmp.l	a0,a1
	bne.s	IsListed
	tst.l	(a0)
.done	rts

; Take node a1 out of list a0 if it is there; interrupts are off. Out: Z if it was not. Keeps a1.
RemoveIfListed:
	bsr.s	IsListed
	beq.s	.done
	move.l	a1,-(sp)
	bsr	Remove
	move.l	(sp)+,a1
	moveq	#1,d0
.done	rts

CheckIO:
	btst	#IOB_QUICK,IO_FLAGS(a1)
	bne.s	.done
	cmp.b	#NT_REPLYMSG,LN_TYPE(a1)
	bne	ReturnZero
.done	move.l	a1,d0
	rts

AbortIO:
	ABORTIO
	rts

; In: a0 = reply port, d0 = size.
CreateIORequest:
	move.l	a0,d1
	beq	ReturnZero
	PUSH	d0/a0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	jsr	_LVOAllocMem(a6)
	POP	d1/a0
	tst.l	d0
	beq.s	.done
	move.l	d0,a1
	move.b	#NT_REPLYMSG,LN_TYPE(a1)
	move.l	a0,MN_REPLYPORT(a1)
	move.w	d1,MN_LENGTH(a1)
.done	rts

DeleteIORequest:
	move.l	a0,d0
	beq	Return
	move.l	a0,a1
	moveq	#0,d0
	move.w	MN_LENGTH(a1),d0
	jmp	_LVOFreeMem(a6)
