; trackdisk.device's requests before its task has them. A stopped unit holds its requests in the list of its own port.
; Throughout, a6 is the device and a1 the request.

UNITB_STOPPED	equ	7

; A listener's request stays in its unit's list, so adding and removing one cannot go through the task's port.
TrackdiskBeginIO:
	move.b	#NT_MESSAGE,LN_TYPE(a1)
	clr.b	IO_ERROR(a1)
	move.w	IO_COMMAND(a1),d0
	lea	.immediate(pc),a0
	bsr	FindCommand
	beq.s	.pass
	move.l	a0,-(sp)
	move.l	IO_UNIT(a1),a0
	rts

.immediate			; each gets the unit in a0
	VECTOR	TD_REMOVE,.single
	VECTOR	TD_ADDCHANGEINT,.add
	VECTOR	TD_REMCHANGEINT,.remove
	VECTOR	CMD_STOP,.stop
	VECTOR	CMD_START,.start
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.reset
	ENDTABLE

.reset	bsr	FlushDriveUnit
	bsr	StartDriveUnit
.pass	lea	td_Port(a6),a0
	bra	PassToTask

.stop	bset	#UNITB_STOPPED,UNIT_FLAGS(a0)
	bra	EndIO

.start	bsr	StartDriveUnit
	bra	EndIO

.flush	bsr	FlushDriveUnit
	bra	EndIO

.remove	lea	drive_Listeners(a0),a0
	LOCK
	bsr	RemoveIfListed
	UNLOCK
	bra	EndIO

.single	move.l	IO_DATA(a1),drive_RemoveInt(a0)
	bsr	EndIO
	bra.s	.poll
.add	lea	drive_Listeners(a0),a0
	bsr	QueueRequest
.poll	bset	#0,td_Polling(a6)
	bne	Return
	lea	td_Poll(a6),a1
	bra.s	.pass

TrackdiskAbortIO:
	lea	td_Port+MP_MSGLIST(a6),a0
	bsr	AbortQueued
	tst.l	d0
	beq	Return
	move.l	IO_UNIT(a1),a0
	lea	MP_MSGLIST(a0),a0
	bsr	AbortQueued
	tst.l	d0
	beq	Return
	move.l	IO_UNIT(a1),a0
	lea	drive_Listeners(a0),a0
	bra	AbortQueued

; For the task. Out: Z if the request is to be served now; otherwise its unit has it. Keeps a1.
HoldIfStopped:
	move.l	IO_UNIT(a1),a0
	btst	#UNITB_STOPPED,UNIT_FLAGS(a0)
	beq.s	.done
	move.l	a1,-(sp)
	lea	MP_MSGLIST(a0),a0
	bsr	QueueRequest
	move.l	(sp)+,a1
	moveq	#1,d0
.done	rts

; Give the task what the request's unit has held, ahead of any that came later. Keeps a1.
StartDriveUnit:
	PUSH	a1-a2
	move.l	IO_UNIT(a1),a2
	LOCK
	bclr	#UNITB_STOPPED,UNIT_FLAGS(a2)
.next	lea	MP_MSGLIST(a2),a0
	bsr	RemTail
	tst.l	d0
	beq.s	.wake
	move.l	d0,a1
	lea	td_Port+MP_MSGLIST(a6),a0
	bsr	AddHead
	bra.s	.next
.wake	UNLOCK
	move.l	td_Port+MP_SIGTASK(a6),a1
	move.l	#1<<DEVICE_SIGNAL,d0
	EXEC	Signal
	POP	a1-a2
	rts

; Abort all that wait for the request's unit. The one being served goes on. Keeps a1.
FlushDriveUnit:
	PUSH	a1-a2
	move.l	IO_UNIT(a1),a2
	EXEC	Forbid
	lea	MP_MSGLIST(a2),a0
	bsr	AbortAll
.first	lea	td_Port+MP_MSGLIST(a6),a0
	move.l	a0,a1
.next	move.l	(a1),a1
	tst.l	(a1)
	beq.s	.done
	cmp.l	IO_UNIT(a1),a2
	bne.s	.next
	bsr	AbortQueued
	bra.s	.first
.done	EXEC	Permit
	POP	a1-a2
	rts
