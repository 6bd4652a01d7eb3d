; Scrolling a rectangle of a rastport.

; In: a1 = rastport, d0 and d1 = how far to move towards the origin, d2 to d5 = the rectangle.
ScrollRaster:
	lea	FillWithBackground(pc),a0
	bra.s	ScrollAndFill
ScrollRasterBF:
	lea	EraseRect(pc),a0
ScrollAndFill:
	PUSH	d2-d7/a2-a5
	move.l	a0,a4
	move.l	rp_Layer(a1),a5
	bsr	LockLayerRom
	move.w	d0,d6
	move.w	d1,d7
	movem.w	d2-d5,-(sp)
	bsr	RastPortCorners
	move.l	sp,a0
	bsr	Intersect
	blt.s	.done
	movem.w	d0-d3,(sp)
	move.w	d6,d4
	move.w	d7,d5
	bsr	TranslateBack
	bsr	Intersect		; d0 to d3 = where what stays goes
	blt.s	.vacated
	PUSH	d0-d6
	bsr	CornersToSize
	exg	d2,d4
	exg	d3,d5
	exg	d0,d2
	exg	d1,d3
	add.w	d2,d0
	add.w	d3,d1
	moveq	#MINTERM_COPY-$100,d6
	move.l	a1,a0
	bsr	ClipBlit
	POP	d0-d6
	bsr	DamageScrolled
.vacated
	movem.w	(sp),d0-d3
	bsr.s	.narrow
	jsr	(a4)
	movem.w	(sp),d0-d3
	move.w	d7,d6
	bsr.s	.turn
	bsr.s	.narrow
	bsr.s	.turn
	jsr	(a4)
.done	addq.l	#ra_SIZEOF,sp
	bsr	UnlockLayerRom
	POP	d2-d7/a2-a5
	rts

.turn	exg	d0,d1
	exg	d2,d3
	rts

; Narrow the span from d0 to d2 to what a scroll by d6 leaves empty.
.narrow	tst.w	d6
	bmi.s	.start
	neg.w	d6
	add.w	d2,d6
	addq.w	#1,d6
	cmp.w	d6,d0
	bge.s	.return
	move.w	d6,d0
	rts
.start	not.w	d6
	add.w	d0,d6
	cmp.w	d6,d2
	ble.s	.return
	move.w	d6,d2
.return	rts
