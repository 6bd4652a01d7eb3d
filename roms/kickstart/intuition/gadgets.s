; Lists of gadgets: adding, removing, finding and drawing. Throughout, a2 is a gadget.

GADGET_KIND	equ	7		; the bits of gg_GadgetType that tell a button from a slider

AddGadget:
	SAVED
	moveq	#1,d1
	sub.l	a2,a2
; In: a0 = window, a1 = the first gadget, d0.w = position, d1.w = how many or -1, a2 = their requester if they have one.
; Out: d0 = their position.
AddGList:
	LOCKED
	move.w	d0,d2
	moveq	#-1,d3
	tst.w	d1
	beq.s	.done
	FOLLOW	a1,a5,.done
	lea	wd_FirstGadget(a0),a0
	TSTFLAG.w REQGADGET,gg_GadgetType(a1)
	beq.s	.place
	move.l	a2,d0
	beq.s	.place
	lea	rq_ReqGadget(a2),a0
.place	addq.l	#1,d3
	cmp.w	d2,d3
	beq.s	.last
	FOLLOW	(a0),a0,.last
	bra.s	.place
.last	subq.w	#1,d1
	beq.s	.link
	FOLLOW	(a5),a5,.link
	bra.s	.last
.link	move.l	(a0),gg_NextGadget(a5)
	move.l	a1,(a0)
.done	move.l	d3,d0
	rts

RemoveGadget:
	moveq	#1,d0
; In: a0 = window, a1 = the first gadget, d0.w = how many or -1. Out: d0 = its position or -1.
RemoveGList:
	LOCKED
	bsr	TakeWindow
	move.w	d0,d2
	move.l	a1,a2
	bsr	FindLink
	beq.s	.absent
	move.l	a0,a5
	move.l	d1,d3
	tst.w	d2
	beq.s	.done
.next	cmp.l	int_Gadget(a6),a2
	bne.s	.count
	bsr	DropGadget
.count	subq.w	#1,d2
	beq.s	.unlink
	FOLLOW	(a2),a2,.unlink
	bra.s	.next
.unlink	move.l	gg_NextGadget(a2),(a5)
	clr.l	gg_NextGadget(a2)
.done	move.l	d3,d0
	rts
.absent	moveq	#-1,d0
	rts

; Look for the gadget in the window and its requesters.
; Out: Z if it is not there; a0 = the link to it, d1 = its position, a1 = its requester or zero.
FindLink:
	sub.l	a1,a1
	lea	wd_FirstGadget(a3),a0
	bsr.s	.search
	bne	Finished
	lea	wd_FirstRequest(a3),a1
.requester
	FOLLOW	(a1),a1,Finished
	lea	rq_ReqGadget(a1),a0
	bsr.s	.search
	beq.s	.requester
	rts
.search	moveq	#-1,d1
.next	addq.l	#1,d1
	move.l	(a0),d0
	beq	Finished
	cmp.l	d0,a2
	beq	Granted
	move.l	d0,a0
	bra.s	.next

; Out: a0 = the gadget's layer; Z if it has none.
GadgetLayer:
	move.l	sc_BarLayer(a4),a0
	move.w	#SYSGADGET!SCRGADGET,d0
	and.w	gg_GadgetType(a2),d0
	cmp.w	#SYSGADGET!SCRGADGET,d0
	beq.s	.test
	TSTFLAG.w REQGADGET,gg_GadgetType(a2)
	beq.s	.window
	bsr	FindLink
	beq	Finished
	move.l	a1,d0
	beq.s	.window
	move.l	rq_ReqLayer(a1),a0
	bra.s	.test
.window	move.l	window_Frame(a3),a0
	move.w	#SYSGADGET!GZZGADGET,d0
	and.w	gg_GadgetType(a2),d0
	bne.s	.test
	move.l	wd_WLayer(a3),a0
.test	move.l	a0,d0
	rts

; Draw in the gadget's layer from now on. Out: the box is the gadget's; Z if it has no layer.
PlaceGadget:
	bsr	GadgetLayer
	beq	Finished
	bsr	LayerBox
	pea	GadgetBox(pc)
	cmp.l	sc_BarLayer(a4),a0
	beq	DrawOnScreen
	bra	DrawInWindow

; In: d6 and d7 = the size of what holds the gadget. Out: the box is the gadget's.
GadgetBox:
	movem.w	gg_LeftEdge(a2),d4-d5
	TSTFLAG.w GRELRIGHT,gg_Flags(a2)
	beq.s	.top
	add.w	d6,d4
	subq.w	#1,d4
.top	TSTFLAG.w GRELBOTTOM,gg_Flags(a2)
	beq.s	.width
	add.w	d7,d5
	subq.w	#1,d5
.width	TSTFLAG.w GRELWIDTH,gg_Flags(a2)
	bne.s	.height
	moveq	#0,d6
.height	TSTFLAG.w GRELHEIGHT,gg_Flags(a2)
	bne.s	.size
	moveq	#0,d7
.size	add.w	gg_Width(a2),d6
	add.w	gg_Height(a2),d7
	bra	Granted

; Out: d0.w = BOOLGADGET, PROPGADGET or STRGADGET, or zero for the system's.
GadgetKind:
	moveq	#GADGET_KIND,d0
	and.w	gg_GadgetType(a2),d0
	rts

; Out: a0 = the mask of a button that has one; else Z.
ButtonMask:
	bsr	GadgetKind
	subq.w	#BOOLGADGET,d0
	bne	Refused
	TSTFLAG.w BOOLEXTEND,gg_Activation(a2)
	beq	Finished
	FOLLOW	gg_SpecialInfo(a2),a0,Finished
	TSTFLAG.w BOOLMASK,bi_Flags(a0)
	beq	Finished
	FOLLOW	bi_Mask(a0),a0,Finished
	rts

; Out: d0 = the bytes in a row of an image as wide as the box.
BoxRowBytes:
	moveq	#15,d0
	add.w	d6,d0
	lsr.w	#4,d0
	add.w	d0,d0
	rts

; Out: Z unless the mouse is on the gadget.
IsUnderMouse:
	SAVED
	bsr	PlaceGadget
	beq	Refused
	bsr	LayerMouse
	bsr	InBox
	bhs	Refused
	move.w	d0,d2
	move.w	d1,d3
	bsr	ButtonMask
	beq	Granted
	bsr	BoxRowBytes
	mulu	d3,d0
	add.l	d0,a0
	move.w	d2,d0
	lsr.w	#3,d0
	not.w	d2
	btst	d2,0(a0,d0.w)
	bne	Granted
	bra	Refused

; Find the gadget that a click in the layer a5 is for, in the list at a2. A drag bar gives way to any other.
; While a window has a requester, it can only be moved, sized and stacked. Out: d0 = the gadget or zero.
FindGadget:
	SAVED
	moveq	#0,d3			; d3 = the drag bar
.next	FOLLOW	(a2),a2,.none
	TSTFLAG.w GADGDISABLED,gg_Flags(a2)
	bne.s	.next
	bsr	GadgetLayer
	beq.s	.next
	cmp.l	a0,a5
	bne.s	.next
	bsr	IsUnderMouse
	beq.s	.next
	tst.w	gg_GadgetType(a2)
	bpl.s	.program
	bsr	SystemGadgetKind
	cmp.w	#CLOSE>>4,d0
	beq.s	.program
	cmp.w	#WDRAGGING>>4,d0
	bne.s	.found
	move.l	a2,d3
	bra.s	.next
.program
	FOLLOW	wd_FirstRequest(a3),a0,.found
	cmp.l	rq_ReqLayer(a0),a5
	bne.s	.next
.found	move.l	a2,d3
.none	move.l	d3,d0
	rts

; For these four, a0 = the first gadget and a1 = its window.
OnGadget:
	and.w	#~GADGDISABLED,gg_Flags(a0)
	moveq	#1,d0
	bra	RefreshGList

OffGadget:
	LOCKED
	or.w	#GADGDISABLED,gg_Flags(a0)
	cmp.l	int_Gadget(a6),a0
	bne.s	.draw
	PUSH	a0-a1
	bsr	DropGadget
	POP	a0-a1
.draw	moveq	#1,d0
	bra	RefreshGList

RefreshGadgets:
	moveq	#-1,d0
; Also in: d0.w = how many, or a negative number for all.
RefreshGList:
	LOCKED
	move.l	a1,d1
	beq	Finished
	exg	a0,a1
	bsr	TakeWindow
	move.l	a1,a0
; Draw d0.w gadgets from a0 on. As under Kickstart, the last comes first.
DrawGadgets:
	lea	Granted(pc),a1
; The same for those of them for which the routine a1 clears Z. It gets the gadget and the caller's d2.
DrawChosenGadgets:
	SAVED
	move.l	a1,a5
	move.w	d0,d3
	move.l	a0,d4			; d4 = the first, d5 = the one that was drawn last
	move.l	a0,d5
.count	tst.w	d3
	beq.s	.previous
	FOLLOW	d5,a2,.previous
	move.l	gg_NextGadget(a2),d5
	subq.w	#1,d3
	bra.s	.count
.previous
	cmp.l	d4,d5
	beq	Finished
	move.l	d4,d0
.search	move.l	d0,a2
	move.l	gg_NextGadget(a2),d0
	cmp.l	d0,d5
	bne.s	.search
	move.l	a2,d5
	jsr	(a5)
	beq.s	.previous
	bsr	DrawGadget
	bra.s	.previous

; Draw the window's system gadgets, and those that have any of the flags (high word) or activation flags in d0.
DrawSomeGadgets:
	SAVED
	move.l	d0,d2
	lea	.choose(pc),a1
	bra	DrawWindowGadgets
.choose	tst.w	gg_GadgetType(a2)
	bmi	Finished
	move.l	gg_Flags(a2),d0
	and.l	d2,d0
	rts

; Draw the window's gadgets in the layer a2.
DrawGadgetsOfLayer:
	SAVED
	move.l	a2,d2
	lea	.choose(pc),a1
	bra	DrawWindowGadgets
.choose	bsr	GadgetLayer
	cmp.l	d0,d2
	beq	Granted
	bra	Refused

DrawWindowGadgets:
	move.l	wd_FirstGadget(a3),a0
	moveq	#-1,d0
	bra	DrawChosenGadgets

DrawGadget:
	SAVED
	bsr	PlaceGadget
	beq	Finished
	tst.w	gg_GadgetType(a2)
	bpl.s	.program
	bsr	DrawSystemGadget
	bra.s	.highlight
.program
	bsr	GadgetKind
	move.w	d0,d2
	cmp.w	#PROPGADGET,d2
	bne.s	.imagery
	bsr	DrawSlider
	bra.s	.text
.imagery
	bsr	DrawImagery
	cmp.w	#STRGADGET,d2
	bne.s	.text
	bsr	DrawString
.text	move.l	gg_GadgetText(a2),a1
	bsr	AtCorner
	bsr	PrintIText
	subq.w	#BOOLGADGET,d2
	bne.s	.ghost
.highlight
	TSTFLAG.w SELECTED,gg_Flags(a2)
	beq.s	.ghost
	bsr	InvertHighlight
.ghost	TSTFLAG.w GADGDISABLED,gg_Flags(a2)
	bne	GhostBox
	rts

; Out: a1 = the gadget's image or border, as it is selected or not. Keeps a0.
GadgetImagery:
	move.l	gg_GadgetRender(a2),a1
	move.w	#SELECTED!GADGHIGHBITS,d0
	and.w	gg_Flags(a2),d0
	cmp.w	#SELECTED!GADGHIMAGE,d0
	bne	Finished
	FOLLOW	gg_SelectRender(a2),a1,Finished
	rts

DrawImagery:
	bsr	GadgetImagery
	bsr	AtCorner
	TSTFLAG.w GADGIMAGE,gg_Flags(a2)
	bne	DrawImage
	bra	DrawBorder

; Show or take away the highlight of the button in the box, if it is one of those that are inverted.
InvertHighlight:
	SAVED
	moveq	#GADGHIGHBITS,d0
	and.w	gg_Flags(a2),d0
	subq.w	#GADGHBOX,d0
	beq	InvertAroundBox
	bpl	Finished
	bsr	ButtonMask
	beq	InvertBox
	bsr	BoxRowBytes
	move.w	d0,d1
	moveq	#0,d0
	movem.w	d4-d7,-(sp)
	movem.w	(sp)+,d2-d5
	lea	int_RastPort(a6),a1
	move.b	#RP_COMPLEMENT,rp_DrawMode(a1)
	GRAF	BltTemplate
	rts
