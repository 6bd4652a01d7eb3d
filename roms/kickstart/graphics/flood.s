; Flood. The blitter makes a mask of the pixels that may be filled, and the processor spreads from the first pixel
; through that into a second mask, a word at a time.

FLOOD_TO_OUTLINE equ	0

; In: a1 = rastport, d0 and d1 = the first pixel, d2 = mode. Out: d0 = success.
Flood:	PUSH	d2-d7/a2-a5
	lea	-2*mask_SIZEOF(sp),sp
	move.w	d0,d4
	move.w	d1,d5
	move.w	d2,d7
	bsr	RastPortCorners
	movem.w	d0-d3,(sp)
	move.l	sp,a0
	move.w	d4,d0
	move.w	d5,d1
	move.w	d4,d2
	move.w	d5,d3
	bsr	Intersect
	blt	.failed
	move.b	rp_AOLPen(a1),d6
	tst.w	d7
	beq.s	.masks
	bsr	ReadPixel
	move.b	d0,d6

.masks	lea	mask_SIZEOF(sp),a2	; a3 = what is filled, a2 = what may be
	bsr	RastPortCorners
	bsr	NewFillMask
	beq	.failed
	move.l	a2,a3
	move.l	sp,a2
	bsr	RastPortCorners
	sub.l	a0,a0
	bsr	NewFillMaskIn
	exg	a2,a3
	beq.s	.free
	exg	a2,a3
	bsr	RastPortCorners
	lea	FillablePiece(pc),a5
	bsr	ForEachPiece

	move.w	d4,d0
	move.w	d5,d1
	sub.w	mask_Bounds+ra_MinX(a2),d0
	sub.w	mask_Bounds+ra_MinY(a2),d1
	move.w	d1,d6
	move.l	a2,a0
	bsr	LocatePixel
	move.w	#$8000,d2
	lsr.w	d0,d2
	move.l	bm_Planes(a2),a0
	and.w	0(a0,d1.l),d2
	move.l	bm_Planes(a3),a0
	move.w	d2,0(a0,d1.l)
	bsr.s	SpreadFlood
	bsr	FreeFillMask
	move.l	a3,a2
	bsr	PaintFillMask
	moveq	#1,d0
	bra.s	.done
.free	bsr	FreeFillMask
.failed	moveq	#0,d0
.done	lea	2*mask_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

; Grow the mask a3 within the mask a2, from row d6. After a row that grows, the one above it is looked at again; the
; work ends below the lowest that has grown. Changes d2 to d7, a4 and a5, and keeps a1.
SpreadFlood:
	move.w	d6,d7			; d7 = the last row to look at
	addq.w	#1,d7
	move.w	bm_BytesPerRow(a2),d5
.above	subq.w	#1,d6
	bpl.s	.row
	moveq	#0,d6
.row	cmp.w	bm_Rows(a2),d6
	beq.s	.done
	bsr.s	SpreadInRow
	beq.s	.below
	cmp.w	d6,d7
	bgt.s	.above
	move.w	d6,d7
	addq.w	#1,d7
	bra.s	.above
.below	addq.w	#1,d6
	cmp.w	d7,d6
	ble.s	.row
.done	rts

; Out: Z if row d6 did not grow.
SpreadInRow:
	move.w	d6,d0
	mulu	d5,d0
	move.l	bm_Planes(a2),a4
	move.l	bm_Planes(a3),a5
	add.l	d0,a4
	add.l	d0,a5
	moveq	#0,d4			; d4 = whether it grew, d3 = the word's offset in the row
	moveq	#0,d3
.word	move.w	(a5),d0
	move.w	(a4),d2
	eor.w	d0,d2			; d2 = what the word has yet to fill, d1 = the neighbours of what is filled
	beq.s	.next
	moveq	#0,d1
	tst.w	d6
	beq.s	.lower
	move.l	a5,a0
	sub.w	d5,a0
	move.w	(a0),d1
.lower	move.w	d6,a0
	addq.w	#1,a0
	cmp.w	bm_Rows(a2),a0
	beq.s	.left
	or.w	0(a5,d5.w),d1
.left	tst.w	d3
	beq.s	.right
	btst	#0,-1(a5)
	beq.s	.right
	or.w	#$8000,d1
.right	move.w	d3,a0
	addq.w	#2,a0
	cmp.w	d5,a0
	beq.s	.own
	tst.w	2(a5)
	bpl.s	.own
	or.w	#1,d1
.own	bsr.s	.sideways
	beq.s	.next
	moveq	#1,d4
.grow	or.w	d1,(a5)
	eor.w	d1,d2
	move.w	d1,d0
	moveq	#0,d1
	bsr.s	.sideways
	bne.s	.grow
	tst.w	d3
	beq.s	.next
	subq.l	#2,a4
	subq.l	#2,a5
	subq.w	#2,d3
	bra.s	.word
.next	addq.l	#2,a4
	addq.l	#2,a5
	addq.w	#2,d3
	cmp.w	d5,d3
	bne.s	.word
	tst.w	d4
	rts

.sideways
	move.w	d0,a0
	add.w	d0,d0
	or.w	d0,d1
	move.w	a0,d0
	lsr.w	#1,d0
	or.w	d0,d1
	and.w	d2,d1
	rts

; For ForEachPiece: set in the mask a2 the pixels that differ from the pen d6, and invert that unless the mode d7 is to
; fill up to the outline.
INK_ADD_DIFFERENT equ	$bebe		; with the pen's bit clear, set where B is; with it set, where B is not
INK_INVERT	equ	$5555

FillablePiece:
	lea	-bm_SIZEOF(sp),sp
	move.l	sp,a3
	move.w	bm_BytesPerRow(a2),a4
	exg	d4,a4
	move.l	a0,a5
	move.l	bm_Planes(a2),a0
	bsr	RepeatPlane
	exg	d4,a4
	move.l	a5,a0
	movem.w	mask_Bounds(a2),a4-a5
	sub.l	a2,a2
	sub.w	a4,a2
	sub.l	a4,a4
	sub.w	a5,a4
	bsr	PieceToBlit
	bsr	TurnBlit
	move.w	d7,a5
	move.w	#1,a2
	swap	d6
	move.w	#INK_ADD_DIFFERENT,d6
	moveq	#-1,d7
	bsr	BlitRows
	cmp.w	#FLOOD_TO_OUTLINE,a5
	beq.s	.done
	move.w	#INK_INVERT,d6
	move.b	#1,d7
	bsr	BlitRows
.done	lea	bm_SIZEOF(sp),sp
	rts
