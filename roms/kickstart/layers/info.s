; The Layer_Info, a0, which lists the layers of a bitmap from front to back, and the locks.

NewLayerInfo:
	moveq	#li_SIZEOF,d0
	bsr	AllocGraphics
	beq.s	.done
	bsr.s	InitLayers
	bsr.s	FattenLayerInfo
	move.l	a0,d0
.done	rts

DisposeLayerInfo:
	moveq	#li_SIZEOF,d0
	bra	FreeGraphics

; Keeps a0.
InitLayers:
	move.l	a0,-(sp)
	move.l	a0,a1
	moveq	#li_SIZEOF,d0
	bsr	ClearStructure
	lea	li_FreeClipRects(a0),a1
	NEWLIST	a1
	lea	li_gs_Head(a0),a1
	NEWLIST	a1
	lea	li_Lock(a0),a0
	EXEC	InitSemaphore
	move.l	(sp)+,a0
	rts

; A Layer_Info needs no memory beyond its own.
FattenLayerInfo:
	or.w	#NEWLAYERINFO_CALLED,li_Flags(a0)
	moveq	#1,d0
	rts

ThinLayerInfo:
	and.w	#~NEWLAYERINFO_CALLED,li_Flags(a0)
	rts

; All of the locking keeps all registers.
LockLayer:
	exg	a0,a1
	bsr	HoldLayer
	exg	a0,a1
	rts

LockLayerInfo:
	lea	li_Lock(a0),a0
	EXEC	ObtainSemaphore
	lea	-li_Lock(a0),a0
	rts

LockLayers:
	bsr.s	LockLayerInfo
	addq.b	#1,li_LockLayersCount(a0)
	PUSH	a0-a1
	lea	HoldLayer(pc),a1
	bsr.s	ForEachLayer
	POP	a0-a1
	rts

UnlockLayers:
	PUSH	a0-a1
	lea	UnlockLayer(pc),a1
	bsr.s	ForEachLayer
	POP	a0-a1
	subq.b	#1,li_LockLayersCount(a0)
UnlockLayerInfo:
	lea	li_Lock(a0),a0
	EXEC	ReleaseSemaphore
	lea	-li_Lock(a0),a0
	rts

; Call a1 with each layer in a0, from the front. Keeps a1, whatever the routine does.
ForEachLayer:
	move.l	li_top_layer(a0),a0
	bra.s	.test
.next	PUSH	a0-a1
	jsr	(a1)
	POP	a0-a1
	move.l	lr_back(a0),a0
.test	cmp.w	#0,a0
	bne.s	.next
	rts

; In: d0 and d1 = a pixel. Out: d0 = the layer that shows there, or zero.
WhichLayer:
	move.l	li_top_layer(a0),a0
	bra.s	.test
.next	cmp.w	lr_MinX(a0),d0
	blt.s	.back
	cmp.w	lr_MaxX(a0),d0
	bgt.s	.back
	cmp.w	lr_MinY(a0),d1
	blt.s	.back
	cmp.w	lr_MaxY(a0),d1
	ble.s	.done
.back	move.l	lr_back(a0),a0
.test	cmp.w	#0,a0
	bne.s	.next
.done	move.l	a0,d0
	rts
