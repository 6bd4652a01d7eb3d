; Drawing rectangles in a rastport, a1: bitmaps, templates and single pens.

; Out: the ink of the rastport's pens, drawing mode and mask, and of any rp_minterms that the program has stored.
RastPortInk:
	bsr.s	PenInk
	tst.l	rp_minterms(a1)
	bne.s	OwnMinterms
	tst.l	rp_minterms+4(a1)
	bne.s	OwnMinterms
	rts

PenInk:
	moveq	#RP_JAM2!RP_COMPLEMENT!RP_INVERSVID,d7
	and.b	rp_DrawMode(a1),d7
	add.w	d7,d7
	move.b	rp_BgPen(a1),d6
	lsl.w	#8,d6
	move.b	rp_FgPen(a1),d6
	swap	d6
	move.w	.modes(pc,d7.w),d6
	moveq	#-1,d7
	move.b	rp_Mask(a1),d7
	rts
.modes	dc.w	INK_JAM1,INK_JAM2,INK_COMPLEMENT,INK_COMPLEMENT
	dc.w	$b8b8,$fc30,$9999,$9999	; the same with the terms for B and for not B exchanged

; Put those of rp_minterms that are not zero into an ink. It has room for four different ones; others share the last.
OwnMinterms:
	PUSH	d0-d5/a0
	subq.l	#4,sp			; the different minterms so far, a byte each
	lea	rp_minterms(a1),a0
	moveq	#0,d0			; d0 = the plane, d1 = how many differ, d4 = the pens to be, d5 = the minterms
	moveq	#0,d1
	moveq	#0,d4
	moveq	#0,d5
.plane	bsr	NextMinterm
	tst.b	(a0)+
	beq.s	.search
	move.b	-1(a0),d3
.search	and.w	#$f0,d3
	moveq	#0,d2			; d2 = its place among them
.compare
	cmp.w	d1,d2
	beq.s	.new
	cmp.b	0(sp,d2.w),d3
	beq.s	.pens
	cmp.w	#3,d2
	beq.s	.pens
	addq.w	#1,d2
	bra.s	.compare
.new	move.b	d3,0(sp,d1.w)
	lsl.w	#2,d2
	lsr.w	#4,d3
	lsl.w	d2,d3
	or.w	d3,d5
	move.w	d1,d2
	addq.w	#1,d1
.pens	lsr.w	#1,d2
	bcc.s	.back
	bset	d0,d4
.back	lsl.w	#8,d2
	lsl.w	d0,d2
	or.w	d2,d4
	addq.w	#1,d0
	cmp.w	#MAX_DEPTH,d0
	blo.s	.plane
	move.w	d4,d6
	swap	d6
	move.w	d5,d6
	addq.l	#4,sp
	POP	d0-d5/a0
	rts

; For ForEachPiece: blit with an ink from the bitmap a3, which has the rastport's origin at a2, a4.
BlitPiece:
	bsr.s	PieceToBlit
	move.w	#1,a2
	bra	BlitRows

; Turn BlitPiece's arguments into BltBitMap's.
PieceToBlit:
	move.l	a0,a1
	move.l	a3,a0
	bsr	CornersToSize
	add.w	d0,d4
	add.w	d1,d5
	exg	d2,d4
	exg	d3,d5
	add.w	a2,d0
	add.w	a4,d1
	cmp.l	#SolidBitMap,a0
	bne.s	.done
	move.w	d2,d0			; it need not shift
	move.w	d3,d1
.done	rts

; Call a5 for the pieces of a blit from d0, d1 of the bitmap a3 to d2, d3, of size d4, d5. Changes d0 to d3, a2 and a4.
BlitPieces:
	sub.w	d2,d0
	sub.w	d3,d1
	move.w	d0,a2
	move.w	d1,a4
	bsr	SizeToCorners
	bra	ForEachPiece

; In: a0 = source, d0 and d1 = its corner, d2 and d3 = where it goes, d4 and d5 = size, d6 = minterm.
BltBitMapRastPort:
	PUSH	d2-d7/a2-a5
	lea	BlitPiece(pc),a5
	move.l	a0,a3
	move.b	rp_Mask(a1),d7
	bsr	MintermInk
	bsr.s	BlitPieces
	POP	d2-d7/a2-a5
	moveq	#1,d0
	rts

; The same through the mask a2. The minterm says only whether to copy the source or to invert it.
BltMaskBitMapRastPort:
	PUSH	d2-d7/a2-a5
	tst.b	d6
	smi	d6
	and.l	#$f,d6
	eor.b	#(ANBC!ANBNC)>>4,d6
	move.l	a0,a3
	move.l	a2,d7
	lea	MaskedPiece(pc),a5
	bsr.s	BlitPieces
	POP	d2-d7/a2-a5
	rts

; As BlitPiece, through the mask d7 and for the rastport's planes.
MaskedPiece:
	move.l	d7,a5
	move.b	rp_Mask(a1),d7
	bsr	PieceToBlit
	move.l	a5,a2
	bra	BlitMasked

; In: a0 = a plane, d0 = its first column, d1 = its bytes in a row, d2 and d3 = where it goes, d4 and d5 = size.
BltTemplate:
	PUSH	d2-d7/a2-a5
	lea	-bm_SIZEOF(sp),sp
	move.l	sp,a3
	exg	d1,d4
	bsr	RepeatPlane
	move.w	d1,d4
	moveq	#0,d1
	bsr	RastPortInk
	lea	BlitPiece(pc),a5
	bsr	BlitPieces
	lea	bm_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

SetRast:
	PUSH	d2-d3
	move.w	d0,-(sp)
	bsr	RastPortCorners
	move.w	(sp)+,a0
	bsr.s	FillWithPen
	POP	d2-d3
	rts

; Fill d0 to d3 with the background pen. Keeps all registers but a0.
FillWithBackground:
	move.l	d0,a0
	move.b	rp_BgPen(a1),d0
	exg	d0,a0
; The same with the pen a0.
FillWithPen:
	PUSH	d6-d7/a3/a5
	move.w	a0,d6
	swap	d6
	move.w	#INK_JAM1,d6
	moveq	#-1,d7
	move.b	rp_Mask(a1),d7
	lea	SolidBitMap(pc),a3
	lea	BlitPiece(pc),a5
	bsr	ForEachPiece
	POP	d6-d7/a3/a5
	rts
