; The copper's moves that set up a viewport: its colours, window, fetch and planes. Horizontal measures are in
; low-resolution pixels.

PLANES		equ	6
VB_LACE		equ	2		; bits of vp_Modes
VB_DUALPF	equ	10
VB_VP_HIDE	equ	13
TOPMOST		equ	26		; what a viewport has beyond these is left out
LEFTMOST	equ	$5d
RIGHTMOST	equ	$1c7
LAST_FETCH	equ	$d8
VIEWPORT_MOVES	equ	2+COLOURS+8+PLANES*2	; its address, to know it by; colours, geometry and pointers

; Bring the viewport's part of the hardware lists up to date.
ScrollVPort:
	PUSH	d2/a2
	move.l	a0,d0
	beq.s	.done
	move.l	a0,a2
	tst.l	vp_DspIns(a2)
	beq.s	.done
	moveq	#0,d2
	bsr.s	.field
	moveq	#1,d2
	bsr.s	.field
.done	POP	d2/a2
	bra	SetBorderColour
.none	rts
.field	bsr	PlaceOfMoves
	move.l	(a0),d0
	beq.s	.none
	move.l	d0,a1
	move.l	2(a1),d0		; the place may have gone to another viewport since
	move.w	6(a1),d0
	cmp.l	a2,d0
	bne.s	.none

; Write VIEWPORT_MOVES instructions at a1 for viewport a2 and field d2 (0 long, 1 short). Out: a1 moved on.
WriteViewPort:
	PUSH	d2-d7/a3-a5
	move.l	a2,d0
	swap	d0
	move.w	#NO_OP,(a1)+
	move.w	d0,(a1)+
	move.w	#NO_OP,(a1)+
	move.w	a2,(a1)+
	move.w	#color,d1
	moveq	#0,d3
.colour	move.l	a1,a3
	move.l	vp_ColorMap(a2),a0
	move.w	d3,d0
	bsr	FindColour
	exg	a1,a3
	beq.s	.unset
	move.w	(a3),d0
	bsr	CopperMove
	bra.s	.next
.unset	move.l	#NO_OP<<16,(a1)+
.next	addq.w	#1,d3
	cmp.w	#COLOURS,d3
	bne.s	.colour

	bsr	Playfields
	move.w	vp_Modes(a2),d7
	rol.w	#1,d7
	and.w	#1,d7			; d7 = 1 in high resolution
	move.l	vp_DspIns(a2),a0
	move.l	cl_View(a0),a0
	move.w	vp_DxOffset(a2),d3
	asr.w	d7,d3
	add.w	v_DxOffset(a0),d3	; d3 = the left edge, d5 = the right
	move.w	vp_DWidth(a2),d5
	lsr.w	d7,d5
	add.w	d3,d5
	cmp.w	#RIGHTMOST,d5
	ble.s	.left
	move.w	#RIGHTMOST,d5
.left	moveq	#LEFTMOST,d6
	sub.w	d3,d6
	bpl.s	.cut
	moveq	#0,d6
.cut	add.w	d6,d3
	move.w	d6,-(sp)		; how much is cut off at the left
	move.l	#WORKBENCH_DIW,d0
	move.b	d5,d0
	swap	d0
	move.b	d3,d0
	swap	d0
	move.w	#diwstrt,d1
	bsr	CopperPointer

	lsl.w	d7,d6			; fetch early enough for the playfield that is scrolled further
	move.w	ri_RxOffset(a3),d0
	move.w	ri_RxOffset(a4),d4
	add.w	d6,d0
	add.w	d6,d4
	and.w	#15,d0
	and.w	#15,d4
	cmp.w	d0,d4
	bhs.s	.further
	move.w	d0,d4
.further
	lsr.w	d7,d4
	moveq	#16,d6
	lsr.w	d7,d6			; d6 = the width of a word of pixels
	sub.w	d6,d3
	subq.w	#1,d3			; a word shows this long after twice its DDF position
	move.w	d3,d0
	sub.w	d4,d0
	move.w	d6,d4
	neg.w	d4
	and.w	d4,d0
	sub.w	(sp)+,d3
	sub.w	d0,d3			; d3 = the left edge, from the first pixel fetched
	sub.w	d0,d5
	sub.w	d6,d5
	subq.w	#2,d5
	lsr.w	#4,d5			; d5 = fetch units in a line, less one
	lsr.w	#1,d0
	bsr	CopperMove		; DDFSTRT
	move.w	d5,d4
	lsl.w	#3,d4
	add.w	d4,d0
	cmp.w	#LAST_FETCH,d0
	bls.s	.stop
	subq.w	#8,d0
	subq.w	#1,d5
.stop	bsr	CopperMove		; DDFSTOP
	addq.w	#1,d5
	add.w	d5,d5
	lsl.w	d7,d5			; d5 = bytes fetched in a line

	moveq	#0,d4
	bsr.s	WritePlayfield
	move.w	d0,-(sp)
	move.l	a4,a3
	moveq	#1,d4
	bsr.s	WritePlayfield
	lsl.w	#PFB_FINE_SCROLL_SHIFT,d0
	or.w	(sp)+,d0
	move.w	#bplcon1,d1
	bsr	CopperMove
	moveq	#V_PFBA,d0		; the same bit as PF2PRI
	and.w	vp_Modes(a2),d0
	or.b	vp_SpritePriorities(a2),d0
	bsr	CopperMove
	POP	d2-d7/a3-a5
	rts

; Part of WriteViewPort: the modulo and pointers of the odd planes (d4 = 0) or the even (1), from RasInfo a3.
; Out: d0 = their scroll delay. Changes a5.
WritePlayfield:
	move.l	ri_BitMap(a3),a5
	bsr	ViewPortLines
	moveq	#TOPMOST,d1
	sub.w	d0,d1
	bpl.s	.rows
	moveq	#0,d1
.rows	move.w	d1,a0			; a0 = the first row to show
	move.w	bm_BytesPerRow(a5),d0
	btst	#VB_LACE,vp_Modes+1(a2)
	beq.s	.modulo
	add.w	d0,d0
	add.w	a0,a0
	add.w	d2,a0
.modulo	add.w	ri_RyOffset(a3),a0
	sub.w	d5,d0
	move.w	#bpl1mod,d1
	add.w	d4,d1
	add.w	d4,d1
	bsr	CopperMove

	move.w	a0,d0
	muls	bm_BytesPerRow(a5),d0
	move.l	d0,a0			; a0 = the offset into each plane
	move.w	ri_RxOffset(a3),d0
	asr.w	d7,d0
	neg.w	d0
	add.w	d3,d0			; where the bitmap's first column falls
	move.w	d6,d1
	subq.w	#1,d1
	and.w	d0,d1
	move.w	d1,-(sp)
	sub.w	d1,d0
	asl.w	d7,d0
	asr.w	#3,d0
	sub.w	d0,a0

	move.w	d4,d1
	lsl.w	#2,d1
	lea	bm_Planes(a5),a5
	btst	#VB_DUALPF-8,vp_Modes(a2)
	bne.s	.pointers
	add.w	d1,a5
.pointers
	add.w	#bplpt,d1
.plane	move.l	(a5)+,d0
	cmp.l	#BLANK_PLANE,d0
	bne.s	.point
	moveq	#0,d0			; it is not in chip RAM, and is not fetched
.point	add.l	a0,d0
	bsr	CopperPointer
	addq.w	#4,d1
	btst	#VB_DUALPF-8,vp_Modes(a2)
	bne.s	.next
	addq.l	#4,a5			; the one bitmap has the other planes in between
.next	cmp.w	#bplpt+PLANES*4,d1
	blo.s	.plane
	move.w	(sp)+,d0
	rts

; In: a2 = viewport. Out: a3 and a4 = the RasInfos of the odd planes and of the even, d0.b = the number of planes.
Playfields:
	move.l	vp_RasInfo(a2),a3
	move.l	a3,a4
	move.l	ri_BitMap(a3),a0
	bsr	ChipDepth
	btst	#VB_DUALPF-8,vp_Modes(a2)
	beq.s	.done
	tst.l	ri_Next(a3)
	beq.s	.done
	move.l	ri_Next(a3),a4
	move.l	ri_BitMap(a4),a0
	add.b	bm_Depth(a0),d0
.done	rts

; In: a2 = viewport. Out: d0 = its first beam line, d1 = the line after its last. Keeps a1.
ViewPortLines:
	move.w	vp_DyOffset(a2),d0
	move.w	vp_DHeight(a2),d1
	add.w	d0,d1
	btst	#VB_LACE,vp_Modes+1(a2)
	beq.s	.view
	asr.w	#1,d0
	asr.w	#1,d1
.view	move.w	#VIEW_TOP,a0
	tst.l	vp_DspIns(a2)
	beq.s	.add
	move.l	vp_DspIns(a2),a0
	move.l	cl_View(a0),a0
	move.w	v_DyOffset(a0),a0
.add	add.w	a0,d0
	add.w	a0,d1
	rts

WaitBOVP:
	PUSH	a2
	move.l	a0,a2
	bsr.s	ViewPortLines
	POP	a2
	cmp.w	gb_MaxDisplayRow(a6),d1
	bls.s	.poll
	move.w	gb_MaxDisplayRow(a6),d1
.poll	jsr	VBeamPos
	cmp.w	d1,d0
	blo.s	.poll
	rts
