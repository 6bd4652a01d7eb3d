; Masks for filling: single planes in the rastport's TmpRas or, if that is missing or too small, in memory of their own.
; a1 is the rastport.

	STRUCTURE FillMask,bm_Planes+4	; a bitmap
	STRUCT	mask_Bounds,ra_SIZEOF	; in the rastport, from the start of a word
	LONG	mask_Allocated		; bytes
	LABEL	mask_SIZEOF

; Make the FillMask a2 a clear one for d0 to d3. Out: Z without memory. Changes d2 and d3, and keeps a1.
NewFillMask:
	move.l	rp_TmpRas(a1),a0
; The same in the TmpRas a0, which may be zero.
NewFillMaskIn:
	PUSH	a1/a3
	move.l	a0,a3
	and.w	#~15,d0
	movem.w	d0-d3,mask_Bounds(a2)
	bsr	CornersToSize
	move.l	a2,a0
	moveq	#1,d0
	move.w	d2,d1
	move.w	d3,d2
	bsr	InitBitMap
	bsr	PlaneSize
	move.l	d0,d2
	clr.l	mask_Allocated(a2)
	move.l	a3,d1
	beq.s	.allocate
	cmp.l	tr_Size(a3),d2
	bhi.s	.allocate
	move.l	tr_RasPtr(a3),d0
	bne.s	.clear
.allocate
	move.l	d2,d0
	bsr	AllocChip
	beq.s	.done
	move.l	d2,mask_Allocated(a2)
.clear	move.l	d0,bm_Planes(a2)
	move.l	d0,a1
	move.l	d2,d0
	moveq	#0,d1
	bsr	BltClear
	moveq	#1,d0
.done	POP	a1/a3
	rts

; Paint the area pattern through the mask a2, and free that. Changes d2 to d4, and keeps a1.
PaintFillMask:
	bsr	RastPortCorners
	movem.w	mask_Bounds(a2),d0-d1
	lea	mask_Bounds(a2),a0
	bsr	Intersect
	move.w	bm_BytesPerRow(a2),d4
	move.l	bm_Planes(a2),a0
	bsr	BltPattern
FreeFillMask:
	move.l	mask_Allocated(a2),d0
	beq.s	.done
	move.l	a1,-(sp)
	move.l	bm_Planes(a2),a0
	bsr	FreeGraphics
	move.l	(sp)+,a1
.done	rts

; Cut d0 to d3 to the mask a2, and make a piece of it as ForEachPiece would. Out: LT if it is empty.
FillMaskPiece:
	lea	mask_Bounds(a2),a0
	movem.w	(a0),d4-d5
	neg.w	d4
	neg.w	d5
	bsr	Intersect
	move.l	a2,a0
	rts
