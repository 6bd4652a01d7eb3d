; Exchanging pixels between the screen and a bitmap off it.

; These two of graphics.library take a layer in a0.
SyncSBitMap:
	PUSH	d2-d7/a2-a5
	moveq	#-1,d7
	bra.s	ExchangeSuper
CopySBitMap:
	PUSH	d2-d7/a2-a5
	moveq	#0,d7
ExchangeSuper:
	move.l	a0,a3
	tst.l	lr_SuperBitMap(a3)
	beq.s	.done
	bsr	AllTiles
	lea	.piece(pc),a5
	bsr	ForEachClipRect
.done	POP	d2-d7/a2-a5
	rts

.piece	move.l	lr_SuperBitMap(a3),a3
	cmp.l	a0,a3
	beq.s	.covered
	sub.l	a2,a2
	sub.l	a4,a4
	bsr	PieceToBlit
	tst.w	d7
	beq.s	.copy
	bsr.s	TurnBlit
.copy	moveq	#MINTERM_COPY-$100,d6
	moveq	#-1,d7
	bra	BltBitMap
.covered
	rts

; Exchange BltBitMap's source and destination.
TurnBlit:
	exg	d0,d2
	exg	d1,d3
	exg	a0,a1
	rts

; In: a0 = rastport, a1 = a ClipRect whose bitmap has its words in line with the screen's. Three XORs swap the pixels.
SwapBitsRastPortClipRect:
	PUSH	d2-d7/a6
	move.l	layers_GfxBase(a6),a6
	movem.w	cr_MinX(a1),d0-d3
	bsr	CornersToSize
	move.w	d2,d4
	move.w	d3,d5
	moveq	#15,d2
	and.w	d0,d2
	moveq	#0,d3
	move.l	rp_BitMap(a0),a0
	move.l	cr_BitMap(a1),a1
	moveq	#ABNC!ANBC,d6
	moveq	#-1,d7
	bsr.s	.xor
	bsr.s	.xor
	bsr.s	.xor
	POP	d2-d7/a6
	rts
.xor	move.w	d0,-(sp)
	bsr	BltBitMap
	move.w	(sp)+,d0
	bra.s	TurnBlit
