; Regions: lists of rectangles that do not overlap, in no order, each relative to the corner of the region's bounds.
;
; The routines below the library's functions work on the region a2, with a rectangle in d0 to d3 or a second region in
; a0. They clear d7 if memory runs out, and keep the other registers.

NewRegion:
	moveq	#rg_SIZEOF,d0
	bra	AllocGraphics

DisposeRegion:
	move.l	a0,-(sp)
	bsr.s	ClearRegion
	move.l	(sp)+,a0
	moveq	#rg_SIZEOF,d0
	bra	FreeGraphics

ClearRegion:
	move.l	rg_RegionRectangle(a0),d1
	clr.l	(a0)+
	clr.l	(a0)+
	clr.l	(a0)
	move.l	d1,a0
	moveq	#rr_SIZEOF,d0
	bra	FreeChain

; In: a0 = region, a1 = rectangle. Out: d0 = success.
OrRectRegion:
	pea	AddRectangle(pc)
	bra.s	WithRectangle
XorRectRegion:
	pea	ToggleRectangle(pc)
	bra.s	WithRectangle
ClearRectRegion:
	pea	RemoveRectangle(pc)
	bra.s	WithRectangle
AndRectRegion:
	pea	KeepRectangle(pc)
WithRectangle:
	PUSH	d2-d3/d7/a2
	movem.w	(a1),d0-d3
	move.l	a0,a2
	bra.s	CallRegionRoutine

; In: a0 = a region, a1 = the region that changes. Out: d0 = success.
OrRegionRegion:
	pea	AddRegion(pc)
	bra.s	WithRegion
XorRegionRegion:
	pea	ToggleRegion(pc)
	bra.s	WithRegion
AndRegionRegion:
	pea	KeepRegion(pc)
WithRegion:
	PUSH	d2-d3/d7/a2
	move.l	a1,a2
CallRegionRoutine:
	moveq	#1,d7
	move.l	4*4(sp),a1
	jsr	(a1)
	move.l	d7,d0
	POP	d2-d3/d7/a2
	addq.l	#4,sp
	rts

NEW_REGION macro		; register; an empty region on the stack
	clr.l	-(sp)
	clr.l	-(sp)
	clr.l	-(sp)
	move.l	sp,\1
	endm

END_REGION macro		; frees it, and changes d0, d1, a0 and a1
	move.l	sp,a0
	bsr	ClearRegion
	lea	rg_SIZEOF(sp),sp
	endm

; Call a5 with each rectangle of the region a0 in d0 to d3. The routine may change any register; only d7 stays changed.
ForEachRectangle:
	PUSH	d0-d3/a3
	move.l	rg_RegionRectangle(a0),d0
	bra.s	.test
.next	move.l	d0,a3
	PUSH	d4-d6/a0-a5
	movem.w	rr_bounds(a3),d0-d3
	add.w	(a0),d0
	add.w	(a0)+,d2
	add.w	(a0),d1
	add.w	(a0),d3
	move.l	(9+4)*4(sp),a3
	jsr	(a5)
	POP	d4-d6/a0-a5
	move.l	rr_Next(a3),d0
.test	bne.s	.next
	POP	d0-d3/a3
	rts

AddRegion:
	cmp.l	a0,a2
	beq.s	RegionDone
	move.l	a5,-(sp)
	lea	AddRectangle(pc),a5
	bra.s	ApplyRegion
RemoveRegion:
	move.l	a5,-(sp)
	lea	RemoveRectangle(pc),a5
ApplyRegion:
	bsr.s	ForEachRectangle
	move.l	(sp)+,a5
RegionDone:
	rts

KeepRegion:
	PUSH	d0-d1/a0-a1/a3
	move.l	a0,a1
	move.l	a2,a0
	NEW_REGION a2
	bsr.s	AddRegion
	exg	a0,a1
	bsr.s	RemoveRegion		; what the first has alone
	move.l	a2,a0
	move.l	a1,a2
	bsr.s	RemoveRegion
	END_REGION
	POP	d0-d1/a0-a1/a3
	rts

ToggleRegion:
	PUSH	d0-d1/a0-a2
	move.l	a2,a1
	NEW_REGION a2
	bsr.s	AddRegion
	move.l	a1,a0
	bsr.s	KeepRegion		; what they have in common
	move.l	rg_SIZEOF+2*4(sp),a0
	move.l	a1,a2
	bsr.s	AddRegion
	move.l	sp,a0
	bsr.s	RemoveRegion
	END_REGION
	POP	d0-d1/a0-a2
	rts

ToggleRectangle:
	PUSH	d0-d1/a0-a2
	move.l	a2,a1
	NEW_REGION a2
	bsr.s	AddRectangle
	move.l	a2,a0
	move.l	a1,a2
	bsr.s	ToggleRegion
	END_REGION
	POP	d0-d1/a0-a2
	rts

AddRectangle:
	PUSH	d0-d5/a0-a1/a3-a4
	bsr.s	RemoveRectangle
	movem.w	rg_bounds(a2),d4-d5
	bsr	TranslateBack
	bsr	AddDisjoint
	bra.s	TidyRegion

KeepRectangle:
	PUSH	d0-d5/a0-a1/a3-a4
	lea	.keep(pc),a4
	bra.s	CutRegion
.keep	blt.s	FreeRegionRectangle
	movem.w	d0-d3,(a0)
LinkRegionRectangle:
	move.l	rg_RegionRectangle(a2),rr_Next(a1)
	move.l	a1,rg_RegionRectangle(a2)
	rts

FreeRegionRectangle:
	move.l	a1,a0
	moveq	#rr_SIZEOF,d0
	bra	FreeGraphics

RemoveRectangle:
	PUSH	d0-d5/a0-a1/a3-a4
	lea	KeepSurround(pc),a4
; Take each RegionRectangle off the list and give it to a4: in a1, its bounds in a0, and as Intersect leaves things.
CutRegion:
	movem.w	rg_bounds(a2),d4-d5
	bsr	TranslateBack
	movem.w	d0-d3,-(sp)
	move.l	rg_RegionRectangle(a2),a3
	clr.l	rg_RegionRectangle(a2)
	bra.s	.test
.next	move.l	a3,a1
	move.l	rr_Next(a1),a3
	lea	rr_bounds(a1),a0
	movem.w	(sp),d0-d3
	bsr	Intersect
	jsr	(a4)
.test	move.l	a3,d0
	bne.s	.next
	addq.l	#ra_SIZEOF,sp
; The end of any change: find the new bounds, and count from their corner.
TidyRegion:
	bsr	LoadNowhere
	sub.l	a1,a1
	move.l	rg_RegionRectangle(a2),d4
	beq.s	.empty
.measure
	move.l	d4,a3
	move.l	a1,rr_Prev(a3)
	move.l	a3,a1
	lea	rr_bounds(a3),a0
	bsr	Enclose
	move.l	rr_Next(a3),d4
	bne.s	.measure
.shift	lea	rr_bounds(a3),a0
	sub.w	d0,(a0)+
	sub.w	d1,(a0)+
	sub.w	d0,(a0)+
	sub.w	d1,(a0)+
	move.l	rr_Prev(a3),a3
	move.l	a3,d4
	bne.s	.shift
	movem.w	rg_bounds(a2),d4-d5
	bsr	Translate
	movem.w	d0-d3,rg_bounds(a2)
	bra.s	.done
.empty	clr.l	rg_bounds+ra_MinX(a2)
	clr.l	rg_bounds+ra_MaxX(a2)
.done	POP	d0-d5/a0-a1/a3-a4
	rts

; For CutRegion: keep what is left and right of the hole, then above and below it.
KeepSurround:
	blt	LinkRegionRectangle
	move.w	d1,d4
	move.w	d3,d5
	move.w	d2,-(sp)
	move.w	d0,d2
	subq.w	#1,d2
	move.w	ra_MinX(a0),d0
	bsr.s	AddDisjoint
	move.w	(sp)+,d0
	addq.w	#1,d0
	move.w	ra_MaxX(a0),d2
	bsr.s	AddDisjoint
	movem.w	(a0),d0-d1
	move.w	d4,d3
	subq.w	#1,d3
	bsr.s	AddDisjoint
	move.w	d5,d1
	addq.w	#1,d1
	move.w	ra_MaxY(a0),d3
	bsr.s	AddDisjoint
	bra	FreeRegionRectangle

; Add a rectangle, already relative, that overlaps no other. It joins one with which it shares a whole side.
AddDisjoint:
	PUSH	d0-d4/a0-a1
	bsr	IsEmpty
	blt.s	.done
	lea	rg_RegionRectangle(a2),a0
.next	move.l	(a0),d4
	beq.s	.new
	move.l	d4,a0
	cmp.w	rr_bounds+ra_MinX(a0),d0
	bne.s	.beside
	cmp.w	rr_bounds+ra_MaxX(a0),d2
	bne.s	.next
	move.w	rr_bounds+ra_MaxY(a0),d4
	sub.w	d1,d4
	addq.w	#1,d4
	beq.s	.join
	move.w	rr_bounds+ra_MinY(a0),d4
	sub.w	d3,d4
	bra.s	.after
.beside	cmp.w	rr_bounds+ra_MinY(a0),d1
	bne.s	.next
	cmp.w	rr_bounds+ra_MaxY(a0),d3
	bne.s	.next
	move.w	rr_bounds+ra_MaxX(a0),d4
	sub.w	d0,d4
	addq.w	#1,d4
	beq.s	.join
	move.w	rr_bounds+ra_MinX(a0),d4
	sub.w	d2,d4
.after	subq.w	#1,d4
	bne.s	.next
.join	addq.l	#rr_bounds,a0
	bsr	Enclose
	movem.w	d0-d3,(a0)
	bra.s	.done
.new	moveq	#rr_SIZEOF,d0
	bsr	AllocGraphics
	beq.s	.failed
	move.l	a0,a1
	movem.l	(sp),d0-d1
	movem.w	d0-d3,rr_bounds(a1)
	bsr	LinkRegionRectangle
.done	POP	d0-d4/a0-a1
	rts
.failed	moveq	#0,d7
	bra.s	.done
