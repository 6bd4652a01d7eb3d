; Proportional gadgets. Throughout, a2 is the gadget and a5 its PropInfo. Its fields come in pairs, so an axis is an
; offset of 0 or 2, in d3.

SLIDER_SIDE	equ	4		; the container's border and the gap inside it
SLIDER_TOP	equ	2

ModifyProp:
	SAVED
	moveq	#-1,d5
; In: a0 = gadget, a1 = window, d0 to d4 = flags, pots and bodies, d5.w = how many gadgets to draw.
NewModifyProp:
	LOCKED
	move.l	gg_SpecialInfo(a0),a5
	and.w	#KNOBHIT,pi_Flags(a5)
	and.w	#~KNOBHIT,d0
	or.w	d0,pi_Flags(a5)
	movem.w	d1-d4,pi_HorizPot(a5)
	move.w	d5,d0
	bra	RefreshGList

; In: the gadget's box. Out: the container's, which the PropInfo is told; a5.
ContainerBox:
	move.l	gg_SpecialInfo(a2),a5
	moveq	#0,d0
	moveq	#0,d1
	TSTFLAG.w PROPBORDERLESS,pi_Flags(a5)
	bne.s	.inset
	moveq	#SLIDER_SIDE,d0
	moveq	#SLIDER_TOP,d1
.inset	bsr	InsetBox
	movem.w	d0-d1,pi_LeftBorder(a5)
	movem.w	d6-d7,pi_CWidth(a5)
	rts

; Out: Z unless the knob can move along the axis.
IsFree:	moveq	#FREEHORIZ,d0
	add.w	d3,d0			; FREEVERT
	and.w	pi_Flags(a5),d0
	rts

; Out: the knob's box, counted from the container's corner. An image is told that too.
KnobBox:
	PUSH	d3
	bsr	GadgetImagery
	moveq	#0,d3
.axis	move.w	pi_CWidth(a5,d3.w),d1
	moveq	#KNOBHMIN,d6
	sub.w	d3,d6			; KNOBVMIN
	TSTFLAG.w AUTOKNOB,pi_Flags(a5)
	bne.s	.automatic
	move.l	a1,d0
	beq.s	.fit
	TSTFLAG.w GADGIMAGE,gg_Flags(a2)
	beq.s	.fit
	move.w	ig_Width(a1,d3.w),d6
	bra.s	.place
.automatic
	bsr	IsFree
	beq.s	.whole
	move.w	pi_HorizBody(a5,d3.w),d0
	bsr.s	.scale
	cmp.w	d0,d6
	bge.s	.fit
	move.w	d0,d6
.fit	cmp.w	d1,d6
	ble.s	.place
.whole	move.w	d1,d6
.place	moveq	#0,d4
	sub.w	d6,d1
	ble.s	.next
	move.l	#MAXPOT,d0
	divu	d1,d0
	move.w	d0,pi_HPotRes(a5,d3.w)
	bsr	IsFree
	beq.s	.next
	move.w	pi_HorizPot(a5,d3.w),d0
	bsr.s	.scale
	move.w	d0,d4
.next	bsr	TurnBox
	bchg	#1,d3
	beq.s	.axis
	POP	d3
	move.l	a1,d0
	beq	Finished
	movem.w	d4-d5,ig_LeftEdge(a1)
	TSTFLAG.w AUTOKNOB,pi_Flags(a5)
	beq	Finished
	movem.w	d6-d7,ig_Width(a1)
	rts

; Out: d0.w = the share d0 of d1 pixels.
.scale	mulu	d1,d0
	add.l	#MAXPOT/2+1,d0
	swap	d0
	rts

; In: the gadget's box.
DrawSlider:
	SAVED
	move.l	gg_SpecialInfo(a2),a5
	bsr	ClearBox
	TSTFLAG.w PROPBORDERLESS,pi_Flags(a5)
	bne.s	.knob
	lea	FillWithBlockPen(pc),a0
	bsr	OutlineBox
.knob	bsr	ContainerBox
	move.w	d4,d2
	move.w	d5,d3
	bsr	KnobBox
	TSTFLAG.w AUTOKNOB,pi_Flags(a5)
	bne.s	.automatic
	move.w	d2,d4
	move.w	d3,d5
	bra	DrawImagery
.automatic
	add.w	d2,d4
	add.w	d3,d5
	bra	FillWithBlockPen

; Out: the knob's box, and d0 and d1 = the mouse's place, both from the container's corner; a5.
LocateKnob:
	bsr	PlaceGadget
	bsr	ContainerBox
	bsr	LayerMouse
	sub.w	d4,d0
	sub.w	d5,d1
	PUSH	d0-d1
	bsr	KnobBox
	POP	d0-d1
	rts

; A press on the knob takes hold of it. One beside it moves it by its own size.
PressSlider:
	SAVED
	move.l	#HoldSlider,int_State(a6)
	or.w	#SELECTED,gg_Flags(a2)
	bsr	LocateKnob
	bsr	InBox
	movem.w	d0-d1,int_Grip(a6)
	bhs.s	.beside
	or.w	#KNOBHIT,pi_Flags(a5)
	bra	DrawGadget

.beside	moveq	#0,d3
	lea	int_Grip(a6),a1
.axis	move.w	(a1)+,d2
	cmp.w	d6,d2
	blo.s	.next
	bsr	IsFree
	beq.s	.next
	move.w	pi_HorizBody(a5,d3.w),d0
	move.w	d0,d1
	not.w	d1			; the share that does not show
	cmp.w	d1,d0
	blo.s	.part
	moveq	#-1,d0
	bra.s	.step
.part	mulu	#MAXPOT,d0
	divu	d1,d0
.step	lea	pi_HorizPot(a5,d3.w),a0
	tst.w	d2
	bmi.s	.back
	add.w	d0,(a0)
	bcc.s	.next
	move.w	#MAXPOT,(a0)
	bra.s	.next
.back	sub.w	d0,(a0)
	bcc.s	.next
	clr.w	(a0)
.next	bsr	TurnBox
	bchg	#1,d3
	beq.s	.axis
	bra	DrawGadget

; The state while a slider is held.
HoldSlider:
	bsr	HeldGadget
	cmp.w	#SELECTUP,d2
	beq.s	.release
	cmp.w	#MOUSE_MOVED,d2
	bne	PassKeyOn
	bsr	LocateKnob
	TSTFLAG.w KNOBHIT,pi_Flags(a5)
	beq	ReportGadgetMove
	sub.w	int_Grip+tpt_x(a6),d0
	sub.w	int_Grip+tpt_y(a6),d1
	movem.w	d0-d1,-(sp)
	move.l	pi_HorizPot(a5),a1
	moveq	#0,d3
.axis	move.w	(sp)+,d2		; d2 = where the knob is wanted
	bsr	IsFree
	beq.s	.next
	cmp.w	d4,d2
	beq.s	.next
	move.w	pi_CWidth(a5,d3.w),d1
	sub.w	d6,d1
	ble.s	.next
	moveq	#0,d0
	tst.w	d2
	ble.s	.store
	moveq	#-1,d0
	cmp.w	d1,d2
	bge.s	.store
	mulu	d2,d0
	divu	d1,d0
.store	move.w	d0,pi_HorizPot(a5,d3.w)
.next	bsr	TurnBox
	bchg	#1,d3
	beq.s	.axis
	cmp.l	pi_HorizPot(a5),a1
	beq	ReportGadgetMove
	bsr	DrawGadget
	bra	ReportGadgetMove

.release
	bsr	DropGadget
	moveq	#0,d1
	bra	ReleaseGadget

LeaveSlider:
	and.w	#~SELECTED,gg_Flags(a2)
	move.l	gg_SpecialInfo(a2),a5
	and.w	#~KNOBHIT,pi_Flags(a5)
	bra	DrawGadget
