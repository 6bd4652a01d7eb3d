; Where a rastport's drawing goes. Its layer's ClipRects cut a rectangle into pieces, each of which lies in the
; rastport's bitmap or, if it is covered, in the one that keeps it. Without a layer nothing is clipped.

; Where a covered ClipRect's bitmap has its corner, in the screen's coordinates.
cr_BitMapX	equ	cr__p1
cr_BitMapY	equ	cr__p1+2

; These three take the layer in a5, and keep all registers but a result.
LockLayerRom:
	exg	a0,a5
	bsr.s	HoldLayer
	exg	a0,a5
	rts

UnlockLayerRom:
	exg	a0,a5
	bsr.s	UnlockLayer
	exg	a0,a5
	rts

AttemptLockLayerRom:
	PUSH	d1/a0-a1
	lea	lr_Lock(a5),a0
	EXEC	AttemptSemaphore
	POP	d1/a0-a1
	rts

; These two take a layer or zero in a0, and keep all registers.
HoldLayer:
	cmp.w	#0,a0
	beq.s	.done
	lea	lr_Lock(a0),a0
	EXEC	ObtainSemaphore
	lea	-lr_Lock(a0),a0
.done	rts

UnlockLayer:
	cmp.w	#0,a0
	beq.s	.done
	lea	lr_Lock(a0),a0
	EXEC	ReleaseSemaphore
	lea	-lr_Lock(a0),a0
.done	rts

; In: a1 = rastport. Out: a0 = its first ClipRect or zero, d4 and d5 = its origin on the screen. Keeps the rest.
FirstClipRect:
	move.l	rp_Layer(a1),d4
	beq.s	.plain
	move.l	d4,a0
	movem.w	lr_MinX(a0),d4-d5
	sub.w	lr_Scroll_X(a0),d4
	sub.w	lr_Scroll_Y(a0),d5
	move.l	lr_ClipRect(a0),a0
	rts
.plain	moveq	#0,d5
	lea	.everywhere(pc),a0
	rts
.everywhere
	dc.l	0,0,0,0
	dc.w	-FAR,-FAR,FAR,FAR

; Call a5 for each piece of the rectangle d0 to d3 in the rastport a1, with its layer locked. Keeps all registers.
; The routine gets the piece in d0 to d3, its bitmap in a0, what to add to reach the bitmap's coordinates in d4 and d5,
; and the caller's other registers. It may change any but a6.
ForEachPiece:
	PUSH	d4-d5/a0
	move.l	rp_Layer(a1),a0
	bsr.s	HoldLayer
	move.l	a0,-(sp)
	bsr.s	FirstClipRect
	bsr.s	ForEachClipRect
	move.l	(sp)+,a0
	bsr.s	UnlockLayer
	POP	d4-d5/a0
	rts

; The same through the ClipRects from a0, for a rectangle whose origin is at d4, d5 on the screen. Changes only a0.
ForEachClipRect:
	cmp.w	#0,a0
	beq.s	.done
	PUSH	d0-d3/a0
	bsr	Translate
	lea	cr_MinX(a0),a0
	bsr	Intersect
	blt.s	.next
	PUSH	d4-d7/a1-a5
	bsr	TranslateBack
	tst.l	cr_lobs-cr_MinX(a0)
	bne.s	.covered
	move.l	rp_BitMap(a1),a0
	bra.s	.call
.covered
	sub.w	cr_BitMapX-cr_MinX(a0),d4
	sub.w	cr_BitMapY-cr_MinX(a0),d5
	move.l	cr_BitMap-cr_MinX(a0),a0
	cmp.w	#0,a0
	beq.s	.lost
.call	jsr	(a5)
.lost	POP	d4-d7/a1-a5
.next	POP	d0-d3/a0
	move.l	cr_Next(a0),a0
	bra.s	ForEachClipRect
.done	rts

; In: a1 = rastport. Out: d0 to d3 = all that it can draw in. Changes a0.
RastPortCorners:
	move.l	rp_BitMap(a1),a0
	move.l	rp_Layer(a1),d0
	beq	BitMapCorners
	move.l	d0,a0
	btst	#LAYERB_SUPER,lr_Flags+1(a0)
	beq.s	.layer
	move.l	lr_SuperBitMap(a0),a0
	bra	BitMapCorners
.layer	movem.w	lr_MinX(a0),d0-d3
	sub.w	d0,d2
	sub.w	d1,d3
	movem.w	lr_Scroll_X(a0),d0-d1
	add.w	d0,d2
	add.w	d1,d3
	rts
