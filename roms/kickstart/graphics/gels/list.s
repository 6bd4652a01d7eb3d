; The list of graphics elements, sorted by Y and then X between two that are not drawn. a1 is the rastport.

; In: a0 = the head, a1 = the tail, a2 = GelsInfo.
InitGels:
	movem.l	a0-a1,gi_gelHead(a2)
	move.l	a1,vs_NextVSprite(a0)
	clr.l	vs_PrevVSprite(a0)
	move.l	#$80008000,vs_Y(a0)
	clr.l	vs_NextVSprite(a1)
	move.l	a0,vs_PrevVSprite(a1)
	move.l	#$7fff7fff,vs_Y(a1)
	move.l	gi_collHandler(a2),d0
	beq.s	.done
	move.l	d0,a0
	clr.l	(a0)
.done	rts

; Out: a2 = the head of the list. Keeps the rest.
FindGelHead:
	move.l	rp_GelsInfo(a1),a2
	move.l	gi_gelHead(a2),a2
	rts

; Out: a2 = the element after a2; Z if that is the tail. Keeps the rest.
NextGel:
	move.l	vs_NextVSprite(a2),a2
	tst.l	vs_NextVSprite(a2)
	rts

; In: a0 = bob. Both keep a1.
AddBob:	and.w	#BUSERFLAGS,bob_BobFlags(a0)
	move.l	bob_BobVSprite(a0),a0
AddVSprite:
	move.l	a2,-(sp)
	and.w	#SUSERFLAGS,vs_VSFlags(a0)
	move.l	vs_Y(a0),vs_Oldy(a0)
	move.l	rp_GelsInfo(a1),a2
	move.l	gi_gelTail(a2),a2
	bsr.s	InsertGel
	move.l	(sp)+,a2
	rts

; Put a0 in its place, which is somewhere before a2. Changes a2, and keeps a0 and a1.
InsertGel:
	movem.w	vs_Y(a0),d0-d1
.back	move.l	vs_PrevVSprite(a2),a2
	cmp.w	vs_Y(a2),d0
	bne.s	.compared
	cmp.w	vs_X(a2),d1
.compared
	blt.s	.back
	move.l	a2,vs_PrevVSprite(a0)
	move.l	vs_NextVSprite(a2),d0
	move.l	a0,vs_NextVSprite(a2)
	move.l	d0,vs_NextVSprite(a0)
	move.l	d0,a2
	move.l	a0,vs_PrevVSprite(a2)
	rts

; In: a0 = VSprite. Keeps all registers.
RemVSprite:
	PUSH	a1-a2
	movem.l	vs_NextVSprite(a0),a1-a2
	move.l	a1,vs_NextVSprite(a2)
	move.l	a2,vs_PrevVSprite(a1)
	POP	a1-a2
	rts

SortGList:
	move.l	a2,-(sp)
	bsr	FindGelHead
	bsr	NextGel
	beq.s	.done
.next	move.l	a2,a0
	move.l	vs_NextVSprite(a0),a1
	bsr.s	RemVSprite
	move.l	a1,a2
	bsr.s	InsertGel
	move.l	a1,a2
	tst.l	vs_NextVSprite(a2)
	bne.s	.next
.done	move.l	(sp)+,a2
	rts

; Out: d0 to d3 = the rectangle of the element a2. Keeps the rest.
GelCorners:
	move.w	vs_X(a2),d0
	move.w	vs_Y(a2),d1
; The same if it were at d0, d1.
GelCornersAt:
	moveq	#16,d2			; a sprite's width is not asked for
	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	bne.s	.corner
	mulu	vs_Width(a2),d2
.corner	move.w	vs_Height(a2),d3
	add.w	d0,d2
	add.w	d1,d3
	subq.w	#1,d2
	subq.w	#1,d3
	rts

; Out: d0 = the width in words of the element a2. Keeps the rest.
GelWords:
	moveq	#1,d0
	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	bne.s	.done
	move.w	vs_Width(a2),d0
.done	rts

; In: a0 = viewport.
DrawGList:
	PUSH	d2-d7/a0/a2-a5
	bsr	FindGelHead
	bra.s	.next
.gel	bsr.s	GelCorners
	move.l	rp_GelsInfo(a1),a0
	movem.w	gi_leftmost(a0),d4-d7
	exg	d5,d6
	movem.w	d4-d7,-(sp)
	move.l	sp,a0
	bclr	#VSB_GELGONE-8,vs_VSFlags(a2)
	bsr	Intersect
	addq.l	#ra_SIZEOF,sp
	bge.s	.next
	bset	#VSB_GELGONE-8,vs_VSFlags(a2)
.next	bsr	NextGel
	bne.s	.gel
	moveq	#0,d0
	bsr	EraseBobs
	bsr	DrawBobs
	move.l	6*4(sp),a0
	EXEC	Forbid			; Intuition may merge the lists at any time
	bsr	ListVSprites
	EXEC	Permit
	POP	d2-d7/a0/a2-a5
	rts

; Call the program's routine d0, if there is one, as C does: with the arguments a0 and d1. Keeps all registers.
; Its callers leave a4 and a5 alone, in which a program may keep the address of its data.
CallGelRoutine:
	tst.l	d0
	beq.s	.done
	PUSH	d0-d7/a0-a6
	move.l	d1,-(sp)
	move.l	a0,-(sp)
	move.l	d0,a0
	jsr	(a0)
	addq.l	#8,sp
	POP	d0-d7/a0-a6
.done	rts
