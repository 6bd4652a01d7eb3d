; Signals, the exceptions that they can cause, and the numbers of signals and traps.

SetExcept:
	move.l	ThisTask(a6),a1
	lea	TC_SIGEXCEPT(a1),a0
	bra.s	ChangeSignals
SetSignal:
	move.l	ThisTask(a6),a1
	lea	TC_SIGRECVD(a1),a0
ChangeSignals:
	and.l	d1,d0
	not.l	d1
	bsr	Disable
	and.l	(a0),d1
	or.l	d0,d1
	move.l	(a0),d0
	move.l	d1,(a0)
	move.l	TC_SIGRECVD(a1),d1
	and.l	TC_SIGEXCEPT(a1),d1
	beq	EnableAndTest
	bsr.s	RequestException
	bra	EnableAndTest

; Task a1 takes its exception when it is next dispatched. Keeps all registers.
RequestException:
	bset	#TB_EXCEPT,TC_FLAGS(a1)
	cmp.l	ThisTask(a6),a1
	beq	Reschedule
	rts

Signal:	bsr	Disable
	or.l	d0,TC_SIGRECVD(a1)
	move.l	TC_SIGEXCEPT(a1),d1
	and.l	d0,d1
	bne.s	.except
	and.l	TC_SIGWAIT(a1),d0
	beq	Enable
.wake	cmp.b	#TS_WAIT,TC_STATE(a1)
	bne	Enable
	move.l	a1,d0
	bsr	Remove
	move.l	d0,a1
	bra	WakeTask
.except	bsr.s	RequestException
	bra.s	.wake

; Dispatch comes here for task a3 instead of resuming it. Its handler runs in user mode, below its saved registers and
; with interrupts on. A Wait that this has broken into goes back to sleep by itself.
RaiseException:
	bclr	#TB_EXCEPT,TC_FLAGS(a3)
	move.l	TC_SIGEXCEPT(a3),d0
	and.l	TC_SIGRECVD(a3),d0
	beq	ResumeTask
	eor.l	d0,TC_SIGEXCEPT(a3)
	eor.l	d0,TC_SIGRECVD(a3)
	move.l	TC_SPREG(a3),a0
	move.l	TC_SIGWAIT(a3),-(a0)
	move.w	IDNestCnt(a6),-(a0)
	move.l	a0,usp
	st	IDNestCnt(a6)
	move.w	#INTF_SETCLR!INTF_INTEN,CUSTOM+intena
	move.w	#0,sr
	movem.l	TC_EXCEPTDATA(a3),a1-a2
	jsr	(a2)
	lea	.handled(pc),a5
	bra	Supervisor
.handled
	move.w	#SR_NO_INTERRUPTS,sr
	addq.l	#6,sp
	move.l	4.w,a6
	move.l	ThisTask(a6),a3
	or.l	d0,TC_SIGEXCEPT(a3)
	move.l	usp,a0
	move.w	(a0)+,IDNestCnt(a6)
	bmi.s	.again
	move.w	#INTF_INTEN,CUSTOM+intena
.again	move.l	(a0)+,TC_SIGWAIT(a3)
	move.l	a0,TC_SPREG(a3)
	bra.s	RaiseException

Wait:	move.l	ThisTask(a6),a1
	bsr	Disable
	move.l	d0,TC_SIGWAIT(a1)
.check	move.l	TC_SIGWAIT(a1),d0
	and.l	TC_SIGRECVD(a1),d0
	bne.s	.got
	move.b	#TS_WAIT,TC_STATE(a1)
	lea	TaskWait(a6),a0
	bsr	AddTail
	move.l	a5,a0
	lea	Switch(pc),a5
	bsr	Supervisor
	move.l	a0,a5
	bra.s	.check
.got	eor.l	d0,TC_SIGRECVD(a1)
	bra	EnableAndTest

; Queue the running task in list a0 and sleep until WakeWaiter reaches it. Interrupts or task switches are off.
WaitInQueue:
	move.l	ThisTask(a6),a1
	bclr	#SIGB_SINGLE,TC_SIGRECVD+3(a1)
	move.l	a1,-(sp)
	subq.l	#SSR_WAITER,sp
	move.l	sp,a1
	bsr	AddTail
	moveq	#SIGF_SINGLE,d0
	bsr.s	Wait
	lea	SSR_SIZE(sp),sp
	rts

; Wake the first task in list a0. Out: d0 = that task, or zero, and Z to match.
WakeWaiter:
	bsr	RemHead
	beq.s	.done
	move.l	d0,a1
	move.l	SSR_WAITER(a1),a1
	move.l	a1,-(sp)
	moveq	#SIGF_SINGLE,d0
	bsr	Signal
	move.l	(sp)+,d0
.done	rts

; In: d0.b = the bit wanted or -1, d1 = the bits in use. Out: d0 = the bit taken or -1 (and N), d1 updated.
TakeBit:
	ext.w	d0
	ext.l	d0
	bmi.s	.any
	bset	d0,d1
	beq.s	.done
	moveq	#-1,d0
	rts
.any	moveq	#31,d0
.next	bset	d0,d1
	dbeq	d0,.next
	ext.l	d0
.done	rts

AllocSignal:
	move.l	ThisTask(a6),a1
	move.l	TC_SIGALLOC(a1),d1
	bsr.s	TakeBit
	bmi.s	.done
	move.l	d1,TC_SIGALLOC(a1)
	moveq	#-1,d1
	bclr	d0,d1
	and.l	d1,TC_SIGRECVD(a1)
.done	tst.l	d0
	rts

FreeSignal:
	tst.b	d0
	bmi.s	.done
	move.l	ThisTask(a6),a1
	moveq	#-1,d1
	bclr	d0,d1
	and.l	d1,TC_SIGALLOC(a1)
.done	rts

AllocTrap:
	move.l	ThisTask(a6),a1
	moveq	#-1,d1
	move.w	TC_TRAPALLOC(a1),d1
	bsr.s	TakeBit
	move.w	d1,TC_TRAPALLOC(a1)
	rts

FreeTrap:
	move.l	ThisTask(a6),a1
	moveq	#-1,d1
	bclr	d0,d1
	and.w	d1,TC_TRAPALLOC(a1)
	rts
