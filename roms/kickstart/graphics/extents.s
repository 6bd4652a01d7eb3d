; Measuring text. a1 is the rastport; a0 points to characters and d0.w is their number.

te_MinX		equ	te_Extent+ra_MinX
te_MinY		equ	te_Extent+ra_MinY
te_MaxX		equ	te_Extent+ra_MaxX
te_MaxY		equ	te_Extent+ra_MaxY

; In: a3 = font, d0.b = character.
; Out: d0 = its column in the font and, in the low word, its width; d1 = its kerning; d2 = the font's space for both.
MeasureGlyph:
	cmp.b	tf_HiChar(a3),d0
	bhi.s	.other
	sub.b	tf_LoChar(a3),d0
	bhs.s	.index
.other	move.b	tf_HiChar(a3),d0
	sub.b	tf_LoChar(a3),d0
	addq.b	#1,d0
.index	and.w	#$ff,d0
	add.w	d0,d0
	move.w	tf_XSize(a3),d2
	move.l	tf_CharSpace(a3),d1
	beq.s	.kern
	move.l	d1,a0
	move.w	0(a0,d0.w),d2
.kern	move.l	tf_CharKern(a3),d1
	beq.s	.place
	move.l	d1,a0
	move.w	0(a0,d0.w),d1
	add.w	d1,d2
.place	add.w	d0,d0
	move.l	tf_CharLoc(a3),a0
	move.l	0(a0,d0.w),d0
	rts

; Keeps a1.
TextLength:
	PUSH	d2-d4/a2-a3
	move.l	rp_Font(a1),a3
	move.l	a0,a2
	move.w	d0,d3
	moveq	#0,d4
	bra.s	.count
.next	move.b	(a2)+,d0
	bsr.s	MeasureGlyph
	add.w	d2,d4
	add.w	rp_TxSpacing(a1),d4
.count	dbf	d3,.next
	move.w	d4,d0
	ext.l	d0
	POP	d2-d4/a2-a3
	rts

; Fill in the TextExtent a2. Keeps a1.
FindTextExtent:
	PUSH	d2-d3/a3-a4
	move.l	rp_Font(a1),a3
	move.l	a0,a4
	move.w	d0,d3
	bsr.s	StartExtent
	tst.w	d3
	ble.s	.done
.next	move.b	(a4)+,d0
	bsr.s	ExtendByGlyph
	subq.w	#1,d3
	bne.s	.next
	bsr.s	ExtendByStyle
.done	POP	d2-d3/a3-a4
	rts

; Make the TextExtent a2 that of no text in the font a3.
StartExtent:
	clr.w	te_Width(a2)
	move.w	tf_YSize(a3),d1
	move.w	d1,te_Height(a2)
	moveq	#0,d0
	sub.w	tf_Baseline(a3),d0
	move.l	d0,te_MinX(a2)		; with te_MinY
	add.w	d1,d0
	subq.w	#1,d0
	move.w	d0,te_MaxY(a2)
	move.w	#-1,te_MaxX(a2)
	rts

; Add the character d0.b to it. Changes d2.
ExtendByGlyph:
	bsr	MeasureGlyph
	add.w	te_Width(a2),d1
	add.w	d1,d0
	bsr.s	ExtendBySpan
	add.w	rp_TxSpacing(a1),d2
	add.w	d2,te_Width(a2)
	move.w	te_Width(a2),d0
	move.w	d0,d1
; Take in the columns from d1 to before d0.
ExtendBySpan:
	cmp.w	te_MinX(a2),d1
	bge.s	.right
	move.w	d1,te_MinX(a2)
.right	subq.w	#1,d0
	cmp.w	te_MaxX(a2),d0
	ble.s	.done
	move.w	d0,te_MaxX(a2)
.done	rts

; Add what the soft style smears and slants. Italics move one column for every two rows from the baseline.
ExtendByStyle:
	btst	#FSB_BOLD,rp_AlgoStyle(a1)
	beq.s	.italic
	move.w	tf_BoldSmear(a3),d0
	add.w	d0,te_MaxX(a2)
.italic	btst	#FSB_ITALIC,rp_AlgoStyle(a1)
	beq.s	.done
	move.w	tf_Baseline(a3),d0
	lsr.w	#1,d0
	add.w	d0,te_MaxX(a2)
	move.w	te_MaxY(a2),d0
	neg.w	d0
	asr.w	#1,d0
	add.w	d0,te_MinX(a2)
.done	rts

; In: a0 = font, a1 = TextExtent, for the widest of its characters.
FontExtent:
	PUSH	d2-d3/a2-a3
	move.l	a0,a3
	move.l	a1,a2
	bsr	StartExtent
	move.b	tf_LoChar(a3),d3
.next	move.b	d3,d0
	bsr	MeasureGlyph
	add.w	d1,d0
	bsr.s	ExtendBySpan
	cmp.w	te_Width(a2),d2
	sgt	d0
	btst	#FPB_REVPATH,tf_Flags(a3)
	beq.s	.wider
	not.b	d0
.wider	tst.b	d0
	beq.s	.count
	move.w	d2,te_Width(a2)
.count	cmp.b	tf_HiChar(a3),d3
	beq.s	.done
	addq.b	#1,d3
	bra.s	.next
.done	POP	d2-d3/a2-a3
	rts

; How many characters fit, going by d1 bytes, in d2 by d3 pixels or else in the TextExtent a3. Their extent goes to a2.
TextFit:
	PUSH	d2-d7/a2-a5
	move.l	a0,a4
	move.w	d0,d4
	move.w	d1,d5
	move.w	d2,d6
	move.l	a3,d7
	move.l	a2,a5			; a5 = the result
	clr.l	te_Width(a5)
	clr.l	te_MinX(a5)
	clr.l	te_MaxX(a5)
	move.l	rp_Font(a1),a3
	lea	-te_SIZEOF(sp),sp
	move.l	sp,a2			; a2 = the extent so far, without the style
	bsr	StartExtent
	moveq	#0,d2
	tst.l	d7
	beq.s	.height
	move.l	d7,a0
	move.w	te_Height(a0),d3
.height	cmp.w	te_Height(a2),d3
	blo.s	.done
.next	cmp.w	d4,d2
	beq.s	.done
	move.l	d2,d3
	move.b	(a4),d0
	add.w	d5,a4
	bsr	ExtendByGlyph
	move.l	d3,d2
	movem.l	(a2),d0-d1/d3
	PUSH	d0-d1/d3
	move.l	sp,a2
	bsr	ExtendByStyle
	bsr.s	.fits
	POP	d0-d1/d3
	move.l	sp,a2
	bgt.s	.done
	movem.l	d0-d1/d3,(a5)
	addq.w	#1,d2
	bra.s	.next
.done	move.l	d2,d0
	lea	te_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

; Out: GT if the extent a2 does not fit.
.fits	move.w	te_MaxX(a2),d0
	tst.l	d7
	bne.s	.within
	sub.w	te_MinX(a2),d0
	addq.w	#1,d0
	cmp.w	d6,d0
	rts
.within	move.l	d7,a0
	cmp.w	te_MaxX(a0),d0
	bgt.s	.known
	move.w	te_MinX(a0),d0
	cmp.w	te_MinX(a2),d0
	bgt.s	.known
	move.w	te_Width(a2),d0
	cmp.w	te_Width(a0),d0
.known	rts
