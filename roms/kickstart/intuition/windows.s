; Opening, activating and closing windows.

; In: a0 = window. Out: a3 = that, a4 = its screen. Keeps the rest.
TakeWindow:
	move.l	a0,a3
	move.l	wd_WScreen(a3),a4
	rts

; In: a2 = WindowWish. Out: d0 = the window or zero.
NewProgramWindow:
	SAVED
	and.l	#~(SUPER_UNUSED!WINDOWREFRESH!WINDOWACTIVE!INREQUEST!MENUSTATE),nw_Flags(a2)
	bsr	ChooseScreen
	FOLLOW	d0,a4,Finished
	move.l	#window_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	bne.s	.fill
	TSTFLAG.l WFLG_VISITOR,nw_Flags(a2)
	beq	Finished
	bsr	LeaveScreen
	bra	Refused

.fill	move.l	a0,a3
	move.l	nw_Flags(a2),wd_Flags(a3)
	move.l	nw_Title(a2),wd_Title(a3)
	move.l	nw_FirstGadget(a2),wd_FirstGadget(a3)
	move.l	nw_CheckMark(a2),wd_CheckMark(a3)
	move.l	wish_BackFill(a2),window_BackFill(a3)
	move.l	wish_MouseQueue(a2),window_MouseQueue(a3)	; with window_MenuHelp
	move.l	nw_Width(a2),wd_Width(a3)
	moveq	#1,d1
.pen	move.b	nw_DetailPen(a2,d1.w),d0
	cmp.b	#-1,d0
	bne.s	.own
	lea	sc_DetailPen(a4),a0
	move.b	0(a0,d1.w),d0
.own	move.b	d0,wd_DetailPen(a3,d1.w)
	dbf	d1,.pen
	bsr	InitWindow
	move.l	wish_ScreenTitle(a2),d0
	beq.s	.place
	move.l	d0,wd_ScreenTitle(a3)
.place	bsr	PlaceNewWindow

	move.l	sc_FirstWindow(a4),wd_NextWindow(a3)
	move.l	a3,sc_FirstWindow(a4)
	move.l	ib_ActiveWindow(a6),a5
	move.l	a5,wd_Parent(a3)
	move.l	wd_Descendant(a5),wd_Descendant(a3)
	move.l	a3,wd_Descendant(a5)
	FOLLOW	wd_Descendant(a3),a0,.linked
	move.l	a3,wd_Parent(a0)
.linked	move.l	nw_BitMap(a2),a0
	bsr	OpenLayers
	beq.s	.failed
	move.l	a3,a0
	move.l	nw_IDCMPFlags(a2),d0
	bsr	ModifyIDCMP
	beq.s	.failed
	bsr	PlaceMouse
	bsr	DrawWindow
	move.l	a3,a0
	tst.l	window_Frame(a5)	; a window that cannot be seen does not keep the keyboard
	beq.s	.active
	TSTFLAG.l ACTIVATE,wd_Flags(a3)
	beq.s	.opened
.active	bsr	ActivateWindow
.opened	move.l	a3,d0
	rts

.failed	move.l	a3,a0
	bsr	CloseWindow
	bra	Refused

; Out: d0 = the screen that the WindowWish a2 asks for, or zero. The wish gets WFLG_VISITOR if it counts as one there.
ChooseScreen:
	SAVED
	or.l	#WFLG_VISITOR,nw_Flags(a2)
	move.l	wish_Screen(a2),d0
	bne.s	.visit
	FOLLOW	wish_ScreenName(a2),a0,.type
	bsr	LockPubScreen
	bne	Finished
	tst.l	wish_FallBack(a2)
	beq	Finished
	bra.s	.default

.type	moveq	#SCREENTYPE,d1
	and.w	nw_Type(a2),d1
	lea	int_Workbench(a6),a4
	cmp.w	#WBENCHSCREEN,d1
	bne.s	.given
	TSTFLAG.w SHANGHAI,int_PublicModes(a6)
	beq	VisitScreen
	bra.s	.default
.given	move.l	nw_Screen(a2),d0
	beq.s	.default
	cmp.w	#PUBLICSCREEN,d1
	beq.s	.visit
	cmp.w	#CUSTOMSCREEN,d1
	bne	VisitScreen
	cmp.l	d0,a4
	beq	VisitScreen
	and.l	#~WFLG_VISITOR,nw_Flags(a2)
	rts

.default
	move.l	int_DefaultScreen(a6),d0
.visit	move.l	d0,a4
	TSTFLAG.w POPPUBSCREEN,int_PublicModes(a6)
	beq	VisitScreen
	move.l	a4,a0
	bsr	ScreenToFront
	bra	VisitScreen

; Fill in what follows from the window's screen, flags, title and gadgets.
InitWindow:
	move.l	a4,wd_WScreen(a3)
	move.l	sc_DefaultTitle(a4),wd_ScreenTitle(a3)
	move.l	screen_DrawInfo+dri_Font(a4),wd_IFont(a3)
	lea	window_Replies(a3),a0
	jsr	InitPort
	move.b	#PA_IGNORE,MP_FLAGS(a0)
	bsr	ForgetLayers
	bra	MakeFrame

; Give the window the box, the limits and the other box that the WindowWish a2 asks for.
PlaceNewWindow:
	SAVED
	movem.w	nw_LeftEdge(a2),d4-d7
	moveq	#0,d2			; d2 = the axis: 0 or 2
	lea	wd_BorderLeft(a3),a0
.axis	move.w	wish_InnerSize(a2,d2.w),d0
	beq.s	.outer
	moveq	#0,d6
	move.b	(a0),d6
	add.b	wd_BorderRight-wd_BorderLeft(a0),d6
	add.w	d0,d6
.outer	tst.w	d6
	bgt.s	.next
	move.w	sc_Width(a4,d2.w),d6
	sub.w	d4,d6
.next	bsr	TurnBox
	addq.l	#1,a0
	bchg	#1,d2
	beq.s	.axis
	bsr	FitBoxToScreen
	movem.w	d4-d7,wd_LeftEdge(a3)
	bsr	MeasureInside
	move.l	wd_Width(a3),wd_MinWidth(a3)
	move.l	wd_Width(a3),wd_MaxWidth(a3)
	move.l	a3,a0
	movem.w	nw_MinWidth(a2),d0-d3
	bsr	WindowLimits
	movem.w	wd_MinWidth(a3),d6-d7
	FOLLOW	wish_Zoom(a2),a0,.zoom
	movem.w	(a0),d4-d7
.zoom	movem.w	d4-d7,window_Zoom(a3)
	rts

; In: a0 = window, d0 to d3 = the least and the greatest width and height; zero for no change.
WindowLimits:
	SAVED
	movem.w	d0-d3,-(sp)
	moveq	#1,d0
	moveq	#0,d2
.next	move.w	(sp)+,d1
	beq.s	.skip
	moveq	#2,d3
	and.w	d2,d3
	cmp.w	wd_Width(a0,d3.w),d1
	beq.s	.set
	shi	d3
	cmp.w	#wd_MaxWidth-wd_MinWidth,d2
	shs	d4
	cmp.b	d3,d4
	beq.s	.set
	moveq	#0,d0
	bra.s	.skip
.set	move.w	d1,wd_MinWidth(a0,d2.w)
.skip	addq.w	#2,d2
	cmp.w	#wd_Flags-wd_MinWidth,d2
	bne.s	.next
	rts

; Out: the box inside the window's borders.
InsideBox:
	movem.w	wd_Width(a3),d6-d7
	moveq	#0,d4
	moveq	#0,d5
	moveq	#0,d0
	move.b	wd_BorderLeft(a3),d4
	move.b	wd_BorderTop(a3),d5
	sub.w	d4,d6
	sub.w	d5,d7
	move.b	wd_BorderRight(a3),d0
	sub.w	d0,d6
	move.b	wd_BorderBottom(a3),d0
	sub.w	d0,d7
	rts

MeasureInside:
	SAVED
	bsr	InsideBox
	movem.w	d6-d7,wd_GZZWidth(a3)
	rts

; In: a0 = the window's own bitmap, if it is SUPER_BITMAP. Out: Z if memory is short.
OpenLayers:
	SAVED
	move.l	a0,a2
	moveq	#LAYERSMART,d2
	TSTFLAG.l SIMPLE_REFRESH,wd_Flags(a3)
	beq.s	.super
	moveq	#LAYERSIMPLE,d2
.super	TSTFLAG.l SUPER_BITMAP,wd_Flags(a3)
	beq.s	.frame
	moveq	#LAYERSUPER!LAYERSMART,d2
.frame	movem.w	wd_LeftEdge(a3),d4-d7
	TSTFLAG.l GIMMEZEROZERO,wd_Flags(a3)
	beq.s	.inside
	moveq	#LAYERSIMPLE,d0
	sub.l	a0,a0
	bsr	NewWindowLayer
	move.l	d0,window_Frame(a3)
	beq	Finished
	bsr	InsideBox
	add.w	wd_LeftEdge(a3),d4
	add.w	wd_TopEdge(a3),d5
.inside	move.l	d2,d0
	move.l	window_BackFill(a3),a0
	bsr	NewWindowLayer
	FOLLOW	d0,a0,Finished
	move.l	a0,wd_WLayer(a3)
	move.l	lr_rp(a0),a1
	move.l	a1,wd_RPort(a3)
	FOLLOW	window_Frame(a3),a0,.framed
.framed	move.l	a0,window_Frame(a3)
	move.l	lr_rp(a0),wd_BorderRPort(a3)
	move.l	wd_IFont(a3),a0
	GRAF	SetFont
	bsr	PlaceBar
	bra	Granted

; Make a layer of the window in the box, in front of the others. In: d0 = its kind, a0 = its hook, a2 = its own bitmap.
; Out: d0 = the layer or zero.
NewWindowLayer:
	SAVED
	move.l	d0,a5
	bsr	BoxCorners
	move.l	a5,d4
	TSTFLAG.l BACKDROP,wd_Flags(a3)
	beq.s	.create
	or.w	#LAYERBACKDROP,d4
.create	move.l	a3,d5
	move.l	a0,a3
	lea	sc_LayerInfo(a4),a0
	lea	sc_BitMap(a4),a1
	LAYERS	CreateUpfrontHookLayer
	FOLLOW	d0,a0,Finished
	move.l	d5,lr_Window(a0)
	rts

CloseLayers:
	lea	.delete(pc),a0
	bsr	EachLayerFromFront
	bsr	ForgetLayers
	bra	RepairScreen
.delete	LAYERS	DeleteLayer
	rts

; A window without a layer lends the screen's rastport.
ForgetLayers:
	clr.l	window_Frame(a3)
	clr.l	wd_WLayer(a3)
	lea	sc_RastPort(a4),a0
	move.l	a0,wd_RPort(a3)
	move.l	a0,wd_BorderRPort(a3)
	rts

ActivateWindow:
	LOCKED
	FOLLOW	a0,a5,Finished
	move.l	ib_ActiveWindow(a6),a0
	cmp.l	a0,a5
	beq	Refused
	bsr	DropGadget
	addq.w	#1,int_Changes(a6)
	move.l	ib_ActiveWindow(a6),a0
	move.l	a5,ib_ActiveWindow(a6)
	move.l	wd_WScreen(a5),ib_ActiveScreen(a6)
	move.l	#INACTIVEWINDOW,d2
	bsr.s	.change
	move.l	a5,a0
	move.l	#ACTIVEWINDOW,d2
	bsr.s	.change
	seq	int_Unheard(a6)
	bsr	ShowPointer
	bra	Refused

.change	bsr	TakeWindow
	eor.l	#WINDOWACTIVE,wd_Flags(a3)
	bsr	DrawTitleBar
	bsr	RedrawCursor
	move.l	sc_DefaultTitle(a4),d0
	cmp.l	ib_ActiveScreen(a6),a4
	bne.s	.title
	move.l	wd_ScreenTitle(a5),d0
.title	cmp.l	sc_Title(a4),d0
	beq.s	.tell
	move.l	d0,sc_Title(a4)
	bsr	DrawBar
.tell	move.l	d2,d0
	bra	NotifyPlain

; The window that was active when this one opened takes over. The shell's window stays.
CloseWindow:
	LOCKED
	FOLLOW	a0,a0,Finished
	bsr	TakeWindow
	FOLLOW	wd_Parent(a3),a5,Finished
	moveq	#0,d0
	bsr	ModifyIDCMP
	bsr	OrphanConsoles
	move.l	wd_Descendant(a3),wd_Descendant(a5)
	FOLLOW	wd_Descendant(a3),a0,.unlinked
	move.l	a5,wd_Parent(a0)
	tst.l	window_Frame(a5)
	bne.s	.unlinked
	move.l	a0,a5
.unlinked
	move.l	a3,a0
	lea	sc_FirstWindow(a4),a1
	bsr	Unchain
	cmp.l	ib_ActiveWindow(a6),a3
	bne.s	.requester
	bsr	DropGadget
	clr.l	window_Frame(a3)	; nothing more is drawn in it
	move.l	a5,a0
	bsr	ActivateWindow
.requester
	FOLLOW	wd_FirstRequest(a3),a0,.layers
	move.l	rq_OlderRequest(a0),wd_FirstRequest(a3)
	clr.l	rq_ReqLayer(a0)
	and.w	#~REQACTIVE,rq_Flags(a0)
	bra.s	.requester
.layers	bsr	CloseLayers
	TSTFLAG.l WFLG_VISITOR,wd_Flags(a3)
	beq.s	.free
	bsr	LeaveScreen
.free	move.l	a3,a1
	move.l	#window_SIZEOF,d0
	EXEC	FreeMem
	rts
