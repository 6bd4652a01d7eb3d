; What AllocMem tries before it fails: the memory handlers above priority zero, expunging the libraries and devices
; that nobody has open, and then the other handlers.

AddMemHandler:
	lea	exec_MemHandlers(a6),a0
	bra	EnqueueShared

; As AllocFromRegions.
ReclaimMemory:
	moveq	#0,d0
	tst.l	d2			; MEMB_NO_EXPUNGE
	bmi	Return
	PUSH	d4/a2-a3
	move.l	exec_MemHandlers(a6),a2
	moveq	#0,d4
	bsr.s	CallMemHandlers
	bne.s	.done
	lea	LibList(a6),a0
	bsr.s	ExpungeUnused
	lea	DeviceList(a6),a0
	bsr.s	ExpungeUnused
	bsr	AllocFromRegions
	bne.s	.done
	move.w	#-129,d4
	bsr.s	CallMemHandlers
.done	POP	d4/a2-a3
	rts

; Go on from handler a2 while the priorities are above d4.w, until the allocation succeeds. Out: as AllocFromRegions.
CallMemHandlers:
	move.l	(a2),d0
	beq.s	.done
	move.b	LN_PRI(a2),d1
	ext.w	d1
	cmp.w	d4,d1
	ble	ReturnZero
	move.l	a2,a3
	move.l	d0,a2			; a handler may remove itself
	moveq	#0,d0
.call	move.l	d0,-(sp)		; a MemHandlerData
	move.l	d2,-(sp)
	move.l	d3,-(sp)
	move.l	sp,a0
	PUSH	a2-a3
	movem.l	IS_DATA(a3),a1-a2
	jsr	(a2)
	POP	a2-a3
	addq.l	#memh_Flags,sp
	move.l	d0,(sp)
	beq.s	.tried
	bsr	AllocFromRegions
.tried	move.l	(sp)+,d1
	tst.l	d0
	bne.s	.done
	moveq	#MEMHF_RECYCLE,d0
	subq.l	#MEM_TRY_AGAIN,d1
	beq.s	.call
	bra.s	CallMemHandlers
.done	rts

; Of list a0. One that goes may close others, so the search then starts again.
ExpungeUnused:
	move.l	a0,-(sp)
.again	move.l	(sp),a3
.next	move.l	(a3),a3
	tst.l	(a3)
	beq.s	.done
	tst.w	LIB_OPENCNT(a3)
	bne.s	.next
	move.l	a3,a1
	move.l	LN_PRED(a3),-(sp)
	bsr	RemLibrary
	move.l	(sp)+,a0
	cmp.l	(a0),a3
	beq.s	.next
	bra.s	.again
.done	addq.l	#4,sp
	rts
