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
	lea	-plot_SIZEOF(sp),sp
	move.l	sp,a1
	bsr.s	PreparePlot
	bsr	PlotPoint
	lea	plot_SIZEOF(sp),sp
	rts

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

; What PlotPoint needs to know of a piece.
	STRUCTURE Plot,0
	STRUCT	plot_Bounds,ra_SIZEOF
	WORD	plot_BytesPerRow
	STRUCT	plot_Planes,MAX_DEPTH*6+2	; for each that changes, a minterm and a pointer; then zero
	LABEL	plot_SIZEOF

; Fill in the Plot a1 for a piece and an ink, as if B were set. Out: d0 and d1 = the piece's corner in the bitmap.
; Changes d2, d3, d6, d7, a0 and a4.
PreparePlot:
	bsr	Translate
	movem.w	d0-d3,plot_Bounds(a1)
	move.w	bm_BytesPerRow(a0),plot_BytesPerRow(a1)
	lea	plot_Planes(a1),a4
	moveq	#0,d2
	move.b	bm_Depth(a0),d2
	addq.l	#bm_Planes-4,a0
	bra.s	.count
.plane	addq.l	#4,a0
	bsr	NextMinterm
	lsr.b	#1,d7
	bcc.s	.count
	and.w	#ABC!ABNC,d3
	sub.w	#ABC,d3			; negative to clear or to invert, zero to keep
	beq.s	.count
	move.w	d3,(a4)+
	move.l	(a0),(a4)+
.count	dbf	d2,.plane
	clr.w	(a4)
	rts

; Plot the pixel d0, d1 of the bitmap if it is in the Plot a1. Changes d0 to d3, a0 and a4.
PlotPoint:
	move.l	a1,a4
	cmp.w	(a4)+,d0
	blt.s	.done
	cmp.w	(a4)+,d1
	blt.s	.done
	cmp.w	(a4)+,d0
	bgt.s	.done
	cmp.w	(a4)+,d1
	bgt.s	.done
	muls	(a4)+,d1
	move.w	d0,d2
	not.w	d2
	asr.w	#3,d0
	ext.l	d0
	add.l	d0,d1
.plane	move.w	(a4)+,d3
	beq.s	.done
	move.l	(a4)+,a0
	bpl.s	.set
	add.b	d3,d3
	bne.s	.invert
	bclr	d2,0(a0,d1.l)
	bra.s	.plane
.invert	bchg	d2,0(a0,d1.l)
	bra.s	.plane
.set	bset	d2,0(a0,d1.l)
	bra.s	.plane
.done	rts
