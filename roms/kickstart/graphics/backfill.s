; Erasing, which a layer's hook may take over. a1 is the rastport.

; In: d0 to d3 = the rectangle.
EraseRect:
	move.l	a5,-(sp)
	lea	BackFillPiece(pc),a5
	bsr	ForEachPiece
	move.l	(sp)+,a5
	rts

NO_BACKFILL	equ	1

; For ForEachPiece: clear the piece, or have the layer's hook fill it through a rastport that has no layer.
BackFillPiece:
	move.l	rp_Layer(a1),d6
	beq.s	ClearPiece
	move.l	d6,a3
	move.l	lr_BackFill(a3),d7
	beq.s	ClearPiece
	move.l	d7,a4
	subq.l	#NO_BACKFILL,d7
	beq.s	.done
	lea	rp_SIZEOF(a1),a1
	moveq	#rp_SIZEOF/4-1,d7
.copy	move.l	-(a1),-(sp)
	dbf	d7,.copy
	move.l	sp,a2
	clr.l	rp_Layer(a2)
	move.l	a0,rp_BitMap(a2)
	ext.l	d0
	ext.l	d1
	PUSH	d0-d1/a6		; the message: layer, rectangle, its offsets in the layer
	bsr	Translate
	movem.w	d0-d3,-(sp)
	move.l	a3,-(sp)
	move.l	sp,a1
	move.l	a4,a0
	move.l	h_Entry(a0),a3
	jsr	(a3)
	lea	4+ra_SIZEOF(sp),sp
	POP	d0-d1/a6
	lea	rp_SIZEOF(sp),sp
.done	rts

ClearPiece:
	moveq	#0,d6
	moveq	#-1,d7
	lea	SolidBitMap(pc),a3
	bra	BlitPiece
