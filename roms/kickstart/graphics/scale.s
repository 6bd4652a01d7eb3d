; Scaling a bitmap, with the processor: each pixel is the one nearest to it in the source.

; Out: d0 = d0 times d1 over d2, rounded, and not nothing unless d0 is.
ScalerDiv:
	mulu	d1,d0
	beq.s	.done
	moveq	#0,d1
	move.w	d2,d1
	lsr.w	#1,d1
	add.l	d1,d0
	divu	d2,d0
	and.l	#$ffff,d0
	bne.s	.done
	moveq	#1,d0
.done	rts

; In: a0 = BitScaleArgs.
BitMapScale:
	PUSH	d2-d7/a2-a5
	move.l	a0,a4
	bsr.s	.size
	addq.l	#bsa_SrcHeight-bsa_SrcWidth,a0
	bsr.s	.size
	bsr	WaitBlit
	moveq	#0,d7			; d7 = the row, d6 = the offset of the plane's pointer
.row	cmp.w	bsa_DestHeight(a4),d7
	beq.s	.done
	movem.l	bsa_SrcBitMap(a4),a0-a1
	bsr	CommonDepth
	move.w	d0,d6
	lsl.w	#2,d6
	bra.s	.count
.plane	bsr.s	ScalePlaneRow
.count	subq.w	#4,d6
	bpl.s	.plane
	addq.w	#1,d7
	bra.s	.row
.done	POP	d2-d7/a2-a5
	rts

.size	move.w	bsa_SrcWidth(a0),d0
	move.w	bsa_XDestFactor(a0),d1
	move.w	bsa_XSrcFactor(a0),d2
	bsr.s	ScalerDiv
	move.w	d0,bsa_DestWidth(a0)
	rts

; Part of BitMapScale: one row of one plane.
ScalePlaneRow:
	move.w	d7,d0
	mulu	bsa_SrcHeight(a4),d0
	divu	bsa_DestHeight(a4),d0
	add.w	bsa_SrcY(a4),d0
	move.l	bsa_SrcBitMap(a4),a0
	mulu	bm_BytesPerRow(a0),d0
	move.l	bm_Planes(a0,d6.w),a2
	add.l	d0,a2
	move.w	d7,d0
	add.w	bsa_DestY(a4),d0
	move.l	bsa_DestBitMap(a4),a0
	mulu	bm_BytesPerRow(a0),d0
	move.l	bm_Planes(a0,d6.w),a3
	add.l	d0,a3
	move.w	bsa_SrcX(a4),d2		; d2 and d3 = the columns, d4 = how far the source is towards its next
	move.w	bsa_DestX(a4),d3
	moveq	#0,d4
	move.w	bsa_DestWidth(a4),d5
	bra.s	.count
.pixel	move.w	d2,d0
	lsr.w	#3,d0
	move.w	d2,d1
	not.w	d1
	lea	0(a2,d0.w),a0
	move.w	d3,d0
	lsr.w	#3,d0
	lea	0(a3,d0.w),a1
	move.w	d3,d0
	not.w	d0
	bclr	d0,(a1)
	btst	d1,(a0)
	beq.s	.next
	bset	d0,(a1)
.next	addq.w	#1,d3
	add.w	bsa_SrcWidth(a4),d4
.source	cmp.w	bsa_DestWidth(a4),d4
	blo.s	.count
	sub.w	bsa_DestWidth(a4),d4
	addq.w	#1,d2
	bra.s	.source
.count	dbf	d5,.pixel
	rts
