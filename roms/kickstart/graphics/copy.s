; Copying from one set of ClipRects to another. Pieces may overlap one another's sources, so the copies are first
; planned, and then each waits until no other needs what it will overwrite.

	STRUCTURE CopyPlan,0
	APTR	plan_Copies
	APTR	plan_ClipRects		; of the destination,
	APTR	plan_RastPort
	WORD	plan_OriginX		; with the rectangle's origin on its screen
	WORD	plan_OriginY
	UBYTE	plan_Minterm
	UBYTE	plan_Planes
	LABEL	plan_SIZEOF

	STRUCTURE PlannedCopy,0
	APTR	copy_Next
	APTR	copy_Source
	APTR	copy_Destination
	STRUCT	copy_From,ra_SIZEOF
	STRUCT	copy_To,ra_SIZEOF
	LABEL	copy_SIZEOF

; Add to the plan a2 the copies of a rectangle, whose source is given as for ForEachClipRect. Changes a0 and a5.
PlanCopies:
	lea	.source(pc),a5
	bra	ForEachClipRect
.source	move.l	a0,a3
	move.w	d4,d6
	move.w	d5,d7
	movem.l	plan_ClipRects(a2),a0-a1
	movem.w	plan_OriginX(a2),d4-d5
	lea	.destination(pc),a5
	bra	ForEachClipRect

.destination
	bsr	Translate
	movem.w	d0-d3,-(sp)
	sub.w	d6,d4
	sub.w	d7,d5
	bsr	TranslateBack
	movem.w	d0-d3,-(sp)
	move.l	a0,-(sp)
	move.l	a3,-(sp)
	move.l	plan_Copies(a2),-(sp)
	cmp.l	a0,a3
	bne.s	.plan
	or.w	d4,d5
	bne.s	.plan
	cmp.b	#MINTERM_COPY,plan_Minterm(a2)
	beq.s	.done			; it is there already
.plan	moveq	#copy_SIZEOF,d0
	bsr	AllocGraphics
	beq.s	.now
	move.l	a0,plan_Copies(a2)
	movem.l	(sp),d0-d6
	movem.l	d0-d6,(a0)
	bra.s	.done
.now	move.l	sp,a3
	bsr.s	RunCopy
.done	lea	copy_SIZEOF(sp),sp
	rts

; In: a2 = plan, a3 = copy. Changes the data registers.
RunCopy:
	movem.l	copy_Source(a3),a0-a1
	movem.w	copy_From(a3),d0-d3
	bsr	CornersToSize
	move.w	d2,d4
	move.w	d3,d5
	movem.w	copy_To(a3),d2-d3
	move.b	plan_Minterm(a2),d6
	move.b	plan_Planes(a2),d7
	bra	BltBitMap

; Carry out the plan a2, and empty it. All that overlaps moves the same way, so some copy is always free to go.
RunCopies:
	PUSH	d2-d7/a3-a5
.pass	move.l	a2,a4			; a4 = the link to the copy a3
.next	move.l	copy_Next(a4),d0
	beq.s	.end
	move.l	d0,a3
	move.l	a2,a5
.other	move.l	copy_Next(a5),d0
	beq.s	.free
	move.l	d0,a5
	cmp.l	a3,a5
	beq.s	.other
	move.l	copy_Source(a5),d0
	cmp.l	copy_Destination(a3),d0
	bne.s	.other
	movem.w	copy_To(a3),d0-d3
	lea	copy_From(a5),a0
	bsr	Intersect
	blt.s	.other
	move.l	a3,a4
	bra.s	.next
.free	bsr.s	RunCopy
	move.l	copy_Next(a3),copy_Next(a4)
	move.l	a3,a0
	moveq	#copy_SIZEOF,d0
	bsr	FreeGraphics
	bra.s	.next
.end	cmp.l	a2,a4
	bne.s	.pass
	POP	d2-d7/a3-a5
	rts

; As BltBitMapRastPort, from the rastport a0. Keeps all registers.
ClipBlit:
	PUSH	d0-d7/a0-a5
	move.l	a0,a3
	move.l	rp_Layer(a0),a4
	move.l	rp_Layer(a1),a5
	bsr.s	.lock
	PUSH	a4-a5
	move.b	rp_Mask(a1),d7
	lsl.w	#8,d6
	move.b	d7,d6
	and.w	#(A_TO_D<<8)!$ff,d6
	move.w	d6,-(sp)
	move.w	d2,d6			; d6 and d7 = how far it moves
	move.w	d3,d7
	sub.w	d0,d6
	sub.w	d1,d7
	move.w	d0,d2
	move.w	d1,d3
	bsr	SizeToCorners
	bsr	FirstClipRect
	add.w	d6,d4
	add.w	d7,d5
	movem.w	d4-d5,-(sp)
	PUSH	a0-a1
	clr.l	-(sp)
	move.l	sp,a2
	move.l	a3,a1
	bsr	FirstClipRect
	bsr	PlanCopies
	bsr	RunCopies
	lea	plan_SIZEOF(sp),sp
	move.l	(sp)+,a0
	bsr	UnlockLayer
	move.l	(sp)+,a0
	bsr	UnlockLayer
	POP	d0-d7/a0-a5
	rts

; Lock the layers a4 and a5, either of which may be zero. To take two in any order needs their Layer_Info.
.lock	cmp.l	a4,a5
	beq.s	.both
	cmp.w	#0,a4
	beq.s	.both
	move.l	lr_LayerInfo(a4),a0
	bsr	LockLayerInfo
	bsr.s	.both
	move.l	lr_LayerInfo(a4),a0
	bra	UnlockLayerInfo
.both	move.l	a4,a0
	bsr	HoldLayer
	bra	LockLayerRom
