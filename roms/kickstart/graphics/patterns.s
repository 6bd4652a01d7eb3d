; Filling with the area pattern, which counts from the corner of the rastport, a1.

; In: d0 to d3 = the rectangle.
RectFill:
	sub.l	a0,a0
	btst	#RPB_AREAOUTLINE,rp_Flags+1(a1)
	beq.s	BltPattern
	bsr.s	BltPattern
	PUSH	d2-d5/a5
	lea	.sides(pc),a5
	bsr	WithOutlinePen
	POP	d2-d5/a5
	rts
.sides	move.w	d2,d4
	move.w	d3,d5
	bsr.s	.corner
	exg	d0,d4
	exg	d1,d5
.corner	move.w	d4,d2			; the two sides that meet at d0, d1
	move.w	d1,d3
	bsr	DrawLine
	move.w	d0,d2
	move.w	d5,d3
	bra	DrawLine

; Fill d0 to d3 with the area pattern, through the mask a0 (if not zero) of d4 bytes in a row. Keeps all.
BltPattern:
	PUSH	d6-d7/a2-a5
	lea	-bm_SIZEOF(sp),sp
	lea	SolidBitMap(pc),a3
	move.l	a0,d6
	beq.s	.fill
	move.l	sp,a3
	bsr	RepeatPlane
	sub.l	a2,a2
	sub.l	a4,a4
	sub.w	d0,a2
	sub.w	d1,a4
.fill	bsr	RastPortInk
	lea	PatternPiece(pc),a5
	bsr	ForEachPiece
	lea	bm_SIZEOF(sp),sp
	POP	d6-d7/a2-a5
	rts

; As BlitPiece, through the area pattern. Each of its rows is the ink's mask for a blit of every so many rows.
	STRUCTURE PatternFrame,0
	WORD	pattern_Y		; in the rastport
	WORD	pattern_Turn		; how far the bitmap's words are from the rastport's
	WORD	pattern_Rows		; of the piece, from this one on
	WORD	pattern_Power
	LABEL	pattern_SIZEOF

PatternPiece:
	lea	-pattern_SIZEOF(sp),sp
	move.l	sp,a5
	move.w	d1,pattern_Y(a5)
	move.w	d4,pattern_Turn(a5)
	move.l	a1,-(sp)
	bsr	PieceToBlit
	move.l	(sp)+,a4		; a4 = the rastport
	move.w	d5,pattern_Rows(a5)
	moveq	#0,d5
	tst.l	rp_AreaPtrn(a4)
	beq.s	.power
	move.b	rp_AreaPtSz(a4),d5
	bpl.s	.power
	neg.b	d5
.power	move.w	d5,pattern_Power(a5)
	move.w	d0,a2
	moveq	#0,d0
	bset	d5,d0
	exg	d0,a2			; a2 = rows in the pattern
	move.w	a2,-(sp)

.row	lea	.solid(pc),a3
	move.l	rp_AreaPtrn(a4),d5
	beq.s	.planes
	move.l	d5,a3
	move.w	a2,d5
	subq.w	#1,d5
	and.w	pattern_Y(a5),d5
	add.w	d5,a3
	add.w	d5,a3
	tst.b	rp_AreaPtSz(a4)
	bpl.s	.planes
	move.w	d7,-(sp)		; a pattern of many colours has all its rows for each plane in turn
	moveq	#1,d5
.plane	move.w	(sp),d7
	and.b	d5,d7
	beq.s	.next
	bsr.s	PaintPatternRow
.next	add.w	a2,a3
	add.w	a2,a3
	add.b	d5,d5
	bne.s	.plane
	move.w	(sp)+,d7
	bra.s	.painted
.planes	bsr.s	PaintPatternRow
.painted
	addq.w	#1,d1
	addq.w	#1,d3
	addq.w	#1,pattern_Y(a5)
	subq.w	#1,pattern_Rows(a5)
	beq.s	.done
	subq.w	#1,(sp)
	bne.s	.row
.done	lea	2+pattern_SIZEOF(sp),sp
	rts
.solid	dc.w	$ffff

; Part of PatternPiece: paint the word at a3 as the ink paints where B is set, and its gaps as where it is not. Keeps all.
PaintPatternRow:
	PUSH	d5-d7
	swap	d7
	move.w	(a3),d7
	moveq	#15,d5
	and.w	pattern_Turn(a5),d5
	ror.w	d5,d7
	move.w	d6,-(sp)
	move.w	pattern_Power(a5),d6
	move.w	pattern_Rows(a5),d5
	subq.w	#1,d5
	lsr.w	d6,d5
	addq.w	#1,d5
	move.w	(sp),d6
	bsr.s	.blit
	not.w	d7
	move.w	(sp)+,d6
	lsl.w	#2,d6
	bsr.s	.blit
	POP	d5-d7
	rts
.blit	tst.w	d7
	beq.s	.done
	and.w	#INK_WHERE_B,d6		; from here on B is the mask
	or.w	#INK_KEEP&~INK_WHERE_B,d6
	cmp.w	#INK_KEEP,d6
	beq.s	.done
	swap	d7
	bsr	BlitRows
	swap	d7
.done	rts
