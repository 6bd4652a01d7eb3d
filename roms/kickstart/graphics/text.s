; Fonts and text. There are no soft styles. a1 is the rastport, except where a font is added or removed.

InitFont:
	lea	FontHeader(pc),a0
	lea	gfx_Font(a6),a1
	move.l	a1,gb_DefaultFont(a6)
	moveq	#tf_SIZEOF,d0
	bsr	CopyMem
	lea	gfx_Font(a6),a1
AddFont:
	lea	gb_TextFonts(a6),a0
	LOCK
	bsr	AddHead
	bra	UnlockInterrupts

RemFont:
	lea	gb_TextFonts(a6),a0
	LOCK
	bsr	RemoveIfListed
	bra	UnlockInterrupts

; In: a0 = TextAttr. Out: d0 = the font of that name and height, else the last of that name, else zero.
OpenFont:
	PUSH	d2-d3
	move.w	ta_YSize(a0),d2
	move.l	ta_Name(a0),a1
	lea	gb_TextFonts(a6),a0
	moveq	#0,d3
.next	bsr	FindName
	beq.s	.done
	move.l	d0,d3
	move.l	d0,a0
	cmp.w	tf_YSize(a0),d2
	bne.s	.next
.done	move.l	d3,d0
	POP	d2-d3
	rts

PERFECT_MATCH	equ	$7fff

; How well the TextAttr a1 serves for the TextAttr a0. Only heights count.
WeighTAMatch:
	move.w	ta_YSize(a0),d0
	sub.w	ta_YSize(a1),d0
	ble.s	.weigh
	neg.w	d0
.weigh	muls	#32,d0
	add.l	#PERFECT_MATCH,d0
	rts

SetFont:
	move.l	a0,rp_Font(a1)
	beq.s	.done
	move.w	tf_YSize(a0),rp_TxHeight(a1)
	move.w	tf_XSize(a0),rp_TxWidth(a1)
	move.w	tf_Baseline(a0),rp_TxBaseline(a1)
.done	rts

AskFont:
	move.l	rp_Font(a1),a1
	move.l	LN_NAME(a1),ta_Name(a0)
	move.l	tf_YSize(a1),ta_YSize(a0)	; with the style and flags
	rts

; In: a2 = font, d0.b = character. Out: d0 = twice its index, d1 = its kerning, d2 = how far it moves the pen.
MeasureGlyph:
	cmp.b	tf_HiChar(a2),d0
	bhi.s	.other
	cmp.b	tf_LoChar(a2),d0
	bhs.s	.index
.other	move.b	tf_HiChar(a2),d0
	addq.b	#1,d0
.index	sub.b	tf_LoChar(a2),d0
	and.w	#$ff,d0
	add.w	d0,d0
	move.w	tf_XSize(a2),d2
	move.l	tf_CharSpace(a2),d1
	beq.s	.kern
	move.l	d1,a0
	move.w	0(a0,d0.w),d2
.kern	move.l	tf_CharKern(a2),d1
	beq.s	.done
	move.l	d1,a0
	move.w	0(a0,d0.w),d1
.done	add.w	d1,d2
	add.w	rp_TxSpacing(a1),d2
	rts

; In: a0 = characters, d0.w = their number. Keeps a1.
TextLength:
	PUSH	d2-d4/a2-a3
	move.l	rp_Font(a1),a2
	move.l	a0,a3
	move.w	d0,d3
	moveq	#0,d4
	bra.s	.count
.next	move.b	(a3)+,d0
	bsr.s	MeasureGlyph
	add.w	d2,d4
.count	dbf	d3,.next
	move.l	d4,d0
	POP	d2-d4/a2-a3
	rts

; In: a0 = characters, d0.w = their number. Keeps a1.
Text:	PUSH	d2-d7/a2-a4
	bsr	WaitBlit
	move.l	rp_Font(a1),a2
	move.l	a0,a3
	move.w	d0,d7
	bra.s	.count
.glyph	move.b	(a3)+,d0
	bsr	MeasureGlyph
	add.w	rp_cp_x(a1),d1
	add.w	d2,rp_cp_x(a1)
	move.l	tf_CharLoc(a2),a0
	add.w	d0,d0
	movem.w	0(a0,d0.w),d4-d5	; d4 = its column in the font, d5 = its width
	move.w	d1,d0
.slice	tst.w	d5
	ble.s	.count
	bsr.s	PaintSlice
	moveq	#16,d1
	add.w	d1,d0
	add.w	d1,d4
	sub.w	d1,d5
	bra.s	.slice
.count	dbf	d7,.glyph
	POP	d2-d7/a2-a4
	rts

; Paint at X d0 the first 16 of the d5 columns of font a2 from column d4. Keeps d0, d4 and d5.
PaintSlice:
	moveq	#-1,d3
	cmp.w	#16,d5
	bhs.s	.wide
	lsr.w	d5,d3
	not.w	d3
.wide	move.l	tf_CharData(a2),a4
	move.w	d4,d1
	lsr.w	#4,d1
	add.w	d1,a4
	add.w	d1,a4
	move.w	d4,-(sp)
	and.w	#15,d4
	move.w	rp_cp_y(a1),d1
	sub.w	tf_Baseline(a2),d1
	move.w	tf_YSize(a2),d6
	bra.s	.count
.row	move.l	(a4),d2
	lsl.l	d4,d2
	swap	d2
	bsr	PaintPixels
	add.w	tf_Modulo(a2),a4
	addq.w	#1,d1
.count	dbf	d6,.row
	move.w	(sp)+,d4
	rts

ClearEOL:
	PUSH	d2-d3
	bsr.s	EraseLine
	POP	d2-d3
	rts

ClearScreen:
	PUSH	d2-d3
	bsr.s	EraseLine
	moveq	#0,d0
	move.w	d3,d1
	addq.w	#1,d1
	bsr	LastPixel
	bsr	EraseRectangle
	POP	d2-d3
	rts

; Erase from the pen to the end of its line of text. Out: d3 = that line's last row. Changes d2.
EraseLine:
	bsr	LastPixel
	movem.w	rp_cp_x(a1),d0-d1
	sub.w	rp_TxBaseline(a1),d1
	move.w	d1,d3
	add.w	rp_TxHeight(a1),d3
	subq.w	#1,d3
	bra	EraseRectangle
