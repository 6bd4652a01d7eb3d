; Drawing rectangles in a rastport, a1: fills, patterns, templates and bitmaps.

; Out: the ink of the rastport's pens, drawing mode and mask.
RastPortInk:
	moveq	#RP_JAM2!RP_COMPLEMENT!RP_INVERSVID,d7
	and.b	rp_DrawMode(a1),d7
	add.w	d7,d7
	move.b	rp_BgPen(a1),d6
	lsl.w	#8,d6
	move.b	rp_FgPen(a1),d6
	swap	d6
	move.w	.modes(pc,d7.w),d6
	moveq	#-1,d7
	move.b	rp_Mask(a1),d7
	rts
.modes	dc.w	INK_JAM1,INK_JAM2,INK_COMPLEMENT,INK_COMPLEMENT
	dc.w	$b8b8,$fc30,$9999,$9999	; the same with the terms for B and for not B exchanged

; For ForEachPiece: blit with an ink from the bitmap a3, which has the rastport's origin at a2, a4.
BlitPiece:
	bsr.s	PieceToBlit
	move.w	#1,a2
	bra	BlitRows

; Turn BlitPiece's arguments into BltBitMap's.
PieceToBlit:
	move.l	a0,a1
	move.l	a3,a0
	bsr	CornersToSize
	add.w	d0,d4
	add.w	d1,d5
	exg	d2,d4
	exg	d3,d5
	add.w	a2,d0
	add.w	a4,d1
	tst.w	bm_BytesPerRow(a0)
	bne.s	.done
	move.w	d2,d0			; SolidBitMap need not shift
	move.w	d3,d1
.done	rts

; Call a5 for the pieces of a blit from d0, d1 of the bitmap a3 to d2, d3, of size d4, d5. Changes d0 to d3, a2 and a4.
BlitPieces:
	sub.w	d2,d0
	sub.w	d3,d1
	move.w	d0,a2
	move.w	d1,a4
	bsr	SizeToCorners
	bra	ForEachPiece

; In: a0 = source, d0 and d1 = its corner, d2 and d3 = where it goes, d4 and d5 = size, d6 = minterm.
BltBitMapRastPort:
	PUSH	d2-d7/a2-a5
	lea	BlitPiece(pc),a5
	move.l	a0,a3
	move.b	rp_Mask(a1),d7
	bsr	MintermInk
	bsr.s	BlitPieces
	POP	d2-d7/a2-a5
	moveq	#1,d0
	rts

; The same through the mask a2. The minterm says only whether to copy the source or to invert it.
BltMaskBitMapRastPort:
	PUSH	d2-d7/a2-a5
	tst.b	d6
	smi	d6
	and.l	#$f,d6
	eor.b	#(ANBC!ANBNC)>>4,d6
	move.l	a0,a3
	move.l	a2,d7
	lea	MaskedPiece(pc),a5
	bsr.s	BlitPieces
	POP	d2-d7/a2-a5
	rts

; As BlitPiece, through the mask d7 and for the rastport's planes.
MaskedPiece:
	move.l	d7,a5
	move.b	rp_Mask(a1),d7
	bsr	PieceToBlit
	move.l	a5,a2
	bra	BlitMasked

; In: a0 = a plane, d0 = its first column, d1 = its bytes in a row, d2 and d3 = where it goes, d4 and d5 = size.
BltTemplate:
	PUSH	d2-d7/a2-a5
	lea	-bm_SIZEOF(sp),sp
	move.l	sp,a3
	exg	d1,d4
	bsr	RepeatPlane
	move.w	d1,d4
	moveq	#0,d1
	bsr	RastPortInk
	lea	BlitPiece(pc),a5
	bsr	BlitPieces
	lea	bm_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

SetRast:
	PUSH	d2-d3
	move.w	d0,-(sp)
	bsr	RastPortCorners
	move.w	(sp)+,a0
	bsr.s	FillWithPen
	POP	d2-d3
	rts

; Fill d0 to d3 with the background pen. Keeps all registers but a0.
FillWithBackground:
	move.l	d0,a0
	move.b	rp_BgPen(a1),d0
	exg	d0,a0
; The same with the pen a0.
FillWithPen:
	PUSH	d6-d7/a3/a5
	move.w	a0,d6
	swap	d6
	move.w	#INK_JAM1,d6
	moveq	#-1,d7
	move.b	rp_Mask(a1),d7
	lea	SolidBitMap(pc),a3
	lea	BlitPiece(pc),a5
	bsr	ForEachPiece
	POP	d6-d7/a3/a5
	rts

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

; Fill d0 to d3 with the area pattern, through the mask a0 (if not zero) of d4 bytes in a row, whose words line up with
; the rastport's. Keeps all registers.
BltPattern:
	PUSH	d6-d7/a2-a5
	lea	-bm_SIZEOF(sp),sp
	lea	SolidBitMap(pc),a3
	move.l	a0,d6
	beq.s	.fill
	move.l	sp,a3
	bsr	RepeatPlane
	moveq	#~15,d6
	and.w	d0,d6
	sub.l	a2,a2
	sub.l	a4,a4
	sub.w	d6,a2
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

; Part of PatternPiece: paint the word at a3 in the foreground pen, and its gaps in the background pen. Keeps all.
PaintPatternRow:
	PUSH	d5-d7
	swap	d7
	move.w	(a3),d7
	moveq	#15,d5
	and.w	pattern_Turn(a5),d5
	ror.w	d5,d7
	move.w	pattern_Power(a5),d6
	move.w	pattern_Rows(a5),d5
	subq.w	#1,d5
	lsr.w	d6,d5
	addq.w	#1,d5
	btst	#RPB_INVERSVID,rp_DrawMode(a4)
	beq.s	.mode
	not.w	d7
.mode	move.w	#INK_COMPLEMENT,d6
	btst	#RPB_COMPLEMENT,rp_DrawMode(a4)
	bne.s	.last
	move.w	#INK_JAM1,d6
	btst	#RPB_JAM2,rp_DrawMode(a4)
	beq.s	.last
	bsr.s	.blit
	not.w	d7
	move.w	#INK_BACKGROUND,d6
.last	bsr.s	.blit
	POP	d5-d7
	rts
.blit	tst.w	d7
	beq.s	.done
	swap	d7
	bsr	BlitRows
	swap	d7
.done	rts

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
