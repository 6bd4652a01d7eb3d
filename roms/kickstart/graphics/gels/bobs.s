; Drawing and erasing bobs. a1 is the rastport and a2 a bob's VSprite. These routines keep a1 and may change any other
; register, but for the library's function.

; Each bob notes its place in the order of drawing, rather than a link to another that may be gone by the next pass.
vs_Turn		equ	vs_ClearPath
dbp_Turn	equ	dbp_BufPath

; Restore the backgrounds of the bobs whose turn was d0 or later, the last one first.
EraseBobs:
	clr.l	-(sp)			; those to erase, linked by vs_DrawPath
	bsr	FindGelHead
	bra.s	.next
.gel	btst	#VSB_BACKSAVED-8,vs_VSFlags(a2)
	beq.s	.next
	move.l	vs_Turn(a2),d1
	cmp.l	d0,d1
	blo.s	.next
	lea	-vs_DrawPath(sp),a3
.later	move.l	a3,a0
	move.l	vs_DrawPath(a0),d2
	beq.s	.insert
	move.l	d2,a3
	cmp.l	vs_Turn(a3),d1
	blo.s	.later
.insert	move.l	d2,vs_DrawPath(a2)
	move.l	a2,vs_DrawPath(a0)
.next	bsr	NextGel
	bne.s	.gel

	move.l	(sp)+,d0
	bra.s	.test
.erase	move.l	d0,a2
	bclr	#VSB_BACKSAVED-8,vs_VSFlags(a2)
	move.l	vs_VSBob(a2),a0
	btst	#BB_SAVEBOB,bob_BobFlags+1(a0)
	bne.s	.erased
	lea	BlitPiece(pc),a5
	bsr.s	BlitBackground
.erased	move.l	vs_DrawPath(a2),d0
.test	bne.s	.erase
	rts

; Call a5 for the pieces of the bob's old place, with its SaveBuffer as BlitPiece's bitmap. Keeps a2.
BlitBackground:
	move.l	vs_VSBob(a2),a0
	move.l	bob_SaveBuffer(a0),a0
	moveq	#-1,d2
	moveq	#-1,d7
; The same for the planes d7, of which those of d2 are stored in turn at a0 and the rest are filled as d3's bits say.
BlitBobPlanes:
	move.l	a2,-(sp)
	lea	-bm_SIZEOF(sp),sp
	move.w	vs_Width(a2),d0
	add.w	d0,d0
	move.w	d0,bm_BytesPerRow(sp)
	move.b	#MAX_DEPTH,bm_Depth(sp)
	mulu	vs_Height(a2),d0
	lea	bm_Planes(sp),a3
	moveq	#MAX_DEPTH-1,d1
.plane	lsr.b	#1,d3
	subx.l	d4,d4
	lsr.b	#1,d2
	bcc.s	.store
	move.l	a0,d4
	add.l	d0,a0
.store	move.l	d4,(a3)+
	dbf	d1,.plane
	move.l	sp,a3

	bsr	RastPortCorners
	movem.w	d0-d3,-(sp)
	move.w	vs_Oldx(a2),d0
	move.w	vs_Oldy(a2),d1
	bsr	GelCornersAt
	sub.l	a2,a2
	sub.l	a4,a4
	sub.w	d0,a2
	sub.w	d1,a4
	move.l	sp,a0
	bsr	Intersect
	moveq	#MINTERM_COPY>>4,d6
	bsr	ForEachPiece
	lea	ra_SIZEOF+bm_SIZEOF(sp),sp
	move.l	(sp)+,a2
	rts

; For BlitBackground. A SaveBuffer has no spare word, so it takes the even rows and then the odd, which do not touch.
SavePiece:
	bsr	PieceToBlit
	bsr	TurnBlit
	move.w	#2,a2
	addq.w	#1,d5
	move.w	d5,-(sp)
	bsr.s	.half
	move.w	(sp)+,d5
	subq.w	#1,d5
	addq.w	#1,d1
	addq.w	#1,d3
.half	lsr.w	#1,d5
	bra	BlitRows

; Draw every bob, in the list's order except where they name others to come before or after.
DrawBobs:
	clr.l	-(sp)			; the turn
	bsr	FindGelHead
	bra.s	.next
.gel	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	bne.s	.next
	move.l	vs_VSBob(a2),a0
.first	btst	#BB_BDRAWN-8,bob_BobFlags(a0)
	bne.s	.draw
	bset	#BB_BWAITING-8,bob_BobFlags(a0)
	bne.s	.draw			; they go round in a circle
	move.l	bob_After(a0),d0
	beq.s	.draw
	move.l	d0,a0
	bra.s	.first
.draw	bsr.s	.bob
	move.l	bob_Before(a0),d0
	beq.s	.own
	move.l	d0,a0
	btst	#BB_BDRAWN-8,bob_BobFlags(a0)
	beq.s	.draw
.own	move.l	vs_VSBob(a2),a0
	bsr.s	.bob
.next	bsr	NextGel
	bne.s	.gel
	addq.l	#4,sp
	bra.s	EndBobPass

.bob	bset	#BB_BDRAWN-8,bob_BobFlags(a0)
	bne.s	.done
	move.w	bob_BobFlags(a0),d0
	and.w	#BF_BOBSAWAY!BF_BOBNIX,d0
	bne.s	.done
	addq.l	#1,4(sp)
	move.l	4(sp),d0
	PUSH	a0/a2
	move.l	bob_BobVSprite(a0),a2
	move.l	d0,vs_Turn(a2)
	bsr	DrawBob
	POP	a0/a2
.done	rts

; Take away the bobs that are to go, once no buffer shows them, and turn the others to their other buffer.
EndBobPass:
	bsr	FindGelHead
	bra.s	.next
.gel	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	bne.s	.next
	move.l	vs_VSBob(a2),a3
	move.w	bob_BobFlags(a3),d2
	and.w	#~(BF_BDRAWN!BF_BWAITING),d2
	move.w	d2,d0
	and.w	#BF_BOBSAWAY!BF_SAVEPRESERVE,d0
	cmp.w	#BF_BOBSAWAY,d0
	bne.s	.buffer
	or.w	#BF_BOBNIX,d2
	move.l	a2,a0
	bsr	RemVSprite
	bra.s	.flags
.buffer	move.l	bob_DBuffer(a3),d0
	beq.s	.flags
	move.l	d0,a4
	lea	vs_Oldy(a2),a0
	bsr.s	.exchange		; with dbp_BufY and dbp_BufX
	lea	vs_Turn(a2),a0
	bsr.s	.exchange		; with dbp_Turn
	lea	bob_SaveBuffer(a3),a0
	bsr.s	.exchange		; with dbp_BufBuffer
	move.w	d2,d0
	bclr	#BB_SAVEPRESERVE,d2
	bclr	#VSB_BACKSAVED-8,vs_VSFlags(a2)
	beq.s	.other
	bset	#BB_SAVEPRESERVE,d2
.other	btst	#BB_SAVEPRESERVE,d0
	beq.s	.flags
	bset	#VSB_BACKSAVED-8,vs_VSFlags(a2)
.flags	move.w	d2,bob_BobFlags(a3)
.next	bsr	NextGel
	bne.s	.gel
	rts

.exchange
	move.l	(a0),d0
	move.l	(a4),(a0)
	move.l	d0,(a4)+
	rts

DrawBob:
	move.l	vs_Y(a2),vs_Oldy(a2)
	btst	#VSB_SAVEBACK,vs_VSFlags+1(a2)
	beq.s	.draw
	bset	#VSB_BACKSAVED-8,vs_VSFlags(a2)
	lea	SavePiece(pc),a5
	bsr	BlitBackground
.draw	moveq	#-1,d7
	move.b	rp_Mask(a1),d7
	lea	BlitPiece(pc),a5
	btst	#VSB_OVERLAY,vs_VSFlags+1(a2)
	beq.s	.planes
	move.l	vs_VSBob(a2),a0
	move.l	bob_ImageShadow(a0),d0
	beq.s	.planes
	move.l	d0,d7
	lea	MaskedPiece(pc),a5
.planes	move.l	vs_ImageData(a2),a0
	move.b	vs_PlanePick(a2),d2
	move.b	vs_PlaneOnOff(a2),d3
	bra	BlitBobPlanes

; In: a0 = bob. Those drawn after it are erased with it.
RemIBob:
	PUSH	d2-d7/a2-a5
	move.l	bob_BobVSprite(a0),a2
	move.l	a2,-(sp)
	or.w	#BF_BOBNIX,bob_BobFlags(a0)
	btst	#VSB_BACKSAVED-8,vs_VSFlags(a2)
	beq.s	.remove
	move.l	vs_Turn(a2),d0
	bsr	EraseBobs
.remove	move.l	(sp)+,a0
	bsr	RemVSprite
	POP	d2-d7/a2-a5
	rts
