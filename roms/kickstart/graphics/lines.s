; Lines, with the blitter; B carries the pattern. Each piece of a line starts in the state in which the blitter would
; have reached it, so a clipped line has the same pixels as a whole one. a1 is the rastport.

	STRUCTURE Line,0
	WORD	line_X
	WORD	line_Y
	WORD	line_DX
	WORD	line_DY
	WORD	line_First		; 1 to leave out the first pixel
	WORD	line_Pattern
	WORD	line_Phase		; the pattern's bit for the first pixel
	WORD	line_Control		; for BLTCON1
	LABEL	line_SIZEOF

; In: a0 = pairs of words, d0 = their number.
PolyDraw:
	PUSH	d2/a2
	move.l	a0,a2
	move.w	d0,d2
	bra.s	.count
.point	movem.w	(a2)+,d0-d1
	bsr.s	Draw
.count	dbf	d2,.point
	POP	d2/a2
	rts

; A line from the pen to d0, d1. One that goes on from another does not complement the pixel that they share. Keeps a1.
Draw:	PUSH	d2-d4
	move.w	d0,d2
	move.w	d1,d3
	movem.w	rp_cp_x(a1),d0-d1
	movem.w	d2-d3,rp_cp_x(a1)
	moveq	#0,d4
	bclr	#RPB_FRST_DOT,rp_Flags+1(a1)
	bne.s	.draw
	btst	#RPB_COMPLEMENT,rp_DrawMode(a1)
	beq.s	.draw
	moveq	#1,d4
.draw	bsr.s	DrawFromStep
	POP	d2-d4
	rts

; A line from d0, d1 to d2, d3, which leaves the pen where it is. Keeps all registers.
DrawLine:
	move.l	d4,-(sp)
	moveq	#0,d4
	bsr.s	DrawFromStep
	move.l	(sp)+,d4
	rts

; The same without its first d4 pixels.
DrawFromStep:
	PUSH	d0-d3/d6-d7/a2/a5
	move.w	#LINEMODE,-(sp)
	move.b	rp_linpatcnt(a1),d6
	move.w	d6,-(sp)
	move.w	rp_LinePtrn(a1),-(sp)
	move.w	d4,-(sp)
	subq.l	#line_First,sp
	move.l	sp,a2
	bsr.s	PlaceLine
	bsr	RastPortInk
	lea	LinePiece(pc),a5
	bsr	ForEachPiece
	sub.w	d0,d2
	sub.w	d1,d3
	cmp.w	d3,d2
	bhs.s	.phase
	move.w	d3,d2
.phase	sub.b	d2,rp_linpatcnt(a1)
	and.b	#15,rp_linpatcnt(a1)
	lea	line_SIZEOF(sp),sp
	POP	d0-d3/d6-d7/a2/a5
	rts

; Note in the Line a2 its ends, d0, d1 and d2, d3. Out: d0 to d3 = the rectangle around it.
PlaceLine:
	movem.w	d0-d3,line_X(a2)
	sub.w	d1,line_DY(a2)
	bge.s	.across
	exg	d1,d3
.across	sub.w	d0,line_DX(a2)
	bge.s	.done
	exg	d0,d2
.done	rts

; For ForEachPiece: draw with an ink what lies of the Line a2 in the piece. Keeps a1, a2 and a5.
LinePiece:
	PUSH	d6-d7
	move.w	d4,a3			; a3, a4 = the line's start in the bitmap
	move.w	d5,a4
	movem.w	line_X(a2),d4-d5
	add.w	d4,a3
	add.w	d5,a4
	bsr	TranslateBack
	movem.w	line_DX(a2),d4-d5	; mirror and turn it all until the line runs right, and down no faster
	moveq	#0,d7			; d7 = an index to the octants
	tst.w	d4
	bpl.s	.right
	neg.w	d4
	neg.w	d0
	neg.w	d2
	exg	d0,d2
	addq.w	#1,d7
.right	tst.w	d5
	bpl.s	.down
	neg.w	d5
	neg.w	d1
	neg.w	d3
	exg	d1,d3
	addq.w	#2,d7
.down	cmp.w	d5,d4
	bhs.s	.flat
	exg	d4,d5
	exg	d0,d1
	exg	d2,d3
	addq.w	#4,d7

.flat	cmp.w	line_First(a2),d0	; narrow d0 and d2 to the steps that are in the piece
	bge.s	.top
	move.w	line_First(a2),d0
.top	tst.w	d1
	beq.s	.bottom
	bsr	.stepOfRow
	cmp.w	d1,d0
	bge.s	.bottom
	move.w	d1,d0
.bottom	cmp.w	d5,d3
	beq.s	.steps
	move.w	d3,d1
	addq.w	#1,d1
	bsr	.stepOfRow
	cmp.w	d1,d2
	blt.s	.steps
	move.w	d1,d2
	subq.w	#1,d2
.steps	sub.w	d0,d2
	bmi	.none
	addq.w	#1,d2
	lsl.w	#HSIZEBITS,d2
	addq.w	#2,d2			; d2 = BLTSIZE

	add.w	d5,d5
	moveq	#0,d1			; d1 = the first step's row, d3 = how far it has gone towards the next
	move.w	d4,d3
	add.w	d4,d4
	tst.w	d0
	beq.s	.error
	move.w	d3,d1
	move.w	d5,d3
	mulu	d0,d3
	add.l	d1,d3
	divu	d4,d3
	move.w	d3,d1
	swap	d3
.error	bsr	BorrowBlitter
	move.w	d5,CUSTOM+bltbmod
	sub.w	d4,d5
	move.w	d5,CUSTOM+bltamod
	move.w	line_Phase(a2),d4
	sub.w	d0,d4
	and.w	#15,d4
	ror.w	#4,d4
	move.b	.octants(pc,d7.w),d4
	or.w	line_Control(a2),d4	; d4 = BLTCON1, d5 = the error term
	add.w	d3,d5
	bpl.s	.turn
	or.w	#SIGNFLAG,d4
	bra.s	.turn
.octants
	dc.b	OCTANT1,OCTANT4,OCTANT8,OCTANT5,OCTANT2,OCTANT3,OCTANT7,OCTANT6

.turn	btst	#2,d7
	beq.s	.mirror
	exg	d0,d1
.mirror	lsr.w	#1,d7
	bcc.s	.flip
	neg.w	d0
.flip	lsr.w	#1,d7
	bcc.s	.locate
	neg.w	d1
.locate	add.w	a3,d0
	add.w	a4,d1
	bsr	LocatePixel
	move.l	d1,a3
	ror.w	#4,d0
	or.w	#SRCA!SRCC!DEST!KEEP_UNMASKED,d0
	POP	d6-d7
	lea	CUSTOM,a4
	move.w	bm_BytesPerRow(a0),bltcmod(a4)
	move.w	bm_BytesPerRow(a0),bltdmod(a4)
	moveq	#-1,d1
	move.l	d1,bltafwm(a4)
	swap	d2
	move.w	d0,d1
	bsr	ChipDepth
	move.w	d0,d2
	move.w	d1,d0
	addq.l	#bm_Planes,a0
	bra.s	.count
.plane	move.l	(a0)+,d1
	bsr	NextMinterm
	lsr.b	#1,d7
	bcc.s	.count
	add.l	a3,d1
	move.l	d1,bltcpt(a4)
	move.l	d1,bltdpt(a4)
	move.w	d0,d1
	or.b	d3,d1
	move.w	d1,bltcon0(a4)
	move.w	d4,bltcon1(a4)
	move.w	d5,bltapt+2(a4)
	move.w	#$8000,bltadat(a4)
	move.w	line_Pattern(a2),bltbdat(a4)
	swap	d2
	move.w	d2,bltsize(a4)
	swap	d2
	bsr	WaitBlit
.count	dbf	d2,.plane
	bra	ReturnBlitter
.none	POP	d6-d7
	rts

; Out: d1 = the first step that is in row d1, of a line d4 long and d5 high. Changes d6.
.stepOfRow
	add.w	d1,d1
	subq.w	#1,d1
	mulu	d4,d1
	subq.l	#1,d1
	move.w	d5,d6
	add.w	d6,d6
	divu	d6,d1
	addq.w	#1,d1
	rts
