; Damage, and drawing through regions. Both count from the corner of the layer's contents. a3 is the layer in hand.

; Add the region a2 to the layer's damage.
AddDamage:
	tst.l	rg_RegionRectangle(a2)
	beq.s	.done
	bset	#LAYERB_REFRESH,lr_Flags+1(a3)
	move.l	a2,a0
	move.l	lr_DamageList(a3),a1
	bra	OrRegionRegion
.done	rts

; The rectangle d0 to d3 of the rastport a1 has been copied from d4, d5 further on. In a simple layer, backfill and
; damage the part that shows but whose source does not. Keeps all registers.
DamageScrolled:
	PUSH	d0-d7/a0-a5
	move.l	rp_Layer(a1),d6
	beq.s	.done
	move.l	d6,a3
	btst	#LAYERB_SIMPLE,lr_Flags+1(a3)
	beq.s	.done
	NEW_REGION a2
	move.w	d4,d6
	move.w	d5,d7
	movem.w	lr_Scroll_X(a3),d4-d5
	bsr	TranslateBack
	movem.w	lr_MinX(a3),d4-d5
	move.l	lr_ClipRect(a3),a0
	lea	AddRectangle(pc),a5
	bsr	ForEachClipRect
	add.w	d6,d4
	add.w	d7,d5
	move.l	lr_ClipRect(a3),a0
	lea	RemoveRectangle(pc),a5
	bsr	ForEachClipRect
	bsr	BackFillRegion
	bsr	AddDamage
	END_REGION
.done	POP	d0-d7/a0-a5
	rts

; These take the layer in a0.
BeginUpdate:
	bsr	HoldLayer
	bset	#LAYERB_UPDATING,lr_Flags+1(a0)
; Reclip for the layer a0.
ReclipLayer:
	PUSH	d2-d7/a0/a2-a5
	move.l	a0,a3
	bsr.s	Reclip
	POP	d2-d7/a0/a2-a5
	rts

; In: d0.w = whether the damage is all mended.
EndUpdate:
	bclr	#LAYERB_UPDATING,lr_Flags+1(a0)
	tst.w	d0
	beq.s	.reclip
	bclr	#LAYERB_REFRESH,lr_Flags+1(a0)
	move.l	a0,-(sp)
	move.l	lr_DamageList(a0),a0
	bsr	ClearRegion
	move.l	(sp)+,a0
.reclip	bsr.s	ReclipLayer
	bra	UnlockLayer

; In: a1 = a region or zero. Out: d0 = the one before.
InstallClipRegion:
	bsr	HoldLayer
	move.l	lr_ClipRegion(a0),-(sp)
	move.l	a1,lr_ClipRegion(a0)
	bsr.s	ReclipLayer
	move.l	(sp)+,d0
	bra	UnlockLayer

; In: a1 = a hook or zero. Out: d0 = the one before.
InstallLayerHook:
	bsr	HoldLayer
	move.l	lr_BackFill(a0),d0
	move.l	a1,lr_BackFill(a0)
	bra	UnlockLayer

; Set lr_ClipRect to what the clip region and, in an update, the damage leave of the tiles. Out: d0 = success.
; Changes any register but a3 and a6.
Reclip:	move.l	layer_Clipped(a3),a0
	bsr	FreeClipRects
	clr.l	layer_Clipped(a3)
	bclr	#LAYERB_LOST,lr_Flags(a3)
	move.l	layer_Tiles(a3),lr_ClipRect(a3)
	moveq	#1,d7
	NEW_REGION a2
	move.l	lr_ClipRegion(a3),d6
	move.l	d6,a0
	btst	#LAYERB_UPDATING,lr_Flags+1(a3)
	bne.s	.updating
	tst.l	d6
	bne.s	.clip
	bra.s	.done
.updating
	move.l	lr_DamageList(a3),a0
	tst.l	d6
	beq.s	.clip
	bsr	AddRegion
	move.l	d6,a0
	bsr	KeepRegion
	move.l	a2,a0
.clip	lea	.rectangle(pc),a5
	bsr	ForEachRectangle
	move.l	layer_Clipped(a3),lr_ClipRect(a3)
	tst.l	d7
	bne.s	.done
	bset	#LAYERB_LOST,lr_Flags(a3)
.done	END_REGION
	moveq	#1,d0
	and.b	lr_Flags(a3),d0
	eor.b	#1,d0
	rts

.rectangle
	movem.w	layer_TilesX(a3),d4-d5
	bsr	Translate
	moveq	#0,d4
	moveq	#0,d5
	lea	layer_RastPort(a3),a1
	move.l	layer_Tiles(a3),a0
	lea	.piece(pc),a5
	bra	ForEachClipRect

.piece	move.l	a0,a2
	lea	layer_Clipped(a3),a1
	bsr	NewClipRect
	beq.s	.lost
	cmp.l	layer_RastPort+rp_BitMap(a3),a2
	beq.s	.shows
	move.l	a3,cr_lobs(a0)
	move.l	a2,cr_BitMap(a0)
	sub.w	d4,cr_BitMapX(a0)
	sub.w	d5,cr_BitMapY(a0)
.shows	rts
.lost	bset	#LAYERB_LOST,lr_Flags(a3)
	rts
