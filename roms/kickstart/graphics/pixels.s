; Single pixels, with the processor. a1 is the rastport.

; In: d0 and d1 = the pixel. Out: d0 = its pen, or -1 if it is kept nowhere. Keeps a1.
ReadPixel:
	PUSH	d2-d3/a2/a5
	lea	.piece(pc),a5
	bra.s	WithPixel
.piece	bsr.s	FindPixel
	moveq	#0,d2
	moveq	#0,d3
	move.b	bm_Depth(a0),d3
	lsl.w	#2,d3
	bra.s	.count
.plane	move.l	bm_Planes(a0,d3.w),a3
	add.w	d2,d2
	btst	d0,0(a3,d1.l)
	beq.s	.count
	addq.w	#1,d2
.count	subq.w	#4,d3
	bpl.s	.plane
	move.l	d2,(a2)
	rts

; Out: d0 = 0, or -1 if the pixel is outside. Keeps a1.
WritePixel:
	PUSH	d2-d3/a2/a5
	lea	.piece(pc),a5
	bra.s	WithPixel
.piece	clr.l	(a2)
	bsr	RastPortInk
	bra.s	PlotPixel

; Call a5 for the one piece of a pixel, with a2 pointing to the result.
WithPixel:
	pea	-1.w
	move.l	sp,a2
	move.w	d0,d2
	move.w	d1,d3
	bsr	WaitBlit
	bsr	ForEachPiece
	POP	d0
	POP	d2-d3/a2/a5
	rts

; In: a piece's corner. Out: d1 = the offset of its byte in a plane, d0 = its bit there.
FindPixel:
	add.w	d4,d0
	add.w	d5,d1
	bsr	LocatePixel
	cmp.w	#8,d0
	blo.s	.bit
	addq.l	#1,d1
.bit	not.w	d0
	rts

; Put an ink on the corner of a piece, as if B were set. Changes d0 to d3, d6, d7, a0 and a3.
PlotPixel:
	bsr.s	FindPixel
	moveq	#0,d2
	move.b	bm_Depth(a0),d2
	addq.l	#bm_Planes,a0
	bra.s	.count
.plane	move.l	(a0)+,a3
	bsr	NextMinterm
	lsr.b	#1,d7
	bcc.s	.count
	add.l	d1,a3
	btst	d0,(a3)
	bne.s	.was
	add.b	d3,d3			; ABNC in place of ABC
	bpl.s	.count
	bset	d0,(a3)
	bra.s	.count
.was	tst.b	d3
	bmi.s	.count
	bclr	d0,(a3)
.count	dbf	d2,.plane
	rts
