; Free lists, which remember memory so that it can all be freed at once. Each piece gets a MemList of its own.

; In: a0 = free list, a1 = address, a2 = size. Out: d0 = success, and Z to match.
AddFreeList:
	PUSH	a0-a1
	moveq	#ML_SIZE+ME_SIZE,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	POP	a0-a1
	beq.s	.done
	exg	d0,a1
	move.w	#1,ML_NUMENTRIES(a1)
	movem.l	d0/a2,ML_ME(a1)
	addq.l	#fl_MemList,a0
	jsr	AddTail
	moveq	#1,d0
.done	rts

; Cleared memory that free list a2 remembers. In: d0 = size, d1 = requirements.
; Out: d0 = a0 = it or zero, and Z to match.
AllocListed:
	PUSH	d2/a2
	move.l	d0,d2
	jsr	AllocCleared
	beq.s	.done
	move.l	a0,a1
	move.l	a2,a0
	move.l	d2,a2
	move.l	d0,d2
	bsr.s	AddFreeList
	exg	d0,d2
	bne.s	.done
	move.l	d0,a1
	move.l	a2,d0
	EXEC	FreeMem
	moveq	#0,d0
.done	move.l	d0,a0
	POP	d2/a2
	rts

; An empty DiskObject, with its free list behind it. Out: d0 = a0 = it or zero, and Z to match.
NewDiskObject:
	PUSH	a2-a3
	moveq	#do_SIZEOF+FreeList_SIZEOF,d0
	move.l	d0,a2
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	beq.s	.done
	move.l	a0,a3
	move.l	#(WB_DISKMAGIC<<16)!WB_DISKVERSION,(a3)
	lea	do_SIZEOF+fl_MemList(a3),a0
	jsr	InitList
	lea	do_SIZEOF(a3),a0
	move.l	a3,a1
	bsr	AddFreeList
	exg	d0,a3
	bne.s	.done
	move.l	d0,a1
	move.l	a2,d0
	EXEC	FreeMem
	moveq	#0,d0
.done	move.l	d0,a0
	POP	a2-a3
	rts

FreeDiskObject:
	move.l	a0,d0
	bne.s	.free
	rts
.free	lea	do_SIZEOF(a0),a0

; From the last piece to the first, which may hold the list itself.
FreeFreeList:
	PUSH	a2-a3
	addq.l	#fl_MemList,a0
	move.l	a0,a2
	move.l	LH_TAILPRED(a2),a3
	jsr	InitList
	bra.s	.test
.free	move.l	a3,a0
	move.l	LN_PRED(a3),a3
	EXEC	FreeEntry
.test	cmp.l	a2,a3
	bne.s	.free
	POP	a2-a3
	rts
