; Ellipses: d0 and d1 are the centre, d2 and d3 the radii. The error term has 32 bits, enough for radii of 800.

	STRUCTURE EllipseWalk,0
	WORD	walk_X			; the centre
	WORD	walk_Y
	WORD	walk_Column		; from it
	WORD	walk_Row
	WORD	walk_LastRow		; that had a point
	WORD	walk_Height
	LONG	walk_Error
	LONG	walk_Inwards		; what a step adds to the error,
	LONG	walk_Down
	LONG	walk_InwardsGrowth	; and to that
	LONG	walk_DownGrowth
	LABEL	walk_SIZEOF

; Call a5 once for each point, in d0 and d1, with d2.b set if that is the left or the right end of a row. The routine
; gets the caller's other registers, and may change d0 to d3, a0 and a4. Changes those and a3.
ForEachEllipsePoint:
	lea	-walk_SIZEOF(sp),sp
	move.l	sp,a3
	movem.w	d0-d2,walk_X(a3)
	move.l	#$0000ffff,walk_Row(a3)	; with walk_LastRow
	move.w	d3,walk_Height(a3)
	move.w	d2,d0
	mulu	d0,d0
	move.l	d0,walk_Down(a3)
	move.l	d0,walk_Error(a3)
	add.l	d0,d0
	move.l	d0,walk_DownGrowth(a3)
	mulu	d3,d3
	move.l	d3,d0
	add.l	d0,d0
	move.l	d0,walk_InwardsGrowth(a3)
	move.l	d0,d1			; times the width
	swap	d1
	mulu	d2,d1
	swap	d1
	clr.w	d1
	mulu	d2,d0
	add.l	d1,d0
	sub.l	d0,d3
	move.l	d3,walk_Inwards(a3)
	add.l	d3,walk_Error(a3)

.step	bsr.s	.points
	movem.l	walk_Error(a3),d0-d2
	move.l	d0,d3
	add.l	d3,d3
	cmp.l	d1,d3
	blt.s	.down
	subq.w	#1,walk_Column(a3)
	bmi.s	.tip
	add.l	walk_InwardsGrowth(a3),d1
	add.l	d1,d0
	cmp.l	d2,d3
	bgt.s	.store
.down	add.l	walk_DownGrowth(a3),d2
	add.l	d2,d0
	bsr.s	.nextRow
	bgt.s	.done
.store	movem.l	d0-d2,walk_Error(a3)
	bra.s	.step
.tip	clr.w	walk_Column(a3)		; a narrow ellipse reaches its axis early
	bsr.s	.nextRow
	bgt.s	.done
	bsr.s	.points
	bra.s	.tip
.done	lea	walk_SIZEOF(sp),sp
	rts

.nextRow
	addq.w	#1,walk_Row(a3)
	move.w	walk_Row(a3),d3
	cmp.w	walk_Height(a3),d3
	rts

.points	movem.w	walk_Column(a3),d0-d1
	cmp.w	walk_LastRow(a3),d1
	sne	d2
	move.w	d1,walk_LastRow(a3)
	beq.s	.row
	bsr.s	.row
	neg.w	d1
.row	tst.w	d0
	bne.s	.pair
	sf	d2			; both ends at once
	bra.s	.point
.pair	bsr.s	.point
	neg.w	d0
.point	movem.w	d0-d2,-(sp)
	add.w	walk_X(a3),d0
	add.w	walk_Y(a3),d1
	jsr	(a5)
	movem.w	(sp)+,d0-d2
	rts

; Out: d0 to d3 = the rectangle around the ellipse.
EllipseCorners:
	sub.w	d2,d0
	sub.w	d3,d1
	add.w	d2,d2
	add.w	d3,d3
	add.w	d0,d2
	add.w	d1,d3
	rts

; In: a1 = rastport. Keeps all registers.
DrawEllipse:
	PUSH	d0-d3/d6-d7/a2/a5
	movem.w	d0-d3,-(sp)
	move.l	sp,a2
	bsr.s	EllipseCorners
	bsr	RastPortInk
	bsr	WaitBlit
	lea	EllipsePiece(pc),a5
	bsr	ForEachPiece
	addq.l	#ra_SIZEOF,sp
	POP	d0-d3/d6-d7/a2/a5
	rts

; For ForEachPiece: draw with an ink what lies in the piece of the ellipse whose four words a2 points to.
EllipsePiece:
	lea	PlotPoint(pc),a5
; The same with a5 for PlotPoint.
WalkEllipsePiece:
	lea	-plot_SIZEOF(sp),sp
	move.l	sp,a1
	bsr	PreparePlot
	movem.w	(a2),d0-d3
	add.w	d4,d0
	add.w	d5,d1
	bsr	ForEachEllipsePoint
	lea	plot_SIZEOF(sp),sp
	rts
