; The frames of windows and the title bars of screens, with their system gadgets.

HIRES_GADGET_WIDTH equ	24
LORES_GADGET_WIDTH equ	14
SIZING_WIDTH	equ	16
SIZING_HEIGHT	equ	9
TITLE_PARTS	equ	WINDOWDRAG!WINDOWDEPTH!WINDOWCLOSE
TITLE_MARGIN	equ	4
BORDER_GADGET	equ	RIGHTBORDER!LEFTBORDER!TOPBORDER!BOTTOMBORDER
RELATIVE_GADGET	equ	GRELRIGHT!GRELBOTTOM!GRELWIDTH!GRELHEIGHT

; Out: d0 = the width of a gadget in a title bar.
BarGadgetWidth:
	moveq	#HIRES_GADGET_WIDTH,d0
	TSTFLAG.w SCREENHIRES,sc_Flags(a4)
	bne.s	.done
	moveq	#LORES_GADGET_WIDTH,d0
.done	rts

; Fill in the gadget a2 with the box, the type d0 and the flags d1, and put it first in the list at a5.
; Out: a2 = the room for the next.
AddSystemGadget:
	move.l	(a5),gg_NextGadget(a2)
	move.l	a2,(a5)
	movem.w	d4-d7,gg_LeftEdge(a2)
	move.w	d1,gg_Flags(a2)
	move.w	#RELVERIFY,gg_Activation(a2)
	or.w	#SYSGADGET,d0
	move.w	d0,gg_GadgetType(a2)
	lea	gg_SIZEOF(a2),a2
	rts

; Add those of the flags d2 to a bar of height d7. d3 = what makes a window's type of gadget the screen's, or zero.
; Changes d4 to d6.
AddBarGadgets:
	moveq	#0,d4
	moveq	#0,d5
	moveq	#0,d6
	moveq	#WINDOWDRAG,d0
	and.w	d2,d0
	beq.s	.close
	moveq	#WDRAGGING,d0
	moveq	#GRELWIDTH!GADGHNONE,d1
	bsr.s	.add
.close	bsr	BarGadgetWidth
	move.w	d0,d6
	moveq	#WINDOWCLOSE,d0
	and.w	d2,d0
	beq.s	.depth
	move.w	#CLOSE,d0
	moveq	#GADGHCOMP,d1
	bsr.s	.add
.depth	moveq	#WINDOWDEPTH,d0
	and.w	d2,d0
	beq	Finished
	moveq	#1,d4
	moveq	#WUPFRONT,d0
	bsr.s	.right
	moveq	#WDOWNBACK,d0
.right	sub.w	d6,d4
	moveq	#GRELRIGHT,d1
.add	add.w	d3,d0
	bra	AddSystemGadget

; Give the window its borders and its system gadgets.
MakeFrame:
	SAVED
	move.l	wd_Flags(a3),d2
	TSTFLAG.l BORDERLESS,wd_Flags(a3)
	bne.s	.title
	move.b	sc_WBorLeft(a4),wd_BorderLeft(a3)
	move.b	sc_WBorTop(a4),wd_BorderTop(a3)
	move.b	sc_WBorRight(a4),wd_BorderRight(a3)
	move.b	sc_WBorBottom(a4),wd_BorderBottom(a3)
.title	moveq	#0,d7
	move.b	sc_BarHeight(a4),d7
	bsr	HasTitleBar
	beq.s	.sizing
	move.b	d7,wd_BorderTop(a3)
	addq.b	#1,wd_BorderTop(a3)
.sizing	TSTFLAG.l WINDOWSIZING,wd_Flags(a3)
	beq.s	.gadgets
	TSTFLAG.l SIZEBBOTTOM,wd_Flags(a3)
	beq.s	.right
	move.b	#SIZING_HEIGHT,wd_BorderBottom(a3)
	TSTFLAG.l SIZEBRIGHT,wd_Flags(a3)
	beq.s	.gadgets
.right	move.b	#SIZING_WIDTH+2,wd_BorderRight(a3)
.gadgets
	bsr	WidenBorders
	lea	wd_FirstGadget(a3),a5
	lea	window_Gadgets(a3),a2
	moveq	#0,d3
	bsr	AddBarGadgets
	TSTFLAG.l WINDOWSIZING,wd_Flags(a3)
	beq	Finished
	moveq	#1-SIZING_WIDTH,d4
	moveq	#1-SIZING_HEIGHT,d5
	moveq	#SIZING_WIDTH,d6
	moveq	#SIZING_HEIGHT,d7
	moveq	#SIZING,d0
	moveq	#GRELRIGHT!GRELBOTTOM!GADGHNONE,d1
	bra	AddSystemGadget

; Out: Z if the window has none.
HasTitleBar:
	moveq	#TITLE_PARTS,d0
	and.l	wd_Flags(a3),d0
	or.l	wd_Title(a3),d0
	rts

; Make room in the borders for the program's gadgets that ask to be there.
WidenBorders:
	SAVED
	lea	wd_FirstGadget(a3),a2
.gadget	FOLLOW	(a2),a2,Finished
	movem.w	wd_Width(a3),d2-d3
	move.w	d2,d6
	move.w	d3,d7
	bsr	GadgetBox
	lea	wd_BorderLeft(a3),a0
	add.w	d4,d6
	add.w	d5,d7
	sub.w	d4,d2
	sub.w	d5,d3
	moveq	#LEFTBORDER,d0
	move.w	d6,d1
	bsr.s	.widen
	moveq	#TOPBORDER,d0
	move.w	d7,d1
	bsr.s	.widen
	moveq	#RIGHTBORDER,d0
	move.w	d2,d1
	bsr.s	.widen
	move.w	#BOTTOMBORDER,d0
	move.w	d3,d1
	bsr.s	.widen
	bra.s	.gadget

.widen	and.w	gg_Activation(a2),d0
	beq.s	.next
	cmp.w	#$7f,d1			; a border's size is a signed byte
	bhi.s	.next
	cmp.b	(a0),d1
	bls.s	.next
	move.b	d1,(a0)
.next	addq.l	#1,a0
	rts

; Out: Z if the window has no layer; else it is drawn in from now on, and the box is its frame's.
DrawInFrame:
	FOLLOW	window_Frame(a3),a0,Finished
	bsr	LayerBox
	bsr	DrawInWindow
	bra	Granted

RefreshWindowFrame:
	LOCKED
	bsr	TakeWindow
; Draw the frame and every gadget.
DrawWindow:
	bsr	DrawFrame
	moveq	#-1,d0
	move.l	wd_FirstGadget(a3),a0
	bra	DrawGadgets

; Draw the frame and those gadgets that a change of size moves or touches.
DrawEdges:
	bsr	DrawFrame
	move.l	#(RELATIVE_GADGET<<16)!BORDER_GADGET,d0
	bra	DrawSomeGadgets

; Clear what a change of size would leave behind.
EraseEdges:
	SAVED
	lea	wd_FirstGadget(a3),a2
.gadget	FOLLOW	(a2),a2,.borders
	moveq	#RELATIVE_GADGET,d0
	and.w	gg_Flags(a2),d0
	beq.s	.gadget
	bsr	PlaceGadget
	beq.s	.gadget
	bsr	ClearBox
	bra.s	.gadget
.borders
	bsr	DrawInFrame
	beq	Finished
	move.w	d6,d4
	move.b	wd_BorderRight(a3),d6
	ext.w	d6
	sub.w	d6,d4
	bsr	ClearBox
	bsr	DrawInFrame
	move.w	d7,d5
	move.b	wd_BorderBottom(a3),d7
	ext.w	d7
	sub.w	d7,d5
	bra	ClearBox

; Without the gadgets.
DrawFrame:
	SAVED
	bsr	DrawInFrame
	beq	Finished
	TSTFLAG.l BORDERLESS,wd_Flags(a3)
	bne	DrawTitle
	lea	FillWithBlockPen(pc),a0
	bsr	OutlineBox
; The title bar, without its gadgets. Stripes mark the active window's. Out: Z if there is none.
DrawTitle:
	SAVED
	bsr	HasTitleBar
	beq	Finished
	move.b	sc_BarHeight(a4),d7
	ext.w	d7
	cmp.b	wd_BorderTop(a3),d7
	bhi	Refused			; a title that was given later has no room
	bsr	DrawInFrame
	beq	Finished
	move.b	sc_BarHeight(a4),d7
	ext.w	d7
	bsr	FillWithBlockPen
	bsr	BarGadgetWidth
	TSTFLAG.l WINDOWCLOSE,wd_Flags(a3)
	beq.s	.depth
	add.w	d0,d4
	sub.w	d0,d6
.depth	TSTFLAG.l WINDOWDEPTH,wd_Flags(a3)
	beq.s	.text
	sub.w	d0,d6
	sub.w	d0,d6
.text	moveq	#TITLE_MARGIN,d0
	moveq	#1,d1
	bsr	InsetBox
	move.l	wd_Title(a3),a0
	bsr	WriteLabel
	move.w	#WINDOWACTIVE!WINDOWDRAG,d1
	and.w	wd_Flags+2(a3),d1
	cmp.w	#WINDOWACTIVE!WINDOWDRAG,d1
	bne	Granted
	addq.w	#TITLE_MARGIN,d0
	add.w	d0,d4
	sub.w	d0,d6
	lsr.w	#2,d7
	addq.w	#1,d5
	bsr	FillWithDetailPen
	add.w	d7,d5
	add.w	d7,d5
	bsr	FillWithDetailPen
	bra	Granted

DrawTitleBar:
	bsr	DrawTitle
	beq	Finished
	moveq	#TOPBORDER,d0
	bra	DrawSomeGadgets

; In: a0 = window, a1 and a2 = its title and its screen's; -1 for no change.
SetWindowTitles:
	LOCKED
	bsr	TakeWindow
	moveq	#-1,d2
	cmp.l	a1,d2
	beq.s	.screen
	move.l	a1,wd_Title(a3)
	bsr	DrawTitleBar
.screen	cmp.l	a2,d2
	beq	Finished
	move.l	a2,wd_ScreenTitle(a3)
	cmp.l	ib_ActiveWindow(a6),a3
	bne	Finished
	move.l	a2,sc_Title(a4)
DrawBar:
	SAVED
	FOLLOW	sc_BarLayer(a4),a0,Finished
	bsr	LayerBox
	bsr	DrawOnScreen
	bsr	DrawEmptyBar
	bsr	BarGadgetWidth
	sub.w	d0,d6
	sub.w	d0,d6
	move.b	sc_BarHBorder(a4),d0
	moveq	#1,d1
	bsr	InsetBox
	move.l	sc_Title(a4),a0
	bsr	WriteLabel
	move.l	sc_FirstGadget(a4),a0
	moveq	#-1,d0
	bra	DrawGadgets

; Fill the box as a bar with a line beneath.
DrawEmptyBar:
	SAVED
	subq.w	#1,d7
	bsr	FillWithBlockPen
	add.w	d7,d5
	moveq	#1,d7
	bra	FillWithDetailPen

; Out: the box of the screen's bar, with the line beneath.
BarBox:	moveq	#0,d4
	moveq	#0,d5
	move.w	sc_Width(a4),d6
	moveq	#1,d7
	add.b	sc_BarHeight(a4),d7
	bra	FitBoxToScreen

; Give the screen its bar: a backdrop layer. A quiet screen has none.
OpenBar:
	SAVED
	TSTFLAG.w SCREENQUIET,sc_Flags(a4)
	bne	Finished
	bsr	BarBox
	bsr	BoxCorners
	moveq	#LAYERSIMPLE!LAYERBACKDROP,d4
	lea	sc_LayerInfo(a4),a0
	lea	sc_BitMap(a4),a1
	LAYERS	CreateUpfrontLayer
	move.l	d0,sc_BarLayer(a4)
	lea	sc_FirstGadget(a4),a5
	lea	screen_Gadgets(a4),a2
	moveq	#WINDOWDRAG!WINDOWDEPTH,d2
	move.w	#SCRGADGET+SDRAGGING-WDRAGGING,d3
	subq.w	#1,d7
	bsr	AddBarGadgets
	bra	DrawBar

CloseBar:
	clr.l	sc_FirstGadget(a4)
	FOLLOW	sc_BarLayer(a4),a1,Finished
	clr.l	sc_BarLayer(a4)
	LAYERS	DeleteLayer
	rts

; In: a0 = screen, d0.w = whether its bar is in front of backdrop windows.
ShowTitle:
	LOCKED
	move.l	a0,a4
	and.w	#~SHOWTITLE,sc_Flags(a4)
	tst.w	d0
	beq	PlaceBar
	or.w	#SHOWTITLE,sc_Flags(a4)
PlaceBar:
	FOLLOW	sc_BarLayer(a4),a1,Finished
	pea	RepairScreen(pc)
	TSTFLAG.w SHOWTITLE,sc_Flags(a4)
	beq.s	.behind
	LAYERS	UpfrontLayer
	rts
.behind	LAYERS	BehindLayer
	rts

; The pictures of the system gadgets are rectangles, each in the other pen than the last: left, top, right and bottom,
; in twelfths of the gadget's width and tenths of its height.
SHAPE_COLUMNS	equ	12
SHAPE_ROWS	equ	10

; Draw the system gadget a2 in its box.
DrawSystemGadget:
	SAVED
	bsr	SystemGadgetKind
	lea	.shapes(pc),a5
	move.b	0(a5,d0.w),d0
	beq	Finished
	add.w	d0,a5
	bsr	FillWithBlockPen
	lea	FillWithDetailPen(pc),a2
	lea	FillWithBlockPen(pc),a3
.shape	PUSH	d4-d7
	bsr.s	.point
	move.w	d0,d2
	move.w	d1,d3
	bsr.s	.point
	add.w	d2,d4
	add.w	d3,d5
	move.w	d0,d6
	move.w	d1,d7
	sub.w	d2,d6
	sub.w	d3,d7
	jsr	(a2)
	POP	d4-d7
	exg	a2,a3
	tst.b	(a5)
	bpl.s	.shape
	rts

.point	moveq	#0,d0
	moveq	#0,d1
	move.b	(a5)+,d0
	move.b	(a5)+,d1
	mulu	d6,d0
	mulu	d7,d1
	divu	#SHAPE_COLUMNS,d0
	divu	#SHAPE_ROWS,d1
	rts

.shapes	dc.b	0,.size-.shapes,0,0,.front-.shapes,.front-.shapes,.back-.shapes,.back-.shapes,.close-.shapes
.size	dc.b	2,2,11,9,3,3,10,8,2,2,7,6,-1
.front	dc.b	0,0,9,10,1,0,9,10,3,1,9,6,4,2,8,5,5,4,11,9,-1
.back	dc.b	0,0,9,10,1,0,9,10,3,1,9,6,5,4,11,9,5,4,11,9,6,5,10,8,-1
.close	dc.b	2,0,12,10,2,0,11,10,2,2,9,8,3,3,8,7,5,4,6,6,-1
	even

; Out: d0.w = which of the system's the gadget a2 is: SIZING>>4, and so on.
SystemGadgetKind:
	moveq	#0,d0
	move.b	gg_GadgetType+1(a2),d0
	lsr.b	#4,d0
	rts
