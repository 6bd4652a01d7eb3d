; Cutting layers into tiles, and carrying their pixels from the old tiles to the new. A covered tile of a smart layer
; has a bitmap of its own; one of a super bitmap layer is a part of the super bitmap. What lies beyond the screen
; counts as covered. a3 is the layer in hand, and d7 is cleared when memory runs out.

; Bring the layers of a4 into line with a change to layer a2, whose bounds were d0 to d3. If d6 is set, a tile for which
; there is no memory loses its pixels rather than stop the change. Out: d0 = success, and Z to match. Keeps a2 and a4.
Retile:	movem.w	d0-d3,-(sp)
	moveq	#1,d7
	move.l	li_top_layer(a4),d0
	bra.s	.test
.layer	move.l	d0,a3
	move.l	sp,a0
	bsr.s	.touches
	bge.s	.cut
	lea	lr_MinX(a2),a0
	bsr.s	.touches
	blt.s	.behind
.cut	bsr	CutLayer
.behind	move.l	lr_back(a3),d0
.test	bne.s	.layer
	tst.l	d7
	beq.s	.failed

	lea	-plan_SIZEOF(sp),sp
	move.l	sp,d6
	move.l	d6,a0
	clr.l	plan_Copies(a0)
	move.w	#(MINTERM_COPY<<8)!$ff,plan_Minterm(a0)
	lea	PlanLayerCopies(pc),a1
	bsr.s	ForEachRetiled
	exg	d6,a2
	bsr	RunCopies
	exg	d6,a2
	lea	plan_SIZEOF(sp),sp
	lea	AdoptTiles(pc),a1
	bsr.s	ForEachRetiled
	movem.w	(sp)+,d0-d3
	bsr	ClearUncovered
	moveq	#1,d0
	rts

.failed	addq.l	#ra_SIZEOF,sp
	lea	.discard(pc),a1
	bsr.s	ForEachRetiled
	moveq	#0,d0
	rts
.discard
	move.l	layer_NewTiles(a3),a0
	clr.l	layer_NewTiles(a3)
	bra	FreeTiles
.touches
	movem.w	lr_MinX(a3),d0-d3
	bra	Intersect

; Call a1 with each layer that has new tiles in a3. The routine may change any register.
ForEachRetiled:
	move.l	li_top_layer(a4),d0
	bra.s	.test
.layer	move.l	d0,a3
	tst.l	layer_NewTiles(a3)
	beq.s	.behind
	PUSH	d6/a1-a4
	jsr	(a1)
	POP	d6/a1-a4
.behind	move.l	lr_back(a3),d0
.test	bne.s	.layer
	rts

; Out: d4 and d5 = where the layer now has the corner of its contents on the screen. Keeps the rest.
ContentsOrigin:
	movem.w	lr_MinX(a3),d4-d5
	btst	#LAYERB_SUPER,lr_Flags+1(a3)
	beq.s	.done
	sub.w	lr_Scroll_X(a3),d4
	sub.w	lr_Scroll_Y(a3),d5
.done	rts

; Make layer_NewTiles. A region holds what has no tile yet, and each layer in front takes its share.
CutLayer:
	PUSH	a2/a4
	NEW_REGION a2
	movem.w	lr_MinX(a3),d0-d3
	btst	#LAYERB_SUPER,lr_Flags+1(a3)
	beq.s	.whole
	move.l	lr_SuperBitMap(a3),a0
	bsr	BitMapCorners
	bsr.s	ContentsOrigin
	bsr	Translate
.whole	bsr	AddRectangle
	move.l	a3,a4
	bra.s	.front
.cover	movem.w	lr_MinX(a4),d0-d3
	bsr.s	TakeTiles
.front	move.l	lr_front(a4),a4
	move.l	a4,d0
	bne.s	.cover
	move.l	layer_RastPort+rp_BitMap(a3),a0
	bsr	BitMapCorners
	lea	lr_MinX(a3),a0
	bsr	Intersect
	bsr.s	TakeTiles
	move.l	a3,a4
	bsr	LoadEverywhere
	bsr.s	TakeTiles
	END_REGION
	POP	a2/a4
	rts

; Make tiles of what the region a2 has in d0 to d3, and take that out of it. a4 = the layer that covers them, or zero.
TakeTiles:
	movem.w	d0-d3,-(sp)
	move.l	sp,a1
	move.l	a2,a0
	lea	.tile(pc),a5
	bsr	ForEachRectangle
	addq.l	#ra_SIZEOF,sp
	bra	RemoveRectangle

.tile	move.l	a1,a0
	bsr	Intersect
	blt.s	.done
	lea	layer_NewTiles(a3),a1
	bsr.s	NewClipRect
	beq.s	.failed
	move.l	a0,a2
	move.l	a4,cr_lobs(a2)
	beq.s	.done
	bsr	ContentsOrigin
	movem.w	d4-d5,cr_BitMapX(a2)
	move.l	lr_SuperBitMap(a3),cr_BitMap(a2)
	bne.s	.done
	btst	#LAYERB_SIMPLE,lr_Flags+1(a3)
	bne.s	.done
	and.w	#~15,d0			; its words line up with the screen's
	movem.w	d0-d1,cr_BitMapX(a2)
	bsr	CornersToSize
	move.w	d2,d0
	move.w	d3,d1
	move.l	layer_RastPort+rp_BitMap(a3),a0
	moveq	#0,d2
	move.b	bm_Depth(a0),d2
	moveq	#0,d3
	bsr	AllocBitMap
	move.l	d0,cr_BitMap(a2)
	or.l	d6,d0
	bne.s	.done
.failed	moveq	#0,d7
.done	rts

; Put a ClipRect of d0 to d3 first in the list that a1 points to. Out: a0 = it; Z without memory. Keeps the rest.
NewClipRect:
	PUSH	d0-d1/a1
	moveq	#cr_SIZEOF,d0
	bsr	AllocGraphics
	POP	d0-d1/a1
	beq.s	.done
	movem.w	d0-d3,cr_MinX(a0)
	move.l	(a1),cr_Next(a0)
	move.l	a0,(a1)
.done	rts

; Free the tiles from a0, with their bitmaps.
FreeTiles:
	tst.l	lr_SuperBitMap(a3)
	bne.s	FreeClipRects
	move.l	a0,-(sp)
	beq.s	.done
.tile	move.l	cr_Next(a0),-(sp)
	move.l	cr_BitMap(a0),a0
	bsr	FreeBitMap
	move.l	(sp)+,a0
	move.l	a0,d0
	bne.s	.tile
.done	move.l	(sp)+,a0
FreeClipRects:
	moveq	#cr_SIZEOF,d0
	bra	FreeChain

; Add to the plan d6 the copies from the layer's old tiles to its new. A super bitmap takes its pixels back instead.
PlanLayerCopies:
	move.l	a3,a0
	tst.l	lr_SuperBitMap(a3)
	bne	SyncSBitMap
	move.l	d6,a2
	lea	layer_RastPort(a3),a1
	move.l	layer_NewTiles(a3),plan_ClipRects(a2)
	move.l	a1,plan_RastPort(a2)
	move.l	lr_MinX(a3),plan_OriginX(a2)
	bsr.s	AllTiles
	bra	PlanCopies

; Out: ForEachClipRect's arguments for all of the layer's tiles, in the coordinates of its contents.
AllTiles:
	lea	layer_RastPort(a3),a1
	move.l	layer_Tiles(a3),a0
	movem.w	layer_TilesX(a3),d4-d5
	bra	LoadEverywhere

; Change over to the new tiles. What they hold that the old ones did not is backfilled and, unless the layer is new,
; damaged.
AdoptTiles:
	NEW_REGION a2
	move.l	layer_Tiles(a3),a4
	move.l	layer_TilesX(a3),d6
	move.l	layer_NewTiles(a3),layer_Tiles(a3)
	clr.l	layer_NewTiles(a3)
	bsr	ContentsOrigin
	movem.w	d4-d5,layer_TilesX(a3)
	tst.l	lr_SuperBitMap(a3)
	beq.s	.exposed
	move.l	a3,a0
	bsr	CopySBitMap
	bra.s	.free

.exposed
	bsr.s	AllTiles
	lea	AddRectangle(pc),a5
	bsr	ForEachClipRect
	move.l	a4,a0
	move.w	d6,d5
	swap	d6
	move.w	d6,d4
	lea	RemoveRectangle(pc),a5
	bsr	ForEachClipRect
	bsr.s	BackFillRegion
	move.l	a4,d0
	beq.s	.free
	bsr	AddDamage
.free	move.l	a4,a0
	bsr	FreeTiles
	END_REGION
	bra	Reclip

; Backfill the region a2 of the layer. Changes a5.
BackFillRegion:
	move.l	a2,a0
	lea	.rectangle(pc),a5
	bra	ForEachRectangle
.rectangle
	lea	layer_RastPort(a3),a1
	move.l	layer_Tiles(a3),a0
	movem.w	layer_TilesX(a3),d4-d5
	lea	BackFillPiece(pc),a5
	bra	ForEachClipRect

; Clear what no layer of a4 covers of d0 to d3, in the bitmap of layer a2.
ClearUncovered:
	PUSH	a2
	move.l	layer_RastPort+rp_BitMap(a2),a3
	NEW_REGION a2
	bsr	AddRectangle
	move.l	a3,a0
	bsr	BitMapCorners
	bsr	KeepRectangle
	move.l	a4,a0
	lea	.layer(pc),a1
	bsr	ForEachLayer
	move.l	a2,a0
	lea	.clear(pc),a5
	bsr	ForEachRectangle
	END_REGION
	POP	a2
	rts
.layer	movem.w	lr_MinX(a0),d0-d3
	bra	RemoveRectangle
.clear	move.l	a3,a0
	moveq	#0,d4
	moveq	#0,d5
	bra	ClearPiece
