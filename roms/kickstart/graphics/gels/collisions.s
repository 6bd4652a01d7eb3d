; The masks of graphics elements, and their collisions with one another and with the boundaries.

HITB_BORDER	equ	0		; of vs_HitMask

; In: d0 = number, a0 = routine, a1 = GelsInfo.
SetCollision:
	move.l	gi_collHandler(a1),a1
	lsl.w	#2,d0
	move.l	a0,0(a1,d0.w)
	rts

; In: a0 = VSprite. A sprite has its two planes word by word, and a bob one after the other.
InitMasks:
	PUSH	d2-d7/a2-a3
	move.l	a0,a2
	bsr	GelWords
	add.w	d0,d0
	move.w	d0,d2			; d2 = bytes in a row, d3 and d4 = from plane to plane and row to row of the image
	move.w	d0,d3
	mulu	vs_Height(a2),d3
	move.w	d0,d4
	move.w	vs_Depth(a2),a3
	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	beq.s	.columns
	moveq	#2,d3
	moveq	#4,d4
	move.w	#2,a3
.columns
	moveq	#0,d5			; d5 = the column's offset, d6 = the row, d7 = all of the column
.column	moveq	#0,d6
	moveq	#0,d7
.row	cmp.w	vs_Height(a2),d6
	bge.s	.border
	move.w	d6,d0
	mulu	d4,d0
	move.l	vs_ImageData(a2),a0
	add.l	d0,a0
	add.w	d5,a0
	moveq	#0,d1
	move.w	a3,d0
	bra.s	.count
.plane	or.w	(a0),d1
	add.l	d3,a0
.count	dbf	d0,.plane
	or.w	d1,d7
	move.l	vs_CollMask(a2),d0
	beq.s	.masked
	move.l	d0,a0
	add.w	d5,a0
	move.w	d6,d0
	mulu	d2,d0
	move.w	d1,0(a0,d0.l)
.masked	addq.w	#1,d6
	bra.s	.row
.border	move.l	vs_BorderLine(a2),d0
	beq.s	.next
	move.l	d0,a0
	move.w	d7,0(a0,d5.w)
.next	addq.w	#2,d5
	cmp.w	d2,d5
	blo.s	.column
	POP	d2-d7/a2-a3
	rts

; In: a1 = rastport.
DoCollision:
	PUSH	d2-d7/a2-a3
	bsr	FindGelHead
	move.l	rp_GelsInfo(a1),a1
	tst.l	gi_collHandler(a1)
	beq.s	.done
	bra.s	.next
.gel	bsr.s	IsBobGoing
	bne.s	.next
	bsr.s	HitBoundaries
	move.l	a2,a3			; a3 = the upper of a pair
	bra.s	.other
.pair	move.w	vs_Y(a2),d0
	sub.w	vs_Y(a3),d0
	cmp.w	vs_Height(a3),d0
	bge.s	.last
	bsr.s	IsBobGoing
	bne.s	.other
	move.w	#~(1<<HITB_BORDER),d2
	and.w	vs_HitMask(a3),d2
	and.w	vs_MeMask(a2),d2
	beq.s	.other
	bsr	MasksOverlap
	beq.s	.other
	move.l	gi_collHandler(a1),a0
.bit	move.l	(a0)+,d0
	lsr.w	#1,d2
	bcc.s	.bit
	move.l	a3,a0
	move.l	a2,d1
	bsr	CallGelRoutine
.other	bsr	NextGel
	bne.s	.pair
.last	move.l	a3,a2
.next	bsr	NextGel
	bne.s	.gel
.done	POP	d2-d7/a2-a3
	rts

; Out: Z unless the element a2 is a bob that is being taken away.
IsBobGoing:
	moveq	#VSF_VSPRITE,d0
	and.w	vs_VSFlags(a2),d0
	subq.w	#VSF_VSPRITE,d0
	beq.s	.done
	move.l	vs_VSBob(a2),a0
	btst	#BB_BOBSAWAY-8,bob_BobFlags(a0)
.done	rts

; Tell the program if the element a2 is beyond the boundaries of the GelsInfo a1. Changes d2 to d6.
HitBoundaries:
	btst	#HITB_BORDER,vs_HitMask+1(a2)
	beq.s	.done
	bsr	GelCorners
	move.l	vs_BorderLine(a2),d4
	beq.s	.test
	move.l	d4,a0			; leave out the empty columns at either side
	move.w	d2,d4
	move.w	d0,d5
	exg	d0,d2
.word	move.w	(a0)+,d6
	swap	d6
	move.w	#$8000,d6		; which ends the word
.column	add.l	d6,d6
	bcc.s	.empty
	cmp.w	d0,d5
	bge.s	.right
	move.w	d5,d0
.right	move.w	d5,d2
.empty	addq.w	#1,d5
	cmp.l	#$80000000,d6
	bne.s	.column
	cmp.w	d4,d5
	ble.s	.word

.test	moveq	#0,d4			; RIGHTHIT is bit 3, and TOPHIT bit 0
	cmp.w	gi_rightmost(a1),d2
	sgt	d5
	bsr.s	.side
	cmp.w	gi_leftmost(a1),d0
	slt	d5
	bsr.s	.side
	cmp.w	gi_bottommost(a1),d3
	sgt	d5
	bsr.s	.side
	cmp.w	gi_topmost(a1),d1
	slt	d5
	bsr.s	.side
	move.l	d4,d1
	beq.s	.done
	move.l	gi_collHandler(a1),a0
	move.l	(a0),d0
	move.l	a2,a0
	bra	CallGelRoutine
.side	add.b	d5,d5
	addx.w	d4,d4
.done	rts

; Out: Z unless the masks of the elements a2 and a3 have a pixel in common. One that has no mask is solid.
MasksOverlap:
	PUSH	d2-d7/a1-a3
	move.w	vs_X(a2),d0
	cmp.w	vs_X(a3),d0
	bge.s	.ordered
	exg	a2,a3			; a2 = the one further right, whose words are gone through
.ordered
	exg	a2,a3
	bsr	GelCorners
	movem.w	d0-d3,-(sp)
	exg	a2,a3
	bsr	GelCorners
	move.l	sp,a0
	bsr	Intersect
	addq.l	#ra_SIZEOF,sp
	blt.s	.apart
	tst.l	vs_CollMask(a2)
	beq.s	.overlap
	tst.l	vs_CollMask(a3)
	beq.s	.overlap
	move.w	d0,d4
	sub.w	vs_X(a3),d4
	moveq	#15,d5			; d5 and d4 = how many bits and bytes into the other that starts
	and.w	d4,d5
	lsr.w	#4,d4
	add.w	d4,d4
	sub.w	d0,d2
.row	bsr.s	.maskRow
	move.l	a0,a1
	exg	a2,a3
	bsr.s	.maskRow
	bsr	GelWords
	exg	a2,a3
	add.w	d0,d0
	move.w	d0,d7
	sub.w	d4,d7			; d7 = the other's bytes that are left, d6 = the columns less one
	add.w	d4,a0
	move.w	d2,d6
.word	move.l	(a0),d0
	subq.w	#2,d7
	bne.s	.shift
	clr.w	d0
.shift	lsl.l	d5,d0
	swap	d0
	and.w	(a1)+,d0
	bne.s	.done
	addq.l	#2,a0
	sub.w	#16,d6
	bpl.s	.word
	addq.w	#1,d1
	cmp.w	d3,d1
	ble.s	.row
.apart	moveq	#0,d0
	bra.s	.done
.overlap
	moveq	#1,d0
.done	POP	d2-d7/a1-a3
	rts

; Out: a0 = the mask of a2 for line d1.
.maskRow
	move.w	d1,d6
	sub.w	vs_Y(a2),d6
	bsr	GelWords
	mulu	d6,d0
	add.l	d0,d0
	move.l	vs_CollMask(a2),a0
	add.l	d0,a0
	rts
