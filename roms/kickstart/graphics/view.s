; Views and viewports, and the nodes that 2.0 associates with them.

VIEW_LEFT	equ	$81
VIEW_TOP	equ	$2c

InitView:
	moveq	#v_SIZEOF,d0
	bsr	ClearStructure
	move.w	#VIEW_TOP,v_DyOffset(a1)
	move.w	#VIEW_LEFT,v_DxOffset(a1)
	rts

InitVPort:
	move.l	a0,a1
	moveq	#vp_SIZEOF,d0
	bsr	ClearStructure
	move.b	#STANDARD_PRIORITIES,vp_SpritePriorities(a1)
	rts

xln_Owner	equ	ve_View		; the same place in a ViewExtra and a ViewPortExtra

; In: d0 = type. Out: d0 = the node or zero.
GfxNew:	move.l	d0,-(sp)
	bsr.s	NodeSize
	beq.s	.done
	bsr	AllocGraphics
	beq.s	.done
	move.b	#NT_GRAPHICS,XLN_TYPE(a0)
	move.b	#SS_GRAPHICS,XLN_SUBSYSTEM(a0)
	move.b	3(sp),XLN_SUBTYPE(a0)
	move.l	a6,XLN_LIBRARY(a0)
.done	addq.l	#4,sp
	rts

; In: d0 = type. Out: d0 = size; Z if there is no such type.
NodeSize:
	cmp.l	#MONITOR_SPEC_TYPE,d0
	bls.s	.known
	moveq	#0,d0
.known	move.b	.sizes(pc,d0.w),d0
	rts
.sizes	dc.b	0,ve_SIZEOF,vpe_SIZEOF,spm_SIZEOF,ms_SIZEOF
	even

GfxFree:
	move.l	a0,-(sp)
	move.l	a0,a1
	bsr.s	Dissociate
	move.l	(sp)+,a0
	moveq	#0,d0
	move.b	XLN_SUBTYPE(a0),d0
	bsr.s	NodeSize
	bra	FreeGraphics

Dissociate:
	lea	gfx_Associated(a6),a0
	LOCK
	jsr	RemoveIfListed
	jmp	UnlockInterrupts

; In: a0 = a view or viewport, a1 = its node.
GfxAssociate:
	move.l	a0,xln_Owner(a1)
	move.l	a1,-(sp)
	bsr.s	Dissociate
	move.l	(sp)+,a1
	lea	gfx_Associated(a6),a0
	LOCK
	jsr	AddHead
	jmp	UnlockInterrupts

; In: a0 = a view or viewport. Out: d0 = its node or zero.
GfxLookUp:
	LOCK
	move.l	gfx_Associated(a6),d1
.next	move.l	d1,a1
	moveq	#0,d0
	move.l	(a1),d1
	beq.s	.done
	move.l	a1,d0
	cmp.l	xln_Owner(a1),a0
	bne.s	.next
.done	jmp	UnlockInterrupts
