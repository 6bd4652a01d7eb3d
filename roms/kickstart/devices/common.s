; What the devices share. Throughout, a6 is the device and a1 the request.

DEVICE_SIGNAL	equ	SIGB_DOS	; the port of a device's task; no such task is a DOS process

; Begin a request: jump to the routine that table a0 has for its command.
BeginCommand:
	move.b	#NT_MESSAGE,LN_TYPE(a1)
	clr.b	IO_ERROR(a1)
	move.w	IO_COMMAND(a1),d0
	bsr.s	FindCommand
	beq.s	NoSuchCommand
	jmp	(a0)

; In: a0 = a table of VECTOR lines, d0 = command. Out: a0 = its routine; Z if there is none.
FindCommand:
	move.w	(a0)+,d1
	beq.s	.done
	addq.l	#4,a0
	cmp.w	d0,d1
	bne.s	FindCommand
	move.l	-(a0),a0
	tst.w	d0
.done	rts

NoSuchCommand:
	moveq	#IOERR_NOCMD,d0
FailIO:	move.b	d0,IO_ERROR(a1)
EndIO:	btst	#IOB_QUICK,IO_FLAGS(a1)
	bne.s	.done
	EXEC	ReplyMsg
.done	rts

OpenFailed:
	move.b	#IOERR_OPENFAIL,IO_ERROR(a1)
	rts

; Leave the request pending in list a0.
QueueRequest:
	bclr	#IOB_QUICK,IO_FLAGS(a1)
	LOCK
	bsr	AddTail
	bra	UnlockInterrupts

; Hand the request to the task at port a0.
PassToTask:
	bclr	#IOB_QUICK,IO_FLAGS(a1)
	EXEC	PutMsg
	rts

; Abort the request if it is pending in list a0. Out: d0 = zero if it was. Keeps a1.
AbortQueued:
	LOCK
	bsr	RemoveIfListed
	beq.s	.absent
	move.l	a1,-(sp)
	moveq	#IOERR_ABORTED,d0
	bsr	FailIO
	move.l	(sp)+,a1
	moveq	#0,d0
	bra	UnlockInterrupts
.absent	moveq	#-1,d0
	bra	UnlockInterrupts

; Abort all that are pending in list a0. Keeps a1.
AbortAll:
	PUSH	a0-a1
.next	move.l	(sp),a0
	move.l	(a0),a1
	bsr.s	AbortQueued
	tst.l	d0
	beq.s	.next
	POP	a0-a1
	rts

; The same as a command.
FlushQueue:
	bsr.s	AbortAll
	bra	EndIO

; Take the request out of its list and end it.
EndQueued:
	move.l	a1,d0
	bsr	Remove
	move.l	d0,a1
	bra	EndIO

; Start the device's task, at priority d0 with d1 bytes of stack, and give it the port a0. a1 = its code.
StartDeviceTask:
	PUSH	a2
	EXEC	Forbid
	move.l	a0,a2
	move.l	LN_NAME(a6),a0
	bsr	CreateTask
	move.l	d0,-(sp)
	move.l	a2,a0
	moveq	#DEVICE_SIGNAL,d0
	bsr	InitPort
	move.l	(sp)+,MP_SIGTASK(a2)
	EXEC	Permit
	POP	a2
	rts

; The first call of a device's task. Out: a6 = the device.
FindOwnDevice:
	bsr	CurrentTask
	move.l	task_Base(a0),a6
	rts

; Open a device of the ROM's. In: a0 = name, d0 = unit, a1 = request, a2 = reply port. Keeps a1.
OpenOwnDevice:
	move.l	a2,MN_REPLYPORT(a1)
	moveq	#0,d1
	EXEC	OpenDevice
	rts

; Copy d0 bytes from a0 to the request's IO_DATA, and end it.
EndWithData:
	move.l	a1,-(sp)
	move.l	IO_DATA(a1),a1
	bsr	CopyMem
	move.l	(sp)+,a1
	bra	EndIO

; Leave a request for an input event pending in list a0, if it has room for one.
QueueEventReader:
	cmp.l	#ie_SIZEOF,IO_LENGTH(a1)
	bhs	QueueRequest
	moveq	#IOERR_BADLENGTH,d0
	bra	FailIO

; Take the first such request from list a0. Out: a1 = the request, a0 = its cleared event; Z if none waits. Keeps d1.
TakeEventReader:
	bsr	RemHead
	beq.s	.done
	move.l	d0,a1
	moveq	#ie_SIZEOF,d0
	move.l	d0,IO_ACTUAL(a1)
	move.l	IO_DATA(a1),a0
	add.l	d0,a0
.clear	clr.w	-(a0)
	subq.w	#2,d0
	bne.s	.clear
	moveq	#1,d0
.done	rts
