; Who has the blitter.

; Keeps all registers. The first Agnus shows the blitter as busy only after a bus cycle of its own.
WaitBlit:
	tst.w	CUSTOM+dmaconr
.busy	btst	#DMAB_BLTDONE-8,CUSTOM+dmaconr
	bne.s	.busy
	rts

; The library's own drawing takes the blitter with these, which also work for a task that owns it. They keep all
; registers. The blitter is idle once it is borrowed.
BorrowBlitter:
	move.l	a0,-(sp)
	move.l	4.w,a0
	move.l	ThisTask(a0),a0
	cmp.l	gb_BlitOwner(a6),a0
	move.l	(sp)+,a0
	bne.s	.own
	addq.w	#1,gb_BlitNest(a6)
	bra.s	WaitBlit
.own	bsr.s	OwnBlitter
	bra.s	WaitBlit

ReturnBlitter:
	tst.w	gb_BlitNest(a6)
	beq.s	DisownBlitter
	subq.w	#1,gb_BlitNest(a6)
	rts

; OwnBlitter and DisownBlitter keep all registers.
OwnBlitter:
	PUSH	d0-d2/a0-a2/a6
	bsr.s	EnterBlitterLock
	addq.w	#1,gb_BlitLock(a2)
	beq.s	.owned
	lea	gb_BlitWaitQ(a2),a0
	jsr	WaitInQueue
.owned	move.l	ThisTask(a6),gb_BlitOwner(a2)
	bra.s	LeaveBlitterLock

DisownBlitter:
	PUSH	d0-d2/a0-a2/a6
	bsr.s	EnterBlitterLock
	tst.w	gb_BlitLock(a2)
	bmi.s	LeaveBlitterLock
	bsr.s	PassBlitterOn
LeaveBlitterLock:
	jsr	Enable
	add.b	d2,IDNestCnt(a6)
	POP	d0-d2/a0-a2/a6
	rts

; Disable, and once more if interrupts are off already: a program may have turned them off itself, and they stay so.
; Out: a2 = GfxBase, a6 = ExecBase, d2.b = -1 if it was twice.
EnterBlitterLock:
	move.l	a6,a2
	move.l	4.w,a6
	btst	#INTB_INTEN-8,CUSTOM+intenar
	seq	d2
	sub.b	d2,IDNestCnt(a6)
	jmp	Disable

; Give up the blitter, to the queued blits or else to a task that waits. a2 = GfxBase, a6 = ExecBase; no interrupts.
PassBlitterOn:
	tst.l	gb_blthd(a2)
	bne	StartBlitQueue
	subq.w	#1,gb_BlitLock(a2)
	lea	gb_BlitWaitQ(a2),a0
	jsr	WakeWaiter
	move.l	d0,gb_BlitOwner(a2)
	rts
