; A gadget in use, from the press to the release; and all that buttons do. Throughout, a2 is the gadget.

; The left button has gone down on the gadget d0.
PressGadget:
	move.l	d0,a2
	lea	HoldButton(pc),a0
	bsr	HoldGadget
	tst.w	gg_GadgetType(a2)
	bmi.s	.system
	pea	.pressed(pc)
	bsr	GadgetKind
	cmp.w	#PROPGADGET,d0
	beq	PressSlider
	cmp.w	#STRGADGET,d0
	beq	PressString
	TSTFLAG.w TOGGLESELECT,gg_Activation(a2)
	bne	FlipButton
	moveq	#1,d0
	bra	SelectButton
.pressed
	TSTFLAG.w GADGIMMEDIATE,gg_Activation(a2)
	beq	Finished
	moveq	#GADGETDOWN,d0
	moveq	#0,d1
	move.l	a2,a0
	bra	Notify

.system	bsr	SystemGadgetKind
	subq.w	#WDRAGGING>>4,d0
	bmi	StartSizing
	beq	StartMoving
	subq.w	#(SDRAGGING-WDRAGGING)>>4,d0
	beq	StartPulling
	bra	FlipButton

; Make the gadget the one in use, with the state a0.
HoldGadget:
	move.l	a0,int_State(a6)
	move.l	a2,int_Gadget(a6)
	move.l	a4,int_GadgetScreen(a6)
	or.w	#GACT_ACTIVEGADGET,gg_Activation(a2)
	rts

; Out: a2 and a4 = the gadget in use and its screen.
HeldGadget:
	move.l	int_Gadget(a6),a2
	move.l	int_GadgetScreen(a6),a4
	rts

; Leave the gadget in use, if there is one, without a word to its program.
DropGadget:
	SAVED
	tst.l	int_Gadget(a6)
	beq	Finished
	bsr	HeldGadget
	move.l	ib_ActiveWindow(a6),a3
	move.l	#AwaitInput,int_State(a6)
	clr.l	int_Gadget(a6)
	clr.l	int_GadgetScreen(a6)
	and.w	#~GACT_ACTIVEGADGET,gg_Activation(a2)
	bsr	GadgetKind
	cmp.w	#PROPGADGET,d0
	beq	LeaveSlider
	cmp.w	#STRGADGET,d0
	beq	LeaveString
	TSTFLAG.w TOGGLESELECT,gg_Activation(a2)
	bne	Finished
	moveq	#0,d0
; Show the button as selected, or not if d0 is zero.
SelectButton:
	tst.l	d0
	sne	d0
	TSTFLAG.w SELECTED,gg_Flags(a2)
	sne	d1
	cmp.b	d0,d1
	beq	Finished
FlipButton:
	SAVED
	eor.w	#SELECTED,gg_Flags(a2)
	moveq	#GADGHIGHBITS,d0
	and.w	gg_Flags(a2),d0
	cmp.w	#GADGHIMAGE,d0
	beq	DrawGadget
	bsr	PlaceGadget
	bne	InvertHighlight
	rts

; The state while a button is held.
HoldButton:
	bsr	HeldGadget
	cmp.w	#SELECTUP,d2
	beq.s	.release
	cmp.w	#MOUSE_MOVED,d2
	bne	PassKeyOn
	move.w	#RELVERIFY!TOGGLESELECT,d0
	and.w	gg_Activation(a2),d0
	subq.w	#RELVERIFY,d0
	bne	ReportGadgetMove
	bsr	IsUnderMouse
	bsr	SelectButton
	bra	ReportGadgetMove

.release
	bsr	IsUnderMouse
	move.l	d0,d3
	bsr	DropGadget
	tst.w	gg_GadgetType(a2)
	bmi.s	.system
	tst.l	d3
	beq	ReportButton
	TSTFLAG.w RELVERIFY,gg_Activation(a2)
	bne.s	.chosen
	bsr	ReportButton
.chosen	moveq	#0,d1
	bra	ReleaseGadget

.system	tst.l	d3
	beq	Finished
	bsr	SystemGadgetKind
	move.l	a3,a0
	subq.w	#WUPFRONT>>4,d0
	beq	WindowToFront
	subq.w	#(WDOWNBACK-WUPFRONT)>>4,d0
	beq	WindowToBack
	move.l	a4,a0
	bmi	ScreenToFront
	subq.w	#(SDOWNBACK-WDOWNBACK)>>4,d0
	beq	ScreenToBack
	move.l	#CLOSEWINDOW,d0
	bra	NotifyPlain

; Keys still reach the window while the mouse holds a gadget.
PassKeyOn:
	bsr	IsButton
	blo	Finished
	move.l	wd_WScreen(a3),a4
	bra	KeyTyped

ReportGadgetMove:
	tst.w	gg_GadgetType(a2)
	bmi	Finished
	move.l	a2,a0
	TSTFLAG.w FOLLOWMOUSE,gg_Activation(a2)
	bne	NotifyOfMove
	bra	ReportMove

; The user is done with the gadget. In: d1 = the code for its message.
ReleaseGadget:
	TSTFLAG.w RELVERIFY,gg_Activation(a2)
	beq.s	.requester
	moveq	#GADGETUP,d0
	move.l	a2,a0
	bsr	Notify
.requester
	TSTFLAG.w ENDGADGET,gg_Activation(a2)
	beq	Finished
	bsr	FindLink
	beq	Finished
	FOLLOW	a1,a0,Finished
	move.l	a3,a1
	bra	EndRequest
