; Drawing text. The processor sets it in a template, styles that, and the blitter stamps it. a1 is the rastport.

LONGEST_RUN	equ	128		; characters in one template

; In: a0 = characters, d0.w = their number. Keeps a1.
Text:	cmp.w	#LONGEST_RUN,d0
	ble.s	.run
	PUSH	d0/a0
	move.w	#LONGEST_RUN,d0
	bsr.s	.run
	POP	d0/a0
	sub.w	#LONGEST_RUN,d0
	lea	LONGEST_RUN(a0),a0
	bra.s	Text

.run	PUSH	d2-d7/a1-a5
	lea	-te_SIZEOF(sp),sp
	move.l	sp,a2
	move.l	a0,a4
	move.w	d0,d7
	bsr	FindTextExtent
	move.l	rp_Font(a1),a3
	move.w	te_MaxX(a2),d4
	sub.w	te_MinX(a2),d4
	blt	.done
	lsr.w	#4,d4
	addq.w	#2,d4			; a glyph's last long may reach a word further
	add.w	d4,d4			; d4 = bytes in a row of the template a5
	move.w	tf_YSize(a3),d0
	mulu	d4,d0
	move.l	d0,-(sp)
	move.l	a1,d5
	moveq	#MEMF_CHIP,d1
	jsr	AllocCleared
	move.l	d5,a1
	beq.s	.free
	move.l	a0,a5

	move.w	te_MinX(a2),d6		; d6 = the pen in the template
	neg.w	d6
	btst	#FSB_ITALIC,rp_AlgoStyle(a1)
	beq.s	.glyph
	move.w	te_MaxY(a2),d0		; slanting will move all but the lowest rows right
	addq.w	#1,d0
	lsr.w	#1,d0
	sub.w	d0,d6
.glyph	move.b	(a4)+,d0
	bsr	MeasureGlyph
	add.w	d6,d1
	add.w	d2,d6
	add.w	rp_TxSpacing(a1),d6
	bsr.s	SetGlyph
	btst	#FSB_BOLD,rp_AlgoStyle(a1)
	beq.s	.set
	add.w	tf_BoldSmear(a3),d1
	bsr.s	SetGlyph
.set	subq.w	#1,d7
	bne.s	.glyph
	bsr	Slant
	bsr	Underline

	move.w	d4,d1
	movem.w	te_Extent(a2),d2-d5
	sub.w	d2,d4
	addq.w	#1,d4
	move.w	te_Height(a2),d5
	add.w	rp_cp_x(a1),d2
	add.w	rp_cp_y(a1),d3
	moveq	#0,d0
	move.l	a5,a0
	bsr	BltTemplate
	move.l	a5,a0
	move.l	(sp),d0
	move.l	a1,a5
	bsr	FreeGraphics
	move.l	a5,a1
.free	addq.l	#4,sp
.done	move.w	te_Width(a2),d0
	add.w	d0,rp_cp_x(a1)
	lea	te_SIZEOF(sp),sp
	POP	d2-d7/a1-a5
	rts

; Add the glyph d0 of font a3, as MeasureGlyph gives it, at column d1 of the template. Changes d2, d3, d5 and a0.
SetGlyph:
	PUSH	d0-d1/d6/a1-a2
	move.w	tf_Modulo(a3),a2
	bra.s	.test
.slice	moveq	#-1,d3			; d3 = which bits of a long of the font to take: 16 at most
	moveq	#16,d2
	cmp.w	d2,d0
	bhs.s	.wide
	move.w	d0,d2
.wide	lsr.l	d2,d3
	not.l	d3
	swap	d0
	moveq	#15,d5
	and.w	d0,d5
	lsr.l	d5,d3
	move.w	d0,d2
	lsr.w	#4,d2
	add.w	d2,d2
	move.l	tf_CharData(a3),a0
	add.w	d2,a0
	move.w	d1,d2
	lsr.w	#4,d2
	add.w	d2,d2
	lea	0(a5,d2.w),a1
	moveq	#15,d2
	and.w	d1,d2
	sub.w	d2,d5			; d5 = how far to shift left
	move.w	tf_YSize(a3),d6
	subq.w	#1,d6
	tst.w	d5
	bmi.s	.other
.left	move.l	(a0),d2
	and.l	d3,d2
	lsl.l	d5,d2
	or.l	d2,(a1)
	add.w	a2,a0
	add.w	d4,a1
	dbf	d6,.left
	bra.s	.next
.other	neg.w	d5
.right	move.l	(a0),d2
	and.l	d3,d2
	lsr.l	d5,d2
	or.l	d2,(a1)
	add.w	a2,a0
	add.w	d4,a1
	dbf	d6,.right
.next	moveq	#16,d2
	add.w	d2,d0
	add.w	d2,d1
	swap	d0
	sub.w	d2,d0
.test	tst.w	d0
	bgt.s	.slice
	POP	d0-d1/d6/a1-a2
	rts

; For italics, shift each row of the template right. Changes d2, d3 and d5.
Slant:	btst	#FSB_ITALIC,rp_AlgoStyle(a1)
	beq.s	.done
	move.w	te_MaxY(a2),d5
	neg.w	d5
	asr.w	#1,d5			; d5 = the slant of the lowest row
	move.w	tf_Baseline(a3),d3	; d3 = the row's height above the baseline
	move.l	a5,d2
.row	move.w	d3,d1
	asr.w	#1,d1
	sub.w	d5,d1
	ble.s	.done
.pixel	move.l	d2,a0
	move.w	d4,d0
	lsr.w	#1,d0
	subq.w	#1,d0			; which clears X
.word	roxr.w	(a0)+
	dbf	d0,.word
	subq.w	#1,d1
	bne.s	.pixel
	move.l	a0,d2
	subq.w	#1,d3
	bra.s	.row
.done	rts

; Underline the template below the baseline, a pixel clear of any descender. Changes d2 and d3.
Underline:
	btst	#FSB_UNDERLINED,rp_AlgoStyle(a1)
	beq.s	.done
	tst.w	te_MaxY(a2)
	ble.s	.done
	move.w	tf_Baseline(a3),d0
	addq.w	#1,d0
	mulu	d4,d0
	lea	0(a5,d0.l),a0
	move.w	d4,d3
	moveq	#0,d2			; the word before
	bra.s	.count
.word	move.l	(a0),d0
	add.l	d0,d0
	swap	d0
	swap	d2
	move.w	(a0),d2
	move.l	d2,d1
	lsr.l	#1,d1
	or.w	d1,d0
	not.w	d0
	or.w	d0,(a0)+
.count	subq.w	#2,d3
	bne.s	.word
.done	rts

ClearEOL:
	PUSH	d2-d3
	bsr.s	EraseLine
	POP	d2-d3
	rts

ClearScreen:
	PUSH	d2-d4
	bsr.s	EraseLine
	move.w	d3,d4
	bsr	RastPortCorners
	move.w	d4,d1
	addq.w	#1,d1
	bsr.s	EraseText
	POP	d2-d4
	rts

; Erase from the pen to the end of its line of text. Out: d3 = that line's last row. Changes d2.
EraseLine:
	bsr	RastPortCorners
	movem.w	rp_cp_x(a1),d0-d1
	sub.w	rp_TxBaseline(a1),d1
	move.w	d1,d3
	add.w	rp_TxHeight(a1),d3
	subq.w	#1,d3
EraseText:
	btst	#RPB_JAM2,rp_DrawMode(a1)
	bne	FillWithBackground
	sub.l	a0,a0
	bra	FillWithPen
