; Allocations that remember their size: vectors, entry lists and pools.

AllocVec:
	tst.l	d0
	beq.s	.done
	addq.l	#4,d0
	move.l	d0,-(sp)
	jsr	_LVOAllocMem(a6)
	move.l	(sp)+,d1
	tst.l	d0
	beq.s	.done
	move.l	d0,a0
	move.l	d1,(a0)+
	move.l	a0,d0
.done	rts

FreeVec:
	move.l	a1,d0
	beq	Return
	move.l	-(a1),d0
	jmp	_LVOFreeMem(a6)

; In: a0 = a MemList. Out: d0 = its size.
EntryListSize:
	move.w	ML_NUMENTRIES(a0),d0
	mulu	#ME_SIZE,d0
	add.l	#ML_SIZE,d0
	rts

AllocEntry:
	PUSH	d2-d3/a2-a4
	move.l	a0,a2
	bsr.s	EntryListSize
	moveq	#MEMF_PUBLIC,d3
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	jsr	_LVOAllocMem(a6)
	tst.l	d0
	beq.s	.fail
	move.l	d0,a4
	move.w	ML_NUMENTRIES(a2),d2
	move.w	d2,ML_NUMENTRIES(a4)
	lea	ML_ME(a2),a2
	lea	ML_ME(a4),a3
	bra.s	.count
.entry	move.l	(a2)+,d3
	move.l	d3,d1
	move.l	(a2)+,d0
	move.l	d0,ME_LENGTH(a3)
	beq.s	.empty
	jsr	_LVOAllocMem(a6)
	move.l	d0,(a3)
	beq.s	.undo
.empty	addq.l	#ME_SIZE,a3
.count	dbf	d2,.entry
	move.l	a4,d0
	bra.s	.done
.undo	move.l	a4,a0
	bsr.s	FreeEntry
.fail	move.l	d3,d0
	bset	#31,d0			; marks the requirements that could not be met
.done	POP	d2-d3/a2-a4
	rts

FreeEntry:
	PUSH	d2/a2-a3
	move.l	a0,a2
	lea	ML_ME(a0),a3
	move.w	ML_NUMENTRIES(a0),d2
	bra.s	.count
.entry	move.l	(a3)+,a1
	move.l	(a3)+,d0
	jsr	_LVOFreeMem(a6)
.count	dbf	d2,.entry
	move.l	a2,a0
	move.l	a2,a1
	bsr	EntryListSize
	POP	d2/a2-a3
	jmp	_LVOFreeMem(a6)

; A pool is a list of vectors; it has no puddles.
	STRUCTURE Pool,MLH_SIZE
	ULONG	pool_Requirements
	LABEL	pool_SIZEOF

CreatePool:
	move.l	d0,-(sp)
	moveq	#pool_SIZEOF,d0
	moveq	#MEMF_ANY,d1
	bsr	AllocVec
	move.l	(sp)+,d1
	tst.l	d0
	beq.s	.done
	move.l	d0,a0
	move.l	d1,pool_Requirements(a0)
	bra	InitList
.done	rts

DeletePool:
	move.l	a0,-(sp)
	beq.s	.done
.next	move.l	(sp),a0
	bsr	RemHead
	beq.s	.done
	move.l	d0,a1
	bsr	FreeVec
	bra.s	.next
.done	move.l	(sp)+,a1
	bra	FreeVec

AllocPooled:
	move.l	a0,-(sp)
	move.l	pool_Requirements(a0),d1
	addq.l	#MLN_SIZE,d0
	bsr	AllocVec
	move.l	(sp)+,a0
	tst.l	d0
	beq.s	.done
	move.l	d0,a1
	bsr	AddHead
	moveq	#MLN_SIZE,d0
	add.l	a1,d0
.done	rts

FreePooled:
	move.l	a1,d0
	beq	Return
	subq.l	#MLN_SIZE,a1
	move.l	a1,d0
	bsr	Remove
	move.l	d0,a1
	bra	FreeVec
