; Filled polygons and ellipses, by the even-odd rule and with their edges. Each edge marks a mask once in each row, the
; blitter fills between the marks, and the area pattern is painted through that. a1 is the rastport.

VECTOR_SIZE	equ	4
AREA_MOVE	equ	0		; a vector's flag
AREA_DRAW	equ	1
AREA_ELLIPSE	equ	2		; of its centre, and of its radii after that
WIDEST_AREA	equ	(MASK_WORDS-1)*16
INK_SET		equ	$eeee

; In: a0 = AreaInfo, a1 = a buffer of five bytes for each of d0 vectors.
InitArea:
	move.w	d0,ai_MaxCount(a0)
	move.l	a1,ai_VctrTbl(a0)
	mulu	#VECTOR_SIZE,d0
	add.l	d0,a1
	move.l	a1,ai_FlagTbl(a0)
EmptyArea:
	clr.w	ai_Count(a0)
	move.l	ai_VctrTbl(a0),ai_VctrPtr(a0)
	move.l	ai_FlagTbl(a0),ai_FlagPtr(a0)
	rts

AreaEllipse:
	move.l	rp_AreaInfo(a1),a0
	move.w	ai_Count(a0),a0
	addq.w	#2,a0
	move.l	a1,-(sp)
	move.l	rp_AreaInfo(a1),a1
	cmp.w	ai_MaxCount(a1),a0
	move.l	(sp)+,a1
	bgt.s	AreaFull
	bsr.s	.add
	move.w	d2,d0
	move.w	d3,d1
.add	move.w	#AREA_ELLIPSE,a0
	bra.s	AddVector

AreaMove:
	move.l	rp_AreaInfo(a1),a0
	movem.w	d0-d1,ai_FirstX(a0)
	move.w	#AREA_MOVE,a0
	bra.s	AddVector
AreaDraw:
	move.w	#AREA_DRAW,a0
; Add d0, d1 with the flag a0. Keeps a1.
AddVector:
	PUSH	a0-a1
	move.l	rp_AreaInfo(a1),a0
	move.l	ai_VctrPtr(a0),a1
	cmp.l	ai_FlagTbl(a0),a1
	bhs.s	.full
	movem.w	d0-d1,(a1)
	addq.l	#VECTOR_SIZE,ai_VctrPtr(a0)
	move.l	ai_FlagPtr(a0),a1
	move.b	3(sp),(a1)
	addq.l	#1,ai_FlagPtr(a0)
	addq.w	#1,ai_Count(a0)
	POP	a0-a1
	moveq	#0,d0
	rts
.full	POP	a0-a1
AreaFull:
	moveq	#-1,d0
	rts

AreaEnd:
	PUSH	d2-d7/a2-a5
	lea	-mask_SIZEOF(sp),sp
	move.l	sp,a2
	moveq	#0,d7			; the result
	bsr	LoadNowhere
	movem.w	d0-d3,mask_Bounds(a2)
	lea	MeasureEdge(pc),a5
	lea	MeasureEllipse(pc),a4
	bsr	ForEachShape
	bsr	RastPortCorners
	move.w	d2,d4
	move.w	mask_Bounds+ra_MaxX(a2),d2	; marks beyond the right count too
	lea	mask_Bounds(a2),a0
	bsr	Intersect
	blt.s	.done
	cmp.w	d4,d0
	bgt.s	.done
	move.w	d0,d4
	add.w	#WIDEST_AREA,d4
	cmp.w	d4,d2
	ble.s	.mask
	move.w	d4,d2
.mask	moveq	#-1,d7
	bsr	NewFillMask
	beq.s	.done
	lea	MarkEdge(pc),a5
	lea	MarkEllipse(pc),a4
	bsr.s	ForEachShape
	bsr	FillBetweenMarks
	lea	AddEdge(pc),a5
	lea	AddEllipse(pc),a4
	bsr.s	ForEachShape
	bsr	PaintFillMask
	moveq	#0,d7
	btst	#RPB_AREAOUTLINE,rp_Flags+1(a1)
	beq.s	.done
	lea	.outline(pc),a5
	bsr	WithOutlinePen
.done	move.l	rp_AreaInfo(a1),a0
	bsr	EmptyArea
	move.l	d7,d0
	lea	mask_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

.outline
	lea	DrawLine(pc),a5
	lea	DrawEllipse(pc),a4
; Call a5 for each edge, from d0, d1 to d2, d3, with the one that closes each polygon, and a4 for each ellipse. They get
; a1 and a2, and may change any register. Changes d0 to d6, a0 and a3.
ForEachShape:
	move.l	rp_AreaInfo(a1),a0
	move.w	ai_Count(a0),d4
	move.l	ai_VctrTbl(a0),a3
	move.l	ai_FlagTbl(a0),a0
.shape	move.l	(a3),d5			; d5 = the polygon's first point
.vector	subq.w	#1,d4
	bmi.s	.done
	movem.w	(a3)+,d0-d1
	cmp.b	#AREA_ELLIPSE,(a0)+
	beq.s	.ellipse
	move.l	a5,d6
	move.l	(a3),d3
	tst.w	d4
	beq.s	.close
	cmp.b	#AREA_DRAW,(a0)
	bne.s	.close
	bsr.s	.call
	bra.s	.vector
.close	move.l	d5,d3
	bra.s	.last
.ellipse
	move.l	a4,d6
	move.l	(a3)+,d3
	addq.l	#1,a0
	subq.w	#1,d4
.last	bsr.s	.call
	bra.s	.shape
.call	PUSH	d4-d5/d7/a0-a5
	move.l	d3,d2
	swap	d2
	move.l	d6,a0
	jsr	(a0)
	POP	d4-d5/d7/a0-a5
.done	rts

; The rest are for ForEachShape, with the FillMask in a2.
MeasureEdge:
	move.w	d0,d2			; the other end starts the next edge
	move.w	d1,d3
	bra.s	GrowFillMask
MeasureEllipse:
	bsr	EllipseCorners
GrowFillMask:
	lea	mask_Bounds(a2),a0
	bsr	Enclose
	movem.w	d0-d3,(a0)
	rts

; An edge marks all its rows but the top one. What is right of the mask marks its last column instead.
MarkEdge:
	move.w	mask_Bounds+ra_MaxX(a2),d4
	cmp.w	d0,d2
	bge.s	.right
	exg	d0,d2
	exg	d1,d3
.right	cmp.w	d4,d2
	ble.s	.mark
	cmp.w	d4,d0
	bge.s	.beyond
	move.w	d3,d5			; d5 = the row in which it leaves the mask
	sub.w	d1,d5
	move.w	d4,d6
	sub.w	d0,d6
	muls	d6,d5
	sub.w	d0,d2
	divs	d2,d5
	add.w	d1,d5
	PUSH	d3-d5/a2
	move.w	d4,d2
	move.w	d5,d3
	bsr.s	.mark
	POP	d3-d5/a2
	move.w	d5,d1
.beyond	move.w	d4,d0
	move.w	d4,d2
.mark	cmp.w	d1,d3
	bgt.s	.down
	exg	d0,d2
	exg	d1,d3
.down	move.w	#INK_COMPLEMENT,d6
	moveq	#LINEMODE!ONEDOT,d4
	moveq	#1,d7
	bra.s	MaskLine

AddEdge:
	cmp.w	d1,d3			; the way that it was marked
	bgt.s	.down
	exg	d0,d2
	exg	d1,d3
.down	move.w	#INK_SET,d6
	moveq	#LINEMODE,d4
	moveq	#0,d7
; Draw a line in the mask with the minterms d6 and BLTCON1 bits d4, without its first d7 rows.
MaskLine:
	move.w	d4,-(sp)
	clr.w	-(sp)
	pea	$ffff			; from the first pixel, solid
	subq.l	#line_First,sp
	move.l	a2,a3
	move.l	sp,a2
	bsr	PlaceLine
	add.w	d7,d1
	exg	a2,a3
	bsr	FillMaskPiece
	blt.s	.done
	move.l	a3,a2
	moveq	#1,d7
	bsr	LinePiece
.done	lea	line_SIZEOF(sp),sp
	rts

MarkEllipse:
	move.w	#INK_COMPLEMENT,d6
	lea	.point(pc),a5
	bra.s	MaskEllipse
.point	tst.b	d2
	beq.s	.done
	cmp.w	plot_Bounds+ra_MaxX(a1),d0
	ble	PlotPoint
	move.w	plot_Bounds+ra_MaxX(a1),d0
	bra	PlotPoint
.done	rts

AddEllipse:
	move.w	#INK_SET,d6
	lea	PlotPoint(pc),a5
MaskEllipse:
	movem.w	d0-d3,-(sp)
	bsr	LoadEverywhere
	bsr	FillMaskPiece
	move.l	sp,a2
	moveq	#1,d7
	bsr	WalkEllipsePiece
	addq.l	#ra_SIZEOF,sp
	rts

FillBetweenMarks:
	move.l	a2,a0
	bsr	PlaneSize
	add.l	bm_Planes(a2),d0
	subq.l	#2,d0
	lea	CUSTOM,a0
	bsr	BorrowBlitter
	move.l	#((SRCA!DEST!A_TO_D)<<16)!FILL_OR!BLITREVERSE,bltcon0(a0)
	move.l	#-1,bltafwm(a0)
	move.l	#0,bltamod(a0)		; with BLTDMOD
	move.l	d0,bltapt(a0)
	move.l	d0,bltdpt(a0)
	movem.w	bm_BytesPerRow(a2),d0-d1
	lsr.w	#1,d0
	and.w	#HSIZEMASK,d0
	lsl.w	#HSIZEBITS,d1
	or.w	d1,d0
	move.w	d0,bltsize(a0)
	bsr	WaitBlit
	bra	ReturnBlitter
