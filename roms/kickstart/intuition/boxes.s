; Boxes, and drawing with Intuition's own rastport. A pen is in d0. The box is kept unless a comment says otherwise.

; Draw from now on in the layer a0 of the screen, or straight on the screen if that is zero, in the screen's pens.
DrawOnScreen:
	move.w	sc_DetailPen(a4),int_DetailPen(a6)
	bra	DrawInLayer

; The same in the window's pens.
DrawInWindow:
	move.w	wd_DetailPen(a3),int_DetailPen(a6)
DrawInLayer:
	lea	int_RastPort(a6),a1
	move.l	a0,rp_Layer(a1)
	lea	sc_BitMap(a4),a0
	move.l	a0,rp_BitMap(a1)
	st	rp_Mask(a1)
	move.l	screen_DrawInfo+dri_Font(a4),a0
; Draw in the font a0, plain.
DrawInFont:
	lea	int_RastPort(a6),a1
	clr.b	rp_AlgoStyle(a1)
	cmp.l	rp_Font(a1),a0
	beq.s	.done
	GRAF	SetFont
.done	rts

; Out: the box of the whole layer a0, in its own coordinates. Keeps a0.
LayerBox:
	movem.w	lr_MinX(a0),d4-d7
	sub.w	d4,d6
	sub.w	d5,d7
	addq.w	#1,d6
	addq.w	#1,d7
	moveq	#0,d4
	moveq	#0,d5
	rts

; Out: d0 to d3 = the box's first and last pixel.
BoxCorners:
	move.w	d4,d0
	move.w	d5,d1
	moveq	#-1,d2
	moveq	#-1,d3
	add.w	d4,d2
	add.w	d5,d3
	add.w	d6,d2
	add.w	d7,d3
	ext.l	d0
	ext.l	d1
	ext.l	d2
	ext.l	d3
	rts

; Take d0 off the box's left and right, and d1 off its top and bottom.
InsetBox:
	add.w	d0,d4
	add.w	d1,d5
	sub.w	d0,d6
	sub.w	d0,d6
	sub.w	d1,d7
	sub.w	d1,d7
	rts

; In: d0 and d1 = a point. Out: "lower" if it is in the box; d0 and d1 count from the box's corner.
InBox:	sub.w	d4,d0
	sub.w	d5,d1
	cmp.w	d6,d0
	bhs.s	.done
	cmp.w	d7,d1
.done	rts

; Exchange the box's axes. Keeps the condition codes.
TurnBox:
	exg	d4,d5
	exg	d6,d7
	rts

; Move the box into an area of d0 by d1 pixels, and shrink it if it must be.
FitBox:	bsr.s	.axis
	move.w	d1,d0
.axis	cmp.w	d0,d6
	bls.s	.sized
	move.w	d0,d6
.sized	sub.w	d6,d0
	cmp.w	d0,d4
	ble.s	.left
	move.w	d0,d4
.left	tst.w	d4
	bpl	TurnBox
	moveq	#0,d4
	bra	TurnBox

FitBoxToScreen:
	movem.w	sc_Width(a4),d0-d1
	bra	FitBox

FillWithBlockPen:
	move.b	int_BlockPen(a6),d0
	bra	FillBox

FillWithDetailPen:
	move.b	int_DetailPen(a6),d0
	bra	FillBox

ClearBox:
	moveq	#0,d0
FillBox:
	move.b	d0,int_RastPort+rp_FgPen(a6)
	moveq	#RP_JAM1,d0
	bra	PaintBox

InvertBox:
	moveq	#RP_COMPLEMENT,d0
; In: d0 = the drawing mode.
PaintBox:
	lea	int_RastPort(a6),a1
	move.b	d0,rp_DrawMode(a1)
	tst.w	d6
	ble.s	.done
	tst.w	d7
	ble.s	.done
	PUSH	d2-d3
	bsr	BoxCorners
	GRAF	RectFill
	POP	d2-d3
.done	rts

; Dot the box, as the sign of something that cannot be used.
GhostBox:
	lea	FillWithBlockPen(pc),a0
; Paint the box with the routine a0, but only in dots.
DotBox:	move.l	#.dots,int_RastPort+rp_AreaPtrn(a6)
	move.b	#1,int_RastPort+rp_AreaPtSz(a6)
	jsr	(a0)
	clr.l	int_RastPort+rp_AreaPtrn(a6)
	clr.b	int_RastPort+rp_AreaPtSz(a6)
	rts
.dots	dc.w	$8888,$2222

; The highlight around a gadget or a menu item.
InvertAroundBox:
	SAVED
	moveq	#-4,d0
	moveq	#-2,d1
	bsr	InsetBox
	bsr	InvertOutline
	moveq	#2,d0
	moveq	#1,d1
	bsr	InsetBox
InvertOutline:
	lea	InvertBox(pc),a0
; Paint the box's edges with the routine a0. The sides are two pixels wide.
OutlineBox:
	SAVED
	move.l	a0,a2
	move.w	d7,d3
	moveq	#1,d7
	jsr	(a2)
	add.w	d3,d5
	subq.w	#1,d5
	jsr	(a2)
	move.w	d3,d7
	subq.w	#2,d7
	sub.w	d7,d5
	move.w	d6,d2
	moveq	#2,d6
	jsr	(a2)
	add.w	d2,d4
	subq.w	#2,d4
	jmp	(a2)

; In: a0 = characters, d0 = their number. Out: d0 = their width. Keeps a0.
MeasureBoxText:
	move.l	a0,-(sp)
	lea	int_RastPort(a6),a1
	GRAF	TextLength
	move.l	(sp)+,a0
	rts

; Write as much of the string a0 as fits the box, in the detail pen. Out: d0 = the width that it takes.
WriteLabel:
	move.b	int_DetailPen(a6),int_RastPort+rp_FgPen(a6)
	move.b	#RP_JAM1,int_RastPort+rp_DrawMode(a6)
	bsr	CountCharacters
; The same for d0 characters, in the rastport's pens and mode.
WriteFitting:
	SAVED
	move.w	d0,d2
.fit	move.w	d2,d0
	ble	Refused
	bsr	MeasureBoxText
	move.w	d0,d3
	cmp.w	d6,d0
	ble.s	.write
	subq.w	#1,d2
	bra.s	.fit
.write	move.w	d2,d0
	bsr	WriteText
	move.w	d3,d0
	rts

; Write d0 characters from a0 in the box's corner.
WriteText:
	lea	int_RastPort(a6),a1
	move.w	d5,d1
	add.w	rp_TxBaseline(a1),d1
	move.w	d4,rp_cp_x(a1)
	move.w	d1,rp_cp_y(a1)
	ext.l	d0
	GRAF	Text
	rts

; Out: a0, d0 and d1 for drawing a chain of texts, borders or images from the box's corner.
AtCorner:
	lea	int_RastPort(a6),a0
	move.w	d4,d0
	move.w	d5,d1
	rts
