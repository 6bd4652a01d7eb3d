; Making, deleting, stacking, moving and sizing layers. Each call changes the list or the bounds of one layer, a2, and
; leaves the pixels to Retile. If that lacks memory, the change is taken back.

; What BeginChange puts on the stack.
	STRUCTURE LayerChange,0
	STRUCT	change_Bounds,ra_SIZEOF
	APTR	change_Behind
	LONG	change_Scroll
	LABEL	change_SIZEOF

; Start a function that changes layer a1, and that ends in EndChange or LeaveChange. Out: a2 = the layer, a4 = its
; Layer_Info, a6 = GfxBase. Keeps the data registers and a0.
BEGIN_CHANGE macro
	PUSH	d2-d7/a2-a6
	bsr	BeginChange
	endm

BeginChange:
	move.l	(sp)+,a5
	move.l	layers_GfxBase(a6),a6
	move.l	a1,a2
	move.l	lr_LayerInfo(a2),a4
	exg	a0,a4
	bsr	LockLayers
	exg	a0,a4
	move.l	lr_Scroll_X(a2),-(sp)
	move.l	lr_back(a2),-(sp)
	move.l	lr_MaxX(a2),-(sp)
	move.l	lr_MinX(a2),-(sp)
	jmp	(a5)

; In: a0 = Layer_Info, a1 = bitmap, d0 to d3 = bounds, d4 = flags, a2 = super bitmap, a3 = backfill hook.
CreateUpfrontLayer:
	PUSH	d2-d7/a2-a6
	sub.l	a3,a3
	bra.s	CreateInFront
CreateUpfrontHookLayer:
	PUSH	d2-d7/a2-a6
CreateInFront:
	lea	FindFront(pc),a5
	bra.s	CreateLayer

CreateBehindLayer:
	PUSH	d2-d7/a2-a6
	sub.l	a3,a3
	bra.s	CreateBehind
CreateBehindHookLayer:
	PUSH	d2-d7/a2-a6
CreateBehind:
	lea	FindBack(pc),a5
CreateLayer:
	move.l	layers_GfxBase(a6),a6
	move.l	a0,a4
	move.l	a2,d5
	move.l	a1,d6
	bsr	IsEmpty
	blt	.none
	PUSH	d0-d1
	move.l	#layer_SIZEOF,d0
	bsr	AllocGraphics
	POP	d0-d1
	beq	.none
	move.l	a0,a2
	movem.w	d0-d3,lr_MinX(a2)
	move.l	a4,lr_LayerInfo(a2)
	move.l	a3,lr_BackFill(a2)
	btst	#LAYERB_SUPER,d4
	beq.s	.flags
	move.l	d5,lr_SuperBitMap(a2)
	bne.s	.flags
	bclr	#LAYERB_SUPER,d4
.flags	move.w	d4,lr_Flags(a2)
	lea	layer_Damage(a2),a0
	move.l	a0,lr_DamageList(a2)
	lea	lr_Lock(a2),a0
	EXEC	InitSemaphore
	lea	layer_RastPort(a2),a1
	move.l	a1,lr_rp(a2)
	bsr	InitRastPort
	move.l	a2,layer_RastPort+rp_Layer(a2)
	move.l	d6,layer_RastPort+rp_BitMap(a2)

	move.l	a4,a0
	bsr	LockLayers
	move.b	li_LockLayersCount(a4),d0
	move.l	a2,a0
.lock	bsr	HoldLayer		; as often as the others
	subq.b	#1,d0
	bne.s	.lock
	jsr	(a5)
	bsr	LinkLayer
	bsr	LoadNowhere
	moveq	#0,d6
	bsr	Retile
	bne.s	.made
	bsr	UnlinkLayer
	bsr.s	FreeLayer
	sub.l	a2,a2
.made	move.l	a2,d0
	bra	UnlockAndLeave
.none	moveq	#0,d0
	POP	d2-d7/a2-a6
	rts

FreeLayer:
	move.l	layer_Clipped(a2),a0
	bsr	FreeClipRects
	move.l	a2,a3
	move.l	layer_Tiles(a2),a0
	bsr	FreeTiles
	lea	layer_Damage(a2),a0
	bsr	ClearRegion
	move.l	a2,a0
	move.l	#layer_SIZEOF,d0
	bra	FreeGraphics

; The rest take the layer in a1, and return their success.
DeleteLayer:
	BEGIN_CHANGE
	move.l	a2,a0
	bsr	SyncSBitMap
	bsr	UnlinkLayer
	movem.w	change_Bounds(sp),d0-d3
	moveq	#-1,d6
	bsr	Retile
	beq.s	RelinkLayer
	bsr.s	FreeLayer
	moveq	#1,d0
	bra.s	LeaveChange

UpfrontLayer:
	BEGIN_CHANGE
	bsr	UnlinkLayer
	bsr	FindFront
	bra.s	Restack

BehindLayer:
	BEGIN_CHANGE
	bsr	UnlinkLayer
	bsr	FindBack
Restack:
	bsr	LinkLayer
EndChange:
	movem.w	change_Bounds(sp),d0-d3
	moveq	#0,d6
	bsr	Retile
	bne.s	LeaveChange
UndoChange:
	move.l	change_Bounds+ra_MinX(sp),lr_MinX(a2)
	move.l	change_Bounds+ra_MaxX(sp),lr_MaxX(a2)
	move.l	change_Scroll(sp),lr_Scroll_X(a2)
	bsr	UnlinkLayer
RelinkLayer:
	move.l	change_Behind(sp),a0
	bsr	LinkLayer
	moveq	#0,d0
LeaveChange:
	lea	change_SIZEOF(sp),sp
UnlockAndLeave:
	move.l	a4,a0
	bsr	UnlockLayers
	POP	d2-d7/a2-a6
	rts

; In: a0 = the layer to move, a1 = the layer to put it in front of.
MoveLayerInFrontOf:
	exg	a0,a1
	BEGIN_CHANGE
	moveq	#1,d0
	cmp.l	a0,a2
	beq.s	LeaveChange
	bsr	UnlinkLayer
	bra.s	Restack

; In: d0 and d1 = how far.
SizeLayer:
	BEGIN_CHANGE
	move.w	d0,d2
	move.w	d1,d3
	moveq	#0,d0
	moveq	#0,d1
	bra.s	ChangeBounds

MoveLayer:
	BEGIN_CHANGE
	moveq	#0,d2
	moveq	#0,d3
	bra.s	ChangeBounds

; In: a0 = layer, d0 and d1 = how far it moves, d2 and d3 = how much it grows.
MoveSizeLayer:
	move.l	a0,a1
	BEGIN_CHANGE
ChangeBounds:
	add.w	d0,d2
	add.w	d1,d3
	add.w	lr_MinX(a2),d0
	add.w	lr_MinY(a2),d1
	add.w	lr_MaxX(a2),d2
	add.w	lr_MaxY(a2),d3
	bsr	IsEmpty
	blt	UndoChange
	movem.w	d0-d3,lr_MinX(a2)
	bra	EndChange

; In: d0 and d1 = how far. Only a super bitmap's pixels move.
ScrollLayer:
	BEGIN_CHANGE
	add.w	d0,lr_Scroll_X(a2)
	add.w	d1,lr_Scroll_Y(a2)
	btst	#LAYERB_SUPER,lr_Flags+1(a2)
	bne	EndChange
	moveq	#1,d0
	bra	LeaveChange

; Out: a0 = the layer that a2 goes in front of, or zero, to be as far forward or back as its kind may be.
FindFront:
	move.l	li_top_layer(a4),a0
	btst	#LAYERB_BACKDROP,lr_Flags+1(a2)
	bne.s	FindBackdrop
	rts
FindBack:
	sub.l	a0,a0
	btst	#LAYERB_BACKDROP,lr_Flags+1(a2)
	beq.s	FindBackdrop
	rts
FindBackdrop:
	move.l	li_top_layer(a4),a0
	bra.s	.test
.next	btst	#LAYERB_BACKDROP,lr_Flags+1(a0)
	bne.s	.done
	move.l	lr_back(a0),a0
.test	move.l	a0,d0
	bne.s	.next
.done	rts

; Put a2 in front of a0, or behind all if that is zero.
LinkLayer:
	lea	li_top_layer-lr_back(a4),a1
	moveq	#0,d0			; d0 = the layer in front
.next	cmp.l	lr_back(a1),a0
	beq.s	.link
	move.l	lr_back(a1),a1
	move.l	a1,d0
	bra.s	.next
.link	move.l	a2,lr_back(a1)
	move.l	d0,lr_front(a2)
	move.l	a0,lr_back(a2)
	beq.s	.done
	move.l	a2,lr_front(a0)
.done	rts

; Keeps a0.
UnlinkLayer:
	lea	li_top_layer-lr_back(a4),a1
	move.l	lr_front(a2),d0
	beq.s	.unlink
	move.l	d0,a1
.unlink	move.l	lr_back(a2),lr_back(a1)
	beq.s	.done
	move.l	lr_back(a2),a1
	move.l	d0,lr_front(a1)
.done	rts
