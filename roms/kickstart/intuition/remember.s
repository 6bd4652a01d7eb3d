; Lists of allocations that are freed together.

; In: a0 = the address of a list's key, d0 = size, d1 = requirements.
AllocRemember:
	PUSH	d2-d3/a2-a3/a6
	move.l	4.w,a6
	move.l	a0,a2
	move.l	d0,d2
	move.l	d1,d3
	moveq	#rm_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocMem
	beq.s	.done
	move.l	d0,a3
	move.l	(a2),rm_NextRemember(a3)
	move.l	a3,(a2)
	move.l	d2,rm_RememberSize(a3)
	move.l	d2,d0
	move.l	d3,d1
	jsr	AllocMem
	move.l	d0,rm_Memory(a3)
.done	POP	d2-d3/a2-a3/a6
	rts

; In: a0 = the address of a list's key, d0 = whether to free the memory as well as the list.
FreeRemember:
	PUSH	d2/a2-a3/a6
	move.l	4.w,a6
	move.l	a0,a2
	move.w	d0,d2
.next	move.l	(a2),d0
	beq.s	.done
	move.l	d0,a3
	move.l	rm_NextRemember(a3),(a2)
	tst.w	d2
	beq.s	.node
	movem.l	rm_RememberSize(a3),d0/a1
	jsr	FreeMem
.node	move.l	a3,a1
	moveq	#rm_SIZEOF,d0
	jsr	FreeMem
	bra.s	.next
.done	POP	d2/a2-a3/a6
	rts
