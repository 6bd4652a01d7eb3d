; Modules in RAM that survive a reset: KickMemPtr chains the MemLists of their memory, and KickTagPtr is a table of
; residents.

SumKickData:
	PUSH	d2/a2
	moveq	#-1,d2
	move.l	KickMemPtr(a6),d0
	bra.s	.test
.list	move.l	d0,a0
	move.l	d0,a1
	move.w	ML_NUMENTRIES(a0),d1
	add.w	d1,d1
	addq.w	#ML_SIZE/4-1,d1
.long	add.l	(a0)+,d2
	dbf	d1,.long
	move.l	(a1),d0
.test	bne.s	.list
	move.l	KickTagPtr(a6),d0
	beq.s	.done
	move.l	d0,a2
.tag	bsr	NextResident
	add.l	d0,d2
	tst.l	d0
	bne.s	.tag
.done	move.l	d2,d0
	POP	d2/a2
	rts

; At reset, before anything is allocated. If the sum is right and the memory can be had, the residents join the ROM's.
AdoptKickTags:
	move.l	KickMemPtr(a6),d0
	or.l	KickTagPtr(a6),d0
	beq	Return
	PUSH	d2/a2-a3
	bsr.s	SumKickData
	cmp.l	KickCheckSum(a6),d0
	bne.s	.forget
	move.l	KickMemPtr(a6),d0
	bra.s	.test
.list	move.l	d0,a2
	lea	ML_ME(a2),a3
	move.w	ML_NUMENTRIES(a2),d2
	bra.s	.count
.entry	move.l	(a3)+,a1
	move.l	(a3)+,d0
	bsr	AllocAbs
	beq.s	.done
.count	dbf	d2,.entry
	move.l	(a2),d0
.test	bne.s	.list
	move.l	KickTagPtr(a6),d2
	beq.s	.done
	move.l	d2,a2
	bsr.s	MergeResidents
	bra.s	.done
.forget	clr.l	KickMemPtr(a6)
	clr.l	KickTagPtr(a6)
.done	POP	d2/a2-a3
	rts

; Make ResModules a table in RAM, with those of table a2 among the ROM's by priority.
MergeResidents:
	move.l	a2,-(sp)
	moveq	#4,d2
	bsr.s	.measure
	move.l	ResModules(a6),a2
	bsr.s	.measure
	move.l	d2,d0
	bsr	AllocSystem
	move.l	ResModules(a6),a2
	move.l	a0,ResModules(a6)
.copy	move.l	(a2)+,(a0)+
	bne.s	.copy
	move.l	(sp)+,a2
.merge	bsr	NextResident
	beq	Return
	move.l	d0,a3
	bsr.s	InsertResident
	bra.s	.merge

.measure
	bsr	NextResident
	beq	Return
	addq.l	#4,d2
	bra.s	.measure

; Put resident a3 into ResModules, which has room. Of two with one name, the later version stays, or else the newcomer.
InsertResident:
	move.l	RT_NAME(a3),a1
	bsr	FindResident
	move.l	ResModules(a6),a0
	tst.l	d0
	beq.s	.place
	move.l	d0,a1
	move.b	RT_VERSION(a3),d1
	cmp.b	RT_VERSION(a1),d1
	blo.s	.done
.twin	cmp.l	(a0)+,d0
	bne.s	.twin
	move.l	a3,-(a0)
.done	rts
.place	move.l	(a0)+,d0
	beq.s	.insert
	move.l	d0,a1
	move.b	RT_PRI(a3),d1
	cmp.b	RT_PRI(a1),d1
	ble.s	.place
.insert	move.l	a3,-4(a0)
.shift	move.l	(a0),d1
	tst.l	d0
	beq.s	.done
	move.l	d0,(a0)+
	move.l	d1,d0
	bra.s	.shift
