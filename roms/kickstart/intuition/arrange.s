; Moving, sizing and stacking windows. A window may have several layers: its frame, its inside and its requesters.

; Call a0 for each of the window's layers, with a1 = the layer and the caller's d2 to d7 and a2.
EachLayerFromFront:
	moveq	#0,d1
; The same, but from the back unless d1.w is zero.
EachLayer:
	SAVED
	move.l	a0,a5
	clr.l	-(sp)			; they are listed first, since the calls change their order
	FOLLOW	sc_LayerInfo+li_top_layer(a4),a1,.call
	moveq	#lr_back,d0
	tst.w	d1
	bne.s	.list
.last	FOLLOW	lr_back(a1),a1,.list	; which leaves d0 = lr_front
	bra.s	.last
.list	cmp.l	lr_Window(a1),a3
	bne.s	.next
	move.l	a1,-(sp)
.next	move.l	0(a1,d0.w),a1
	move.l	a1,d1
	bne.s	.list
.call	FOLLOW	(sp)+,a1,Finished
	jsr	(a5)
	bra.s	.call

WindowToFront:
	moveq	#1,d1
	lea	.raise(pc),a1
	bra.s	RestackWindow
.raise	LAYERS	UpfrontLayer
	rts

WindowToBack:
	moveq	#0,d1
	lea	.lower(pc),a1
	bra.s	RestackWindow
.lower	LAYERS	BehindLayer
	rts

; Call a1 for the layers of the window a0, in the order d1, unless it is a backdrop.
RestackWindow:
	LOCKED
	bsr	TakeWindow
	TSTFLAG.l BACKDROP,wd_Flags(a3)
	bne	Finished
	move.l	a1,a0
	bsr	EachLayer
	bra	RepairScreen

; In: a0 = window, a1 = the window to put it in front of.
MoveWindowInFrontOf:
	LOCKED
	cmp.l	a0,a1
	beq	Finished
	move.l	a1,a3
	bsr	FrontLayer
	FOLLOW	d0,a2,Finished
	bsr	TakeWindow
	cmp.l	wd_WScreen(a1),a4
	bne	Finished
	lea	PutLayerInFront(pc),a0
	bsr	EachLayerFromFront
	bra	RepairScreen

; Put the layer a1 just in front of the layer a2.
PutLayerInFront:
	move.l	a1,a0
	move.l	a2,a1
	LAYERS	MoveLayerInFrontOf
	rts

; Out: d0 = the window's foremost layer, or zero. Keeps the rest.
FrontLayer:
	move.l	wd_FirstRequest(a3),d0
	beq.s	.window
	exg	d0,a0
	move.l	rq_ReqLayer(a0),a0
	exg	d0,a0
	rts
.window	move.l	wd_WLayer(a3),d0
	rts

; In: a0 = window, d0 and d1 = by how much.
MoveWindow:
	LOCKED
	movem.w	wd_LeftEdge(a0),d4-d7
	add.w	d0,d4
	add.w	d1,d5
	bra	SetWindowBox

SizeWindow:
	LOCKED
	movem.w	wd_LeftEdge(a0),d4-d7
	add.w	d0,d6
	add.w	d1,d7
	bra	SetWindowBox

; Change between the window's box and its other one.
ZipWindow:
	LOCKED
	eor.l	#WFLG_ZOOMED,wd_Flags(a0)
	movem.w	window_Zoom(a0),d4-d7
	movem.l	wd_LeftEdge(a0),d0-d1
	movem.l	d0-d1,window_Zoom(a0)
	bra	SetWindowBox

; In: a0 = window, d0 to d3 = its box.
ChangeWindowBox:
	LOCKED
	movem.w	d0-d3,-(sp)
	movem.w	(sp)+,d4-d7
; Give the window a0 the box, as far as its limits and its screen allow. It may change any register.
SetWindowBox:
	bsr	TakeWindow
	bsr	LimitSize
	bsr	FitBoxToScreen
	movem.w	wd_LeftEdge(a3),d0-d3
	sub.w	d0,d4
	sub.w	d1,d5
	sub.w	d2,d6
	sub.w	d3,d7			; now by how much each changes
	move.w	d6,d2
	or.w	d7,d2			; d2 = whether the size does
	bne.s	.erase
	move.w	d4,d0
	or.w	d5,d0
	bne.s	.change
	rts
.erase	bsr	HideWindowCursor
	bsr	EraseEdges
.change	lea	.layer(pc),a0
	bsr	EachLayerFromFront
	add.w	d4,wd_LeftEdge(a3)
	add.w	d5,wd_TopEdge(a3)
	add.w	d6,wd_Width(a3)
	add.w	d7,wd_Height(a3)
	bsr	MeasureInside
	bsr	PlaceMouse
	tst.w	d2
	beq.s	.repair
	bsr	ResizeConsoles
	bsr	DrawEdges
	moveq	#NEWSIZE,d0
	bsr	NotifyPlain
.repair	bsr	RepairScreen
	bsr	RedrawCursor
	move.l	#IDCMP_CHANGEWINDOW,d0
	bra	NotifyPlain

.layer	SAVED
	movem.w	d4-d7,-(sp)
	movem.w	(sp)+,d0-d3
	move.l	a1,a0
	cmp.l	window_Frame(a3),a0
	beq.s	.move
	cmp.l	wd_WLayer(a3),a0
	beq.s	.move
	moveq	#0,d2			; a requester keeps its size
	moveq	#0,d3
.move	LAYERS	MoveSizeLayer
	rts

; Keep the box's size above that of the borders, and within the limits of a window that the user can size.
LimitSize:
	moveq	#0,d1			; d1 = the axis: 0 or 2
.axis	TSTFLAG.l WINDOWSIZING,wd_Flags(a3)
	beq.s	.borders
	move.w	wd_MinWidth(a3,d1.w),d0
	bsr.s	.atLeast
	cmp.w	wd_MaxWidth(a3,d1.w),d6
	bls.s	.borders
	move.w	wd_MaxWidth(a3,d1.w),d6
.borders
	moveq	#1,d0
	add.w	wd_Width(a3,d1.w),d0
	sub.w	wd_GZZWidth(a3,d1.w),d0
	cmp.w	wd_Width(a3,d1.w),d6
	beq.s	.next
	bsr.s	.atLeast
.next	bsr	TurnBox
	bchg	#1,d1
	beq.s	.axis
	rts
.atLeast
	cmp.w	d0,d6
	bge	Finished
	move.w	d0,d6
	rts
