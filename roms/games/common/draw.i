; Boxes and text on a canvas, drawn by the processor, and lines drawn by the blitter. Nothing here clips.
; Unless a routine says otherwise: a2 = canvas, d0 = x, d1 = y, d2 = colour, and all registers are kept.

FIRST_GLYPH	equ	" "
GLYPHS_ACROSS	equ	8
GLYPHS_DOWN	equ	8

	section	Code,code

InitFont:
	lea	FontInks,a0
	bsr	SetInks
	lea	FontArt,a0
	lea	Font,a1
	sub.l	a2,a2
	moveq	#GLYPHS_ACROSS/2,d0
	moveq	#GLYPHS_DOWN*GLYPH_ROWS,d1
	moveq	#1,d2
	moveq	#1,d3
	moveq	#GLYPHS_ACROSS*8,d4
	bra	ConvertArt

; Out: a1 = the word that holds the pixel.
Locate:	move.l	d1,-(sp)
	move.l	cv_Bits(a2),a1
	mulu	cv_RowStep(a2),d1
	add.l	d1,a1
	move.w	d0,d1
	lsr.w	#4,d1
	mulu	cv_WordStep(a2),d1
	add.l	d1,a1
	move.l	(sp)+,d1
	rts

; In: d3 = width, d4 = height.
FillBox:
	PUSH	d0-d7/a0-a3
	bsr.s	Locate
	and.w	#15,d0
	moveq	#-1,d5				; the pixels to fill in this column of words
	lsr.w	d0,d5
	add.w	d0,d3
	subq.w	#1,d4
	move.w	cv_RowStep(a2),d0
.column	cmp.w	#16,d3
	bge.s	.planes
	moveq	#-1,d1
	lsr.w	d3,d1
	not.w	d1
	and.w	d1,d5
.planes	lea	cv_Planes(a2),a3
	move.w	d2,d6
.plane	move.w	(a3)+,d1
	bmi.s	.next
	lea	(a1,d1.w),a0
	move.w	d4,d7
	lsr.w	#1,d6
	bcc.s	.clear
.ones	or.w	d5,(a0)
	add.w	d0,a0
	dbf	d7,.ones
	bra.s	.plane
.clear	move.w	d5,d1
	not.w	d1
.zeros	and.w	d1,(a0)
	add.w	d0,a0
	dbf	d7,.zeros
	bra.s	.plane
.next	moveq	#-1,d5
	add.w	cv_WordStep(a2),a1
	sub.w	#16,d3
	bgt.s	.column
	POP	d0-d7/a0-a3
	rts

; In: a0 = boxes of five words each, as FillBox takes them, then -1. Changes d0-d4 and a0.
FillBoxes:
	movem.w	(a0)+,d0-d4
	bsr.s	FillBox
	tst.w	(a0)
	bpl.s	FillBoxes
	rts

; In: d7 = character. Out: a4 = the top row of its glyph. Changes d7.
FindGlyph:
	sub.w	#FIRST_GLYPH,d7
	lea	Font,a4
	add.w	d7,a4
	and.w	#-GLYPHS_ACROSS,d7
	mulu	#GLYPH_ROWS-1,d7
	add.w	d7,a4
	rts

; In: a0 = string of capitals, d0 = a multiple of 8. Out: a0 = past the string's end.
Print:	PUSH	d0-d7/a1-a5
	move.w	cv_RowStep(a2),d4
.letter	moveq	#0,d7
	move.b	(a0)+,d7
	beq	.done
	bsr.s	FindGlyph
	bsr	Locate
	btst	#3,d0
	beq.s	.planes
	addq.l	#1,a1
.planes	addq.w	#8,d0
	lea	cv_Planes(a2),a3
	move.w	d2,d6
.plane	move.w	(a3)+,d3
	bmi.s	.letter
	lea	(a1,d3.w),a5
	lsr.w	#1,d6
	bcc.s	.clear
glyph_row	set	0
	rept	GLYPH_ROWS
	move.b	glyph_row*GLYPHS_ACROSS(a4),d3
	or.b	d3,(a5)
	add.w	d4,a5
glyph_row	set	glyph_row+1
	endr
	bra.s	.plane
.clear
glyph_row	set	0
	rept	GLYPH_ROWS
	move.b	glyph_row*GLYPHS_ACROSS(a4),d3
	not.b	d3
	and.b	d3,(a5)
	add.w	d4,a5
glyph_row	set	glyph_row+1
	endr
	bra	.plane
.done	POP	d0-d7/a1-a5
	rts

; In: a0 = lines made by TEXT, then -1. Changes d0-d2 and a0.
PrintPage:
	moveq	#0,d0
	moveq	#0,d1
	move.b	(a0)+,d0
	lsl.w	#3,d0
	move.b	(a0)+,d1
	move.b	(a0)+,d2
	bsr	Print
	tst.b	(a0)
	bpl.s	PrintPage
	rts

; Prints a number in place of the one before it.
; In: d3 = number, d4 = digits (up to 5), d5 = colour of the background.
PrintNumber:
	PUSH	d2-d5/a0
	subq.l	#6,sp
	lea	5(sp),a0
	clr.b	(a0)
	move.w	d4,-(sp)
.digit	and.l	#$ffff,d3
	divu	#10,d3
	swap	d3
	add.b	#"0",d3
	move.b	d3,-(a0)
	swap	d3
	subq.w	#1,d4
	bne.s	.digit
	move.w	(sp)+,d3
	lsl.w	#3,d3
	moveq	#GLYPH_ROWS,d4
	exg	d2,d5
	bsr	FillBox
	move.w	d5,d2
	bsr	Print
	addq.l	#6,sp
	POP	d2-d5/a0
	rts

; Prints with a box for each run of pixels.
; In: a0 = string, d3 = magnification, d4 = how far each row lies left of the one above.
PrintLarge:
	PUSH	d0-d7/a0-a5
	move.w	d4,a5
	move.w	d3,d4
.letter	moveq	#0,d7
	move.b	(a0)+,d7
	beq.s	.done
	bsr	FindGlyph
	PUSH	d0-d1
	moveq	#GLYPH_ROWS-1,d7
.row	move.b	(a4),d6
	move.w	d0,d5
.run	moveq	#0,d3
.pixel	add.b	d6,d6
	bcc.s	.gap
	add.w	d4,d3
	bra.s	.pixel
.gap	tst.w	d3
	beq.s	.skip
	bsr	FillBox
.skip	add.w	d3,d0
	add.w	d4,d0
	tst.b	d6
	bne.s	.run
	move.w	d5,d0
	sub.w	a5,d0
	add.w	d4,d1
	addq.l	#GLYPHS_ACROSS,a4
	dbf	d7,.row
	POP	d0-d1
	move.w	d4,d3
	lsl.w	#3,d3
	add.w	d3,d0
	bra.s	.letter
.done	POP	d0-d7/a0-a5
	rts

; Starts the blitter on a line in one plane.
; In: a0 = plane, d0/d1 and d2/d3 = the ends, d4 = bytes from row to row, d5 = A_OR_C or A_XOR_C. Changes d0-d3.
DrawLine:
	sub.w	d0,d2
	sub.w	d1,d3
	mulu	d4,d1
	add.l	a0,d1
	WAITBLIT
	PUSH	d5/a1
	move.l	d1,a1
	move.w	d0,d1
	lsr.w	#4,d1
	add.w	d1,a1
	add.w	d1,a1
	move.l	a1,bltcpt(a6)
	move.l	a1,bltdpt(a6)
	and.w	#15,d0
	ror.w	#4,d0
	or.w	#SRCA|SRCC|DEST,d5
	or.w	d5,d0
	move.w	d0,bltcon0(a6)
	POP	d5/a1
	moveq	#0,d1
	tst.w	d2
	bpl.s	.right
	neg.w	d2
	addq.w	#1,d1
.right	tst.w	d3
	bpl.s	.down
	neg.w	d3
	addq.w	#2,d1
.down	cmp.w	d3,d2
	bge.s	.flat
	exg	d2,d3
	addq.w	#4,d1
.flat	move.b	.octants(pc,d1.w),d1		; now d2 is the longer distance and d3 the shorter
	lsl.w	#2,d3
	move.w	d3,bltbmod(a6)
	add.w	d2,d2
	sub.w	d2,d3
	bpl.s	.sign
	or.w	#SIGNFLAG,d1
.sign	move.w	d3,bltapt+2(a6)
	sub.w	d2,d3
	move.w	d3,bltamod(a6)
	addq.w	#LINEMODE,d1
	move.w	d1,bltcon1(a6)
	moveq	#-1,d0
	move.l	d0,bltafwm(a6)
	move.w	d0,bltbdat(a6)
	move.w	#$8000,bltadat(a6)
	move.w	d4,bltcmod(a6)
	move.w	d4,bltdmod(a6)
	lsl.w	#HSIZEBITS-1,d2
	add.w	#1<<HSIZEBITS+2,d2
	move.w	d2,bltsize(a6)
	rts

.octants
	dc.b	SUD,SUD|AUL,SUD|SUL,SUD|SUL|AUL,0,SUL,AUL,SUL|AUL

	section	Variables,bss

Font		ds.b	GLYPHS_ACROSS*GLYPHS_DOWN*GLYPH_ROWS
