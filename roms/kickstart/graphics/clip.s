; A window's rastport has a layer: its coordinates start at the layer's corner, and drawing stops at its edges. Layers
; do not cover one another. Without a layer nothing is clipped. a1 is the rastport.

; From the rastport's coordinates in d0 and d1 to its bitmap's. Keeps the other registers.
AddLayerOrigin:
	tst.l	rp_Layer(a1)
	beq.s	.done
	move.l	a0,-(sp)
	move.l	rp_Layer(a1),a0
	add.w	lr_MinX(a0),d0
	add.w	lr_MinY(a0),d1
	move.l	(sp)+,a0
.done	rts

; Cut the rectangle at d2, d3 of size d4, d5 to the layer and move it there; its source at d0, d1 loses the same.
; What is left may have no width or height. Keeps the other registers.
ClipRectangle:
	tst.l	rp_Layer(a1)
	beq.s	.done
	PUSH	d6/a0
	move.l	rp_Layer(a1),a0
	bsr.s	.axis
	addq.l	#lr_MinY-lr_MinX,a0
	bsr.s	.axis
	POP	d6/a0
.done	rts

.axis	tst.w	d2
	bpl.s	.far
	sub.w	d2,d0
	add.w	d2,d4
	moveq	#0,d2
.far	add.w	lr_MinX(a0),d2
	move.w	lr_MaxX(a0),d6
	addq.w	#1,d6
	sub.w	d2,d6
	cmp.w	d6,d4
	ble.s	.turn
	move.w	d6,d4
.turn	exg	d0,d1
	exg	d2,d3
	exg	d4,d5
	rts

; As BltBitMapRastPort, for the planes d7. Changes only d0.
BlitClipped:
	PUSH	d1-d5/a1
	bsr.s	ClipRectangle
	move.l	rp_BitMap(a1),a1
	bsr	BltBitMap
	POP	d1-d5/a1
	rts

; As BltBitMapRastPort, from the rastport a0.
ClipBlit:
	exg	a0,a1
	bsr.s	AddLayerOrigin
	exg	a0,a1
	move.l	rp_BitMap(a0),a0
	bra	BltBitMapRastPort

; Of the 16 pixels from d0, d1, clear in d3 those outside the layer. Out: Z if none is left. Keeps the other registers.
ClipPixels:
	tst.l	rp_Layer(a1)
	beq.s	.done
	PUSH	d0-d2/d4-d5
	move.w	d3,-(sp)
	move.w	d0,d2
	move.w	d1,d3
	moveq	#0,d0
	moveq	#16,d4
	moveq	#1,d5
	bsr.s	ClipRectangle
	moveq	#0,d3
	tst.w	d5
	ble.s	.mask
	subq.w	#1,d4
	bmi.s	.mask
	move.w	#$8000,d3
	asr.w	d4,d3
	lsr.w	d0,d3
.mask	and.w	(sp)+,d3
	POP	d0-d2/d4-d5
.done	tst.w	d3
	rts

; Out: Z if the pixels d0, d1 and d2, d3 are both in the layer. Keeps all registers.
IsLineInside:
	tst.l	rp_Layer(a1)
	beq.s	.done
	PUSH	d0-d4
	move.w	d3,d4
	bsr.s	.outside
	bne.s	.known
	move.w	d2,d0
	move.w	d4,d1
	bsr.s	.outside
.known	POP	d0-d4
.done	rts

.outside
	move.w	#$8000,d3
	bsr.s	ClipPixels
	seq	d3
	tst.b	d3
	rts

; The end of Draw for a line from d0, d1 to d2, d3 that leaves the layer: a pixel at a time.
DrawClipped:
	moveq	#1,d4			; d4 and d5 = the steps, a2 and a3 = the distances
	sub.w	d0,d2
	bpl.s	.right
	neg.w	d2
	moveq	#-1,d4
.right	moveq	#1,d5
	sub.w	d1,d3
	bpl.s	.down
	neg.w	d3
	moveq	#-1,d5
.down	move.w	d2,a2
	move.w	d3,a3
	move.w	d2,d7			; d7 = the longer distance
	cmp.w	d3,d2
	bhs.s	.longer
	move.w	d3,d7
.longer	move.w	d7,a0
	move.w	d7,d6			; the halves of d6 = the errors in X and Y
	lsr.w	#1,d6
	move.w	d6,d2
	swap	d6
	move.w	d2,d6
	move.w	rp_LinePtrn(a1),d2
	move.w	#$8000,d3
.pixel	bsr	PaintPixels
	rol.w	#1,d2
	add.w	a2,d6
	cmp.w	a0,d6
	blo.s	.vertical
	sub.w	a0,d6
	add.w	d4,d0
.vertical
	swap	d6
	add.w	a3,d6
	cmp.w	a0,d6
	blo.s	.next
	sub.w	a0,d6
	add.w	d5,d1
.next	swap	d6
	dbf	d7,.pixel
	POP	d2-d7/a2-a3
	rts
