; Chains of texts, borders and images. In: a0 = rastport, a1 = the first, d0 and d1 = what their places count from.

PrintIText:
	PUSH	d2-d7/a2-a5
	lea	DrawOneText(pc),a5
	moveq	#it_NextText,d7
	bra.s	DrawChain

DrawBorder:
	PUSH	d2-d7/a2-a5
	lea	DrawOneBorder(pc),a5
	moveq	#bd_NextBorder,d7
	bra.s	DrawChain

EraseImage:
	PUSH	d2-d7/a2-a5
	lea	EraseOneImage(pc),a5
	moveq	#ig_NextImage,d7
	bra.s	DrawChain

DrawImage:
	PUSH	d2-d7/a2-a5
	lea	DrawOneImage(pc),a5
	moveq	#ig_NextImage,d7

; Call a5 for each of the chain, whose links are at offset d7, with a2 = the item, a3 = a copy of the rastport, and
; d2 and d3 = the origin. It may change any register but a6.
DrawChain:
	move.w	d0,d2
	move.w	d1,d3
	move.l	a0,a4
	move.l	a1,a2
	lea	-rp_SIZEOF(sp),sp
	move.l	sp,a3
.next	move.l	a2,d0
	beq.s	.done
	move.l	a4,a0
	move.l	a3,a1
	moveq	#rp_SIZEOF,d0
	jsr	CopyMem
	PUSH	d2-d3/d7/a2-a5
	jsr	(a5)
	POP	d2-d3/d7/a2-a5
	move.l	0(a2,d7.w),a2
	bra.s	.next
.done	lea	rp_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

; Give the rastport a1 the font of the TextAttr d0, if there is one.
UseFont:
	tst.l	d0
	beq.s	.done
	move.l	a1,-(sp)
	move.l	d0,a0
	GRAF	OpenFont
	move.l	(sp)+,a1
	FOLLOW	d0,a0,.done
	move.l	a0,-(sp)
	GRAF	SetFont
	move.l	(sp)+,a1
	GRAF	CloseFont		; it stays in memory
.done	rts

; Give the rastport a3 the font of the IntuiText a2. Out: a0 = its characters, d0 = their number, a1 = the rastport.
PrepareText:
	move.l	it_ITextFont(a2),d0
	move.l	a3,a1
	bsr.s	UseFont
	move.l	it_IText(a2),a0
	move.l	a3,a1
; In: a0 = a string or zero. Out: d0 = its length. Keeps the rest.
CountCharacters:
	move.l	a0,d0
	beq.s	.done
	moveq	#-1,d0
.count	addq.l	#1,d0
	tst.b	0(a0,d0.l)
	bne.s	.count
.done	rts

; Give the rastport a3 the two pens and the mode at a0.
UsePens:
	move.b	(a0)+,rp_FgPen(a3)
	move.b	(a0)+,rp_BgPen(a3)
	move.b	(a0),rp_DrawMode(a3)
	rts

DrawOneText:
	lea	it_FrontPen(a2),a0
	bsr.s	UsePens
	bsr.s	PrepareText
	add.w	it_LeftEdge(a2),d2
	add.w	it_TopEdge(a2),d3
	add.w	rp_TxBaseline(a3),d3
	movem.w	d2-d3,rp_cp_x(a3)
	GRAF	Text
	rts

; In: a0 = IntuiText.
IntuiTextLength:
	SAVED
	lea	-rp_SIZEOF(sp),sp
	move.l	sp,a3
	move.l	a0,a2
	move.l	a3,a1
	GRAF	InitRastPort
	bra	MeasureInRastPort

; The same where Intuition draws. Out: d1 = its height.
MeasureIText:
	SAVED
	lea	-rp_SIZEOF(sp),sp
	move.l	sp,a3
	move.l	a0,a2
	lea	int_RastPort(a6),a0
	move.l	a3,a1
	moveq	#rp_SIZEOF,d0
	jsr	CopyMem
MeasureInRastPort:
	bsr	PrepareText
	GRAF	TextLength
	move.w	rp_TxHeight(a3),d1
	lea	rp_SIZEOF(sp),sp
	rts

DrawOneBorder:
	lea	bd_FrontPen(a2),a0
	bsr	UsePens
	add.w	bd_LeftEdge(a2),d2
	add.w	bd_TopEdge(a2),d3
	move.l	bd_XY(a2),a4
	move.b	bd_Count(a2),d4
	beq.s	.done
	bsr.s	.point
	GRAF	Move
.line	subq.b	#1,d4
	beq.s	.done
	bsr.s	.point
	GRAF	Draw
	bra.s	.line
.point	movem.w	(a4)+,d0-d1
	add.w	d2,d0
	add.w	d3,d1
	move.l	a3,a1
.done	rts

EraseOneImage:
	movem.w	ig_LeftEdge(a2),d0-d1/d4-d5
	add.w	d2,d0
	add.w	d3,d1
	move.w	d0,d2
	move.w	d1,d3
	add.w	d4,d2
	add.w	d5,d3
	subq.w	#1,d2
	subq.w	#1,d3
	move.l	a3,a1
	GRAF	EraseRect
	rts

; In: d0 = X and Y, a0 = an image or zero.
PointInImage:
	SAVED
	move.l	a0,d1
	beq	Granted
	movem.w	ig_LeftEdge(a0),d4-d7
	move.w	d0,d1
	swap	d0
	bsr	InBox
	blo	Granted
	bra	Refused

; A plane at a time: each is the image's next, or all ones or all zeros.
DrawOneImage:
	add.w	ig_LeftEdge(a2),d2
	add.w	ig_TopEdge(a2),d3
	movem.w	ig_Width(a2),d4-d5
	move.l	ig_ImageData(a2),a4
	move.l	a2,a5
	lea	-bm_SIZEOF(sp),sp
	move.l	sp,a2
	move.b	rp_Mask(a3),-(sp)
	moveq	#0,d7			; d7 = the plane
.plane	moveq	#15,d0
	add.w	d4,d0
	lsr.w	#4,d0
	add.w	d0,d0
	move.w	d0,bm_BytesPerRow(a2)
	move.w	d5,bm_Rows(a2)
	move.w	#PLANES,bm_Flags(a2)	; and the depth
	clr.w	bm_Pad(a2)
	lea	bm_Planes(a2),a0
	moveq	#PLANES-1,d1
.source	move.l	a4,(a0)+
	dbf	d1,.source
	moveq	#0,d6			; d6 = the minterm
	btst	d7,ig_PlaneOnOff(a5)
	beq.s	.picked
	move.w	#ABC!ABNC!ANBC!ANBNC,d6
.picked	btst	d7,ig_PlanePick(a5)
	beq.s	.blit
	move.w	#ABC!ABNC,d6
	mulu	d5,d0
	add.l	d0,a4
.blit	moveq	#0,d0
	bset	d7,d0
	and.b	(sp),d0
	move.b	d0,rp_Mask(a3)
	move.l	a2,a0
	move.l	a3,a1
	moveq	#0,d0
	moveq	#0,d1
	GRAF	BltBitMapRastPort
	addq.w	#1,d7
	move.l	rp_BitMap(a3),a0
	cmp.b	bm_Depth(a0),d7
	blo.s	.plane
	lea	bm_SIZEOF+2(sp),sp
	rts
