; Tag lists.

; In: a0 = the address of a pointer into a tag list. Keeps a0 and sets Z at the end.
NextTagItem:
	move.l	(a0),d0
	beq.s	.done
	move.l	d0,a1
	addq.l	#ti_SIZEOF,(a0)
	move.l	(a1)+,d1
	beq.s	.end
	subq.l	#TAG_IGNORE,d1
	beq.s	NextTagItem
	subq.l	#TAG_MORE-TAG_IGNORE,d1
	beq.s	.more
	subq.l	#TAG_SKIP-TAG_MORE,d1
	bne.s	.done
	move.l	(a1),d1
	lsl.l	#3,d1
	add.l	d1,(a0)
	bra.s	NextTagItem
.more	move.l	(a1),(a0)
	bra.s	NextTagItem
.end	moveq	#0,d0
	move.l	d0,(a0)
.done	rts

; Also leaves the item in a1.
FindTagItem:
	PUSH	d0/a0
	lea	4(sp),a0
.next	bsr.s	NextTagItem
	beq.s	.done
	move.l	d0,a1
	move.l	(a1),d1
	cmp.l	(sp),d1
	bne.s	.next
.done	addq.l	#8,sp
	tst.l	d0
	rts

GetTagData:
	move.l	d1,-(sp)
	bsr.s	FindTagItem
	beq.s	.done
	move.l	ti_Data(a1),(sp)
.done	move.l	(sp)+,d0
	rts

; Call the routine at a4 for each item of list a0, with a2 = the item, a3 = what a1 was and d2 = what d0 was.
; Out: d0 = d3, which starts at zero.
EachTagItem:
	PUSH	d2-d3/a2-a3
	move.l	a0,-(sp)
	move.l	a1,a3
	move.l	d0,d2
	moveq	#0,d3
.next	move.l	sp,a0
	bsr	NextTagItem
	beq.s	.done
	move.l	d0,a2
	jsr	(a4)
	bra.s	.next
.done	move.l	d3,d0
	addq.l	#4,sp
	POP	d2-d3/a2-a3
	rts

; The body of a function that is EachTagItem with the routine that follows.
EACH_TAG_ITEM	macro
	move.l	a4,-(sp)
	lea	.each\@(pc),a4
	bsr	EachTagItem
	move.l	(sp)+,a4
	rts
.each\@
	endm

; Out: a1 = the item of list a3 with the tag of item a2; Z if there is none.
FindSameTag:
	move.l	(a2),d0
	move.l	a3,a0
	bra	FindTagItem

IgnoreTagItem:
	move.l	#TAG_IGNORE,(a2)
	rts

ApplyTagChanges:
	EACH_TAG_ITEM
	bsr.s	FindSameTag
	beq.s	.done
	move.l	ti_Data(a1),ti_Data(a2)
.done	rts

FilterTagChanges:
	EACH_TAG_ITEM
	bsr.s	FindSameTag
	beq.s	.done
	move.l	ti_Data(a2),d0
	cmp.l	ti_Data(a1),d0
	beq.s	IgnoreTagItem
	tst.l	d2
	beq.s	.done
	move.l	d0,ti_Data(a1)
.done	rts

MapTags:
	EACH_TAG_ITEM
	bsr	FindSameTag
	beq.s	.miss
	move.l	ti_Data(a1),(a2)
	bra.s	.check
.miss	tst.l	d2
.check	beq	IgnoreTagItem
	rts

FilterTagItems:
	EACH_TAG_ITEM
	move.l	(a2),d0
	move.l	a3,a0
	bsr.s	TagInArray
	cmp.l	d2,d0			; TAGFILTER_AND is 0, and TAGFILTER_NOT is 1
	beq	IgnoreTagItem
	addq.l	#1,d3
	rts

TagInArray:
	move.l	(a0)+,d1
	beq	ReturnZero
	cmp.l	d0,d1
	bne.s	TagInArray
	bra	ReturnTrue

PackBoolTags:
	move.l	d4,-(sp)
	move.l	d0,d4
	bsr.s	.items
	move.l	d4,d0
	move.l	(sp)+,d4
	rts
.items	EACH_TAG_ITEM
	bsr	FindSameTag
	beq.s	.done
	move.l	ti_Data(a1),d0
	or.l	d0,d4
	tst.l	ti_Data(a2)
	bne.s	.done
	eor.l	d0,d4
.done	rts

AllocateTagItems:
	cmp.l	#MAXINT/ti_SIZEOF,d0
	bhs	ReturnZero
	lsl.l	#3,d0
	beq	Return
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	EXEC	AllocVec
	rts

FreeTagItems:
	move.l	a0,a1
	EXEC	FreeVec
	rts

CloneTagItems:
	move.l	a0,-(sp)
	bsr.s	.count
	addq.l	#1,d0
	bsr.s	AllocateTagItems
	move.l	(sp),a1
	move.l	d0,(sp)
	move.l	d0,a0
	bsr.s	RefreshTagItemClones
	move.l	(sp)+,d0
	rts
.count	EACH_TAG_ITEM
	addq.l	#1,d3
	rts

RefreshTagItemClones:
	move.l	a0,d0
	beq	Return
	clr.l	(a0)
	exg	a0,a1
	EACH_TAG_ITEM
	move.l	(a2)+,(a3)+
	move.l	(a2),(a3)+
	clr.l	(a3)
	rts
