; Signal semaphores. SS_QUEUECOUNT is -1 when free; a semaphore held in shared mode has no owner.
; Waiters are served in turn, and one that had to wait holds the semaphore alone even if it asked to share.
; Obtaining and releasing keep all registers.

InitSemaphore:
	move.b	#NT_SIGNALSEM,LN_TYPE(a0)
	clr.w	SS_NESTCOUNT(a0)
	clr.l	SS_OWNER(a0)
	move.w	#-1,SS_QUEUECOUNT(a0)
	lea	SS_WAITQUEUE(a0),a1
	NEWLIST	a1
	rts

AttemptSemaphore:
	move.l	ThisTask(a6),d1
	bra.s	AttemptAs
AttemptSemaphoreShared:
	moveq	#0,d1
; In: d1 = the owner to be. Out: d0 = success, and Z to match. Keeps a0.
AttemptAs:
	FORBID
	moveq	#0,d0
	tst.w	SS_NESTCOUNT(a0)
	bne.s	.held
	move.l	d1,SS_OWNER(a0)
.held	cmp.l	SS_OWNER(a0),d1
	beq.s	.take
	move.l	ThisTask(a6),d1
	cmp.l	SS_OWNER(a0),d1
	bne	PermitAndTest
.take	addq.w	#1,SS_QUEUECOUNT(a0)
	addq.w	#1,SS_NESTCOUNT(a0)
	moveq	#1,d0
	bra	PermitAndTest

ObtainSemaphoreShared:
	PUSH	d0-d1/a0-a1
	moveq	#0,d1
	bra.s	ObtainAs
ObtainSemaphore:
	PUSH	d0-d1/a0-a1
	move.l	ThisTask(a6),d1
ObtainAs:
	FORBID
	bsr.s	AttemptAs
	bne.s	.done
	addq.w	#1,SS_QUEUECOUNT(a0)
	lea	SS_WAITQUEUE(a0),a0
	bsr	WaitInQueue
.done	POP	d0-d1/a0-a1
	bra	Permit

ReleaseSemaphore:
	FORBID
	subq.w	#1,SS_QUEUECOUNT(a0)
	subq.w	#1,SS_NESTCOUNT(a0)
	bgt	Permit
	bmi.s	.corrupt
	PUSH	d0-d1/a0-a2
	move.l	a0,a2
	clr.l	SS_OWNER(a2)
	lea	SS_WAITQUEUE(a0),a0
	move.l	(a0),a1
	tst.l	(a1)
	beq.s	.done
	move.l	SSR_WAITER(a1),SS_OWNER(a2)	; before it wakes: after one Permit too many, it runs at once
	addq.w	#1,SS_NESTCOUNT(a2)
	bsr	WakeWaiter
.done	POP	d0-d1/a0-a2
	bra	Permit
.corrupt
	move.l	#AN_SemCorrupt,d7
	bra	Alert

ObtainSemaphoreList:
	lea	ObtainSemaphore(pc),a1
	bra.s	EachSemaphore
ReleaseSemaphoreList:
	lea	ReleaseSemaphore(pc),a1
EachSemaphore:
	move.l	(a0),a0
	tst.l	(a0)
	beq	Return
	jsr	(a1)
	bra.s	EachSemaphore

AddSemaphore:
	move.l	a1,a0
	bsr	InitSemaphore
	move.l	a0,a1
	lea	SemaphoreList(a6),a0
	bra	EnqueueShared

FindSemaphore:
	lea	SemaphoreList(a6),a0
	bra	FindShared

; The older semaphores, which are message ports. In: a0 = semaphore, a1 = the bid. Out: d0 = whether it was free;
; if not, the bid is replied when its turn comes.
Procure:
	FORBID
	addq.w	#1,SM_BIDS(a0)
	bne.s	.queue
	move.l	a1,SM_LOCKMSG(a0)
	moveq	#1,d0
	bra	PermitAndTest
.queue	bsr	PutMsg
	moveq	#0,d0
	bra	PermitAndTest

Vacate:	FORBID
	clr.l	SM_LOCKMSG(a0)
	subq.w	#1,SM_BIDS(a0)
	bmi	Permit
	move.l	a0,-(sp)
	bsr	GetMsg
	move.l	(sp)+,a0
	move.l	d0,SM_LOCKMSG(a0)
	beq	Permit
	move.l	d0,a1
	bsr	ReplyMsg
	bra	Permit
